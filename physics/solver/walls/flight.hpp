// One ball on its way through a step, and what a touch does to it. All is per unit of its mass.
#pragma once

#include <algorithm>
#include <span>

#include "physics/rule.hpp"
#include "physics/solver/walls/wall_hits.hpp"
#include "physics/solver/walls/wall_loads.hpp"

namespace ballpit::solver {

/// A ball is crushed if it could only slip out from between walls at over this many times their
/// speed.
inline constexpr double hardest_squeeze = 30;

/// Whether two faces are opposed, and so nearly parallel that they would squeeze it that hard.
inline bool are_jaws(const Face& a, const Face& b) {
  return dot(a.normal, b.normal) < 0 && std::abs(cross(a.normal, b.normal)) * hardest_squeeze < 1;
}

/// What a face gives along itself, as forces or impulses at the rim.
struct Rub {
  double sliding = 0;  ///< friction, along the face
  double rolling = 0;  ///< rolling resistance: a clockwise torque over the radius
};

/// What would end both a slip and a roll, as far as the push allows. Both are rim speeds.
Rub rub_against(double slip, double roll, const Material& material, double push);

/// The speed at which a ball leaves a face that it meets at a speed below 0.
inline double rebound_speed(double speed, const Material& material) {
  constexpr double fastest_bump = 1000;  // two bumpers would double a ball's speed for ever
  const double after = rule::bounced(speed, material.bounce);
  return material.bounce > 1 ? std::min(after, std::max(-speed, fastest_bump)) : after;
}

/// A piece of a path with constant acceleration.
struct Leg {
  double start = 0;  ///< time into the step
  Vec2 pos;
  Vec2 vel;
  Vec2 accel;
};

struct WallReports {
  WallLoads loads;
  WallHits hits;

  /// Adds the other, and leaves it empty.
  void take(WallReports& other) {
    loads.take(other.loads);
    hits.hits.insert(hits.hits.end(), other.hits.hits.begin(), other.hits.hits.end());
    other.hits.hits.clear();
  }
};

struct Flight {
  // Not an aggregate, which GCC would first clear with a slow string instruction.
  Flight(Circle ball, Vec2 velocity) : pos(ball.centre), vel(velocity), r(ball.r) {}

  Vec2 pos;
  Vec2 vel;
  double r = 0;
  double spin = 0;
  Vec2 accel{};
  double spin_accel = 0;
  Material material;  ///< its own
  Filter filter;
  bool can_spin = false;       ///< some wall or ball is rough
  WallLoads* loads = nullptr;  ///< where to report its pushes on the walls, if anywhere
  double mass = 1;             ///< for that alone
  WallHits* hits = nullptr;    ///< where to report its hits, if anywhere

  Vec2 moved{};
  double turned = 0;
  double lost = 0;  ///< energy
  double work = 0;  ///< by moving walls and bumpers
  double box_impulse = 0;
  double sped_up_path = 0;  ///< a bound on the length of its path, if a wall has sped it up
  bool touched = false;
  bool crushed = false;

  [[nodiscard]] Circle circle() const { return {pos, r}; }
  [[nodiscard]] Leg free_leg(double start) const { return {start, pos, vel, accel}; }
  /// A bound on how far it goes in this time, unless a wall speeds it up.
  [[nodiscard]] double reach(double time) const {
    const double path = (taxicab(vel) + taxicab(accel) * time) * time;
    // A wall can turn spin into speed.
    return can_spin ? path + (std::abs(spin) + std::abs(spin_accel) * time) * r * time : path;
  }

  /// Its energy, less all that forces and walls are known to have given it. Constant, if the books
  /// are right.
  [[nodiscard]] double unexplained_energy() const {
    return rule::kinetic_energy(1.0, dot(vel, vel), spin * r) - dot(accel, moved) -
           spin_accel * turned * r * r / 2 + lost - work;
  }

  void advance(Vec2 with_accel, double with_spin_accel, double time);
  /// Bounces off one face, whichever way the ball is going.
  void bounce(const Face& face);
  /// Bounces until it is running into none of these, or is found to be crushed between them.
  void bounce_off(std::span<const Face> touching);
  /// Takes away the last of its hop.
  void land(const Face& face);
  /// Stops it for good. It is removed at the end of the frame.
  void crush();

  /// Books an impulse along a face's normal, and the energy that it took.
  void book(const Face& face, double impulse, double loss);
  /// Reports what a face gives it, along the normal and along itself.
  void report(const Face& face, double push, double sliding) const {
    if (loads != nullptr) loads->add(face, push * mass, sliding * mass);
  }
  /// Reports an impulse from faces whose shares the motion has not needed.
  void report(std::span<const Face> touching, Vec2 impulse) const {
    if (loads != nullptr) WallLoads::share_out(touching, impulse * mass, loads);
  }
  /// The same, and books the box's share.
  void book(std::span<const Face> touching, Vec2 impulse) {
    report(touching, impulse);
    if (std::ranges::any_of(touching, &Face::box))
      box_impulse += WallLoads::share_out(touching, impulse, nullptr);
  }
  /// Brings it to rest between these.
  void jam(std::span<const Face> touching);

 private:
  double set_parting_speed(const Face& face, double speed);
  void rub(const Face& face, double impulse);
  bool bounce_off_all(std::span<const Face> touching, bool dead);
};

inline void Flight::advance(Vec2 with_accel, double with_spin_accel, double time) {
  const Vec2 shift = rule::exact_move(vel, with_accel, time);
  pos += shift;
  moved += shift;
  vel = rule::velocity_after(vel, with_accel, time);
  turned += rule::exact_move(spin, with_spin_accel, time);
  spin = rule::velocity_after(spin, with_spin_accel, time);
}

inline void Flight::book(const Face& face, double impulse, double loss) {
  if (face.box) box_impulse += impulse;
  report(face, impulse, 0);
  work += impulse * face.speed;
  if (face.material.bounce > 1) {
    work -= loss;
  } else {
    lost += loss;
  }
}

/// Returns the impulse.
inline double Flight::set_parting_speed(const Face& face, double speed) {
  const double along_normal = dot(vel, face.normal);
  const double old_speed = along_normal - face.speed;
  vel = vel - face.normal * along_normal + face.normal * (speed + face.speed);
  book(face, speed - old_speed, (old_speed * old_speed - speed * speed) / 2);
  return speed - old_speed;
}

inline void Flight::land(const Face& face) {
  const double before = lost;
  set_parting_speed(face, 0);
  // On a curve the hops are the solver's own, so an elastic wall's share belongs in `error`.
  if (face.material.bounce >= 1 && (face.curvature != 0 || face.pace != 0)) lost = before;
}

inline void Flight::bounce(const Face& face) {
  const double impulse =
      set_parting_speed(face, rebound_speed(dot(vel, face.normal) - face.speed, face.material));
  if (face.is_rough()) rub(face, impulse);
}

}  // namespace ballpit::solver
