// The three steps of rule.hpp for every ball, with no neighbour lists, SIMD or threads.
//
// World::set_method(Method::plain) runs any scene this way, and the tests hold the fast path to the
// same bits. The fast path itself comes here for a ball that is near a wall. Under the accurate
// rule, solver/walls/flyer.cpp does steps 2 and 3 in place of move() and bounce_off_box().
#include "physics/plain_step.hpp"

#include "physics/rule.hpp"

namespace ballpit::solver::plain {
namespace {

/// One overlapping pair. Ball b gets the force, and ball a the opposite.
void push_pair(const Balls& balls, Slot a, Slot b, const ContactLaw& law, Forces& forces) {
  const Vec2 between = balls.midpoint[b] - balls.midpoint[a];
  const double distance = length(between);
  const Vec2 normal = distance > 0 ? between * (1 / distance) : balls.parting_direction(a, b);
  const double overlap = balls.r[a] + balls.r[b] - distance;
  const double by_spring = rule::spring_force(law.spring, overlap);
  if (!forces.has_lossy) return forces.add_contact(a, b, law.rounded(normal * by_spring));

  const Vec2 relative = balls.vel[b] - balls.vel[a];
  const double damper =
      rule::damper_for(law.damping_ratio, law.spring, balls.inv_mass[a] + balls.inv_mass[b]);
  const double push =
      smaller(rule::damped_push(by_spring, damper, dot(relative, normal)), law.strongest);
  Vec2 force = normal * push;
  Vec2 lossy = normal * (push - by_spring);  // the part that takes energy, for the ledger

  if (law.friction > 0) {
    const double weight =
        larger(balls.inv_mass[a] * balls.r[a] + balls.inv_mass[b] * balls.r[b], 1e-30);
    const double inverse = 1 / ((balls.r[a] + balls.r[b]) * weight);
    const double arm = distance * (inverse * weight);  // the lever arm over the radius
    const Vec2 tangent = perpendicular(normal);
    const double slip =
        dot(relative, tangent) - arm * (balls.r[a] * balls.spin[a] + balls.r[b] * balls.spin[b]);
    const double grip = law.grip * (arm * arm) * (balls.r[a] * balls.r[b]) * inverse;
    const double rub = rule::friction_force(grip * slip, law.friction, push);
    force -= tangent * rub;
    lossy -= tangent * rub;
    for (const Slot ball : {a, b}) forces.spin_force[ball] += law.rounded(rub * arm);
  }
  forces.add_contact(a, b, law.rounded(force), law.rounded(lossy));
}

}  // namespace

// Step 1. Balls that overlap push each other apart.
void push_apart(const Balls& balls, const ContactLaw& law, Forces& forces) {
  forces.clear();
  for (Slot a = 0, count = balls.size(); a < count; ++a) {
    const Circle ball{balls.midpoint[a], balls.r[a]};
    for (Slot b = a + 1; b < count; ++b) {
      if (overlaps(ball, {balls.midpoint[b], balls.r[b]})) push_pair(balls, a, b, law, forces);
    }
  }
}

// Step 2. Each ball feels those pushes, gravity and drag...
Thrust add_gravity(const Balls& balls, const Forces& forces, Slot ball, const StepRule& step) {
  const double inv_mass = balls.inv_mass[ball];
  const Medium& medium = step.medium;
  Thrust thrust{
      ball, rule::acceleration(forces.total(ball), inv_mass, inv_mass > 0 ? medium.gravity : 0)};
  if (forces.has_lossy) thrust.resistance = forces.lossy(ball);
  if (medium.drag > 0) {
    const Vec2 slowed = rule::with_drag(thrust.accel, balls.vel[ball], medium.drag, medium.gain);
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
