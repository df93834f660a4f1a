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

/// The topmost ball that overlaps the circle, or null.
const Ball* ball_at(const Moment& moment, Circle pointer);
/// The nearest segment or arc that overlaps the circle.
std::optional<Selection> wall_at(const Moment& moment, Circle pointer);
/// The thing that overlaps the circle. A range counts only at its edge and centre.
std::optional<Selection> thing_at(const Moment& moment, Circle pointer);
bool exists(const Moment& moment, Selection selection);

}  // namespace ballpit::ui
