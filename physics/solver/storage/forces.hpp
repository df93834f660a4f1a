// The forces on each ball during one step, by slot.
#pragma once

#include <cstring>

#include "ballpit/measures.hpp"
#include "ballpit/support/arithmetic.hpp"
#include "physics/solver/storage/balls.hpp"

namespace ballpit::solver {

struct Forces {
  /// total() of each ball, followed by its lossy() if in use: one instruction then adds to both.
  Column<Vec2> sums;
  Column<double> spin_force;       ///< friction's torque over the radius
  Column<std::uint32_t> contacts;  ///< how many balls it touches
  /// In place of that for solid balls: stiffness() and load(). For soft ones it is empty, but in a
  /// step in which their cores touch.
  Column<Vec2> burdens;
  std::vector<ByCause> by_cause;  ///< the parts of total(), in a frame in which they are wanted
  double pace = 0;                ///< steps a frame that the ForceLaws ask for, as they now are
  bool has_lossy = false;
  bool has_spin = false;
  bool all_clear = false;  ///< if so, the next step need not clear them

  [[nodiscard]] std::size_t sums_each() const { return has_lossy ? 2 : 1; }
  /// All but gravity, drag and walls.
  Vec2& total(std::size_t slot) { return sums[slot * sums_each()]; }
  [[nodiscard]] const Vec2& total(std::size_t slot) const { return sums[slot * sums_each()]; }
  /// The part of total() whose work counts as dissipated.
  Vec2& lossy(std::size_t slot) { return sums[slot * 2 + 1]; }
  [[nodiscard]] const Vec2& lossy(std::size_t slot) const { return sums[slot * 2 + 1]; }

  /// Its contacts' stiffness and damping over its mass, made a pure number by the step's length.
  [[nodiscard]] double stiffness(Slot slot) const { return burdens[slot].x; }
  /// The sum of their forces over its mass.
  [[nodiscard]] double load(Slot slot) const { return burdens.empty() ? 0 : burdens[slot].y; }

  void add(Slot slot, Vec2 force, Cause cause) {
    total(slot) += force;
    if (!by_cause.empty()) by_cause[slot].of(cause) += force;
  }
  void need_pace(double steps) { pace = larger(pace, steps); }

  /// Gives ball b the force, and ball a the opposite.
  void add_contact(Slot a, Slot b, Vec2 force, Vec2 lossy_part = {}) {
    total(a) -= force, total(b) += force;
    if (has_lossy) lossy(a) -= lossy_part, lossy(b) += lossy_part;
    ++contacts[a], ++contacts[b];
  }

  void clear(Slots slots) {
    const auto zero = [&]<class T>(Column<T>& column, std::size_t each) {
      if (column.empty()) return;
      std::memset(static_cast<void*>(column.data() + slots.begin * each), 0,
                  (slots.end - slots.begin) * each * sizeof(T));
    };
    zero(sums, sums_each()), zero(spin_force, 1), zero(contacts, 1), zero(burdens, 1);
  }

  void resize(std::size_t balls, bool solid) {
    sums.resize(balls * sums_each());
    spin_force.resize(has_spin ? balls : 0);
    contacts.resize(solid ? 0 : balls);
    burdens.resize(solid ? balls : 0);
    all_clear = false;
  }
};

}  // namespace ballpit::solver
