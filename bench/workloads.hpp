// The scenes that are timed, and the quality that a run must reach for its timing to count.
#pragma once

#include <string>

#include "ballpit/world.hpp"

namespace ballpit::bench {

/// "pile" or "gas" from scenes/, or a variation: "friction", "mixed", "sparse", "obstacles",
/// "bullet", "default pile", "default gas", "solid pile" or "solid gas".
Scene workload(const std::string& name, int balls);
Scene pool_break();
Scene falling_heap();
/// As a snapshot.
/// At another `size`, its grains are as hard pressed and its spin is as strong beside gravity.
Scene drum(double size = 1, std::uint64_t seed = 1);

struct Quality {
  std::string text;
  bool met = false;
};
/// Judges any engine's last frame by Ballpit's measures.
/// The overlaps that a `rigid` engine leaves hold no energy.
Quality quality_of(const Scene& start, const Scene& end, bool rigid = false);

}  // namespace ballpit::bench
