// What each edit does to a State, and what it is refused for. A World, the setup of a run and a dry
// run all go through here. The ledger, the events and the limits on the pace are the Editor's.
#pragma once

#include <functional>

#include "ballpit/schema/kinds.hpp"
#include "physics/solver/storage/balls.hpp"

namespace ballpit {

/// Throws Error.
solver::State state_from(Scene scene);
std::optional<std::pair<Kind, Id>> find_named(std::string_view name, const solver::State& state);
Scene scene_from(const solver::State& state);

/// Returns what takes it back, but for a Remove. Throws Error, and then has changed nothing.
std::function<void()> carry_out(const Edit& edit, solver::State& state);
/// Unlike an edit, it does not mark the ball as placed.
void move_ball(Id id, Vec2 place, solver::State& state);

bool has_thing(Kind kind, Id id, const solver::State& state);
std::vector<Id> sorted_once_each(std::vector<Id> ids);
std::vector<Id> ids_from(Id first, std::size_t count);
std::vector<Id> links_of(const std::vector<Id>& balls, const solver::State& state);

/// Throws Error if it is not there.
template <class Thing>
Thing existing(Id id, const solver::State& state) {
  if constexpr (std::is_same_v<Thing, Ball>) return state.balls.get(state.balls.slot_of(id));
  const Thing* const thing = find_by_id(state.scene.*PartOf<Thing>::list, id);
  if (thing == nullptr)
    throw Error("there is no " + name_of(PartOf<Thing>::kind) + " " + std::to_string(id));
  return *thing;
}

}  // namespace ballpit
