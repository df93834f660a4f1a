// What is under the pointer.
#pragma once

#include <optional>

#include "ui/draw/moment.hpp"

namespace ballpit::ui {

struct Selection {
  Kind kind;
  Id id;
  friend bool operator==(Selection, Selection) = default;
};

template <class Thing>
Selection selection_of(const Thing& thing) {
  return {PartOf<Thing>::kind, thing.id};
}

/// Points along a wall, near enough together to draw it.
std::vector<Vec2> path_of(const Segment& segment);
std::vector<Vec2> path_of(const Arc& arc);
std::vector<Vec2> path_of(const ForceField& field, const Settings& box);

/// The topmost ball that overlaps the circle, or null.
const Ball* ball_at(const Moment& moment, Circle pointer);
/// The nearest segment or arc that overlaps the circle.
std::optional<Selection> wall_at(const Moment& moment, Circle pointer);
/// The thing that overlaps the circle. An area, such as a range, counts only at its edge and
/// centre.
std::optional<Selection> thing_at(const Moment& moment, Circle pointer);
/// All that reaches into the rectangle with these corners. A link must have both ends in it.
std::vector<Selection> things_in(const Moment& moment, Vec2 corner, Vec2 opposite);
/// The thing, and if it is a wall, every wall that it is joined to end by end.
std::vector<Selection> joined_to(const Scene& scene, Selection thing);
/// The thing, and if it is a wall, the others of its wheel.
std::vector<Selection> whole_of(const Scene& scene, Selection thing);
bool exists(const Moment& moment, Selection selection);

}  // namespace ballpit::ui
