// When a path crosses a circle.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "physics/solver/walls/wall_bouncer.hpp"

namespace ballpit::solver {

inline bool within(Vec2 offset, double reach) { return overlaps({offset, 0}, {{}, reach}); }

/// What is left of a leg.
inline Leg from_time(const Leg& leg, double time) {
  const double t = time - leg.start;
  return {time, leg.pos + (leg.vel + leg.accel * (t / 2)) * t, leg.vel + leg.accel * t, leg.accel};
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
    while (a.size() > 1 && a[1].start <= time) a = a.subspan(1);
    while (b.size() > 1 && b[1].start <= time) b = b.subspan(1);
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

/// The same as find_crossings() for one parabola, and a circle about the origin.
void cross_circle(const Leg& leg, double end, double reach, bool starts_inside, bool ends_inside,
                  std::vector<double>& times);

/// Appends the times at which the distance between two paths passes `reach`, in order. Whether they
/// start and end within reach is given, so that the count always agrees with overlaps().
void find_crossings(std::span<const Leg> a, std::span<const Leg> b, double dt, double reach,
                    bool starts_inside, bool ends_inside, std::vector<double>& times);

}  // namespace ballpit::solver
