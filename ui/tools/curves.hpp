// The geometry of curved walls. A curve is arcs that meet with no corner, so a marble runs on it.
#pragma once

#include <array>
#include <numbers>
#include <optional>
#include <vector>

#include "ballpit/scene.hpp"

namespace ballpit::ui {

/// Clockwise on screen from +x.
inline double degrees_of(Vec2 v) { return std::atan2(v.y, v.x) * 180 / std::numbers::pi; }
inline Vec2 unit(Vec2 v) { return v == Vec2{} ? Vec2{1, 0} : v / length(v); }

inline constexpr double joint_gap = 0.1;  ///< px; ends that are nearer than this are one point

struct WallEnd {
  Vec2 at;
  Vec2 onward;  ///< the unit vector in which the wall would go on
};
std::array<WallEnd, 2> ends_of(const Segment& segment);
std::array<WallEnd, 2> ends_of(const Arc& arc);
/// Of every wall but whole rings, which have none.
std::vector<WallEnd> ends_of(const Scene& things, const Scene& left_out = {});

/// Nothing if the points are as good as in line.
std::optional<Arc> arc_through(Vec2 from, Vec2 via, Vec2 to);
/// Adds the arc that leaves `from` in its direction and reaches `to`, or a segment if that is
/// straight ahead. Returns its far end.
WallEnd run_on(WallEnd from, Vec2 to, Scene& walls);
/// Walls that follow a shaky stroke from its first point to its last, with no corners.
Scene smooth_curve(const std::vector<Vec2>& stroke, double smoothing,
                   std::optional<Vec2> first_direction = {},
                   std::optional<Vec2> last_direction = {});

}  // namespace ballpit::ui
