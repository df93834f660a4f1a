// A hit, as it looks and sounds. Sizes are taken against the box, as that is what is on show.
#pragma once

#include <span>

#include "ui/draw/moment.hpp"

namespace ballpit::ui {

struct Knock {
  Vec2 at;            ///< in the world
  double across;      ///< from 0 at the left wall to 1 at the right
  double strength;    ///< from 0 to 1
  double size;        ///< the radius, if the box were as wide as the default one
  double liveliness;  ///< the share of speed that it keeps
  bool is_on_wall;
};

/// Slower hits are not worth reporting.
double least_knock_speed(const Settings& box);
std::vector<Knock> knocks_of(std::span<const Hit> hits, const Moment& moment);

}  // namespace ballpit::ui
