// Comparisons that print both sides when they fail.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "ballpit/world.hpp"

namespace ballpit::testing {

/// For a test of random cases. Each SOAK_ROUND in the environment gives as many others.
inline std::vector<std::uint64_t> seeds(std::size_t count, std::uint64_t first = 0) {
  const char* const round = std::getenv("SOAK_ROUND");
  std::vector<std::uint64_t> all(count);
  std::iota(all.begin(), all.end(), first + (round != nullptr ? 1000 * std::stoull(round) : 0));
  return all;
}

/// `CHECK(x == Near{280, 0.01})`. Unlike doctest::Approx, the margin is absolute.
struct Near {
  double value;
  double within = 1e-9;

  friend bool operator==(double measured, Near wanted) {
    return std::abs(measured - wanted.value) <= wanted.within;
  }
  friend std::ostream& operator<<(std::ostream& out, Near wanted) {
    return out << wanted.value << " ± " << wanted.within;
  }
};

/// `CHECK(text == Holds{"part"})`.
struct Holds {
  std::string part;

  friend bool operator==(const std::string& text, const Holds& wanted) {
    return text.find(wanted.part) != std::string::npos;
  }
  friend std::ostream& operator<<(std::ostream& out, const Holds& wanted) {
    return out << "..." << wanted.part << "...";
  }
};

/// The message of the Error that the action throws.
template <class Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(not refused)";
}

inline void run(World& world, int frames) {
  for (int frame = 0; frame < frames; ++frame) world.step();
}

inline World after(int frames, Scene scene) {
  World world(std::move(scene));
  run(world, frames);
  return world;
}

}  // namespace ballpit::testing
