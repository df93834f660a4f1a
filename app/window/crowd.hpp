// The ball-count control: the size of a scene's main fill.
#pragma once

#include "ballpit/scene.hpp"

namespace ballpit::app {

/// The largest fill of free balls, or null.
Fill* crowd_of(std::vector<Fill>& fills);

/// Sets its count, and shrinks the balls if they would not fit. They keep their density, so a pile
/// is squashed by the same share at any count and the sliders feel the same.
void resize_crowd(Fill& fill, const Settings& box, int count);

}  // namespace ballpit::app
