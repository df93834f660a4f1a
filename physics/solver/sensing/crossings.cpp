#include "physics/solver/sensing/crossings.hpp"

#include <algorithm>
#include <cmath>

namespace ballpit::solver {
namespace {

Leg from_time(const Leg& leg, double time) {
  const double t = time - leg.start;
  return {time, leg.pos + (leg.vel + leg.accel * (t / 2)) * t, leg.vel + leg.accel * t, leg.accel};
}

bool within(Vec2 offset, double reach) { return overlaps({offset, 0}, {{}, reach}); }

/// Halves a parabola until it is clear of the circle's edge or as good as straight.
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

}  // namespace

void find_crossings(std::span<const Leg> a, std::span<const Leg> b, double dt, double reach,
                    bool starts_inside, bool ends_inside, std::vector<double>& times) {
  bool inside = starts_inside;
  for (double time = 0; time < dt;) {
    while (a.size() > 1 && a[1].start <= time) a = a.subspan(1);
    while (b.size() > 1 && b[1].start <= time) b = b.subspan(1);
    const double end =
        std::min({a.size() > 1 ? a[1].start : dt, b.size() > 1 ? b[1].start : dt, dt});
    const Leg first = from_time(a[0], time);
    const Leg second = from_time(b[0], time);
    const Leg apart{time, first.pos - second.pos, first.vel - second.vel,
                    first.accel - second.accel};
    const bool next = end < dt ? within(from_time(apart, end).pos, reach) : ends_inside;
    cross_circle(apart, end, reach, inside, next, times);
    inside = next;
    time = end;
  }
}

}  // namespace ballpit::solver
