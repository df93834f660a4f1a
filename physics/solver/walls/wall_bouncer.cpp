#include "physics/solver/walls/wall_bouncer.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "physics/solver/walls/coinciding.hpp"
#include "physics/solver/walls/pinch.hpp"

namespace ballpit::solver {
namespace {

// A ball that needs more in one step waits out the rest of it. If a wall is moving, the ball is
// rattling in a press: it gets as many again with no rebound, and after those it is crushed.
constexpr int most_legs = 1000;
constexpr int most_legs_on_curves = 100'000;  // those that end with no touch
constexpr double most_turn = 0.02;            // radians, by a face in one leg
constexpr double creeping_gap = 1e-4;         // px; from farther off, a ball creeps up on a curve
constexpr double creeping_share = 0.98;       // of the time that it seems to have
constexpr double mouth_cosine = -0.99;  // between the normals of two tips that face each other
constexpr double least_rebound = 1e-6;  // px/frame; a slower one is not counted among the legs

/// The box comes first, in the order of walls_of().
auto place_in_turn(const Face& face) {
  return std::tuple(!face.box, std::abs(face.normal.y), -face.normal.x, -face.normal.y, face.gap);
}

bool is_lively(const Face& face) {
  return face.material.bounce > 1 || (face.wall != nullptr && face.wall->is_driven());
}

/// At the mouth of a gap that the ball just fits, it touches both tips a little early, and their
/// planes make a wedge. This turns them to face each other, as they will at the narrowest point.
void open_mouth(Face& a, Face& b, double r) {
  const double bend_a = a.end ? 1 / r : a.curvature;
  const double bend_b = b.end ? 1 / r : b.curvature;
  const double angle = cross(a.normal, b.normal);
  if (dot(a.normal, b.normal) > mouth_cosine || bend_a + bend_b <= 0 || a.is_parallel_to(b)) return;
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

bool WallBouncer::find_walls(const Circle& ball, Filter filter, double dt,
                             const Surroundings& around, bool farther) {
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

std::span<const Face> WallBouncer::faces_near(const Flight& flight, double now, double left,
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

/// With `dead`, none of them gives anything back.
void WallBouncer::find_touching(double r, const Settings& settings, bool dead) {
  touching_.clear();
  give_lasts_ = endless;
  for (const Face& face : faces_) {
    if (face.gap > touch_gap) continue;
    touching_.push_back(face);
    if (dead) touching_.back().material.bounce = 0;
  }
  if (touching_.size() < 2) return;
  const bool accurate = settings.rule == Rule::accurate;
  // Faces are taken in turn, and the order of creation must not decide it. Soft balls keep that
  // order, so that their saved runs go on as they did.
  if (accurate && settings.spring == solid) std::ranges::sort(touching_, {}, place_in_turn);
  merge_coinciding(touching_, r, settings.rule);
  for (std::size_t i = 1; i < touching_.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) open_mouth(touching_[j], touching_[i], r);
  }
  if (!accurate || std::ranges::all_of(touching_, is_simple)) return;
  give_lasts_ = give_way(touching_, r);
  slip_in_nips(touching_);
}

double WallBouncer::time_to_next_touch(const Flight& flight, const Motion& motion,
                                       double left) const {
  const double speed = taxicab(flight.vel) + taxicab(motion.accel) * left;
  const auto closing = [&](const Face& face) { return speed + face.wall->top_speed(); };
  const auto holds_for = [&](const Face& face) {
    const double turning = face.pace + std::abs(face.curvature) * closing(face);
    return std::min(most_turn / turning, face.leeway / closing(face));
  };
  double time = std::min(left, give_lasts_);
  for (const Face& face : faces_) {
    if (face.gap <= touch_gap) {
      if (!is_simple(face)) time = std::min(time, holds_for(face));
      continue;
    }
    double touch = time_to_touch(face.gap, dot(flight.vel, face.normal) - face.speed,
                                 dot(motion.accel, face.normal) - face.rise);
    if (!is_simple(face)) {
      // The formula is not exact here, so it creeps up on the face.
      if (face.gap > creeping_gap && (face.curvature != 0 || face.pace != 0))
        touch *= creeping_share;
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

[[gnu::flatten]] void WallBouncer::fly(Flight& flight, double dt, const Surroundings& around,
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

[[gnu::flatten, gnu::noinline]] void WallBouncer::fly_leg_by_leg(Flight& flight, double dt,
                                                                 const Surroundings& around,
                                                                 double until) {
  double left = dt;
  double to_go = until;
  double path = 0;
  bool sped_up = false;
  const auto any_wall_moves = [&] {
    return std::ranges::any_of(near_, [](const Wall* wall) { return wall->top_speed() > 0; });
  };
  const auto may_be_pressed = [&] {
    return around.settings.rule == Rule::accurate && any_wall_moves();
  };
  for (int legs = 0; legs < 2 * most_legs && legs_.size() < most_legs_on_curves && left > 0;) {
    if (legs >= most_legs && !may_be_pressed()) break;
    const double now = around.time + (dt - left);
    if (!legs_.empty()) faces_near(flight, now, left, around.settings);
    const bool rattles = legs >= most_legs || (faces_.size() > 1 && may_be_pressed() &&
                                               rattles_in_a_press(faces_, flight.vel, flight.r));
    find_touching(flight.r, around.settings, rattles);
    flight.touched = flight.touched || !legs_.empty() || !touching_.empty();
    const Vec2 before = flight.vel;
    if (flight.hits != nullptr) {
      for (const Face& face : touching_) flight.hits->note(face, flight.circle(), before, now);
    }
    const double lost_before = flight.lost;
    if (give_lasts_ > 0) {
      flight.bounce_off(touching_);
    } else {
      flight.crush();
    }
    // The press gave it that speed, and takes it back.
    if (rattles) flight.work -= std::exchange(flight.lost, lost_before) - lost_before;
    if (flight.crushed) break;
    if (std::ranges::all_of(faces_, is_simple)) {
      ++legs;
    } else if (flight.vel != before) {
      const auto was_hit = [&](const Face& face) { return face.parting(before) < -least_rebound; };
      if (std::ranges::any_of(touching_, was_hit)) ++legs;
      // A face's rise depends on the ball's velocity.
      faces_near(flight, now, left, around.settings);
      find_touching(flight.r, around.settings, rattles);
    }
    const bool may_squeeze = touching_.size() > 1 && std::ranges::any_of(touching_, is_lively);
    const double unexplained = may_squeeze ? flight.unexplained_energy() : 0;
    const Motion motion = settle(touching_, flight, dt, left, around.settings.rule);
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
    if (any_wall_moves()) flight.crush();
  }
  if (sped_up) flight.sped_up_path = path;
}

}  // namespace ballpit::solver
