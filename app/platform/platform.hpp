// All that the window needs from its host. A build links desktop.cpp or browser.cpp.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "ui/host.hpp"

namespace ballpit::ui {
class Controls;
}
namespace ballpit::app {
class Window;
}

namespace ballpit::app::platform {

ui::Host host();

/// Call before SDL starts.
void prepare_display();
/// Pixels to a window unit, if the host states it.
std::optional<double> exact_density();
/// Lets the host bring the input that SDL does not. The window must outlast the loop.
void attach(Window& window);
/// Tells a host with an on-screen keyboard whether a text box is in use.
void show_keyboard(bool shown);
/// How much of the window's foot such a keyboard hides.
double covered_height();
/// Tells a host that has screen readers what is on show.
void show_controls(const ui::Controls& controls);
/// A page is silent until it is touched.
bool may_make_sound();

/// Calls `turn` until it returns false. A browser does that after this has returned.
void run_loop(std::function<bool()> turn);

/// Gives up the processor until there is input, or for a second. Returns whether to go on with the
/// turn: a host that cannot wait has it skipped.
bool await_input();
/// For displays that do not hold the loop back themselves.
void hold_until(std::chrono::steady_clock::time_point time);
/// False for a turn that the host runs only to have input dealt with at once.
bool turn_is_seen();

/// Gives the user a file, on the disk or as a download. Throws Error.
void deliver(const std::string& name, std::string_view bytes);
/// The same for a scene. A download may not arrive, so a page keeps a copy too, or else throws.
void deliver_scene(const std::string& name, std::string_view text);
/// Makes a file of the state folder, or its removal, outlast the program. Throws Error.
void persist(const std::string& path);
/// Passes on a notice, for those who cannot see the window.
void announce(const std::string& text);
/// Says which built-in name or file is now open.
void note_source(const std::string& source);

// The interface offers these only in a page. They answer later, with a request to the window.
void pick_file();
void copy_link(std::string_view scene_text, const std::string& remark);  ///< ends its notice
void save_page(const std::string& name, std::string_view scene_text);
void show_copies();
void show_licences();

}  // namespace ballpit::app::platform
