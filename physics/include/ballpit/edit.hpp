// Every change to a running world is one of these values, so a run can be logged and replayed.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "ballpit/scene.hpp"

namespace ballpit {

/// `wall` is the box. Only a Hit has that kind.
enum class Kind : std::uint8_t { ball, segment, range, emitter, link, arc, wall };

/// A value as a scene file would give it. std::monostate clears an optional key.
/// It is a std::variant that also takes a whole number, as a double.
struct Value : std::variant<std::monostate, double, bool, std::string, Vec2, std::vector<Vec2>> {
  using Variant = std::variant<std::monostate, double, bool, std::string, Vec2, std::vector<Vec2>>;
  using Variant::Variant;
  Value(Variant value) : Variant(std::move(value)) {}
  template <std::integral Whole>
  requires(!std::same_as<Whole, bool>) Value(Whole number) : Variant(static_cast<double>(number)) {}
  Value() = default;
};

struct Assignment {
  std::string key;
  Value value;
};

/// Changes Settings by name: `Set{{{"gravity", -0.1}}}`.
struct Set {
  std::vector<Assignment> values;
};

template <class Thing>
struct Add {
  std::vector<Thing> things;
};

/// Changes some members of one thing by name.
struct Change {
  Kind kind = Kind::ball;
  Id id = 0;
  std::vector<Assignment> values;
};

/// A removed ball takes its links with it. A range that followed it stays where it is.
struct Remove {
  Kind kind = Kind::ball;
  std::vector<Id> ids;
};

/// An impulse: the ball's velocity changes by (x, y) over its mass. A pinned ball ignores it.
struct Kick {
  Id ball = 0;
  double x = 0;
  double y = 0;
};

using Edit = std::variant<Set, Add<Ball>, Add<Segment>, Add<Range>, Add<Emitter>, Add<Link>, Change,
                          Remove, Hand, Add<Arc>, Kick>;

}  // namespace ballpit

template <>
struct std::variant_size<ballpit::Value> : std::variant_size<ballpit::Value::Variant> {};
template <std::size_t Index>
struct std::variant_alternative<Index, ballpit::Value>
    : std::variant_alternative<Index, ballpit::Value::Variant> {};
