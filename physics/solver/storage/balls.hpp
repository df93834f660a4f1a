// The balls as the solver stores them: a column for each quantity, indexed by Slot.
//
// An edit never moves another ball's slot, so the grid stays good for them. A ball that is removed
// leaves its slot vacant, and one that is moved, resized or given other layers takes a new slot at
// the end. close_gaps() tidies up once, before the next step.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ballpit/scene.hpp"
#include "physics/model/filter.hpp"
#include "physics/model/material.hpp"
#include "physics/solver/storage/column.hpp"
#include "physics/solver/storage/grips.hpp"

namespace ballpit::solver {

class Balls {
 public:
  /// What the step seldom reads. Kept in order of id, where it need not move when slots do.
  struct Tag {
    Id id;
    Color color;
    double mass;
  };

  Column<Vec2> pos;
  Column<Vec2> vel;
  Column<double> r;
  Column<double> inv_mass;  ///< 0 for a pinned ball
  Column<double> spin;
  Column<Vec2> midpoint;         ///< where this step's forces are evaluated
  Column<double> clearance;      ///< it can travel this far in this frame without meeting a wall
  Column<double> lost;           ///< energy dissipated so far in this frame
  Column<std::uint32_t> rank;    ///< index into `tags`
  Column<Material> materials;    ///< empty until some ball has its own
  Column<double> damping_ratio;  ///< beside `materials`: for its own restitution, else negative
  Column<Layers> layer;          ///< both empty until some ball has other than the default
  Column<Layers> mask;
  Column<double> charge;  ///< both empty until some ball has either
  Column<Vec2> push;
  std::vector<Tag> tags;
  std::map<Id, std::string> names;  ///< of those that have one
  std::unordered_set<Id> placed;    ///< see Ball::placed

  [[nodiscard]] Slot size() const { return static_cast<Slot>(pos.size()); }
  [[nodiscard]] Slot count() const { return size() - vacancies_; }  ///< of balls, not slots
  [[nodiscard]] bool is_vacant(Slot slot) const { return rank[slot] == none; }
  [[nodiscard]] const Tag& tag(Slot slot) const { return tags[rank[slot]]; }
  [[nodiscard]] Circle circle(Slot slot) const { return {pos[slot], r[slot]}; }
  [[nodiscard]] bool is_placed(Slot slot) const {
    return !placed.empty() && placed.contains(tag(slot).id);
  }
  [[nodiscard]] Material material(Slot slot) const {
    return materials.empty() ? Material{} : materials[slot];
  }
  [[nodiscard]] double charge_of(Slot slot) const { return charge.empty() ? 0 : charge[slot]; }
  [[nodiscard]] bool has_layers() const { return !layer.empty(); }
  [[nodiscard]] Filter filter(Slot slot) const {
    return has_layers() ? Filter{layer[slot], mask[slot]} : Filter{};
  }
  [[nodiscard]] bool meet(Slot a, Slot b) const { return filter(a).meets(filter(b)); }
  /// Balls on one spot part along x, the one with the lower id to the left.
  [[nodiscard]] Vec2 parting_direction(Slot a, Slot b) const {
    return {rank[a] < rank[b] ? 1.0 : -1.0, 0};
  }
  [[nodiscard]] std::optional<Slot> find(Id id) const;
  [[nodiscard]] bool has(Id id) const { return find(id).has_value(); }
  /// Throws Error if there is no such ball.
  [[nodiscard]] Slot slot_of(Id id) const;
  /// The same, and quicker if the ball is still where it `was`.
  [[nodiscard]] Slot slot_of(Id id, Slot was) const {
    return was < size() && !is_vacant(was) && tag(was).id == id ? was : slot_of(id);
  }
  [[nodiscard]] Ball get(Slot slot) const;
  [[nodiscard]] std::vector<Ball> by_id() const;

  void reserve(std::size_t count);
  void append(const Ball& ball);  ///< its id must be the highest yet
  void retract(Id first);         ///< takes back those appended from this id on
  void replace(const Ball& ball);
  void remove(Id id);
  /// From now on it meets nothing but the box.
  void stop_meeting(Slot slot);
  /// Returns the slots that have another ball than when there were `settled` of them.
  std::vector<Slot> close_gaps(Slot settled);
  /// To be called after reordering the columns.
  void slots_moved() { slot_by_rank_.clear(); }

  template <class Visit>
  void for_each_column(Visit visit) {
    visit(pos), visit(vel), visit(r), visit(inv_mass), visit(spin);
    visit(midpoint), visit(clearance), visit(lost), visit(rank);
    if (!materials.empty()) visit(materials), visit(damping_ratio);
    if (has_layers()) visit(layer), visit(mask);
    if (!charge.empty()) visit(charge), visit(push);
  }

 private:
  static constexpr std::uint32_t none = 0xffffffff;

  std::vector<Slot>& slots_by_rank() const;
  std::uint32_t rank_of(Id id) const;
  void read(Slot slot, Ball& ball) const;
  void put(Slot slot, const Ball& ball);
  void put_filter(Slot slot, Filter own);
  Slot new_slot(std::uint32_t for_rank);
  void vacate(Slot slot);

  mutable std::vector<Slot> slot_by_rank_;  // made when first needed; none for a removed ball
  mutable std::size_t last_found_ = 0;      // a rank; callers tend to go in order of id
  mutable std::vector<std::uint32_t> rank_by_id_;  // a hash table, made when first needed
  mutable std::uint32_t hashed_ = 0;               // it holds the ranks below this
  mutable std::uint32_t searches_ = 0;             // made without it
  Slot vacancies_ = 0;
};

/// Each counts the changes of one sort that have come from outside the step. A cache keeps the
/// count that it was made at.
struct Revisions {
  std::uint64_t anything = 1;  ///< but a kick
  std::uint64_t walls = 1;     ///< or the box
  std::uint64_t kicks = 1;
};

/// All that a world is. Everything else in the solver is a cache that cannot affect a result.
struct State {
  Scene scene;  ///< with `balls`, `fills` and `grips` empty
  Balls balls;
  Grips grips;  ///< behind the steps until Solver::save_grips()
  std::unordered_map<Id, std::vector<Id>> links_of;  ///< by ball, in order of id
  Revisions revisions;
};

/// Bounds over the present balls.
struct Extremes {
  double smallest_r = 1;
  double largest_r = 0;
  double typical_r = 1;  ///< the harmonic mean of a sample, which the small and many decide
  double least_inv_mass = 0;
  double most_inv_mass = 0;
  // Of the balls' own values:
  double least_restitution = 1;
  double most_friction = 0;
  double most_rolling = 0;
  bool own_materials = false;  ///< whether there are any of those three
};
Extremes extremes_of(const Balls& balls);

}  // namespace ballpit::solver
