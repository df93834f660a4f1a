// Grain against theory and against LAMMPS, whose figures here are those of `bench/run grain`.
#include "tests/support/grain.hpp"

#include "tests/support/theory.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE("theory: a poured heap has the slope that it has in LAMMPS, and keeps it") {
  const grain::Heap heap = grain::heap(grain::in_ballpit);
  compare_degrees("slope of a poured heap, against LAMMPS", 18.86, heap.slope, 3);
  compare_degrees("its change over two more minutes", 0, heap.change, 0.5);
}

TEST_CASE("theory: a silo's walls carry the weight that they carry in LAMMPS") {
  const std::array<double, 3> lammps{252.8, 306.0, 317.5};
  const std::array<double, 3> loads = grain::silo(grain::in_ballpit);
  for (std::size_t at = 0; at < loads.size(); ++at) {
    compare("Janssen: floor load under " + std::to_string(grain::silo_grains.at(at)) +
                " grains, against LAMMPS",
            lammps.at(at), loads.at(at), 0.15);
  }
}

TEST_CASE("theory: a hopper's flow follows Beverloo's law") {
  compare("Beverloo: exponent of a hopper's flow", 1.5, grain::flow_exponent(grain::in_ballpit),
          0.1);
}

TEST_CASE("theory: a narrow opening jams") {
  for (const int seed : {1, 2, 3}) {
    CAPTURE(seed);
    const grain::Jam jam = grain::narrow_opening(grain::in_ballpit, seed);
    CHECK(jam.out > 0);
    CHECK(jam.out < 130);
    CHECK(jam.late == 0);
  }
}

}  // namespace
}  // namespace ballpit::testing
