#include "app/commands/progress_line.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <utility>

#include "app/files/streams.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit::app {

ProgressLine::ProgressLine(double frames)
    : total_(frames), on_terminal_(isatty(STDERR_FILENO) == 1) {}

void ProgressLine::update(double done) {
  if (!on_terminal_ || done <= 0 || Clock::now() < next_) return;
  next_ = Clock::now() + std::chrono::milliseconds(200);
  const double left = std::ceil(std::chrono::duration<double>(Clock::now() - start_).count() *
                                (total_ - done) / done);
  const std::string time =
      left < 120 ? fmt::format("{:.0f} s", left) : fmt::format("{:.0f} min", left / 60);
  tell(fmt::format("\r\033[K{:.0f}%  {} of {} frames, {} left", std::floor(100 * done / total_),
                   with_commas(done), with_commas(total_), time));
  shown_ = true;
}

void ProgressLine::clear() {
  if (std::exchange(shown_, false)) tell("\r\033[K");
}

}  // namespace ballpit::app
