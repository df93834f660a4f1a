#include "physics/solver/walls/flyer.hpp"

#include <algorithm>

namespace ballpit::solver {
namespace {

// A ball that needs more in one step waits out the rest of it, or is crushed if a wall is moving.
constexpr int most_legs = 1000;
constexpr int most_legs_on_curves = 100'000;  // those that end with no touch
constexpr double most_turn = 0.02;            // radians, by a face in one leg

/// When `gap + speed t + accel t² / 2` next falls to zero.
double time_to_touch(double gap, double speed, double accel) {
  const double discriminant = speed * speed - 2 * accel * gap;
  if (discriminant <= 0 || (speed >= 0 && accel >= 0)) return endless;
  const double root = std::sqrt(discriminant);
  return speed < 0 ? 2 * gap / (root - speed) : (root + speed) / -accel;
}

bool is_simple(const Face& face) { return face.wall == nullptr || face.wall->is_simple(); }
bool is_lively(const Face& face) {
  return face.material.bounce > 1 || (face.wall != nullptr && face.wall->is_driven());
}

/// At the mouth of a gap that the ball just fits, it touches both tips a little early, and their
/// planes make a wedge. This turns them to face each other, as they will at the narrowest point.
void open_mouth(Face& a, Face& b, double r) {
  const double bend_a = a.end ? 1 / r : a.curvature;
  const double bend_b = b.end ? 1 / r : b.curvature;
  const double angle = cross(a.normal, b.normal);
  if (dot(a.normal, b.normal) > -0.99 || bend_a + bend_b <= 0 || a.is_parallel_to(b)) return;
  if (a.gap + b.gap - angle * angle / (2 * (bend_a + bend_b)) < -4 * touch_gap) return;
  const Vec2 across = a.normal * bend_b - b.normal * bend_a;
  a.normal = across / length(across);
  b.normal = a.normal * -1;
}

bool is_squeezed(const Motion& motion) {
  const Face* const a = motion.supports[0].face;
  const Face* const b = motion.supports[1].face;
  return b != nullptr && dot(a->normal, b->normal) < 0 && (a->speed != 0 || b->speed != 0);
}

}  // namespace

bool Flyer::find_walls(const Circle& ball, Filter filter, double dt, const Surroundings& around,
                       bool farther) {
  gap_to_others_ = farther ? 4 * reach_ + around.walls.cheap_reach(ball) : reach_;
  start_ = ball.centre;
  around.walls.find_roughly({ball.centre, ball.r + gap_to_others_}, seen_);
  bool in_reach = false;
  for (const Wall* wall : seen_) {
    if (!wall->meets(filter)) continue;
    const double now = wall->nearest(ball, around.time).gap;
    const double gap = now - wall->top_speed() * dt;
    if (gap <= reach_ + 10 * touch_gap) {
      near_.push_back(wall);
    } else {
      gap_to_others_ = std::min(gap_to_others_, now - wall->top_speed() * (1 - around.time));
    }
    in_reach = in_reach || gap <= reach_;
  }
  return in_reach;
}

std::span<const Face> Flyer::faces_near(const Flight& flight, double now, double left,
                                        const Settings& settings) {
  faces_.clear();
#pragma GCC unroll 4
  for (const Surface& side : walls_of(settings, flight.circle())) {
    if (side.gap > reach_ + touch_gap) continue;
    faces_.emplace_back(side, nullptr).material = material_between(flight.material, {}, settings);
  }
  for (const Wall* wall : near_) {
    const std::size_t first = faces_.size();
    wall->add_faces(flight.circle(), flight.vel, now, faces_);
    for (std::size_t i = faces_.size(); i-- > first;) {
      faces_[i].material = material_between(flight.material, wall->material(), settings);
      if (faces_[i].gap > reach_ + touch_gap + wall->top_speed() * left)
        faces_.erase(faces_.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
  return faces_;
}

void Flyer::find_touching(double r) {
  touching_.clear();
  for (const Face& face : faces_) {
    if (face.gap > touch_gap) continue;
    // Where a curve runs on from another wall, the two faces differ by a hair. That is no wedge.
    const auto runs_on = [&](const Face& other) {
      const double angle = cross(face.normal, other.normal);
      return !(is_simple(face) && is_simple(other)) && dot(face.normal, other.normal) > 0 &&
             angle * angle * std::min(r, 5.0) < 10 * touch_gap;
    };
    const auto twin = std::ranges::find_if(touching_, runs_on);
    if (twin == touching_.end()) {
      touching_.push_back(face);
    } else if (std::abs(face.speed - twin->speed) >
                       1e-3 * (std::abs(face.run) + std::abs(twin->run)) + 1e-9
                   ? face.speed > twin->speed
                   : face.rise > twin->rise) {
      *twin = face;
    }
  }
  for (std::size_t i = 1; i < touching_.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) open_mouth(touching_[j], touching_[i], r);
  }
}

double Flyer::time_to_next_touch(const Flight& flight, const Motion& motion, double left) const {
  const double speed = taxicab(flight.vel) + taxicab(motion.accel) * left;
  const auto closing = [&](const Face& face) { return speed + face.wall->top_speed(); };
  const auto holds_for = [&](const Face& face) {
    const double turning = face.pace + std::abs(face.curvature) * closing(face);
    return std::min(most_turn / turning, face.leeway / closing(face));
  };
  double time = left;
  for (const Face& face : faces_) {
    if (face.gap <= touch_gap) {
      if (!is_simple(face)) time = std::min(time, holds_for(face));
      continue;
    }
    double touch = time_to_touch(face.gap, dot(flight.vel, face.normal) - face.speed,
                                 dot(motion.accel, face.normal) - face.rise);
    if (!is_simple(face)) {
      // The formula is not exact here, so it creeps up on the face.
      if (face.gap > 1e-4 && (face.curvature != 0 || face.pace != 0)) touch *= 0.98;
      touch = std::max(std::min(touch, holds_for(face)), face.gap / closing(face));
    }
    time = std::min(time, touch);
  }
  for (const Face& face : touching_) {
    const double parting = face.parting(flight.vel);
    if (parting > 0 && !motion.leans_on(face))
      time = std::min(time, time_to_touch(0, parting, -face.pressing(motion.accel)));
  }
  return time;
}

[[gnu::flatten]] void Flyer::fly(Flight& flight, double dt, const Surroundings& around,
                                 double until) {
  legs_.clear();
  faces_near(flight, around.time, dt, around.settings);
  if (faces_.empty()) return flight.advance(flight.accel, flight.spin_accel, std::min(dt, until));
  // Most balls that come here lie on a floor or lean on a side, and need only one leg.
  const Face& first = faces_[0];
  if (faces_.size() == 1 && first.gap <= touch_gap && is_simple(first) && !is_lively(first) &&
      pass_along(first, flight, dt, std::min(dt, until), legs_)) {
    flight.touched = true;
  } else {
    fly_leg_by_leg(flight, dt, around, until);
  }
  flight.pos = clamp_into(around.settings, flight.circle());
}

[[gnu::flatten, gnu::noinline]] void Flyer::fly_leg_by_leg(Flight& flight, double dt,
                                                           const Surroundings& around,
                                                           double until) {
  double left = dt;
  double to_go = until;
  double path = 0;
  bool sped_up = false;
  for (int legs = 0; legs < most_legs && legs_.size() < most_legs_on_curves && left > 0;) {
    const double now = around.time + (dt - left);
    if (!legs_.empty()) faces_near(flight, now, left, around.settings);
    find_touching(flight.r);
    flight.touched = flight.touched || !legs_.empty() || !touching_.empty();
    const Vec2 before = flight.vel;
    if (flight.hits != nullptr) {
      for (const Face& face : touching_) flight.hits->note(face, flight.circle(), before, now);
    }
    flight.bounce_off(touching_);
    if (flight.crushed) break;
    if (std::ranges::all_of(faces_, is_simple)) {
      ++legs;
    } else if (flight.vel != before) {
      legs += std::ranges::any_of(touching_,
                                  [&](const Face& face) { return face.parting(before) < -1e-6; })
                  ? 1
                  : 0;
      faces_near(flight, now, left,
                 around.settings);  // a face's rise depends on the ball's velocity
      find_touching(flight.r);
    }
    const bool may_squeeze = touching_.size() > 1 && std::ranges::any_of(touching_, is_lively);
    const double unexplained = may_squeeze ? flight.unexplained_energy() : 0;
    const Motion motion = settle(touching_, flight, dt, left);
    if (flight.crushed) break;
    if (std::ranges::any_of(touching_, is_lively)) {
      sped_up = true;
      reach_ = 1.5 * (flight.reach(left) + taxicab(motion.accel) * left * left);
      around.walls.find(flight.circle(), flight.filter, reach_, now, left, near_);
      faces_near(flight, now, left, around.settings);
    }

    if (to_go == 0) break;
    const double time = std::min(time_to_next_touch(flight, motion, left), to_go);
    legs_.push_back({dt - left, flight.pos, flight.vel, motion.accel});
    path += (taxicab(flight.vel) + taxicab(motion.accel) * time) * time;
    follow(motion, time, now + time, touching_, flight);
    // Closing walls shoot a ball out at a speed that grows without bound, so impulse times speed
    // misses much of their work. But two walls leave the ball no freedom: all it gains is theirs.
    if (may_squeeze && is_squeezed(motion))
      flight.work += flight.unexplained_energy() - unexplained;
    left -= time;
    to_go -= time;
  }
  if (left > 0 && to_go > 0) {
    legs_.push_back({dt - left, flight.pos, {}, {}});
    flight.report(touching_, flight.accel * -std::min(left, to_go));
    if (std::ranges::any_of(near_, [](const Wall* wall) { return wall->top_speed() > 0; }))
      flight.crush();
  }
  if (sped_up) flight.sped_up_path = path;
}

}  // namespace ballpit::solver
