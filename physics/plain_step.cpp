// The three steps of rule.hpp for every ball, with no neighbour lists, SIMD or threads.
//
// World::set_method(Method::plain) runs any scene this way, and the tests hold the fast path to the
// same bits. The fast path itself comes here for a ball that is near a wall. Under the accurate
// rule, solver/walls/wall_bouncer.cpp does steps 2 and 3 in place of move() and bounce_off_box(),
// and plain_solid.cpp keeps balls out of each other.
#include "physics/plain_step.hpp"

#include "physics/rule.hpp"

namespace ballpit::solver::plain {

// One overlapping pair of soft balls. Ball b gets the force, and ball a the opposite.
void push_pair(const State& state, Slot a, Slot b, const ContactLaw& law, Forces& forces,
               Grips& grips) {
  const Balls& balls = state.balls;
  const Vec2 between = balls.midpoint[b] - balls.midpoint[a];
  const double distance = length(between);
  const Vec2 normal = distance > 0 ? between * (1 / distance) : balls.parting_direction(a, b);
  const double overlap = balls.r[a] + balls.r[b] - distance;
  const double by_spring = rule::spring_force(law.spring, overlap);

  const double damper = rule::damper_for(law.between(balls, a, b).damping_ratio, law.spring,
                                         balls.inv_mass[a] + balls.inv_mass[b]);
  const double parting = dot(balls.vel[b] - balls.vel[a], normal);
  const double push = smaller(rule::damped_push(by_spring, damper, parting), law.strongest);

  Friction friction;
  if (law.rubs) {
    Strain strain = state.grips.find(balls.tag(a).id, balls.tag(b).id);
    friction = rub(balls, {a, b, normal, distance}, law, {push, law.spring, damper}, strain);
    grips.add(balls.tag(a).id, balls.tag(b).id, strain);
    forces.spin_force[a] += on_grid(friction.spin_forces[0], law.rounder);
    forces.spin_force[b] += on_grid(friction.spin_forces[1], law.rounder);
  }
  const Vec2 lossy = normal * (push - by_spring) - friction.force;  // for the ledger
  forces.add_contact(a, b, on_grid(normal * push - friction.force, law.rounder),
                     on_grid(lossy, law.rounder));
}

// Step 1. Balls that overlap push each other apart...
void push_apart(const State& state, const ContactLaw& law, Forces& forces, Grips& grips) {
  for_each_overlap(state.balls,
                   [&](Slot a, Slot b) { push_pair(state, a, b, law, forces, grips); });
}

// ...and rub.
Friction rub(const Balls& balls, const Meeting& meeting, const ContactLaw& law, const Hold& hold,
             Strain& strain) {
  const auto resist = [&](double& stretch, double slip, double coefficient) {
    const double slipped = slip * law.dt * hold.scale;
    stretch = rule::stretch_after(hold.spring, stretch, slipped, coefficient, hold.push);
    return rule::grip_force(hold.spring, stretch, hold.damper, slip, coefficient, hold.push);
  };
  const auto [a, b, normal, distance] = meeting;
  const PairMaterial material = law.between(balls, a, b);
  const Vec2 tangent = perpendicular(normal);
  const double arm = distance / (balls.r[a] + balls.r[b]);
  const double rims = balls.r[a] * balls.spin[a] + balls.r[b] * balls.spin[b];
  const double slip = rule::slip_speed(dot(balls.vel[b] - balls.vel[a], tangent), arm, rims);
  const double r = smaller(balls.r[a], balls.r[b]);

  const double sliding = resist(strain.stretch, slip, material.friction);
  const double torque =
      r * resist(strain.twist, r * (balls.spin[a] - balls.spin[b]), material.rolling);
  return {tangent * sliding,
          {sliding * arm - torque / balls.r[a], sliding * arm + torque / balls.r[b]}};
}

// Step 2. Each ball feels those pushes, gravity and drag...
Thrust add_gravity(const Balls& balls, const Forces& forces, Slot ball, Vec2 velocity,
                   const StepRule& step) {
  const double inv_mass = balls.inv_mass[ball];
  const Medium& medium = step.medium;
  Thrust thrust{
      ball, rule::acceleration(forces.total(ball), inv_mass, inv_mass > 0 ? medium.gravity : 0)};
  if (forces.has_lossy) thrust.resistance = forces.lossy(ball);
  if (medium.drag > 0) {
    const Vec2 slowed = rule::with_drag(thrust.accel, velocity, medium.drag, medium.gain);
    thrust.resistance += (slowed - thrust.accel) * (1 / larger(inv_mass, 1e-30));
    thrust.accel = slowed;
  }
  if (forces.has_spin)
    thrust.spin_accel = rule::spin_acceleration(forces.spin_force[ball], inv_mass, balls.r[ball]);
  return thrust;
}

// ...and moves.
void move(Flight& ball, double dt) {
  ball.moved = rule::classic_move(ball.vel, ball.accel, dt);
  ball.turned = rule::classic_move(ball.spin, ball.spin_accel, dt);
  ball.pos += ball.moved;
  ball.vel = rule::velocity_after(ball.vel, ball.accel, dt);
  ball.spin = rule::velocity_after(ball.spin, ball.spin_accel, dt);
}

// Step 3. A ball that has gone past a wall bounces, and is put back touching it.
void bounce_off_box(Flight& ball, const Settings& box) {
#pragma GCC unroll 4
  for (const Surface& wall : walls_of(box, {ball.pos, ball.r})) {
    if (wall.gap >= 0) continue;
    Face face(wall, nullptr);
    face.material = material_between(ball.material, {}, box);
    ball.bounce(face);  // rule::bounced(), then friction
    ball.moved -= wall.normal * wall.gap;
  }
  ball.pos = clamp_into(box, {ball.pos, ball.r});
}

}  // namespace ballpit::solver::plain
