// The grains have no rolling resistance, so those on the wall spin and the bed mostly slips there.
//
// By `perf`, Ballpit's time goes to the pairs that touch (31%), sifting those from the lists (16%),
// rebuilding the lists (4%), carrying friction's memory over (8%), free balls (13%) and the
// paths near the wall (19%).
#include "bench/drum.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>

#include "bench/peers.hpp"
#include "bench/workloads.hpp"

namespace ballpit::bench {
namespace {

/// How near to Ballpit's rigid wall LAMMPS can get at the same time step.
constexpr double stiff_wall = 16;

/// A level bed has its centre of mass straight below the axis, and a sloping one turns it as far.
double slope_of(const DrumTrial& trial, const Arc& drum) {
  Vec2 offset;
  for (const Vec2 centre : trial.centres) offset += centre - Vec2{drum.x, drum.y};
  return std::atan2(-offset.x, offset.y) * 180 / std::numbers::pi;
}

Vec2 centre_of(const std::vector<Ball>& balls) {
  Vec2 sum;
  for (const Ball& ball : balls) sum += ball.position();
  return sum / static_cast<double>(balls.size());
}

/// Also gives the mean of the steps in a frame.
DrumTrial turn_in_ballpit(const Scene& start, int& substeps) {
  World world(start);
  world.set_threads(2);
  for (int frame = 0; frame < drum_warm_up; ++frame) world.step();
  DrumTrial trial;
  double steps = 0;
  for (int block = 0; block < drum_blocks; ++block) {
    const double ms = milliseconds_for([&] {
      for (int frame = 0; frame < drum_block_frames; ++frame) {
        for (++steps; !world.substep();) ++steps;
      }
    });
    trial.block_ms.push_back(ms / drum_block_frames);
    trial.centres.push_back(centre_of(world.balls()));
  }
  trial.end = world.snapshot();
  substeps = static_cast<int>(std::lround(steps / (drum_blocks * drum_block_frames)));
  return trial;
}

}  // namespace

void drum_rows() {
  const Scene start = drum();
  int substeps = 0;
  const DrumTrial ours = turn_in_ballpit(start, substeps);
  const DrumTrial theirs = turn_in_lammps(start, substeps, stiff_wall);
  const Arc& ring = start.arcs[0];
  const bool slopes_agree = std::abs(slope_of(ours, ring) - slope_of(theirs, ring)) <= 3;
  const auto print_row = [&](const std::string& engine, const DrumTrial& trial) {
    const double overlap = World(trial.end).measures().overlap_mean;
    const double ms = median(trial.block_ms);
    fmt::print("| drum | 20,000 | {} | {:.3g} | {:.3g} | overlap {:.4f}, slope {:.1f}°{} |\n",
               engine, ms, ms / median(ours.block_ms), overlap, slope_of(trial, ring),
               overlap <= 0.03 && slopes_agree ? "" : " (not met)");
  };
  print_row("Ballpit, two threads", ours);
  print_row("LAMMPS, two processes", theirs);
}

void drum_walls() {
  constexpr int packings = 6;
  fmt::print(
      "\n| packing | Ballpit | LAMMPS, stiff wall | LAMMPS, wall as soft as the grains |\n"
      "| --- | ---: | ---: | ---: |\n");
  std::array<double, 3> means{};
  for (int seed = 1; seed <= packings; ++seed) {
    const Scene start = drum(1 / std::sqrt(8), seed);
    int substeps = 0;
    const std::array trials{turn_in_ballpit(start, substeps),
                            turn_in_lammps(start, substeps, stiff_wall),
                            turn_in_lammps(start, substeps, 1)};
    fmt::print("| {} |", seed);
    for (std::size_t i = 0; i < trials.size(); ++i) {
      const double slope = slope_of(trials[i], start.arcs[0]);
      means[i] += slope / packings;
      fmt::print(" {:.1f}° |", slope);
    }
    fmt::print("\n");
  }
  fmt::print("| mean | {:.1f}° | {:.1f}° | {:.1f}° |\n", means[0], means[1], means[2]);
}

}  // namespace ballpit::bench
