#include <fmt/format.h>

#include <cmath>
#include <sstream>

#include "ballpit/error.hpp"
#include "bench/peers.hpp"
#include "physics/model/material.hpp"
#include "physics/rule.hpp"
#include "tests/support/process.hpp"

namespace ballpit::bench {
namespace {

std::string data_file(const Scene& start) {
  std::string text = fmt::format(
      "balls\n\n{} atoms\n1 atom types\n0 {} xlo xhi\n0 {} ylo yhi\n-0.5 0.5 zlo zhi\n\nAtoms\n\n",
      start.balls.size(), start.settings.width, start.settings.height);
  for (const Ball& ball : start.balls)
    text += fmt::format("{} 1 {} 1 {} {} 0\n", ball.id + 1, 2 * ball.r, ball.x, ball.y);
  return text;
}

// For the pile, which starts at rest. The skin of 1 px and the plain nve integrator are the fastest
// choices that give the same physics.
std::string input_file(const Settings& box, int substeps) {
  const double damping = 2 * rule::damper_for(damping_ratio(box.restitution), box.spring, 2.0);
  std::string text = fmt::format(R"(dimension 2
atom_style sphere
boundary f f p
newton off
comm_modify vel yes
read_data balls.data
set group all mass 1
neighbor 1 bin
neigh_modify delay 0 every 1 check yes
pair_style gran/hooke {0} 0 {7} 0 0 0
pair_coeff * *
timestep {1}
fix move all nve
fix weight all gravity {2} vector 0 1 0
fix drag all viscous {3}
fix sides all wall/gran hooke {0} 0 0 0 0 0 xplane 0 {4}
fix floor all wall/gran hooke {0} 0 0 0 0 0 yplane 0 {5}
run {6} post no
)",
                                 box.spring, 1.0 / substeps, box.gravity, box.drag, box.width,
                                 box.height, warm_up * substeps, damping);
  for (int block = 0; block < blocks; ++block)
    text += fmt::format("run {} pre no post no\n", block_frames * substeps);
  return text +
         "write_dump all custom end.dump x y vx vy modify sort id header no format float %.12g\n";
}

}  // namespace

Trial run_lammps(const Scene& start, int substeps) {
  const testing::Folder folder;
  folder.write("balls.data", data_file(start));
  folder.write("pile.in", input_file(start.settings, substeps));
  const testing::Result result =
      folder.run({"env", "OMP_NUM_THREADS=1", "lmp", "-in", "pile.in", "-log", "none"});
  if (result.status != 0) throw Error("LAMMPS failed: " + result.out + result.err);

  Trial trial{{}, start};
  const std::string label = "Loop time of ";
  const auto next = [&](std::size_t from) { return result.out.find(label, from + 1); };
  for (std::size_t at = next(next(0)); at != std::string::npos; at = next(at)) {
    trial.block_ms.push_back(1000 * std::stod(result.out.substr(at + label.size())) / block_frames);
  }
  std::istringstream dump(folder.read("end.dump"));
  for (Ball& ball : trial.end.balls) dump >> ball.x >> ball.y >> ball.vx >> ball.vy;
  if (!dump || trial.block_ms.size() != blocks) throw Error("LAMMPS's output could not be read");
  return trial;
}

}  // namespace ballpit::bench
