// Every change to a running world is one of these values, so a run can be logged and replayed.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "ballpit/scene.hpp"

namespace ballpit {

enum class Kind : std::uint8_t { ball, segment, range, emitter, link, arc };

/// A value as a scene file would give it. std::monostate clears an optional key.
using Value = std::variant<std::monostate, double, bool, std::string, Vec2>;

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

using Edit = std::variant<Set, Add<Ball>, Add<Segment>, Add<Range>, Add<Emitter>, Add<Link>, Change,
                          Remove, Hand, Add<Arc>>;

}  // namespace ballpit
