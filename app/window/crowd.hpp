// Fitting balls and box to each other, for the ball-count control and the window's size.
#pragma once

#include "ballpit/scene.hpp"

namespace ballpit::app {

/// The largest fill of free balls, or null.
Fill* crowd_of(std::vector<Fill>& fills);

/// Sets its count, and shrinks the balls if they would not fit. They keep their density, so a pile
/// is squashed by the same share at any count and the sliders feel the same.
void resize_crowd(Fill& fill, const Settings& box, int count);

/// Whether a box of this size is smaller than theirs, and too tight for the balls to lie apart.
bool would_be_cramped(const Scene& scene, Vec2 box);

}  // namespace ballpit::app
