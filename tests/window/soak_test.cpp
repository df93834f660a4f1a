// Random input to the real window. SOAK_SECONDS makes it a long run that also watches memory.
#include <fmt/format.h>
#include <malloc.h>
#include <array>
#include "ballpit/support/random.hpp"
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

/// Some xdotool commands: a click, a drag, a key or a turn of the wheel.
std::string random_input(Random& random) {
  const auto somewhere = [&] {
    const std::uint64_t x = random.below(random.below(2) == 0 ? 320 : 1000);
    return fmt::format("mousemove {} {}", x, random.below(700));
  };
  constexpr std::array keys{
      "Tab",    "shift+Tab", "Tab Tab Return", "Up",     "Down",   "shift+Up", "n",     "space",
      "space",  "period",    "comma",          "Left",   "Right",  "Home",     "End",   "Escape",
      "Escape", "Delete",    "Return",         "ctrl+z", "ctrl+y", "f",        "minus", "F1"};
  switch (random.below(8)) {
    case 0:
      return fmt::format("key {}", keys[random.below(keys.size())]);
    case 1:
      return fmt::format("key Escape {}", random.below(10));
    case 2:
      return fmt::format("click --delay 0 {}", 3 + random.below(3));
    case 3:
      return "mousedown 1";
    case 4:
      return somewhere();
    case 5:
      return "mouseup 1 " + somewhere();
    default:
      return somewhere() + " mousedown 1 mouseup 1";
  }
}

TEST_CASE_FIXTURE(Driver, "a soak of random input leaves the world sound") {
  using Clock = std::chrono::steady_clock;
  const char* const asked = std::getenv("SOAK_SECONDS");
  const Clock::time_point end =
      Clock::now() + std::chrono::seconds(asked != nullptr ? std::stoi(asked) : 0);
  std::filesystem::current_path(*this / "");  // where a stray Save would land
  open({.history_mib = 1}, {1000, 700});
  const auto heap = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  // The history has 1 MiB. The rest is for the gallery's pictures, the ghost and the plots.
  const std::size_t most_heap = heap() + (std::size_t{96} << 20);
  Random random(1);
  for (int input = 1; input <= 100 || Clock::now() < end; ++input) {
    xdotool(random_input(random));
    // Left to chance, the run would mostly stand paused near its start, and never fill its history.
    if (status().paused && random.below(4) == 0) xdotool("mouseup 1 key Escape End space");
    REQUIRE(std::isfinite(status().measures.error));
    REQUIRE(std::isfinite(status().measures.speed_rms));
    REQUIRE(window().session().timeline().bytes() <= 2 << 20);
    REQUIRE(heap() < most_heap);
    if (input % 500 != 0) continue;
    fmt::print("{} inputs: {} at frame {}, {} balls, history {} KiB, heap {} KiB\n", input,
               status().source, status().measures.frame, status().measures.balls,
               window().session().timeline().bytes() >> 10, heap() >> 10);
  }
  std::filesystem::current_path("/");
}

}  // namespace
}  // namespace ballpit::testing
