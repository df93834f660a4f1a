// Lets code for "any kind of thing" be written once.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <type_traits>

#include "ballpit/error.hpp"
#include "ballpit/schema/fields.hpp"

namespace ballpit {

template <class Info>
using ThingOf = typename Info::Thing;

template <class Thing>
concept IsWall = requires(Thing thing) {
  thing.belt;
};

template <class Thing>
concept HasCentre = requires(Thing thing) {
  thing.x + thing.y + thing.r;  // which a field may lack
};

/// A circle that is neither matter nor a wall, as a range is.
template <class Thing>
concept IsArea = HasCentre<Thing> && !IsWall<Thing> && !requires(Thing thing) {
  thing.mass;
};

/// Calls `visit(PartOf<Thing>{})` for each kind, balls first.
template <class Visit>
void for_each_kind(Visit visit) {
  [&]<class... Each>(PartList<Each...> /*parts*/) { (visit(Each{}), ...); }(Parts{});
}

template <class AnyScene, class Visit>
void for_each_thing(AnyScene& scene, Visit visit) {
  for_each_kind([&](auto info) {
    for (auto& thing : scene.*info.list) visit(thing);
  });
}

template <class AnyScene, class Visit>
void for_each_wall(AnyScene& scene, Visit visit) {
  for_each_thing(scene, [&]<class Thing>(Thing& thing) {
    if constexpr (IsWall<Thing>) visit(thing);
  });
}

template <class Visit>
void with_kind(Kind kind, Visit visit) {
  if (kind >= Kind::wall) throw Error("unknown kind of thing");
  for_each_kind([&](auto info) {
    if (info.kind == kind) visit(info);
  });
}

inline const Schema& schema_of(Kind kind) {
  const Schema* schema = nullptr;
  with_kind(kind, [&](auto info) { schema = &schema_of<ThingOf<decltype(info)>>(); });
  return *schema;
}

inline std::string name_of(Kind kind) { return std::string(schema_of(kind).name); }

/// "a ball", "an arc"
inline std::string one_of(Kind kind) {
  return (name_of(kind).find_first_of("aeiou") == 0 ? "an " : "a ") + name_of(kind);
}

/// Throws Error if a world cannot have so many.
void check_count(Kind kind, std::size_t count);

/// The thing with this id in a list sorted by id, or null.
template <class List>
auto* find_by_id(List& list, Id id) {
  const auto found =
      std::ranges::lower_bound(list, id, {}, [](const auto& each) { return each.id; });
  return found != list.end() && found->id == id ? &*found : nullptr;
}

/// Replaces each id in an edit by `convert(kind, id, part)`, always in the same order. `part` is
/// the place in an Add or a Remove of the thing that the id belongs to.
void convert_ids(Edit& edit, const std::function<Id(Kind, Id, std::size_t)>& convert);

/// Runs `action`, and blames any Error on entry `index` of Thing's table.
template <class Thing, class Action>
void blame(std::size_t index, Action action) {
  try {
    action();
  } catch (Error& error) {
    error.facts.table = schema_of<Thing>().name;
    error.facts.entry = index;
    throw;
  }
}

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace ballpit
