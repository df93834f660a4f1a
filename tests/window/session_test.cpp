// Time in the window, fed by hand.
#include "app/window/session.hpp"
#include "tests/support/checks.hpp"

namespace ballpit::testing {
namespace {

using Seconds = app::Session::Seconds;

struct Timed {
  ui::Canvas canvas;
  app::Session session{{}, {}, {960, 716}, canvas};

  void pass(double seconds, int turns) {
    for (int turn = 0; turn < turns; ++turn)
      session.advance(Seconds(seconds / turns), Seconds(100));
  }
  [[nodiscard]] std::int64_t frame() const { return session.status().measures.frame; }
};

TEST_CASE("any display gives 60 frames a second and the same bits") {
  Timed sixty;
  sixty.pass(5, 300);
  for (const int hertz : {30, 60, 144, 240}) {
    Timed timed;
    timed.pass(5, 5 * hertz);
    CHECK(timed.frame() == 300);
    CHECK(timed.session.timeline().world().hash() == sixty.session.timeline().world().hash());
  }
}

TEST_CASE_FIXTURE(Timed, "a stall is followed by a short catch-up and then normal speed") {
  pass(3, 1);
  CHECK(frame() == 6);
  pass(1, 60);
  CHECK(frame() == 66);
}

TEST_CASE_FIXTURE(Timed, "the speed scales time and a pause is idle") {
  session.submit(ui::ask::Speed{4});
  pass(1, 60);
  CHECK(frame() == 240);
  session.submit(ui::ask::Speed{0.1});
  pass(1, 60);
  CHECK(frame() == 246);
  session.submit(ui::ask::Pause{true});
  pass(1, 60);
  CHECK(frame() == 246);
  CHECK(session.is_idle());
}

TEST_CASE_FIXTURE(Timed, "physics that cannot keep up yields and says by how much") {
  session.submit(ui::ask::Apply{Set{{{"spring", 20.0}}}, 1});  // 19 steps a frame
  for (int turn = 0; turn < 180; ++turn) session.advance(Seconds(1.0 / 60), Seconds(-1));
  CHECK(frame() < 20);
  CHECK(session.status().share_of_speed < 0.2);
}

}  // namespace
}  // namespace ballpit::testing
