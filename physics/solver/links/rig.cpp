#include "physics/solver/links/rig.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <unordered_map>
#include <utility>

#include "physics/schema/kinds.hpp"
#include "physics/support/turning.hpp"

namespace ballpit::solver {
namespace {

// An anchor counts as this many times its ball's mass, so that it can be a leaf like any other.
// Repeating the correction takes out what little that gives.
constexpr double anchor_mass = 1e7;
constexpr std::size_t most_loops = 24;
// Strain is tension dt² / (reduced mass * length). At 2 a chain starts to zigzag from step to step,
// and much sooner if the tension varies.
constexpr double most_strain = 0.15;
constexpr double least_softness = 1e-4;
constexpr double most_softness = 0.1;

}  // namespace

std::vector<Rig> Rig::all_of(const State& state) {
  const Balls& balls = state.balls;
  std::vector<Rig> rigs;
  std::unordered_map<Id, std::size_t> body_of;
  const auto is_free = [&](std::optional<Id> id) {
    return id && balls.inv_mass[balls.slot_of(*id)] > 0;
  };
  for (const Link& start : state.scene.links) {
    const std::optional<Id> root = is_free(start.ball) ? start.ball : start.other;
    if (start.spring || !is_free(root) || body_of.contains(*root)) continue;
    Rig& rig = rigs.emplace_back();
    body_of[*root] = 0;
    rig.bodies.push_back({*root});
    for (std::size_t at = 0; at < rig.bodies.size(); ++at) {
      const Id id = rig.bodies[at].id;
      for (const Id link_id : state.links_of.at(id)) {
        const Link& link = *find_by_id(state.scene.links, link_id);
        if (link.spring) continue;
        const std::optional<Id> other = link.ball == id ? link.other : link.ball;
        Tie tie{at, fixed, {}, link.length.value_or(0), link.slack};
        if (!is_free(other)) {
          tie.anchor = other ? balls.pos[balls.slot_of(*other)] : link.anchor.value_or(Vec2{});
          tie.in_tree = !tie.rope;
        } else {
          const auto [found, fresh] = body_of.try_emplace(*other, rig.bodies.size());
          if (fresh) rig.bodies.push_back({*other});
          if (found->second < at) continue;  // listed from its other end
          tie.first = found->second;
          tie.second = at;
          tie.in_tree = fresh && !tie.rope;
        }
        tie.direct = tie.in_tree || (!tie.rope && rig.loops_.size() < most_loops);
        if (tie.direct && !tie.in_tree) rig.loops_.push_back(rig.ties.size());
        rig.ties.push_back(tie);
      }
    }
    rig.is_braced_ = !rig.loops_.empty() || std::ranges::count(rig.ties, fixed, &Tie::second) > 1;
  }
  return rigs;
}

void Rig::aim(const Balls& balls, const Column<Vec2>& places) {
  for (Body& body : bodies) {
    body.slot = balls.slot_of(body.id, body.slot);
    body.inv_mass = balls.inv_mass[body.slot];
    body.vel = balls.vel[body.slot];
  }
  for (Tie& tie : ties) {
    const Vec2 between = span(tie, places);
    const double distance = length(between);
    tie.direction = distance > 0 ? between / distance : Vec2{1, 0};
    tie.impulse = 0;
  }
  softness_ = 0;
  factored_ = false;
}

bool Rig::soften(double dt) {
  if (!is_braced_ || softness_ >= most_softness) return false;
  double strain = 0;
  for (const Tie& tie : ties)
    strain = std::max(
        strain, std::abs(tie.impulse) * inv_mass_of(tie) * dt / std::max(tie.distance, tie.length));
  if (strain <= most_strain) return false;
  softness_ = std::min(std::max(softness_, least_softness) * std::max(strain / most_strain, 2.0),
                       most_softness);
  for (Tie& tie : ties) tie.impulse = 0;
  factored_ = false;
  return true;
}

double Rig::Inertia::across(Vec2 direction) const {
  const Vec2 side = perpendicular(direction);
  return xx * side.x * side.x + 2 * xy * side.x * side.y + yy * side.y * side.y;
}

void Rig::Inertia::add(Vec2 direction, double mass) {
  determinant += mass * std::max(across(direction), 0.0);  // xx yy - xy² would cancel
  xx += mass * direction.x * direction.x;
  xy += mass * direction.x * direction.y;
  yy += mass * direction.y * direction.y;
}

Vec2 Rig::Inertia::velocity_from(Vec2 push) const {
  return Vec2{yy * push.x - xy * push.y, xx * push.y - xy * push.x} / determinant;
}

void Rig::grow_tree() {
  inertias_.resize(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const double mass = 1 / bodies[i].inv_mass;
    inertias_[i] = {mass, 0, mass, mass * mass, {}};
  }
  for (auto tie = ties.rbegin(); tie != ties.rend(); ++tie) {
    if (!tie->in_tree) continue;
    Inertia& own = inertias_[tie->first];
    const double inv_mass = bodies[tie->first].inv_mass;
    tie->give = tie->second == fixed
                    ? inv_mass / anchor_mass
                    : std::max(own.across(tie->direction), 1 / inv_mass) / own.determinant;
    tie->give += yield_of(*tie);
    (tie->second == fixed ? own : inertias_[tie->second]).add(tie->direction, 1 / tie->give);
  }
}

void Rig::pull(Tie& tie, double impulse) {
  tie.impulse += impulse;
  bodies[tie.first].vel += tie.direction * (impulse * bodies[tie.first].inv_mass);
  if (tie.second != fixed)
    bodies[tie.second].vel -= tie.direction * (impulse * bodies[tie.second].inv_mass);
}

void Rig::correct(Tie& tie) {
  pull(tie, std::max(tie.excess / (inv_mass_of(tie) + yield_of(tie)),
                     tie.rope ? -tie.impulse : -std::numeric_limits<double>::infinity()));
}

void Rig::correct_tree() {
  for (Inertia& each : inertias_) each.impulse = {};
  for (auto tie = ties.rbegin(); tie != ties.rend(); ++tie) {
    if (!tie->in_tree) continue;
    Inertia& own = inertias_[tie->first];
    if (tie->second == fixed) {
      own.impulse += tie->direction * (tie->excess / tie->give);
    } else {
      tie->excess -= dot(tie->direction, own.velocity_from(own.impulse));
      inertias_[tie->second].impulse -= tie->direction * (tie->excess / tie->give);
    }
  }
  for (Tie& tie : ties) {
    if (!tie.in_tree) continue;
    const Inertia& holder = inertias_[tie.second == fixed ? tie.first : tie.second];
    const double holders_speed = dot(tie.direction, holder.velocity_from(holder.impulse));
    const double impulse =
        (tie.excess + (tie.second == fixed ? -holders_speed : holders_speed)) / tie.give;
    if (tie.second != fixed) inertias_[tie.first].impulse += tie.direction * impulse;
    pull(tie, impulse);
  }
}

/// Pulls on the loops, with the tree answering so that its own rods are not disturbed.
void Rig::pull_loops(std::span<const double> impulses) {
  for (Tie& tie : ties) tie.excess = -parting(tie);
  for (std::size_t i = 0; i < loops_.size(); ++i) pull(ties[loops_[i]], impulses[i]);
  for (Tie& tie : ties) tie.excess += parting(tie);
  correct_tree();
}

void Rig::tabulate_loops() {
  const std::size_t count = loops_.size();
  const std::vector<Body> kept_bodies = bodies;
  const std::vector<Tie> kept_ties = ties;
  loop_table_.resize(count * count);
  const auto at = [&](std::size_t row, std::size_t column) -> double& {
    return loop_table_[row * count + column];
  };
  for (std::size_t pulled = 0; pulled < count; ++pulled) {
    for (Body& body : bodies) body.vel = {};
    std::array<double, most_loops> unit{};
    unit[pulled] = 1;
    pull_loops(unit);
    for (std::size_t row = 0; row < count; ++row) at(row, pulled) = -parting(ties[loops_[row]]);
    // A little give shares the load where a rod only repeats what others already fix.
    at(pulled, pulled) += 10 * bodies[ties[loops_[pulled]].first].inv_mass / anchor_mass +
                          yield_of(ties[loops_[pulled]]);
  }
  for (std::size_t pivot = 0; pivot < count; ++pivot) {
    for (std::size_t row = pivot + 1; row < count; ++row) {
      at(row, pivot) /= at(pivot, pivot);
      for (std::size_t column = pivot + 1; column < count; ++column)
        at(row, column) -= at(row, pivot) * at(pivot, column);
    }
  }
  std::ranges::copy(kept_bodies, bodies.begin());
  std::ranges::copy(kept_ties, ties.begin());
}

void Rig::correct_directly() {
  if (ties.size() == 1) return ties[0].direct ? correct(ties[0]) : void();
  if (!std::exchange(factored_, true)) {
    grow_tree();
    if (!loops_.empty()) tabulate_loops();
  }
  const std::size_t count = loops_.size();
  std::array<double, most_loops> impulses;
  for (std::size_t i = 0; i < count; ++i)
    impulses[i] = ties[loops_[i]].excess - parting(ties[loops_[i]]);
  correct_tree();
  if (count == 0) return;
  for (std::size_t row = 0; row < count; ++row) {
    impulses[row] += parting(ties[loops_[row]]);
    for (std::size_t column = 0; column < row; ++column)
      impulses[row] -= loop_table_[row * count + column] * impulses[column];
  }
  for (std::size_t row = count; row-- > 0;) {
    for (std::size_t column = row + 1; column < count; ++column)
      impulses[row] -= loop_table_[row * count + column] * impulses[column];
    impulses[row] /= loop_table_[row * count + row];
  }
  pull_loops(impulses);
}

}  // namespace ballpit::solver
