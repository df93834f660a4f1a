#include "bench/grain.hpp"

#include <fmt/format.h>

#include "bench/peers.hpp"

namespace ballpit::bench {
namespace {

void print_pair(const std::string& what, double theirs, double ours) {
  fmt::print("| {} | {:.4g} | {:.4g} |\n", what, theirs, ours);
}

void print_silos(const std::string& kind, std::array<double, 3> theirs,
                 std::array<double, 3> ours) {
  for (std::size_t at = 0; at < ours.size(); ++at) {
    print_pair(
        fmt::format("load on a silo's floor under {} {} grains", grain::silo_grains.at(at), kind),
        theirs.at(at), ours.at(at));
  }
}

}  // namespace

void grain_table() {
  using grain::as_solid;
  fmt::print("\n| experiment | LAMMPS | Ballpit |\n| --- | ---: | ---: |\n");
  const grain::Heap their_heap = grain::heap(in_lammps);
  const grain::Heap our_heap = grain::heap(as_solid);
  print_pair("slope of a poured heap, degrees", their_heap.slope, our_heap.slope);
  print_pair("its change over two more minutes", their_heap.change, our_heap.change);

  // Harder grains put more on the floor, in both programs.
  print_silos("solid", grain::silo([](grain::Plan plan) {
                plan.settings.spring *= 10;
                return in_lammps(plan);
              }),
              grain::silo(as_solid));
  print_silos("soft", grain::silo(in_lammps), grain::silo(grain::in_ballpit));

  for (const int seed : {1, 2, 3}) {
    const grain::Jam theirs = grain::narrow_opening(in_lammps, seed);
    const grain::Jam ours = grain::narrow_opening(as_solid, seed);
    const auto text = [](grain::Jam jam) {
      return fmt::format("{}, {}", jam.out, jam.late == 0 ? "jammed" : "still flowing");
    };
    fmt::print("| grains through a narrow opening, seed {} | {} | {} |\n", seed, text(theirs),
               text(ours));
  }
}

}  // namespace ballpit::bench
