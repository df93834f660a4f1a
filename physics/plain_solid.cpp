// How two balls are kept out of each other: a slow touch presses, and a fast one hits.
//
// Whether a touch is slow depends on the loads on its two balls, which are themselves the forces of
// slow touches. So those that are slow by their own load come first, and make up the loads. The
// rest are then held against them. A fast touch gets no force: solver/solid/hit_planner.cpp finds
// the moment of its hit().
#include "physics/plain_solid.hpp"

#include <algorithm>

#include "physics/rule.hpp"

namespace ballpit::solver::plain {
namespace {

bool is_slow_by_itself(const Touch& touch, const CoreLaw& law) {
  const double start_depth =
      std::clamp(touch.depth - touch.closing * (law.dt / 2), 0.0, most_of_give * touch.give);
  const double load = rule::solid_force(1.0, touch.give, rule::squeeze(touch.give, start_depth));
  return touch.closing <= law.slow_limit(touch.give, load);
}

}  // namespace

std::optional<Touch> touch_of(const State& state, Slot a, Slot b, const CoreLaw& law) {
  const Balls& balls = state.balls;
  const Core core(balls.r[a], balls.r[b], law.softness);
  const Vec2 between = balls.midpoint[b] - balls.midpoint[a];
  if (!overlaps({between, 0}, {{}, core.reach}) || !have_cores(state, a, b)) return std::nullopt;
  const double distance = length(between);
  const double inverse = 1 / distance;
  // Not from their velocities, which a wall may be about to turn round.
  const Vec2 start = balls.pos[b] - balls.pos[a];
  const double closing = dot(start, start - between) * inverse * (2 / law.dt);
  return Touch{{a, b, between * inverse, distance}, core.give, core.reach - distance, closing};
}

void Press::all(std::span<const Pair> pairs, Grips& grips) const {
  const Balls& balls = state.balls;
  const bool rubs = law.is_solid && law.rubs;
  for (const bool first_round : {true, false}) {
    for (const Pair pair : pairs) {
      const std::optional<Touch> touch = touch_of(state, first_of(pair), second_of(pair), law.core);
      if (!touch || is_slow_by_itself(*touch, law.core) != first_round) continue;
      const Id a = balls.tag(touch->a).id;
      const Id b = balls.tag(touch->b).id;
      Strain strain = rubs ? state.grips.find(a, b) : Strain{};
      first_round ? add(*touch, true, strain) : if_slow(*touch, strain);
      if (rubs) grips.add(a, b, strain);
    }
  }
}

void Press::if_slow(const Touch& touch, Strain& strain) const {
  const double load = forces.load(touch.a) + forces.load(touch.b);
  if (touch.closing <= law.core.slow_limit(touch.give, load)) {
    add(touch, false, strain);
  } else {
    strain = {};
  }
}

void Press::add(const Touch& touch, bool is_load, Strain& strain) const {
  const Balls& balls = state.balls;
  const double mass = 1 / (balls.inv_mass[touch.a] + balls.inv_mass[touch.b]);
  const double depth = smaller(touch.depth, most_of_give * touch.give);
  const double squeeze = rule::squeeze(touch.give, depth);
  const double by_spring = rule::solid_force(mass, touch.give, squeeze);
  const double spring = rule::solid_spring(mass, squeeze);
  const double damping_ratio = law.between(balls, touch.a, touch.b).damping_ratio;
  const double damper = rule::solid_damper(damping_ratio, mass, squeeze);
  const double push = rule::damped_push(by_spring, damper, -touch.closing);

  // A grip is kept times the root of the stiffness, so that its energy stays as that changes. The
  // core of a soft ball is smooth.
  Friction friction;
  const bool rubs = law.is_solid && law.rubs;
  if (rubs) friction = rub(balls, touch, law, {push, root(spring), damper, root(spring)}, strain);

  const Vec2 total = touch.normal * push - friction.force;
  const Vec2 lossy = touch.normal * (push - by_spring) - friction.force;  // for the ledger
  const double stiffness = (spring * law.dt + 2 * damper) * law.dt;
  for (std::size_t end = 0; end < 2; ++end) {
    const Slot ball = end == 0 ? touch.a : touch.b;
    if (!own.holds(ball)) continue;
    const double inv_mass = balls.inv_mass[ball];
    const double rounder = rounder_for(law.core.most_accel / larger(inv_mass, 1e-30));
    const double sign = end == 0 ? -1 : 1;
    forces.total(ball) += on_grid(total, rounder) * sign;
    if (forces.has_lossy) forces.lossy(ball) += on_grid(lossy, rounder) * sign;
    if (rubs) forces.spin_force[ball] += on_grid(friction.spin_forces[end], rounder);
    Vec2& burden = forces.burdens[ball];
    burden.x += on_grid(smaller(stiffness * inv_mass, most_stiffness), stiffness_rounder);
    if (is_load)
      burden.y += on_grid(smaller(by_spring * inv_mass, law.core.most_load), law.core.load_rounder);
  }
  pressure.include({squeeze, std::abs(touch.closing) * (1.0 / (touch.give - depth))});
}

Blow hit(Party& a, Party& b, Vec2 normal, const Material& material) {
  const double closing = dot(a.vel - b.vel, normal);
  const double push =
      rule::hit_impulse(closing, material.restitution, dot(b.by_push - a.by_push, normal));
  a.vel += a.by_push * push;
  b.vel += b.by_push * push;
  return rub(a, b, normal, material, {push, 0, push * closing * (1 - material.restitution) / 2});
}

bool push_together(std::span<Party> parties, std::span<JointHit> hits) {
  // A light ball between heavy ones takes many, which a crowd cannot afford.
  const int most_rounds = hits.size() == 2 ? 20'000 : 100;
  const auto closing_of = [&](const JointHit& it) {
    return dot(parties[it.a].vel - parties[it.b].vel, it.normal);
  };
  double fastest = 0;
  for (JointHit& it : hits) fastest = larger(fastest, it.closing = larger(closing_of(it), 0.0));
  // Each push disturbs the others, so they take turns.
  for (int round = 0; round < most_rounds; ++round) {
    double worst = 0;
    for (JointHit& it : hits) {
      Party& a = parties[it.a];
      Party& b = parties[it.b];
      const double both = a.inv_mass + b.inv_mass;
      const double more =
          larger((closing_of(it) + it.restitution * it.closing) / both, -it.blow.push);
      a.vel -= it.normal * (more * a.inv_mass);
      b.vel += it.normal * (more * b.inv_mass);
      it.blow.push += more;
      it.blow.lost = it.blow.push * it.closing * (1 - it.restitution) / 2;
      worst = larger(worst, std::abs(more) * both);
    }
    if (worst <= 1e-12 * fastest) return true;
  }
  return false;
}

Blow rub(Party& a, Party& b, Vec2 normal, const Material& material, Blow pushed) {
  if (material.friction == 0 && material.rolling == 0) return pushed;
  const double push = pushed.push;
  double lost = pushed.lost;

  // Friction would end the slip of the rims, and rolling resistance the difference of the spins.
  // Each disturbs the other, so they take turns.
  const Vec2 tangent = perpendicular(normal);
  const double r = smaller(a.r, b.r);
  const double a_turn = rule::spin_acceleration(1.0, a.inv_mass, a.r);
  const double b_turn = rule::spin_acceleration(1.0, b.inv_mass, b.r);
  const auto resist = [&](double& so_far, double speed, double inv_mass, double coefficient) {
    const double more = rule::friction_force(so_far + speed / inv_mass, coefficient, push) - so_far;
    so_far += more;
    lost += more * (speed - more * inv_mass / 2);
    return more;
  };
  double sliding = 0;
  double rolling = 0;
  for (int turns = material.rolling > 0 ? 16 : 1; turns > 0; --turns) {
    const double torque = r * resist(rolling, r * (a.spin - b.spin),
                                     r * r * (a_turn / a.r + b_turn / b.r), material.rolling);
    a.spin -= torque / a.r * a_turn;
    b.spin += torque / b.r * b_turn;
    const double slip =
        rule::slip_speed(dot(b.vel - a.vel, tangent), 1.0, a.r * a.spin + b.r * b.spin);
    const double more =
        resist(sliding, slip, dot(a.by_rub - b.by_rub, tangent) + a.r * a_turn + b.r * b_turn,
               material.friction);
    a.vel += a.by_rub * more;
    b.vel += b.by_rub * more;
    a.spin += more * a_turn;
    b.spin += more * b_turn;
  }
  return {push, sliding, lost};
}

}  // namespace ballpit::solver::plain
