#include "bench/edits.hpp"

#include <fmt/format.h>

#include <utility>

#include "ballpit/support/random.hpp"
#include "ballpit/support/text.hpp"
#include "bench/timing.hpp"
#include "bench/workloads.hpp"

namespace ballpit::bench {
namespace {

constexpr int edit_threads = 2;
constexpr int edit_rounds = 15;
constexpr int lead_in = 3;  // frames in which a new world builds its caches
constexpr int edited_frames = lead_in + block_frames;

/// One removal, one addition and one update.
struct Turnover {
  Id removed;
  Ball added;
  Ball updated;
};

struct Times {
  void add(double time, double plain) {
    ms.push_back(time);
    ratios.push_back(time / plain);
  }

  std::vector<double> ms;
  std::vector<double> ratios;  ///< to the plain frame of the same round
};

World threaded_world(const Scene& scene) {
  World world(scene);
  world.set_threads(edit_threads);
  return world;
}

/// Balls keep their speeds and land clear of all others, so that the gas stays as warm as it was.
std::vector<Turnover> plan_turnovers(const World& world, int count, Random& random) {
  std::vector<Ball> unused = world.balls();
  std::vector<Circle> taken;
  const Settings box = world.settings();
  const auto any_ball_elsewhere = [&] {
    std::swap(unused[random.below(unused.size())], unused.back());
    Ball ball = unused.back();
    unused.pop_back();
    const auto in_the_way = [&](Circle other) { return overlaps(other, ball.circle()); };
    do {
      ball.x = random.uniform(ball.r, box.width - ball.r);
      ball.y = random.uniform(ball.r, box.height - ball.r);
    } while (!world.balls_in(ball.circle()).empty() || std::ranges::any_of(taken, in_the_way));
    taken.push_back(ball.circle());
    return ball;
  };
  std::vector<Turnover> turnovers;
  for (int i = 0; i < count; ++i) {
    const Ball replaced = any_ball_elsewhere();
    turnovers.push_back({replaced.id, replaced, any_ball_elsewhere()});
  }
  return turnovers;
}

void edit_and_step(World& world, const std::vector<Turnover>& turnovers) {
  for (const Turnover& turnover : turnovers) {
    world.remove(Kind::ball, turnover.removed);
    world.add(turnover.added);
    world.update(turnover.updated);
  }
  world.step();
  world.take_events();
}

/// Frames that are rehearsed once, so that choosing the edits and judging the gas are not timed.
class EditedRun {
 public:
  EditedRun(std::string name, Scene start, int turnovers)
      : name_(std::move(name)), start_(std::move(start)) {
    World world = threaded_world(start_);
    Random random(1);
    for (int frame = 0; frame < edited_frames; ++frame) {
      const std::int64_t balls = world.measures().balls;
      edit_and_step(world, script_.emplace_back(plan_turnovers(world, turnovers, random)));
      if (frame >= lead_in && (turnovers > 0 || world.measures().balls != balls)) ++busy_frames_;
    }
    quality_ = quality_of(start_, world.snapshot());
  }

  [[nodiscard]] double ms_a_frame() const {
    World world = threaded_world(start_);
    const auto play = [&](std::size_t from, std::size_t to) {
      for (std::size_t frame = from; frame < to; ++frame) edit_and_step(world, script_[frame]);
    };
    play(0, lead_in);
    return milliseconds_for([&] { play(lead_in, edited_frames); }) / block_frames;
  }

  void print_row(const Times& times) const {
    fmt::print("| {} | {:.3g} | {:.3g} | balls changed in {} of {} frames, {}{} |\n", name_,
               median(times.ms), median(times.ratios), busy_frames_, block_frames, quality_.text,
               quality_.met ? "" : " (not met)");
  }

 private:
  std::string name_;
  Scene start_;
  std::vector<std::vector<Turnover>> script_;
  int busy_frames_ = 0;
  Quality quality_;
};

Scene with_emitter(Scene gas) {
  const Vec2 middle = Vec2{gas.settings.width, gas.settings.height} / 2;
  gas.emitters = {
      {.x = middle.x, .y = middle.y, .rate = 1, .r = 4, .spread = 3, .jitter = middle.y / 2}};
  return gas;
}

Scene with_drain(Scene gas) {
  const Range drain{
      .x = gas.settings.width / 2, .y = gas.settings.height / 2, .r = 200, .remove = true};
  std::erase_if(gas.balls,
                [&](const Ball& ball) { return overlaps(ball.circle(), drain.circle()); });
  gas.ranges = {drain};
  return gas;
}

double ms_to_add_singly(const Scene& gas) {
  World world = threaded_world({.settings = gas.settings});
  return milliseconds_for([&] {
    for (const Ball& ball : gas.balls) world.add(ball);
    static_cast<void>(world.measures());  // pays for whatever the additions put off
  });
}

}  // namespace

void edits() {
  World warm = threaded_world(workload("gas", 20'000));
  for (int frame = 0; frame < warm_up; ++frame) warm.step();
  const Scene gas = warm.snapshot();
  const std::vector<EditedRun> runs{{"a plain frame", gas, 0},
                                    {"a frame with 300 edits", gas, 100},
                                    {"a frame with an emitter", with_emitter(gas), 0},
                                    {"a frame with a drain", with_drain(gas), 0}};
  const Scene few = World(workload("gas", 10'000)).snapshot();
  const Scene many = World(workload("gas", 100'000)).snapshot();

  std::vector<Times> frames(runs.size());
  Times adding_few;
  Times adding_many;
  for (int round = 0; round < edit_rounds; ++round) {
    const double plain = runs[0].ms_a_frame();
    frames[0].add(plain, plain);
    for (std::size_t i = 1; i < runs.size(); ++i) frames[i].add(runs[i].ms_a_frame(), plain);
    if (round % 5 != 0) continue;
    adding_few.add(ms_to_add_singly(few), plain);
    adding_many.add(ms_to_add_singly(many), plain);
  }

  fmt::print("\n| task | ms | ratio | quality |\n| --- | ---: | ---: | --- |\n");
  for (std::size_t i = 0; i < runs.size(); ++i) runs[i].print_row(frames[i]);
  const auto print_additions = [](const Scene& added, const Times& times) {
    const auto count = static_cast<double>(added.balls.size());
    fmt::print("| {} single additions | {:.4g} | {:.4g} | {:.2g} µs each |\n", with_commas(count),
               median(times.ms), median(times.ratios), 1000 * median(times.ms) / count);
  };
  print_additions(few, adding_few);
  print_additions(many, adding_many);
}

}  // namespace ballpit::bench
