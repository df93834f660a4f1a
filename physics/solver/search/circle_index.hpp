// Finds circles by place, and takes them one at a time, which the grid cannot.
//
// It is a hash table of cells. As in the grid, circles of very different sizes go on separate
// levels, and so does each Filter::group().
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "ballpit/geometry.hpp"
#include "physics/model/filter.hpp"

namespace ballpit::solver {

class CircleIndex {
 public:
  void clear();
  void enter(Circle circle, Filter filter, std::uint32_t name);

  /// Calls `visit(name)` once for each entry that overlaps the circle, unless `is_gone(name)`.
  /// It may leave out those that do not meet the `seeker`.
  template <class Gone, class Visit>
  void for_each_in(Circle circle, std::optional<Filter> seeker, Gone is_gone, Visit visit) {
    for (Level& level : levels_) {
      if (seeker && !seeker->meets(level.filter)) continue;
      const double reach = circle.r + level.side / 2;
      const double across = 2 * reach / level.side + 1;  // in cells, or so
      if (!(4 * across * across < static_cast<double>(level.entries.size()))) {
        for (const Entry& entry : level.entries) {
          if (overlaps(circle, entry.circle) && !is_gone(entry.name)) visit(entry.name);
        }
        continue;
      }
      const Vec2 first = level.cell_of(circle.centre - Vec2{reach, reach});
      const Vec2 span = level.cell_of(circle.centre + Vec2{reach, reach}) - first + Vec2{1, 1};
      for (int row = 0; row < span.y; ++row) {
        for (int column = 0; column < span.x; ++column)
          level.search({first.x + column, first.y + row}, circle, is_gone, visit);
      }
    }
  }

 private:
  static constexpr std::uint32_t end = 0xffffffff;

  struct Entry {
    Circle circle;
    std::uint32_t name;
    std::uint32_t next;  // in its bucket
  };
  struct Level {
    double side;  // of a cell: a power of two, over the diameter of any entry
    unsigned group;
    Filter filter{0, 0};  // of all its entries together
    std::vector<Entry> entries{};
    std::vector<std::uint32_t> heads{};  // a power of two of them

    [[nodiscard]] Vec2 cell_of(Vec2 point) const {
      return {std::floor(point.x / side), std::floor(point.y / side)};
    }
    /// The cells of a row get buckets in a row, which share the cache.
    [[nodiscard]] std::size_t bucket_of(Vec2 cell) const {
      const auto whole = [](double number) {
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(number));
      };
      return static_cast<std::size_t>(whole(cell.x) + (whole(cell.y) * 0x9e3779b97f4a7c15 >> 32)) &
             (heads.size() - 1);
    }
    void link(std::uint32_t at);
    void search(Vec2 cell, Circle circle, auto is_gone, auto visit) {
      for (std::uint32_t* at = &heads[bucket_of(cell)]; *at != end;) {
        Entry& entry = entries[*at];
        if (overlaps(circle, entry.circle) && cell_of(entry.circle.centre) == cell) {
          if (is_gone(entry.name)) {
            *at = entry.next;
            continue;
          }
          visit(entry.name);
        }
        at = &entry.next;
      }
    }
  };

  std::vector<Level> levels_;
};

}  // namespace ballpit::solver
