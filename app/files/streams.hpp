// Writing to file descriptors, in a way that Ctrl+C can always break off.
#pragma once

#include <chrono>
#include <string_view>

namespace ballpit::app {

/// How long after Ctrl+C the reader of a pipe may still take to accept what is left.
inline constexpr std::chrono::seconds reader_grace{1};
/// How often a wait looks for Ctrl+C. The signal itself may wake another thread, or come too soon.
inline constexpr std::chrono::milliseconds waiting_step{20};

/// Fills the place of each closed standard stream with one that takes no writing. Otherwise the
/// next file opened would get its number, and with it the warnings.
void reserve_standard_streams();

/// Returns false, with errno set, on failure. Throws Interrupted if the reader is still not taking
/// any more `grace` after Ctrl+C.
bool write_all(int descriptor, std::string_view bytes, std::chrono::seconds grace = reader_grace);

/// Writes to standard error. A message that cannot be delivered is no reason to stop a run.
void tell(std::string_view text);

}  // namespace ballpit::app
