// Grain against theory and against LAMMPS, whose figures here are those of `bench/run grain`.
#include "tests/support/grain.hpp"

#include "tests/support/theory.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE("theory: a poured heap has the slope that it has in LAMMPS, and keeps it") {
  const grain::Heap heap = grain::heap(grain::as_solid);
  compare_degrees("slope of a poured heap, against LAMMPS", 18.86, heap.slope, 3);
  compare_degrees("its change over two more minutes", 0, heap.change, 0.5);
}

TEST_CASE("theory: a silo's walls carry the weight that they carry in LAMMPS") {
  const auto compare_loads = [](const std::string& kind, std::array<double, 3> lammps,
                                std::array<double, 3> loads) {
    for (std::size_t at = 0; at < loads.size(); ++at) {
      compare("Janssen: floor load under " + std::to_string(grain::silo_grains.at(at)) + " " +
                  kind + " grains, against LAMMPS",
              lammps.at(at), loads.at(at), 0.15);
    }
  };
  compare_loads("solid", {265, 391, 417}, grain::silo(grain::as_solid));
  compare_loads("soft", {252.8, 306.0, 317.5}, grain::silo(grain::in_ballpit));
}

TEST_CASE("theory: a hopper's flow follows Beverloo's law") {
  compare("Beverloo: exponent of a hopper's flow", 1.5, grain::flow_exponent(grain::as_solid), 0.1);
}

TEST_CASE("theory: a narrow opening jams") {
  for (const int seed : {1, 2, 3}) {
    CAPTURE(seed);
    const grain::Jam jam = grain::narrow_opening(grain::as_solid, seed);
    CHECK(jam.out > 0);
    CHECK(jam.out < 130);
    CHECK(jam.late == 0);
  }
}

}  // namespace
}  // namespace ballpit::testing
