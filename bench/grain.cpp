#include "bench/grain.hpp"

#include <fmt/format.h>

#include "bench/peers.hpp"

namespace ballpit::bench {
namespace {

void print_pair(const std::string& what, double theirs, double ours) {
  fmt::print("| {} | {:.4g} | {:.4g} |\n", what, theirs, ours);
}

}  // namespace

void grain_table() {
  using grain::in_ballpit;
  fmt::print("\n| experiment | LAMMPS | Ballpit |\n| --- | ---: | ---: |\n");
  const grain::Heap their_heap = grain::heap(in_lammps);
  const grain::Heap our_heap = grain::heap(in_ballpit);
  print_pair("slope of a poured heap, degrees", their_heap.slope, our_heap.slope);
  print_pair("its change over two more minutes", their_heap.change, our_heap.change);

  const auto their_loads = grain::silo(in_lammps);
  const auto our_loads = grain::silo(in_ballpit);
  for (std::size_t at = 0; at < our_loads.size(); ++at) {
    print_pair(fmt::format("load on a silo's floor under {} grains", grain::silo_grains.at(at)),
               their_loads.at(at), our_loads.at(at));
  }

  for (const int seed : {1, 2, 3}) {
    const grain::Jam theirs = grain::narrow_opening(in_lammps, seed);
    const grain::Jam ours = grain::narrow_opening(in_ballpit, seed);
    const auto text = [](grain::Jam jam) {
      return fmt::format("{}, {}", jam.out, jam.late == 0 ? "jammed" : "still flowing");
    };
    fmt::print("| grains through a narrow opening, seed {} | {} | {} |\n", seed, text(theirs),
               text(ours));
  }
}

}  // namespace ballpit::bench
