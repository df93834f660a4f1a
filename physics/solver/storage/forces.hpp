// The forces on each ball during one step, by slot.
#pragma once

#include "physics/solver/storage/balls.hpp"

namespace ballpit::solver {

struct Forces {
  /// total() of each ball, followed by its lossy() if in use: one instruction then adds to both.
  Column<Vec2> sums;
  Column<double> spin_force;       ///< friction's torque over the radius
  Column<std::uint32_t> contacts;  ///< how many balls it touches
  bool has_lossy = false;
  bool has_spin = false;

  [[nodiscard]] std::size_t sums_each() const { return has_lossy ? 2 : 1; }
  /// All but gravity, drag and walls.
  Vec2& total(std::size_t slot) { return sums[slot * sums_each()]; }
  [[nodiscard]] const Vec2& total(std::size_t slot) const { return sums[slot * sums_each()]; }
  /// The part of total() whose work counts as dissipated.
  Vec2& lossy(std::size_t slot) { return sums[slot * 2 + 1]; }

  void resize(std::size_t balls) {
    sums.resize(balls * sums_each());
    spin_force.resize(has_spin ? balls : 0);
    contacts.resize(balls);
  }
};

}  // namespace ballpit::solver
