#include "physics/solver/walls/flight.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "physics/rule.hpp"

namespace ballpit::solver {
namespace {

constexpr double touch_gap =
    1e-8;                          // px; well above the rounding of a coordinate in the largest box
constexpr int most_legs = 1000;    // a ball that needs more in one step waits out the rest of it
constexpr int most_rebounds = 64;  // at one instant, in a wedge
// Bounces that die away get endlessly short. A hop under this share of a step counts as landed.
constexpr double shortest_hop = 1.0 / 32;

/// How a ball moves during one leg.
struct Motion {
  Vec2 accel;
  double spin_accel = 0;
  const Surface* support = nullptr;
  double rub = 0;  ///< friction's acceleration along the support
  bool wedged = false;
};

/// The component along the normal, with rounding noise taken as none.
double outward(Vec2 v, const Surface& surface) {
  const double component = dot(v, surface.normal);
  return std::abs(component) > 1e-14 * taxicab(v) ? component : 0;
}

/// How fast the rim slides over the surface.
double slip_on(const Surface& surface, Vec2 vel, double spin, double r) {
  return dot(vel, perpendicular(surface.normal)) - spin * r;
}

void bounce_off(std::span<const Surface> touching, Flight& flight, const Settings& settings) {
  for (int round = 0;; ++round) {
    const auto hit = std::ranges::find_if(
        touching, [&](const Surface& s) { return outward(flight.vel, s) < 0; });
    if (hit == touching.end()) return;
    if (round > most_rebounds) break;
    const double kept = round < most_rebounds ? settings.bounce : 0;
    flight.rebound(*hit, rule::bounced(dot(flight.vel, hit->normal), kept), settings.friction);
  }
  flight.lost += dot(flight.vel, flight.vel) / 2;
  flight.vel = {};
}

bool lands_on(const Surface& surface, Vec2 vel, Vec2 accel, double dt) {
  const double pull = -outward(accel, surface);
  return pull > 0 && 2 * outward(vel, surface) <= pull * shortest_hop * dt;
}

Motion carried_by(const Surface& support, const Flight& flight, double friction, double time) {
  const double weight = -dot(flight.accel, support.normal);
  Motion motion{flight.accel + support.normal * weight, flight.spin_accel, &support};
  if (friction > 0) {
    // Just enough to end the step rolling, if friction has that much.
    const double slip = slip_on(support, flight.vel, flight.spin, flight.r) +
                        slip_on(support, motion.accel, motion.spin_accel, flight.r) * time;
    motion.rub = rule::friction_force(-slip / (3 * time), friction, weight);
    motion.accel += perpendicular(support.normal) * motion.rub;
    motion.spin_accel -= 2 * motion.rub / flight.r;
  }
  return motion;
}

/// Finds what carries the ball, and takes away the last of its hop.
Motion settle(std::span<const Surface> touching, Flight& flight, double friction, double dt,
              double time) {
  bool landed = false;
  for (const Surface& support : touching) {
    if (!lands_on(support, flight.vel, flight.accel, dt)) continue;
    landed = true;
    const Vec2 sliding = flight.vel - support.normal * dot(flight.vel, support.normal);
    const Motion motion = carried_by(support, flight, friction, time);
    const auto blocks = [&](const Surface& other) {
      const bool parallel = std::abs(dot(perpendicular(other.normal), support.normal)) < 1e-9;
      return !parallel &&
             (outward(sliding, other) < 0 || lands_on(other, sliding, motion.accel, dt));
    };
    if (std::ranges::any_of(touching, blocks)) continue;
    flight.rebound(support, 0, 0);
    return motion;
  }
  if (!landed) return {flight.accel, flight.spin_accel};

  flight.lost += dot(flight.vel, flight.vel) / 2;
  flight.vel = {};
  const double most = 2 * friction * length(flight.accel) / flight.r;
  const double brake = std::clamp(-flight.spin / time - flight.spin_accel, -most, most);
  return {.accel = {}, .spin_accel = flight.spin_accel + brake, .wedged = true};
}

/// When `gap + speed t + accel t² / 2` next falls to zero.
double time_to_touch(double gap, double speed, double accel) {
  constexpr double never = std::numeric_limits<double>::infinity();
  const double discriminant = speed * speed - 2 * accel * gap;
  if (discriminant <= 0 || (speed >= 0 && accel >= 0)) return never;
  const double root = std::sqrt(discriminant);
  return speed < 0 ? 2 * gap / (root - speed) : (root + speed) / -accel;
}

/// Books what the obstacles take from a ball that leans on them, and moves it.
void follow(const Motion& motion, double time, std::span<const Surface> touching, Flight& flight) {
  const double turn = rule::exact_move(flight.spin, motion.spin_accel, time);
  if (motion.support != nullptr) {
    const Vec2 shift = rule::exact_move(flight.vel, motion.accel, time);
    flight.lost -= motion.rub * slip_on(*motion.support, shift, turn, flight.r);
  } else if (motion.wedged) {
    flight.lost -= (motion.spin_accel - flight.spin_accel) * flight.r * flight.r / 2 * turn;
  }
  for (const Surface& surface : touching) {
    if (surface.wall && (motion.wedged || &surface == motion.support)) {
      flight.wall_impulse += std::max(0.0, -dot(flight.accel, surface.normal)) * time;
    }
  }
  flight.advance(motion.accel, motion.spin_accel, time);
}

}  // namespace

void Flight::advance(Vec2 with_accel, double with_spin_accel, double time) {
  const Vec2 shift = rule::exact_move(vel, with_accel, time);
  pos += shift;
  moved += shift;
  vel = rule::velocity_after(vel, with_accel, time);
  turned += rule::exact_move(spin, with_spin_accel, time);
  spin = rule::velocity_after(spin, with_spin_accel, time);
}

void Flight::rebound(const Surface& surface, double new_speed, double friction) {
  const double old_speed = dot(vel, surface.normal);
  const double impulse = new_speed - old_speed;
  vel = vel - surface.normal * old_speed + surface.normal * new_speed;
  lost += (old_speed * old_speed - new_speed * new_speed) / 2;
  if (surface.wall) wall_impulse += impulse;
  if (friction == 0 || impulse <= 0) return;

  // An impulse at the rim of a uniform disc changes its slip by three times as much.
  const double slip = slip_on(surface, vel, spin, r);
  const double rub = rule::friction_force(-slip / 3, friction, impulse);
  vel += perpendicular(surface.normal) * rub;
  spin -= 2 * rub / r;
  lost -= rub * (slip + 1.5 * rub);
}

void Flyer::fly(Flight& flight, double dt, double reach, const Settings& settings,
                std::span<const Segment* const> segments) {
  legs_.clear();
  double left = dt;
  for (int leg = 0; leg < most_legs && left > 0; ++leg) {
    touching_.clear();
    ahead_.clear();
    const Circle ball{flight.pos, flight.r};
    const auto sight = [&](const Surface& s) {
      if (s.gap > reach + touch_gap) return;
      // Member by member, as copying a struct whole just after it was written stalls the processor.
      Surface& kept = (s.gap <= touch_gap ? touching_ : ahead_).emplace_back();
      kept.normal = s.normal;
      kept.gap = s.gap;
      kept.wall = s.wall;
    };
    for (const Surface& wall : walls_of(settings, ball)) sight(wall);
    for (const Segment* segment : segments) sight(surface_of(*segment, ball));

    flight.touched = flight.touched || leg > 0 || !touching_.empty();
    bounce_off(touching_, flight, settings);
    const Motion motion = settle(touching_, flight, settings.friction, dt, left);

    double time = left;
    for (const Surface& s : ahead_) {
      time = std::min(time,
                      time_to_touch(s.gap, dot(flight.vel, s.normal), dot(motion.accel, s.normal)));
    }
    for (const Surface& s : touching_) {
      const double speed = outward(flight.vel, s);
      if (speed > 0 && &s != motion.support)
        time = std::min(time, time_to_touch(0, speed, outward(motion.accel, s)));
    }
    legs_.push_back({dt - left, flight.pos, flight.vel, motion.accel});
    follow(motion, time, touching_, flight);
    left -= time;
  }
  if (left > 0) legs_.push_back({dt - left, flight.pos, {}, {}});
  flight.pos = clamp_into(settings, {flight.pos, flight.r});
}

}  // namespace ballpit::solver
