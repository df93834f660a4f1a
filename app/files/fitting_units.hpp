// Finds the [units] under which a scene that is too small, large, light or stiff would run.
#pragma once

#include <string>
#include <string_view>

namespace ballpit::app {

/// A longer scene is not worth reading several times for the advice.
inline constexpr std::size_t longest_scene_to_fit = 1 << 20;

/// Adds the advice to the message of an error that this scene gave, if there is any. It has been
/// tried, so it mends all the limits at once and not just the first that was met.
std::string with_fitting_units(std::string message, std::string_view scene);

}  // namespace ballpit::app
