// Changes a world between frames, in a time that follows the size of the change.
//
// Every change goes through intervene(), which is told what it touches. It takes those things'
// energy and notes which ranges they are in, makes the change, and then does the same again. The
// differences are the `work`, the range events and the hits.
#pragma once

#include <optional>
#include <vector>

#include "physics/solver/sensing/measure.hpp"

namespace ballpit {

class Editor {
 public:
  using Places = std::vector<std::pair<Id, Vec2>>;

  /// Appends its range events to `events`. Throws Error if the world is past a limit.
  Editor(solver::Solver& solver, std::vector<RangeEvent>& events);

  /// Throws Error and changes nothing.
  void apply(const Edit& edit);
  /// Not a Vec2, which GCC would store in halves and load whole, and so stall the processor.
  void kick(Id ball, double x, double y);
  void kick(std::span<const Id> balls, std::span<const Vec2> impulses);
  void drain_and_emit(std::vector<Id> drained, std::vector<Ball> emitted);
  /// Marks as placed the balls that are deeper in each other than their give allows, or at all.
  void mark_overlaps(bool even_within_give);
  /// Puts these balls in these places, and moves them and the placed ones out of any that they
  /// overlap by more than `tolerated` times the smaller radius. Throws Error, and moves none, if
  /// there is no room.
  void ease_apart(Places out_of_walls, double tolerated);
  /// Reports every ball that is in a range as having just entered it.
  void report_occupants();

 private:
  void check_kick_on(solver::Slot slot, Id ball, Vec2 impulse) const;
  void give_kick(solver::Slot slot, Vec2 impulse);
  /// Sorted ids, of things that may not exist yet or any longer.
  struct Touched {
    std::vector<Id> balls{};
    std::vector<Id> ranges{};
    std::vector<Id> links{};
    std::vector<Id> link_ends{};  ///< a weld changes what their contacts hold
    bool everything = false;
  };
  /// At least what any ball, emitter, link or wall asks of the settings, now or lately.
  struct Bounds {
    solver::Demands demands;
    double r = 0;
  };

  [[nodiscard]] bool eases() const { return state_.scene.settings.rule == Rule::accurate; }
  void move_balls(const Places& places);
  template <class Thing>
  Touched touching(std::vector<Id> ids);
  /// `action` returns what takes it back.
  template <class Action>
  void intervene(const Touched& touched, Action action);
  template <class Thing>
  void edit_things(const Edit& edit, const std::vector<Id>& ids);
  void tally(const Touched& touched, int sign);
  /// Where the touched balls are, if any ball has a grip.
  [[nodiscard]] std::vector<std::pair<Id, Circle>> gripping_places(const Touched& touched) const;
  /// A ball that has been removed, moved or resized lets go.
  void release_displaced(const std::vector<std::pair<Id, Circle>>& places);
  std::vector<solver::Occupants> occupants(const Touched& touched);
  /// If hits are wanted, one for each contact of the touched balls, by ids.
  std::vector<Hit> contacts(const Touched& touched);

  template <class Thing>
  void admit(const Thing& thing);
  void find_bounds();
  void check_bounds();

  solver::Solver& solver_;
  solver::State& state_;
  std::vector<RangeEvent>& events_;
  std::size_t contacts_added_ = 0;  // since the lists were last known to be within their limit
  solver::EnergySum gain_;          // of the edit under way
  Bounds bounds_;
  solver::Slot last_kicked_ = 0;
};

}  // namespace ballpit
