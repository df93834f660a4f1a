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

/// A value as a scene file would give it. std::monostate clears an optional key.
struct Value : std::variant<std::monostate, double, bool, std::string, Vec2, std::vector<Vec2>> {
  using variant::variant;
  template <std::integral Whole>
  requires(!std::same_as<Whole, bool>) Value(Whole number) : variant(static_cast<double>(number)) {}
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

template <class... Each>
std::variant<Set, Add<typename Each::Thing>..., Change, Remove, Hand, Kick> edit_of(
    PartList<Each...> parts);
/// A Set, an Add of any kind of thing, a Change, a Remove, a Hand or a Kick.
using Edit = decltype(edit_of(Parts{}));

}  // namespace ballpit
