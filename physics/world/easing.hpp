// Moves balls out of each other, at the speeds that they have.
//
// Overlap that a file, an edit or an emitter brings is no compressed spring, and would fire the
// balls away if it were taken for one. Each such pair is pushed apart in turn, round after round,
// and so is any ball that they are pushed into.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "physics/solver/search/circle_index.hpp"
#include "physics/solver/walls/walls.hpp"

namespace ballpit {

class Easing {
 public:
  /// The rest of the world.
  struct Others {
    /// Calls take_in() for each ball that overlaps the circle, meets the filter and is not yet in.
    std::function<void(Circle, Filter)> fetch = [](Circle, Filter) {};
    std::function<bool(Id, Id)> may_overlap = [](Id, Id) { return false; };
  };

  /// A placed ball is parted from those that it overlaps by more than `tolerated` times the smaller
  /// radius. Any other overlap is compression, and is only kept from growing.
  Easing(const Settings& settings, const solver::Walls& walls, double tolerated)
      : settings_(settings), walls_(walls), tolerated_(tolerated) {}

  void reserve(std::size_t balls) { discs_.reserve(balls); }
  void take_in(Id id, const Ball& ball, bool placed);
  void take_in_from_a_wall(Id id, const Ball& ball);
  /// Returns the balls that have to move, by id, and where to. Soft balls that have no room to lie
  /// apart are left squeezed. Throws Error if there is none for solid ones, or for the cores.
  std::vector<std::pair<Id, Vec2>> solve(const Others& others);

 private:
  struct Disc {
    Id id;
    Filter filter;
    std::uint32_t entry;  // in `homes_`
    bool pinned;
    bool placed;
    bool queued;
    double r;
    Vec2 start;
    Vec2 pos;
    Vec2 home;    // where the index has it
    Vec2 before;  // where it was at its last turn
    bool was_in_a_wall = false;
  };

  [[nodiscard]] bool fits_by_area() const;
  void index(std::uint32_t disc);
  void wake(std::uint32_t disc);
  void move(std::uint32_t disc, Vec2 by);
  [[nodiscard]] double room_wanted(const Disc& a, const Disc& b) const;
  double part(std::uint32_t one, std::uint32_t other);
  double make_room_for(std::uint32_t disc, const Others& others);
  bool go_round(const Others& others);
  bool free_the_trapped();
  bool free_the_walled_in();
  bool find_room(const Others& others);

  const Settings& settings_;
  const solver::Walls& walls_;
  double tolerated_;
  double squeezed_ = 0;  // how deep any pair may be left, as a share of the smaller radius
  bool gently_ = false;  // with none of the tricks that hurry a crowd along
  int round_ = 0;
  std::size_t first_overlaps_ = 0;
  std::vector<Disc> discs_;
  solver::CircleIndex homes_;
  std::vector<std::uint32_t> disc_of_entry_;
  std::vector<std::uint32_t> queue_;
  std::vector<std::uint32_t> near_;
  solver::NearWalls near_walls_;
  // In this round:
  double deepest_ = 0;                                            // as a share of the give
  std::vector<std::pair<std::uint32_t, std::uint32_t>> trapped_;  // a placed ball, and a pinned one
};

}  // namespace ballpit
