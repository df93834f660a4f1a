#include "physics/solver/walls/support.hpp"

#include <algorithm>

#include "physics/rule.hpp"
#include "physics/solver/walls/wall.hpp"

namespace ballpit::solver {
namespace {

// Bounces that die away get endlessly short. A hop under this share of a step counts as landed.
constexpr double shortest_hop = 1.0 / 32;
constexpr double least_pull = 1e-9;     // as a share of the other push; anything less is rounding
constexpr double locking_share = 0.05;  // of a groove's opening, that friction has to leave
constexpr double narrowest_groove = 1e-2;  // radians; a ball is put back on one face of a narrower

bool lands_on(const Face& face, Vec2 vel, Vec2 accel, double dt) {
  const double pull = face.pressing(accel);
  return pull > 0 && 2 * face.parting(vel) <= pull * shortest_hop * dt;
}

Motion carried_by(const Face& face, const Flight& flight, double time) {
  const double push = -(dot(flight.accel, face.normal) - face.rise);
  Motion motion{flight.accel + face.normal * push, flight.spin_accel, {{{&face, push}}}};
  if (!face.is_rough()) return motion;
  const double spin = rule::velocity_after(flight.spin, flight.spin_accel, time);
  const double slip =
      face.slip(rule::velocity_after(flight.vel, motion.accel, time), spin * flight.r) -
      face.run_accel * time;
  const Rub rub =
      rub_against(slip / time, (spin - face.turning) * flight.r / time, face.material, push);
  motion.supports[0].rub = rub;
  motion.accel += perpendicular(face.normal) * rub.sliding;
  motion.spin_accel += rule::spin_acceleration(rub.rolling - rub.sliding, 1.0, flight.r);
  return motion;
}

/// A ball held by two faces. They settle its path, so only its spin is left to find.
///
/// Each face has a rim speed at which the ball does not slip on it, and one at which it does not
/// roll. As the ball's final rim speed rises past each of these four marks, one resistance swings
/// from its limit one way to its limit the other. The pushes change with it.
class Groove {
 public:
  Groove(const Face& a, const Face& b, const Flight& flight, double time)
      : faces_{&a, &b},
        flight_(flight),
        time_(time),
        accel_(with_components(a.normal, b.normal, {a.rise, b.rise})) {}

  [[nodiscard]] double lesser_push() const {
    const Motion smooth = motion_with({});
    return std::min(smooth.supports[0].push, smooth.supports[1].push);
  }

  [[nodiscard]] Motion motion() const {
    if (!faces_[0]->is_rough() && !faces_[1]->is_rough()) return motion_with({});
    const Vec2 vel = rule::velocity_after(flight_.vel, accel_, time_);
    Swings marks{};
    for (std::size_t i = 0; i < 2; ++i) {
      marks[i] = faces_[i]->slip(vel, 0) - faces_[i]->run_accel * time_;
      marks[2 + i] = faces_[i]->turning * flight_.r;
    }
    Swings in_order = marks;
    std::ranges::sort(in_order);
    for (const double mark : in_order) {
      const auto at = [&](double swing) {
        Swings swings{};
        for (std::size_t i = 0; i < 4; ++i)
          swings[i] = std::abs(marks[i] - mark) < 1e-9 ? swing : marks[i] < mark ? 1 : -1;
        return swings;
      };
      if (mark != in_order.back() && final_rim_speed(at(1)) > mark) continue;
      double low = -1;
      double high = 1;
      for (int halvings = 0; halvings < 52; ++halvings) {
        const double middle = (low + high) / 2;
        (final_rim_speed(at(middle)) > mark ? low : high) = middle;
      }
      if (locks(at(low)) || locks(at(high))) break;  // a ball that must slip is let slip
      return motion_with(at(low));
    }
    return motion_with({});
  }

 private:
  using Swings = std::array<double, 4>;  // friction on each face, then rolling resistance

  [[nodiscard]] Vec2 direction(std::size_t i, const Swings& swings) const {
    return faces_[i]->normal +
           perpendicular(faces_[i]->normal) * (swings[i] * faces_[i]->material.friction);
  }

  /// Whether this much friction would lock the ball, and so is more than enough.
  [[nodiscard]] bool locks(const Swings& swings) const {
    return cross(direction(0, swings), direction(1, swings)) /
               cross(faces_[0]->normal, faces_[1]->normal) <
           locking_share;
  }

  [[nodiscard]] Motion motion_with(const Swings& swings) const {
    const Vec2 pushes =
        amounts_of(direction(0, swings), direction(1, swings), accel_ - flight_.accel);
    Motion motion{accel_, flight_.spin_accel, {{{faces_[0], pushes.x}, {faces_[1], pushes.y}}}};
    for (std::size_t i = 0; i < 2; ++i) {
      Support& support = motion.supports[i];
      const double push = std::max(support.push, 0.0);
      support.rub = {swings[i] * faces_[i]->material.friction * push,
                     -swings[2 + i] * faces_[i]->material.rolling * push};
      motion.spin_accel +=
          rule::spin_acceleration(support.rub.rolling - support.rub.sliding, 1.0, flight_.r);
    }
    return motion;
  }

  [[nodiscard]] double final_rim_speed(const Swings& swings) const {
    if (locks(swings)) return swings[0] + swings[1] > 0 ? -endless : endless;
    return rule::velocity_after(flight_.spin, motion_with(swings).spin_accel, time_) * flight_.r;
  }

  std::array<const Face*, 2> faces_;
  const Flight& flight_;
  double time_;
  Vec2 accel_;
};

/// A groove that moves may run away from under the ball, which is then left on one of its faces.
Motion without_pulling(const Motion& in_groove, const Flight& flight, double left) {
  const auto& [lesser, greater] = std::ranges::minmax(in_groove.supports, {}, &Support::push);
  if (lesser.push >= -least_pull * greater.push || greater.face->pressing(flight.accel) <= 0)
    return in_groove;
  const Motion on_one = carried_by(*greater.face, flight, left);
  return lesser.face->pressing(on_one.accel) > 0 ? in_groove : on_one;
}

[[gnu::noinline]] Motion wedge(std::span<const Face> touching, Flight& flight, double left) {
  std::array<const Face*, 2> best{};
  double best_push = -endless;
  Vec2 best_vel;
  for_each_corner(touching, [&](const Face& a, const Face& b) {
    const bool either_moves = a.speed != 0 || b.speed != 0 || a.pace != 0 || b.pace != 0;
    if (either_moves && !a.sinks && !b.sinks && are_jaws(a, b)) return;
    const Vec2 vel = velocity_between(a, b);
    const auto is_hit = [&](const Face& face) { return face.parting(vel) < -1e-9; };
    const double push = Groove(a, b, flight, left).lesser_push();
    if (push > best_push && std::ranges::none_of(touching, is_hit))
      best = {&a, &b}, best_push = push, best_vel = vel;
  });
  if (best[0] == nullptr) {
    if (std::ranges::any_of(touching, [](const Face& face) { return face.speed > 0; }))
      flight.crush();
    flight.lost += dot(flight.vel, flight.vel) / 2;
    flight.jam(touching);
    return {.accel = {}, .spin_accel = flight.spin_accel, .stuck = true};
  }
  const Face& a = *best[0];
  const Face& b = *best[1];
  const Vec2 change = best_vel - flight.vel;
  const Vec2 impulses = amounts_of(a.normal, b.normal, change);
  flight.book(a, impulses.x,
              a.material.bounce < 1 || b.material.bounce < 1 ? dot(change, change) / 2 : 0);
  flight.book(b, impulses.y, 0);
  flight.vel = best_vel;
  return Groove(a, b, flight, left).motion();
}

bool changes_shape(const Support& support) {
  const Face* const face = support.face;
  return face != nullptr && !face->end && !face->sinks && (face->curvature != 0 || face->pace != 0);
}

/// A parabola drifts off a face that curves or turns. This puts the ball back by the RATTLE method:
/// half of each push acts along the normal at the start of the leg, and half along the normal at
/// its end. Like the leapfrog, that does not drift in energy.
[[gnu::noinline]] void keep_on_faces(const Motion& motion, double duration, double end,
                                     Flight& flight) {
  const bool two = motion.supports[1].face != nullptr;
  const std::array<Face, 2> before{*motion.supports[0].face, *motion.supports[two ? 1 : 0].face};
  std::array<Face, 2> after = before;
  std::array<double, 2> drifts{};
  for (std::size_t i = 0; i < 2; ++i) {
    if (!changes_shape(motion.supports[i])) {
      after[i].speed += after[i].rise * duration;
      continue;
    }
    after[i] = before[i].wall->endless_face(flight.circle(), flight.vel, end);
    drifts[i] = (before[i].gap < -1e-6 ? before[i].gap : 0) - after[i].gap;
  }
  // How much along each normal gives these components along them.
  const auto amounts = [&](const std::array<Face, 2>& faces, Vec2 components) {
    const Vec2 a = faces[0].normal;
    const Vec2 b = faces[1].normal;
    if (!two || std::abs(cross(a, b)) < narrowest_groove) return Vec2{components.x, 0};
    return amounts_of(a, b, with_components(a, b, components));
  };
  const auto push = [&](const std::array<Face, 2>& faces, Vec2 impulses) {
    flight.vel += faces[0].normal * impulses.x + faces[1].normal * impulses.y;
    flight.book(faces[0], impulses.x, 0);
    flight.book(faces[1], impulses.y, 0);
  };
  const Vec2 shifts = amounts(before, {drifts[0], drifts[1]});
  const Vec2 shift = before[0].normal * shifts.x + before[1].normal * shifts.y;
  flight.pos += shift;
  flight.moved += shift;
  push(before, shifts / std::max(duration, 1e-6) -
                   Vec2{motion.supports[0].push, motion.supports[1].push} * (duration / 2));
  if (changes_shape(motion.supports[0]))
    after[0] = before[0].wall->endless_face(flight.circle(), flight.vel, end);
  push(after, amounts(after, {after[0].speed - dot(flight.vel, after[0].normal),
                              after[1].speed - dot(flight.vel, after[1].normal)}));
}

}  // namespace

Motion settle(std::span<const Face> touching, Flight& flight, double dt, double left, Rule rule) {
  bool landed = false;
  for (const Face& face : touching) {
    if (!lands_on(face, flight.vel, flight.accel, dt)) continue;
    landed = true;
    const Vec2 sliding = flight.vel - face.normal * (dot(flight.vel, face.normal) - face.speed);
    const Motion motion = carried_by(face, flight, left);
    const auto blocks = [&](const Face& other) {
      // Of two faces that lie together, the one that is rising faster carries the ball.
      if (other.is_parallel_to(face))
        return dot(other.normal, face.normal) > 0 && other.rise > face.rise &&
               lands_on(other, flight.vel, flight.accel, dt);
      return other.parting(sliding) < 0 || lands_on(other, sliding, motion.accel, dt);
    };
    if (std::ranges::any_of(touching, blocks)) continue;
    flight.land(face);
    return motion;
  }
  if (!landed) return {flight.accel, flight.spin_accel};
  const Motion wedged = wedge(touching, flight, left);
  return wedged.stuck || rule == Rule::classic ? wedged : without_pulling(wedged, flight, left);
}

void follow(const Motion& motion, double duration, double end, std::span<const Face> touching,
            Flight& flight) {
  const bool keep_on = std::ranges::any_of(motion.supports, changes_shape);
  for (const auto& [face, push, rub] : motion.supports) {
    if (face == nullptr) break;
    flight.book(*face, push * duration, 0);
    if (!keep_on) flight.work += push * face->rise * duration * duration / 2;
    if (!face->is_rough()) continue;
    flight.report(*face, 0, rub.sliding * duration);
    const double run = rule::exact_move(face->run, face->run_accel, duration);
    const double faces_roll = face->turning * flight.r * duration;
    const double roll = rule::exact_move(flight.spin, motion.spin_accel, duration) * flight.r;
    const double slide =
        dot(rule::exact_move(flight.vel, motion.accel, duration), perpendicular(face->normal));
    flight.lost -= rub.sliding * (slide - roll - run) + rub.rolling * (roll - faces_roll);
    flight.work += rub.sliding * run + rub.rolling * faces_roll;
  }
  if (motion.stuck) flight.book(touching, flight.accel * -duration);
  flight.advance(motion.accel, motion.spin_accel, duration);
  if (keep_on) keep_on_faces(motion, duration, end, flight);
}

[[gnu::flatten]] bool pass_along(const Face& face, Flight& flight, double dt, double until,
                                 std::vector<Leg>& legs) {
  const double parting = face.parting(flight.vel);
  if (parting < 0) return false;
  if (parting > 0 && face.pressing(flight.accel) > 0 &&
      !lands_on(face, flight.vel, flight.accel, dt))
    return false;
  const Motion motion = settle({&face, 1}, flight, dt, dt);
  legs.push_back({0, flight.pos, flight.vel, motion.accel});
  follow(motion, until, until, {&face, 1}, flight);
  return true;
}

}  // namespace ballpit::solver
