// What Ctrl+C does, and SIGTERM and SIGHUP with it.
#pragma once

#include <chrono>
#include <exception>

namespace ballpit::app {

/// From now on Ctrl+C ends the program at once. For work that leaves nothing to tidy up and cannot
/// look at a flag, such as reading a scene from a pipe.
void exit_on_interrupt();
/// From now on Ctrl+C sets a flag, so that a command can stop between rows. Both calls also make a
/// closed pipe or a file size limit an error from write() and not a sudden death.
void catch_interrupts();

bool interrupted();
/// Whether Ctrl+C was first pressed at least this long ago.
bool interrupted_for(std::chrono::seconds time);
/// 128 plus the signal's number, as a shell reports it.
int interrupted_status();

/// Thrown by work that Ctrl+C has cut short. It is no Error, as nothing was wrong with the input.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

}  // namespace ballpit::app
