#include "app/files/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

#include "app/interrupt.hpp"

namespace ballpit::app {
namespace {

bool can_block(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && !S_ISREG(status.st_mode) &&
         (fcntl(descriptor, F_GETFL) & O_NONBLOCK) == 0;
}

/// As much as a pipe with any room takes without blocking. It ends with a line where it can, so
/// that giving up leaves the reader whole rows.
std::string_view pipeful(std::string_view bytes) {
  if (bytes.size() <= PIPE_BUF) return bytes;
  const std::size_t line_end = bytes.substr(0, PIPE_BUF).rfind('\n');
  return bytes.substr(0, line_end == std::string_view::npos ? PIPE_BUF : line_end + 1);
}

void wait_for_room(int descriptor, std::chrono::seconds grace) {
  pollfd wanted{descriptor, POLLOUT, 0};
  for (;;) {
    const bool last_try = interrupted_for(grace);
    if (poll(&wanted, 1, last_try ? 0 : static_cast<int>(waiting_step.count())) > 0) return;
    if (last_try) throw Interrupted();
  }
}

}  // namespace

void reserve_standard_streams() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // open() takes the lowest free number, which is this one.
    if (fcntl(descriptor, F_GETFD) == -1) static_cast<void>(open("/dev/null", O_RDONLY));
  }
}

bool write_all(int descriptor, std::string_view bytes, std::chrono::seconds grace) {
  const bool in_pieces = can_block(descriptor);
  while (!bytes.empty()) {
    wait_for_room(descriptor, grace);
    const std::string_view piece = in_pieces ? pipeful(bytes) : bytes;
    const ssize_t count = write(descriptor, piece.data(), piece.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EINTR && errno != EAGAIN) {
      return false;
    }
  }
  return true;
}

void tell(std::string_view text) {
  try {
    write_all(STDERR_FILENO, text);
  } catch (const Interrupted&) {
    return;  // the flag stays set, and the command stops when it next looks
  }
}

}  // namespace ballpit::app
