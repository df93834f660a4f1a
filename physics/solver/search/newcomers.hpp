// Finds the balls that edits have put in place since the grid was last sorted.
//
// Adding to the grid means sorting it again, so these wait in a hash table of cells, which takes
// one at a time. As in the grid, balls of very different sizes go on separate levels.
#pragma once

#include <cmath>
#include <map>
#include <unordered_map>

#include "physics/solver/storage/balls.hpp"

namespace ballpit::solver {

class Newcomers {
 public:
  /// Forgets them all. The slots from this one on will be newcomers.
  void start_at(Slot first) {
    levels_.clear();
    next_ = first;
  }

  /// Calls `visit(Slot)` once for each newcomer that overlaps the circle, and for some others.
  template <class Visit>
  void for_slots_near(const Balls& balls, Circle circle, Visit visit) {
    for (; next_ < balls.size(); ++next_) enter(balls.circle(next_), next_);
    const auto visit_all = [&](std::vector<Slot>& slots) {
      std::erase_if(slots, [&](Slot slot) { return balls.is_vacant(slot); });
      for (const Slot slot : slots) visit(slot);
    };
    for (auto& [side, level] : levels_) {
      const Vec2 reach = Vec2{1, 1} * (circle.r + side / 2);
      const Vec2 first = cell_of(circle.centre - reach, side);
      const Vec2 span = cell_of(circle.centre + reach, side) - first + Vec2{1, 1};
      if (!(4 * span.x * span.y < static_cast<double>(level.all.size()))) {
        visit_all(level.all);
        continue;
      }
      for (int row = 0; row < span.y; ++row) {
        for (int column = 0; column < span.x; ++column) {
          const auto cell = level.cells.find(key_of({first.x + column, first.y + row}));
          if (cell != level.cells.end()) visit_all(cell->second);
        }
      }
    }
  }

 private:
  struct Level {
    std::vector<Slot> all;
    std::unordered_map<double, std::vector<Slot>> cells;
  };

  static Vec2 cell_of(Vec2 point, double side) {
    return {std::floor(point.x / side), std::floor(point.y / side)};
  }
  static double key_of(Vec2 cell) { return cell.y * 0x1p23 + cell.x; }

  void enter(Circle ball, Slot slot) {
    const double side = std::ldexp(4, std::ilogb(ball.r));  // over its diameter
    Level& level = levels_[side];
    level.all.push_back(slot);
    level.cells[key_of(cell_of(ball.centre, side))].push_back(slot);
  }

  std::map<double, Level> levels_;  // by the side of a cell
  Slot next_ = 0;
};

}  // namespace ballpit::solver
