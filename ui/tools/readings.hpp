// What the tools say beside the pointer, in the units on show.
#pragma once

#include "ballpit/schema/units.hpp"

namespace ballpit::ui {

std::string length_reading(double px, const Scale& scale);
/// Its length, and its slope as on paper.
std::string line_reading(Vec2 line, const Scale& scale);
std::string arc_reading(const Arc& arc, const Scale& scale);
std::string velocity_reading(Vec2 velocity, const Scale& scale);

/// Two digits in the units on show.
double round_as_shown(double value, const Quantity& quantity, const Scale& scale);
/// In SI, a round speed at a whole angle. Otherwise, round components.
Vec2 round_velocity(Vec2 velocity, const Scale& scale);

}  // namespace ballpit::ui
