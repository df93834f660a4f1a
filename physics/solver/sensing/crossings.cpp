#include "physics/solver/sensing/crossings.hpp"

#include <algorithm>
#include <cmath>

namespace ballpit::solver {

// Halves the parabola until it is clear of the circle's edge or as good as straight.
// NOLINTNEXTLINE(misc-no-recursion): each level quarters the bulge
void cross_circle(const Leg& leg, double end, double reach, bool starts_inside, bool ends_inside,
                  std::vector<double>& times) {
  const double duration = end - leg.start;
  const Vec2 last = from_time(leg, end).pos;
  const Vec2 chord = last - leg.pos;
  const double bulge = length(leg.accel) * duration * duration / 8;
  const double squared = dot(chord, chord);
  const double nearest =
      squared > 0 ? -dot(leg.pos, chord) / squared : 0;  // along the chord's line
  const double closest = length(leg.pos + chord * std::clamp(nearest, 0.0, 1.0));
  if (!starts_inside && !ends_inside && closest - bulge >= reach * (1 - 1e-12)) return;
  if (starts_inside && ends_inside && std::max(length(leg.pos), length(last)) + bulge < reach)
    return;

  if (bulge > 1e-6) {
    const Leg rest = from_time(leg, leg.start + duration / 2);
    cross_circle(leg, rest.start, reach, starts_inside, within(rest.pos, reach), times);
    cross_circle(rest, end, reach, within(rest.pos, reach), ends_inside, times);
    return;
  }
  if (starts_inside == ends_inside && (starts_inside || closest >= reach * (1 - 1e-12))) return;
  const Vec2 miss = leg.pos + chord * nearest;
  const double half =
      squared > 0 ? std::sqrt(std::max(reach * reach - dot(miss, miss), 0.0) / squared) : 0;
  if (!starts_inside) times.push_back(leg.start + std::clamp(nearest - half, 0.0, 1.0) * duration);
  if (!ends_inside) times.push_back(leg.start + std::clamp(nearest + half, 0.0, 1.0) * duration);
}

void find_crossings(std::span<const Leg> a, std::span<const Leg> b, double dt, double reach,
                    bool starts_inside, bool ends_inside, std::vector<double>& times) {
  bool inside = starts_inside;
  for_each_stretch(a, b, 0, dt, [&](const Leg& apart, double end) {
    const bool next = end < dt ? within(from_time(apart, end).pos, reach) : ends_inside;
    cross_circle(apart, end, reach, inside, next, times);
    inside = next;
    return true;
  });
}

}  // namespace ballpit::solver
