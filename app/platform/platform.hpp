// All that the window needs from its host. A build links desktop.cpp or browser.cpp.
#pragma once

#include <chrono>
#include <functional>

namespace ballpit::app::platform {

/// Calls `turn` until it returns false. A browser does that after this has returned.
void run_loop(std::function<bool()> turn);

/// Gives up the processor until there is input, or for a second. Returns whether to go on with the
/// turn: a host that cannot wait has it skipped.
bool await_input();
/// For displays that do not hold the loop back themselves.
void hold_until(std::chrono::steady_clock::time_point time);

}  // namespace ballpit::app::platform
