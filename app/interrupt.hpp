// Turns Ctrl+C into a flag, so that a command can stop between rows.
#pragma once

namespace ballpit::app {

/// Also makes a closed pipe or a file size limit an error from write() and not a sudden death.
void catch_interrupts();
bool interrupted();
/// 128 plus the signal's number, as a shell reports it.
int interrupted_status();

}  // namespace ballpit::app
