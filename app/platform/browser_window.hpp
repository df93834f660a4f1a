// The open window, for the calls that the page's scripts make.
#pragma once

#include "app/window/window.hpp"

namespace ballpit::app::platform {

/// The one given to attach().
Window& attached_window();
/// Runs a turn now, without waiting for the browser's next frame.
void take_turn();
/// Runs turns until the window has dealt with all input so far.
void catch_up();

}  // namespace ballpit::app::platform
