#include <fmt/format.h>
#include <unistd.h>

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

constexpr const char* preamble = R"(dimension 2
atom_style sphere
boundary f f p
newton off
comm_modify vel yes
processors * 1 1
)";

constexpr const char* last_dump =
    "write_dump all custom end.dump x y vx vy modify sort id header no format float %.12g\n";

// For the pile, which starts at rest. The skin of 1 px and the plain nve integrator are the fastest
// choices that give the same physics.
std::string input_file(const Settings& box, int substeps) {
  const double damping = 2 * rule::damper_for(damping_ratio(box.restitution), box.spring, 2.0);
  std::string text = preamble + fmt::format(R"(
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
                                            box.spring, 1.0 / substeps, box.gravity, box.drag,
                                            box.width, box.height, warm_up * substeps, damping);
  for (int block = 0; block < blocks; ++block)
    text += fmt::format("run {} pre no post no\n", block_frames * substeps);
  return text + last_dump;
}

/// Open MPI will not run as root, so root hands the folder and the job to the user `nobody`.
testing::Words under_mpi(const testing::Folder& folder, int processes) {
  testing::Words words{"mpirun", "-np", std::to_string(processes)};
  if (geteuid() != 0) return words;
  constexpr uid_t nobody = 65534;
  for (const std::string& path : {folder / "", folder / ".."}) {
    if (chown(path.c_str(), nobody, nobody) != 0) throw Error("cannot hand over " + path);
  }
  const std::string id = std::to_string(nobody);
  words.insert(words.begin(),
               {"HOME=" + folder / "", "setpriv", "--reuid", id, "--regid", id, "--clear-groups"});
  return words;
}

testing::Result run_input(const testing::Folder& folder, const std::string& input,
                          int processes = 1) {
  folder.write("run.in", input);
  testing::Words command = processes > 1 ? under_mpi(folder, processes) : testing::Words{};
  command.insert(command.begin(), {"env", "OMP_NUM_THREADS=1"});
  command.insert(command.end(), {"lmp", "-in", "run.in", "-log", "none"});
  testing::Result result = folder.run(command);
  if (result.status != 0) throw Error("LAMMPS failed: " + result.out + result.err);
  return result;
}

// LAMMPS multiplies the damping by the reduced mass. As in Ballpit, the tangential spring and
// damper are 2/7 of the normal ones, and a contact never pulls.
std::string contact_law(const Settings& box, double restitution, double both_inverse_masses) {
  const double damping = both_inverse_masses * rule::damper_for(damping_ratio(restitution),
                                                                box.spring, both_inverse_masses);
  return fmt::format("{} {} {} {} {} 1 limit_damping", box.spring, box.spring * 2 / 7, damping,
                     damping * 2 / 7, box.friction);
}

// The processes share the bed evenly, as Ballpit's threads do. The wall is a region, because a
// sheared `zcylinder` flings grains about at several times its own speed.
std::string drum_input(const Scene& start, int substeps, double wall_stiffness) {
  const Settings& box = start.settings;
  Settings wall = box;
  wall.spring *= wall_stiffness;
  const Arc& ring = start.arcs[0];
  std::string text =
      preamble + fmt::format(R"(
read_data balls.data
set group all mass 1
neighbor 3 bin
neigh_modify delay 0 every 1 check yes
pair_style gran/hooke/history {0}
pair_coeff * *
timestep {1}
variable angle equal {2}*step*dt
region drum cylinder z {3} {4} {5} -100 100 side in rotate v_angle {3} {4} 0 0 0 1
fix move all nve/sphere disc
fix weight all gravity {6} vector 0 1 0
fix ring all wall/gran/region hooke/history {7} region drum
fix even all balance 500 1.02 shift x 10 1.01
run {8} post no
)",
                             contact_law(box, box.restitution, 2), 1.0 / substeps, ring.spin,
                             ring.x, ring.y, ring.r, box.gravity, contact_law(wall, box.bounce, 1),
                             drum_warm_up * substeps);
  for (int block = 0; block < drum_blocks; ++block) {
    text += fmt::format(
        "run {} pre no post no\nprint \"$(xcm(all,x)) $(xcm(all,y))\" append centres screen no\n",
        drum_block_frames * substeps);
  }
  return text + last_dump;
}

/// The input's first `run` is the warm-up, and each later one a block of `frames`.
Trial time_input(const testing::Folder& folder, const Scene& start, const std::string& input,
                 int processes, int frames) {
  folder.write("balls.data", data_file(start));
  const testing::Result result = run_input(folder, input, processes);

  Trial trial{{}, start};
  const std::string label = "Loop time of ";
  const auto next = [&](std::size_t from) { return result.out.find(label, from + 1); };
  for (std::size_t at = next(next(0)); at != std::string::npos; at = next(at))
    trial.block_ms.push_back(1000 * std::stod(result.out.substr(at + label.size())) / frames);
  std::istringstream dump(folder.read("end.dump"));
  for (Ball& ball : trial.end.balls) dump >> ball.x >> ball.y >> ball.vx >> ball.vy;
  if (!dump || trial.block_ms.empty()) throw Error("LAMMPS's output could not be read");
  return trial;
}

// Pinned grains are of type 2. A segment is the outside of a thin block.
std::string empty_box(const grain::Plan& plan, int substeps) {
  const Settings& box = plan.settings;
  const std::string wall = "hooke/history " + contact_law(box, box.bounce, 1);
  std::string text =
      preamble + fmt::format(R"(
region box block 0 {0} 0 {1} -0.5 0.5
create_box 2 box
group pinned type 2
neighbor 2 bin
neigh_modify delay 0 every 1 check yes
pair_style gran/hooke/history {2}
pair_coeff * *
timestep {3}
fix move all nve/sphere disc
fix weight all gravity {4} vector 0 1 0
fix sides all wall/gran {5} xplane 0 {0}
fix floor all wall/gran {5} yplane 0 {1}
)",
                             box.width, box.height, contact_law(box, box.restitution, 2),
                             1.0 / substeps, box.gravity, wall);
  int number = 0;
  for (const Segment& segment : plan.segments) {
    text += fmt::format(
        "region block{0} block {1} {2} {3} {4} -100 100 side out\n"
        "fix segment{0} all wall/gran/region {5} region block{0}\n",
        ++number, segment.from.x, segment.to.x + 1e-3, segment.from.y, segment.to.y + 1e-3, wall);
  }
  return text + "fix pin pinned freeze\nfix flat all enforce2d\n";
}

std::string grain_input(const grain::Plan& plan) {
  const auto substeps = static_cast<int>(
      std::ceil(plan.settings.contact_steps / rule::contact_time(plan.settings.spring, 2.0)));
  std::string text = empty_box(plan, substeps);
  int atoms = 0;
  int readings = 0;
  for (const grain::Stage& stage : plan.stages) {
    for (const Ball& ball : stage.poured) {
      text +=
          fmt::format("create_atoms {} single {} {} 0\nset atom {} diameter {} mass {} vy {}\n",
                      ball.pinned ? 2 : 1, ball.x, ball.y, ++atoms, 2 * ball.r, ball.mass, ball.vy);
      if (ball.pinned) text += "group pinned type 2\n";
    }
    if (stage.opens_gate) text += fmt::format("unfix segment{}\n", plan.segments.size());
    if (stage.frames > 0) text += fmt::format("run {} post no\n", stage.frames * substeps);
    if (stage.read) {
      text += fmt::format(
          "write_dump all custom {}.dump type x y radius modify header no format float %.12g\n",
          readings++);
    }
  }
  return text;
}

grain::Reading reading_from(const std::string& text, const Settings& box) {
  grain::Reading reading;
  std::istringstream dump(text);
  int type = 0;
  for (Ball ball; dump >> type >> ball.x >> ball.y >> ball.r;) {
    if (type != 1) continue;
    reading.places.push_back(ball.position());
    for (const double gap : {ball.x, box.width - ball.x, ball.y, box.height - ball.y})
      reading.load += rule::spring_force(box.spring, std::max(ball.r - gap, 0.0));
  }
  if (reading.places.empty()) throw Error("LAMMPS's output could not be read");
  return reading;
}

}  // namespace

std::vector<grain::Reading> in_lammps(const grain::Plan& plan) {
  const testing::Folder folder;
  run_input(folder, grain_input(plan));
  std::vector<grain::Reading> readings;
  for (const grain::Stage& stage : plan.stages) {
    if (!stage.read) continue;
    readings.push_back(
        reading_from(folder.read(fmt::format("{}.dump", readings.size())), plan.settings));
  }
  return readings;
}

Trial run_lammps(const Scene& start, int substeps, int processes) {
  return time_input({}, start, input_file(start.settings, substeps), processes, block_frames);
}

DrumTrial turn_in_lammps(const Scene& start, int substeps, double wall_stiffness) {
  const testing::Folder folder;
  DrumTrial trial{
      time_input(folder, start, drum_input(start, substeps, wall_stiffness), 2, drum_block_frames),
      {}};
  std::istringstream centres(folder.read("centres"));
  for (Vec2 centre; centres >> centre.x >> centre.y;) trial.centres.push_back(centre);
  return trial;
}

}  // namespace ballpit::bench
