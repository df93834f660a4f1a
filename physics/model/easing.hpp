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
  /// Balls that are not yet taken in.
  struct Others {
    /// Has take_in() called for each that overlaps the circle, and has not been taken in.
    std::function<void(Circle)> fetch = [](Circle) {};
    std::function<bool(Id, Id)> may_overlap = [](Id, Id) { return false; };
  };

  /// A placed ball is parted from those that it overlaps by more than `softness` times the smaller
  /// radius. Any other overlap is compression, and is only kept from growing.
  Easing(const Settings& settings, const solver::Walls& walls, double softness)
      : settings_(settings), walls_(walls), softness_(softness) {}

  void take_in(Id id, const Ball& ball, bool placed);
  /// Returns the balls that have to move, by id, and where to. Throws Error if there is no room.
  std::vector<std::pair<Id, Vec2>> solve(const Others& others);

 private:
  struct Disc {
    Id id;
    Filter filter;
    bool pinned;
    bool placed;
    bool queued;
    double r;
    Vec2 start;
    Vec2 pos;
    Vec2 home;  // where the index has it
  };

  void check_area() const;
  void wake(std::uint32_t disc);
  void move(std::uint32_t disc, Vec2 by);
  [[nodiscard]] double room_wanted(const Disc& a, const Disc& b) const;
  double part(std::uint32_t one, std::uint32_t other, int round);
  double make_room_for(std::uint32_t disc, int round, const Others& others);
  bool free_the_trapped(int round);

  const Settings& settings_;
  const solver::Walls& walls_;
  double softness_;
  std::vector<Disc> discs_;
  solver::CircleIndex homes_;
  std::vector<std::uint32_t> home_of_entry_;  // the disc, or none once it has left
  std::vector<std::uint32_t> entry_of_disc_;
  std::vector<std::uint32_t> queue_;
  std::vector<std::uint32_t> near_;
  solver::NearWalls near_walls_;
  // In this round:
  double deepest_ = 0;  // as a share of the give
  std::vector<std::pair<std::uint32_t, std::uint32_t>> trapped_;  // a placed ball, and a pinned one
};

}  // namespace ballpit
