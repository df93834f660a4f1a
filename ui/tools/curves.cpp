#include "ui/tools/curves.hpp"

#include <algorithm>

#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ui/draw/moment.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {
namespace {

constexpr double flattest_radius = 1e5;  // px; a flatter arc is made a segment
constexpr int points_in_smoothing = 4;

std::optional<Arc> arc_leaving(WallEnd from, Vec2 to) {
  const Vec2 chord = to - from.at;
  const double aside = cross(from.onward, chord);
  if (dot(chord, chord) >= 2 * flattest_radius * std::abs(aside)) return std::nullopt;
  const double signed_radius = dot(chord, chord) / (2 * aside);
  const Vec2 centre = from.at + perpendicular(from.onward) * signed_radius;
  return Arc{.x = fine(centre.x),
             .y = fine(centre.y),
             .r = fine(std::abs(signed_radius)),
             .start = fine_angle(std::fmod(degrees_of(from.at - centre) + 360, 360)),
             .sweep = fine_angle(2 * degrees_of({dot(from.onward, chord), aside}))};
}

/// Points at equal distances along the stroke, with both of its ends.
std::vector<Vec2> evenly_spaced(const std::vector<Vec2>& stroke, double spacing) {
  std::vector<double> along{0};
  for (std::size_t i = 1; i < stroke.size(); ++i)
    along.push_back(along.back() + length(stroke[i] - stroke[i - 1]));
  if (along.back() == 0) return {};
  const int steps = static_cast<int>(std::clamp(along.back() / spacing, 2.0, 2e4));
  std::vector<Vec2> points{stroke.front()};
  for (int step = 1; step < steps; ++step) {
    const double wanted = along.back() * step / steps;
    const auto i =
        static_cast<std::size_t>(std::ranges::upper_bound(along, wanted) - along.begin());
    points.push_back(stroke[i - 1] + (stroke[i] - stroke[i - 1]) *
                                         ((wanted - along[i - 1]) / (along[i] - along[i - 1])));
  }
  points.push_back(stroke.back());
  return points;
}

/// Averaging neighbours again and again is a Gaussian blur that leaves the ends in place.
void blur(std::vector<Vec2>& points) {
  for (int pass = 0; pass < 2 * points_in_smoothing * points_in_smoothing; ++pass) {
    const std::vector<Vec2> old = points;
    for (std::size_t i = 1; i + 1 < old.size(); ++i)
      points[i] = (old[i - 1] + old[i] * 2 + old[i + 1]) / 4;
  }
}

/// Two arcs can join any two ends in their own directions. This is the pair with equal tangents.
Scene biarc(WallEnd from, WallEnd to) {
  const Vec2 chord = to.at - from.at;
  const double ahead = dot(chord, from.onward + to.onward);
  const double parting = std::max(0.0, 2 * (1 - dot(from.onward, to.onward)));
  const double divisor = ahead + std::sqrt(ahead * ahead + parting * dot(chord, chord));
  const double tangent = divisor > 1e-9 ? dot(chord, chord) / divisor : 0;
  const Vec2 joint = (from.at + to.at + (from.onward - to.onward) * tangent) / 2;
  Scene walls;
  if (std::abs(cross(from.onward, unit(chord))) + std::abs(cross(to.onward, unit(chord))) > 1e-6)
    from = run_on(from, joint, walls);
  run_on(from, to.at, walls);
  return walls;
}

bool passes_near(const Scene& walls, Circle spot) {
  const auto touches = [&](const auto& wall) { return surface_of(wall, spot).gap < 0; };
  return std::ranges::any_of(walls.segments, touches) || std::ranges::any_of(walls.arcs, touches);
}

}  // namespace

std::array<WallEnd, 2> ends_of(const Segment& segment) {
  const Vec2 along = unit(segment.to - segment.from);
  return {{{segment.from, along * -1}, {segment.to, along}}};
}

std::array<WallEnd, 2> ends_of(const Arc& arc) {
  const auto end = [&](double share, double sense) {
    const Vec2 at = point_on(arc, share);
    return WallEnd{at, perpendicular(unit(at - centre_of(arc))) * (arc.sweep < 0 ? -sense : sense)};
  };
  return {end(0, -1), end(1, 1)};
}

std::vector<WallEnd> ends_of(const Scene& things, const Scene& left_out) {
  std::vector<WallEnd> ends;
  for_each_wall(things, [&]<class Wall>(const Wall& wall) {
    if (!is_ring(wall) && find_by_id(left_out.*PartOf<Wall>::list, wall.id) == nullptr)
      std::ranges::copy(ends_of(wall), std::back_inserter(ends));
  });
  return ends;
}

std::optional<Arc> arc_through(Vec2 from, Vec2 via, Vec2 to) {
  // Inversion about `from` makes the circle a line, which is parallel to its tangent there.
  const auto inverted = [&](Vec2 point) {
    return (point - from) / dot(point - from, point - from);
  };
  if (via == from || to == from || via == to) return std::nullopt;
  return arc_leaving({from, unit(inverted(via) - inverted(to))}, to);
}

WallEnd run_on(WallEnd from, Vec2 to, Scene& walls) {
  if (length(to - from.at) < joint_gap) return from;
  if (const std::optional<Arc> arc = arc_leaving(from, to)) {
    walls.arcs.push_back(*arc);
  } else {
    walls.segments.push_back({fine(from.at), fine(to)});
  }
  const Vec2 chord = unit(to - from.at);
  return {to, chord * (2 * dot(chord, from.onward)) - from.onward};
}

Scene smooth_curve(const std::vector<Vec2>& stroke, double smoothing,
                   std::optional<Vec2> first_direction, std::optional<Vec2> last_direction) {
  std::vector<Vec2> points = evenly_spaced(stroke, smoothing / points_in_smoothing);
  Scene curve;
  if (points.empty()) return curve;
  blur(points);
  const std::size_t last = points.size() - 1;
  const auto place = [&](std::size_t i) {
    const Vec2 own = unit(points[std::min(i + 1, last)] - points[i == 0 ? 0 : i - 1]);
    if (i == 0) return WallEnd{points[i], first_direction.value_or(own)};
    return WallEnd{points[i], i == last ? last_direction.value_or(own) : own};
  };
  const auto fits = [&](std::size_t from, std::size_t to) {
    const Scene walls = biarc(place(from), place(to));
    for (std::size_t i = from + 1; i < to; ++i) {
      if (!passes_near(walls, {points[i], smoothing / 8})) return false;
    }
    return true;
  };
  // Each piece is as long as fits, and never so short that it would be a corner to a marble.
  constexpr std::size_t stride = points_in_smoothing;
  const auto after = [&](std::size_t i) { return i + 3 * stride > last ? last : i + stride; };
  for (std::size_t from = 0; from < last;) {
    std::size_t to = after(after(from));
    while (to < last && fits(from, after(to))) to = after(to);
    const Scene piece = biarc(place(from), place(to));
    std::ranges::copy(piece.segments, std::back_inserter(curve.segments));
    std::ranges::copy(piece.arcs, std::back_inserter(curve.arcs));
    from = to;
  }
  return curve;
}

}  // namespace ballpit::ui
