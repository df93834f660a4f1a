// Where a field acts.
#pragma once

#include <optional>

#include "ballpit/scene.hpp"

namespace ballpit {

struct Region {
  Region(const ForceField& field, const Settings& box);

  /// Of a straight path, the share that is inside.
  [[nodiscard]] double share_of_path(Vec2 start, Vec2 shift) const;
  /// Of a sphere's volume likewise. It is exact at a straight edge.
  [[nodiscard]] double share_of_sphere(Circle sphere) const;

  Vec2 low;  ///< the corners of the rectangle, or of the square around the circle
  Vec2 high;
  std::optional<Circle> circle;

 private:
  // A side that is the box's own has no outside, though a ball's straight path may lead there.
  Vec2 open_low_;
  Vec2 open_high_;
};

}  // namespace ballpit
