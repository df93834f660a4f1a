// The open window, for the calls that the page's scripts make.
#pragma once

#include "app/window/window.hpp"

namespace ballpit::app::platform {

/// The one given to attach().
Window& attached_window();

/// A click may open a box, which then asks for the keyboard, and then has it.
inline constexpr int turns_to_settle = 4;
/// Runs turns now, without drawing, until the window has had all input so far, and then some more.
void catch_up(int more_turns);

}  // namespace ballpit::app::platform
