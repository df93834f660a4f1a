#include "physics/solver/sensing/ball_forces.hpp"

#include "ballpit/schema/kinds.hpp"
#include "physics/plain_solid.hpp"
#include "physics/solver/links/linkages.hpp"

namespace ballpit::solver {
namespace {

/// The vector loops give only the sum of push and friction, so the plain law is asked for the push.
void push_without_friction(const Step& step, Forces& forces) {
  const Balls& balls = step.state.balls;
  ContactLaw law = step.law;
  law.rubs = false;
  forces.has_lossy = step.forces.has_lossy;
  forces.resize(balls.size(), law.is_solid);
  forces.burdens.resize(balls.size());
  forces.clear({0, balls.size()});
  std::vector<Pair> pairs;
  for (Slot a = 0; a < balls.size(); ++a) {
    const Circle own{balls.midpoint[a], balls.r[a]};
    step.neighbours.for_slots_near(own, balls.filter(a), [&](Slot b) {
      if (balls.rank[a] < balls.rank[b] && balls.meet(a, b) &&
          overlaps(own, {balls.midpoint[b], balls.r[b]}))
        pairs.push_back(pair_of(a, b));
    });
  }
  std::ranges::sort(pairs, {}, [&](Pair pair) {
    return std::pair(balls.rank[first_of(pair)], balls.rank[second_of(pair)]);
  });
  Grips none;
  for (const Pair pair : law.is_solid ? std::span<const Pair>() : pairs)
    plain::push_pair(step.state, first_of(pair), second_of(pair), law, forces, none);
  Pressure ignored;
  if (!step.rule.classic)
    plain::Press{step.state, law, {0, balls.size()}, forces, ignored}.all(pairs, none);
}

}  // namespace

void BallForceLog::begin_frame(const Balls& balls, bool is_wanted) {
  entries_.resize(is_wanted ? balls.size() : 0);
  for (Slot slot = 0; slot < entries_.size(); ++slot)
    entries_[balls.rank[slot]] = {balls.tag(slot).id, balls.vel[slot], {}};
}

void BallForceLog::sort_contacts(const Step& step, Forces& forces) {
  forces.by_cause.assign(entries_.size(), {});
  if (entries_.empty()) return;
  if (step.law.rubs) push_without_friction(step, smooth_);
  for (Slot slot = 0; slot < entries_.size(); ++slot) {
    const Vec2 normal = (step.law.rubs ? smooth_ : forces).total(slot);
    forces.by_cause[slot].of(Cause::normal) = normal;
    forces.by_cause[slot].of(Cause::friction) = forces.total(slot) - normal;
  }
}

void BallForceLog::add_step(const Step& step) {
  const Balls& balls = step.state.balls;
  for (Slot slot = 0; slot < entries_.size(); ++slot) {
    const double mass = balls.tag(slot).mass;
    ByCause now = step.forces.by_cause[slot];
    now.of(Cause::weight) = {0, mass * step.rule.medium.gravity};
    if (step.rule.medium.drag > 0 && balls.inv_mass[slot] > 0) {
      now.of(Cause::drag) +=
          step.thrust_of(slot).accel * mass - step.forces.total(slot) - now.of(Cause::weight);
    }
    ByCause& sums = entries_[balls.rank[slot]].forces.by_cause;
    for (std::size_t i = 0; i < now.size(); ++i) sums[i] += now[i] * step.rule.dt;
  }
}

void BallForceLog::take(WallLoads& loads) {
  for (const auto& [ball, normal, friction] : std::exchange(loads.on_balls, {})) {
    ByCause& sums = find_by_id(entries_, ball)->forces.by_cause;
    sums.of(Cause::normal) += normal;
    sums.of(Cause::friction) += friction;
  }
}

void BallForceLog::count(const Hit& hit) {
  if (entries_.empty()) return;
  ++find_by_id(entries_, hit.ball)->forces.hits;
  if (hit.kind == Kind::ball) ++find_by_id(entries_, hit.other)->forces.hits;
}

void BallForceLog::end_frame(const Balls& balls, const Linkages& linkages) {
  for (Slot slot = 0; slot < entries_.size(); ++slot) {
    if (balls.inv_mass[slot] == 0) continue;
    Entry& entry = entries_[balls.rank[slot]];
    BallForces& forces = entry.forces;
    forces.net = (balls.vel[slot] - entry.start_vel) * balls.tag(slot).mass;
    Vec2 rest = forces.net;
    double size = 0;
    for (const Vec2 force : forces.by_cause) rest -= force, size += taxicab(force);
    // Rods and ropes give whatever it takes. For a free ball it is the classic rule's box.
    const bool is_tied = linkages.find(slot).linkage != nullptr;
    const double rounding = 1e-12 * (size + balls.tag(slot).mass * taxicab(balls.vel[slot]));
    if (taxicab(rest) > rounding)
      forces.by_cause.of(is_tied ? Cause::tension : Cause::normal) += rest;
  }
}

BallForces BallForceLog::of(Id ball) const {
  const Entry* const entry = find_by_id(entries_, ball);
  return entry != nullptr ? entry->forces : BallForces{};
}

}  // namespace ballpit::solver
