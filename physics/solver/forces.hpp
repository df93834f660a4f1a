// The forces on each ball during one step, by slot.
#pragma once

#include "physics/solver/balls.hpp"

namespace ballpit::solver {

struct Forces {
  Column<Vec2> total;              ///< all but gravity, drag and walls
  Column<Vec2> lossy;              ///< the part of `total` whose work counts as dissipated
  Column<double> rim;              ///< friction's torque over the radius
  Column<std::uint32_t> contacts;  ///< how many balls it touches
  bool has_lossy = false;          ///< whether `lossy` is in use
  bool has_rim = false;

  void resize(std::size_t balls) {
    total.resize(balls);
    lossy.resize(has_lossy ? balls : 0);
    rim.resize(has_rim ? balls : 0);
    contacts.resize(balls);
  }
};

}  // namespace ballpit::solver
