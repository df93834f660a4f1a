// When a path crosses a circle.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "physics/solver/walls/flight.hpp"

namespace ballpit::solver {

inline bool within(Vec2 offset, double reach) { return overlaps({offset, 0}, {{}, reach}); }

/// What is left of a leg.
inline Leg from_time(const Leg& leg, double time) {
  const double t = time - leg.start;
  return {time, leg.pos + (leg.vel + leg.accel * (t / 2)) * t, leg.vel + leg.accel * t, leg.accel};
}

/// Drops the legs that are over by this time.
inline std::span<const Leg> legs_from(std::span<const Leg> path, double time) {
  while (path.size() > 1 && path[1].start <= time) path = path.subspan(1);
  return path;
}

/// No point of a path that lasts until `end` is farther than this from the centre.
inline double farthest_from(Vec2 centre, std::span<const Leg> path, double end) {
  double farthest = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const double until = i + 1 < path.size() ? path[i + 1].start : end;
    const Vec2 first = path[i].pos - centre;
    const Vec2 last = from_time(path[i], until).pos - centre;
    const double time = until - path[i].start;
    farthest = std::max(farthest, std::sqrt(larger(dot(first, first), dot(last, last))) +
                                      taxicab(path[i].accel) * time * time / 8);
  }
  return farthest;
}

/// Cuts path `a`, as seen from path `b`, into parabolas, and calls `visit(Leg, end)` for each of
/// them for as long as it returns true.
template <class Visit>
void for_each_stretch(std::span<const Leg> a, std::span<const Leg> b, double from, double to,
                      Visit visit) {
  for (double time = from; time < to;) {
    a = legs_from(a, time), b = legs_from(b, time);
    const double end =
        std::min({a.size() > 1 ? a[1].start : to, b.size() > 1 ? b[1].start : to, to});
    const Leg first = from_time(a[0], time);
    const Leg second = from_time(b[0], time);
    const Leg apart{time, first.pos - second.pos, first.vel - second.vel,
                    first.accel - second.accel};
    if (!visit(apart, end)) return;
    time = end;
  }
}

/// Calls `visit(time, enters)` in order, as one parabola crosses a circle about the origin. Whether
/// it starts and ends inside is given, so that the count always agrees with overlaps(). The
/// parabola is halved until it is clear of the circle's edge or as good as straight.
template <class Visit>
// NOLINTNEXTLINE(misc-no-recursion): each level quarters the bulge
void cross_circle(const Leg& leg, double end, double reach, bool starts_inside, bool ends_inside,
                  const Visit& visit) {
  constexpr double as_good_as_straight = 1e-6;  // px
  const double duration = end - leg.start;
  const Vec2 last = from_time(leg, end).pos;
  const Vec2 chord = last - leg.pos;
  const double bulge = length(leg.accel) * duration * duration / 8;
  const double squared = dot(chord, chord);
  const double nearest = squared > 0 ? -dot(leg.pos, chord) / squared : 0;  // along the chord
  const double closest = length(leg.pos + chord * std::clamp(nearest, 0.0, 1.0));
  if (!starts_inside && !ends_inside && closest - bulge >= reach * (1 - 1e-12)) return;
  if (starts_inside && ends_inside && std::max(length(leg.pos), length(last)) + bulge < reach)
    return;

  if (bulge > as_good_as_straight) {
    const Leg rest = from_time(leg, leg.start + duration / 2);
    cross_circle(leg, rest.start, reach, starts_inside, within(rest.pos, reach), visit);
    cross_circle(rest, end, reach, within(rest.pos, reach), ends_inside, visit);
    return;
  }
  if (starts_inside == ends_inside && (starts_inside || closest >= reach * (1 - 1e-12))) return;
  const Vec2 miss = leg.pos + chord * nearest;
  const double half =
      squared > 0 ? std::sqrt(std::max(reach * reach - dot(miss, miss), 0.0) / squared) : 0;
  if (!starts_inside) visit(leg.start + std::clamp(nearest - half, 0.0, 1.0) * duration, true);
  if (!ends_inside) visit(leg.start + std::clamp(nearest + half, 0.0, 1.0) * duration, false);
}

/// The same for the moments at which the distance between two paths passes `reach`.
template <class Visit>
void find_crossings(std::span<const Leg> a, std::span<const Leg> b, double dt, double reach,
                    bool starts_inside, bool ends_inside, const Visit& visit) {
  bool inside = starts_inside;
  for_each_stretch(a, b, 0, dt, [&](const Leg& apart, double end) {
    const bool next = end < dt ? within(from_time(apart, end).pos, reach) : ends_inside;
    cross_circle(apart, end, reach, inside, next, visit);
    inside = next;
    return true;
  });
}

}  // namespace ballpit::solver
