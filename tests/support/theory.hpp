// Checks that print their rows of the table in docs/physics.md.
#pragma once

#include <cstdio>

#include "tests/support/checks.hpp"

namespace ballpit::testing {

/// `allowed` is a share of `theory`.
inline void compare(const std::string& what, double theory, double measured, double allowed) {
  std::printf("| %s | %.5g | %.5g | %.2g%% | %g%% |\n", what.c_str(), theory, measured,
              100 * std::abs(measured / theory - 1), 100 * allowed);
  CHECK(measured == Near{theory, allowed * std::abs(theory)});
}

inline void compare_degrees(const std::string& what, double theory, double measured,
                            double allowed) {
  std::printf("| %s | %.2f° | %.2f° | %.2f° | %g° |\n", what.c_str(), theory, measured,
              std::abs(measured - theory), allowed);
  CHECK(measured == Near{theory, allowed});
}

}  // namespace ballpit::testing
