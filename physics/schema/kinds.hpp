// Joins each Kind to its struct, its list in a Scene and its id counter, so that code for
// "any kind of thing" is written once.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <type_traits>

#include "ballpit/error.hpp"
#include "physics/schema/fields.hpp"

namespace ballpit {

template <class T, Kind K, auto List, auto Counter>
struct KindInfo {
  using Thing = T;
  static constexpr Kind kind = K;
  static constexpr auto list = List;
  static constexpr auto counter = Counter;
  static std::string name() { return std::string(schema_of<T>().name); }
};

template <class Thing>
struct KindOf;
template <>
struct KindOf<Ball> : KindInfo<Ball, Kind::ball, &Scene::balls, &Progress::next_ball> {};
template <>
struct KindOf<Segment>
    : KindInfo<Segment, Kind::segment, &Scene::segments, &Progress::next_segment> {};
template <>
struct KindOf<Range> : KindInfo<Range, Kind::range, &Scene::ranges, &Progress::next_range> {};
template <>
struct KindOf<Emitter>
    : KindInfo<Emitter, Kind::emitter, &Scene::emitters, &Progress::next_emitter> {};
template <>
struct KindOf<Link> : KindInfo<Link, Kind::link, &Scene::links, &Progress::next_link> {};
template <>
struct KindOf<Arc> : KindInfo<Arc, Kind::arc, &Scene::arcs, &Progress::next_arc> {};

inline constexpr std::size_t kind_count = 6;

template <class Info>
using ThingOf = typename Info::Thing;

/// Calls `visit(KindOf<Thing>{})` for each kind, balls first.
template <class Visit>
void for_each_kind(Visit visit) {
  visit(KindOf<Ball>{});
  visit(KindOf<Segment>{});
  visit(KindOf<Range>{});
  visit(KindOf<Emitter>{});
  visit(KindOf<Link>{});
  visit(KindOf<Arc>{});
}

template <class Visit>
void with_kind(Kind kind, Visit visit) {
  if (static_cast<std::size_t>(kind) >= kind_count) throw Error("unknown kind of thing");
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

/// The thing with this id in a list sorted by id, or null.
template <class List>
auto* find_by_id(List& list, Id id) {
  const auto found =
      std::ranges::lower_bound(list, id, {}, [](const auto& each) { return each.id; });
  return found != list.end() && found->id == id ? &*found : nullptr;
}

/// An Error about one entry of a Scene, so that a file reader can point to its line.
class EntryError : public Error {
 public:
  EntryError(std::string_view table, std::size_t index, const std::string& message)
      : Error(message), table(table), index(index) {}
  std::string_view table;  ///< a Schema's name
  std::size_t index;
};

/// Runs `action`, and blames any Error on entry `index` of Thing's table.
template <class Thing, class Action>
void blame(std::size_t index, Action action) {
  try {
    action();
  } catch (const Error& error) {
    throw EntryError(schema_of<Thing>().name, index, error.what());
  }
}

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace ballpit
