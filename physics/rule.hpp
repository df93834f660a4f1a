// The rule: all the physics of a ball, written once. Every step does three things.
//
//   1. Balls that overlap push each other apart with a spring.
//   2. Each ball gains speed from gravity and those pushes, and moves.
//   3. A ball that meets a wall bounces.
//
// plain_step.cpp does just that, a ball at a time. The solver does it fast, with these same
// functions: `auto` stands for one number or point, or for four of them in a SIMD register.
// A scene picks how steps 2 and 3 are timed: "classic" moves a ball and then looks for walls, and
// "accurate", the default, bounces it at the very moment of touch. The accurate rule also keeps
// balls out of each other: see SOLID BALLS.
// Units are pixels and frames, and y runs down. An inverse mass is 1 / mass, or 0 if pinned.
#ifndef BALLPIT_RULE_HPP
#define BALLPIT_RULE_HPP

#include <numbers>

#include "ballpit/support/arithmetic.hpp"

namespace ballpit::rule {

// ---- 1. Balls push each other apart ----

/// THE SPRING. Hooke's law: the deeper two balls overlap, the harder they push.
auto spring_force(auto spring, auto overlap) { return spring * overlap; }

/// A damper beside the spring resists both closing and parting, which is what makes a collision
/// lose energy. The two together can push but never pull.
auto damped_push(auto spring_force, auto damper, auto parting_speed) {
  return larger(spring_force - damper * parting_speed, 0.0);
}

/// The damper that gives a pair some damping ratio: 0 for a perfect bounce, 1 for critical damping.
auto damper_for(auto damping_ratio, double spring, auto both_inverse_masses) {
  return 2.0 * damping_ratio * root(spring) / root(larger(both_inverse_masses, 1e-30));
}

/// Coulomb's law: friction gives whatever force is wanted, up to a share of the push.
auto friction_force(auto wanted, auto friction, auto push) {
  const auto most = friction * push;
  return larger(smaller(wanted, most), -1.0 * most);
}

/// How fast two rims slip past each other. They meet at `arm` times each radius from the centres.
auto slip_speed(auto sideways_speed, auto arm, auto both_rim_speeds) {
  return sideways_speed - arm * both_rim_speeds;
}

/// THE GRIP. Surfaces that touch are tied by a sideways spring and damper, this share as strong as
/// those above. That is how friction can hold a ball still. Rolling is resisted in the same way.
inline constexpr double grip_share = 2.0 / 7;

auto grip_force(auto spring, auto stretch, auto damper, auto slip, auto friction, auto push) {
  return friction_force(grip_share * (spring_force(spring, stretch) + damper * slip), friction,
                        push);
}

/// Slipping stretches that spring as far as friction can hold it. Beyond that, the surfaces slide.
auto stretch_after(auto spring, auto stretch, auto slipped, auto friction, auto push) {
  return friction_force(stretch + slipped, friction, push * (1 / (grip_share * spring)));
}

// ---- SOLID BALLS. A fast touch is a hit, and a slow one a spring that has an end ----
// A soft ball is solid too, once it has been squeezed as far as its core.

/// Two balls have this much give, as a share of the smaller radius. They never go deeper.
inline constexpr double give_share = 0.05;
/// The cores of soft balls touch at this depth, in the same measure.
inline constexpr double core_depth = 1 - give_share;

/// THE HIT. The impulse, along the line of centres, after which two balls part at `restitution`
/// times the speed at which they closed.
auto hit_impulse(auto closing_speed, auto restitution, auto both_inverse_masses) {
  return (1 + restitution) * closing_speed / both_inverse_masses;
}

/// The spring of a slow touch goes with the mass, so that every pair starts out swinging at this
/// many radians a frame, and a light ball needs no shorter steps than a heavy one.
inline constexpr double solid_frequency = 8;

/// How near a pair is to the end of its give: 1 at first touch, and without bound at the end.
auto squeeze(auto give, auto overlap) { return give * (1.0 / (give - overlap)); }

/// THE SPRING WITH AN END. At first it is Hooke's, mass * frequency² * overlap.
auto solid_force(auto pair_mass, auto give, auto squeeze) {
  return solid_frequency * solid_frequency / 2 * pair_mass * give * (squeeze * squeeze - 1.0);
}

/// The force that one more px of overlap would add.
auto solid_spring(auto pair_mass, auto squeeze) {
  return solid_frequency * solid_frequency * pair_mass * squeeze * squeeze * squeeze;
}

/// The damper calms a heap. Restitution is the business of hits, so it is kept from growing to
/// where it would only cost steps.
auto solid_damper(auto damping_ratio, auto pair_mass, auto squeeze) {
  return 2 * solid_frequency * smaller(damping_ratio, 0.25) * pair_mass * squeeze *
         smaller(squeeze, 3.0);
}

/// A touch is slow up to this closing speed. Between free balls that is next to nothing. Between
/// balls under a `load` (force over mass), it is what their loads could give them in 30 steps.
auto fastest_slow_touch(auto give, auto load, double step) {
  return solid_frequency / 1000 * give + 30 * step * load;
}

// ---- 2. Balls fall and move ----

/// GRAVITY. Newton's second law, plus a pull that is the same for every mass.
auto acceleration(auto force, auto inverse_mass, auto gravity) {
  auto accel = force * inverse_mass;
  accel.y = accel.y + gravity;
  return accel;
}

/// Air takes `drag` times the velocity. `gain`, just under 1, makes that exact over a whole step.
auto with_drag(auto accel, auto velocity, auto drag, auto gain) {
  return (accel - velocity * drag) * gain;
}

/// A force at the rim turns a uniform disc, whose moment of inertia is m r² / 2.
auto spin_acceleration(auto rim_force, auto inverse_mass, auto r) {
  return (rim_force + rim_force) * inverse_mass / r;
}

auto velocity_after(auto velocity, auto accel, auto time) { return velocity + accel * time; }

/// The classic rule moves a ball at its new velocity.
auto classic_move(auto velocity, auto accel, auto time) {
  return velocity_after(velocity, accel, time) * time;
}

/// The accurate rule moves it at its mean velocity, which gives the textbook's v t + a t² / 2.
auto exact_move(auto velocity, auto accel, auto time) {
  return velocity_after(velocity, accel, time * 0.5) * time;
}

// ---- 3. Balls bounce off walls ----

/// THE BOUNCE. The speed away from the wall, negative on the way in, is reversed and scaled.
auto bounced(auto speed, auto bounce) { return -bounce * speed; }

// ---- What follows from the rule, for the measures and the pace ----

auto spring_energy(auto spring, auto overlap) {
  return spring_force(spring, overlap) * overlap / 2;
}

auto solid_energy(auto pair_mass, auto overlap, auto squeeze) {
  return spring_energy(solid_spring(pair_mass, 1.0), overlap) * squeeze;
}

auto grip_energy(auto spring, auto squared_stretch) {
  return grip_share * spring * squared_stretch / 2;
}

auto kinetic_energy(auto mass, auto speed_squared, auto rim_speed) {
  return mass * (speed_squared / 2 + rim_speed * rim_speed / 4);
}

auto potential_energy(auto mass, auto gravity, auto height) { return mass * gravity * height; }

/// Two balls in contact swing on their spring at this many radians a frame.
auto frequency(auto spring, auto both_inverse_masses) { return root(spring * both_inverse_masses); }

/// A contact is half of one such swing.
auto contact_time(auto spring, auto both_inverse_masses) {
  return std::numbers::pi / frequency(spring, both_inverse_masses);
}

}  // namespace ballpit::rule

#endif
