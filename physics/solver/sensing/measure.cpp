#include "physics/solver/sensing/measure.hpp"

#include <algorithm>

#include "physics/rule.hpp"
#include "physics/solver/links/links.hpp"
#include "physics/solver/solid/core.hpp"

namespace ballpit::solver {
namespace {

/// The energy, and the sums behind the other measures.
struct Totals : EnergySum {
  ExactSum momentum_x;
  ExactSum momentum_y;
  ExactSum squared_speed;
  ExactSum overlap;
  double squared_speed_max = 0;
  double overlap_max = 0;

  void add_share(const Solver& solver, const Neighbours& neighbours, std::size_t member) {
    const Balls& balls = solver.state.balls;
    const Slots own = solver.team().slots(member);
    add_things(solver, {own}, 1);
    for (Slot slot = own.begin; slot < own.end; ++slot) {
      const Vec2 vel = balls.vel[slot];
      momentum_x.add(balls.tag(slot).mass * vel.x);
      momentum_y.add(balls.tag(slot).mass * vel.y);
      squared_speed.add(dot(vel, vel));
      squared_speed_max = std::max(squared_speed_max, dot(vel, vel));
    }
    neighbours.for_contacts(balls, member, own, [&](Slot a, Slot b) {
      add_contact(solver.state, a, b, 1);
      const double share = depth_of(balls, a, b) / (balls.r[a] + balls.r[b]);
      overlap.add(share);
      overlap_max = std::max(overlap_max, share);
    });
  }

  void add(const Totals& other) {
    for (ExactSum Totals::*const sum : std::initializer_list<ExactSum Totals::*>{
             &Totals::kinetic, &Totals::potential, &Totals::elastic, &Totals::momentum_x,
             &Totals::momentum_y, &Totals::squared_speed, &Totals::overlap})
      (this->*sum).add(other.*sum);
    contacts += other.contacts;
    squared_speed_max = std::max(squared_speed_max, other.squared_speed_max);
    overlap_max = std::max(overlap_max, other.overlap_max);
  }
};

Totals sum_over_world(Solver& solver) {
  const Neighbours& neighbours = solver.neighbours_now();
  std::vector<Totals> shares(solver.team().size());
  solver.team().run([&](std::size_t member, Slots /*own*/) {
    Totals sums;
    sums.add_share(solver, neighbours, member);
    shares[member] = sums;
  });
  for (std::size_t member = 1; member < shares.size(); ++member) shares[0].add(shares[member]);
  shares[0].add_things(solver, {.links = solver.state.scene.links}, 1);
  shares[0].add_mutual(solver, 1);
  return shares[0];
}

}  // namespace

void EnergySum::add_things(const Solver& solver, Some some, int sign) {
  const Balls& balls = solver.state.balls;
  kinetic.add_each(some.balls.begin, some.balls.end, [&](Slot slot) {
    return rule::kinetic_energy(sign * balls.tag(slot).mass, dot(balls.vel[slot], balls.vel[slot]),
                                balls.spin[slot] * balls.r[slot]);
  });
  for (const Link& link : some.links) elastic.add(sign * rod_energy(link, balls));
  for (const auto& law : solver.force_laws) law->add_energy(solver.state, some, sign, *this);
}

void EnergySum::add_mutual(const Solver& solver, int sign) {
  for (const auto& law : solver.force_laws)
    law->add_mutual_energy(solver.state, solver.team(), sign, *this);
}

void EnergySum::add_contact(const State& state, Slot a, Slot b, int sign) {
  elastic.add(sign * compression_of(state, a, b, depth_of(state.balls, a, b)).energy);
  contacts += sign;
}

double gripped_energy(const State& state) {
  return grip_energy(state.scene.settings, state.grips.squares.value());
}

double energy_of(Solver& solver) {
  return sum_over_world(solver).total(gripped_energy(solver.state));
}

Measures measure(Solver& solver) {
  const Totals totals = sum_over_world(solver);
  const double gripped = gripped_energy(solver.state);
  const auto mean = [](const ExactSum& sum, std::int64_t count) {
    return count > 0 ? sum.value() / static_cast<double>(count) : 0;
  };
  const Progress& progress = solver.state.scene.progress;
  const Slot balls = solver.state.balls.count();
  // A grip's stretch is half a step behind the balls, so while it unloads it seems to hold energy
  // that it has given back. That is taken from `dissipated`, which may have none to spare.
  const bool classic = solver.state.scene.settings.rule == Rule::classic;
  const double dissipated = classic ? progress.dissipated : std::max(progress.dissipated, 0.0);
  const double given_back = std::min(dissipated - progress.dissipated, gripped);
  const double energy = totals.total(gripped) - given_back;
  return {.frame = progress.frame,
          .balls = balls,
          .contacts = totals.contacts,
          .substeps = progress.substeps,
          .kinetic = totals.kinetic.value(),
          .potential = totals.potential.value(),
          .elastic = totals.elastic.value() + (gripped - given_back),
          .energy = energy,
          .dissipated = dissipated,
          .work = progress.work,
          .error = energy + dissipated - progress.work - progress.start_energy.value_or(energy),
          .momentum_x = totals.momentum_x.value(),
          .momentum_y = totals.momentum_y.value(),
          .speed_rms = std::sqrt(mean(totals.squared_speed, balls)),
          .speed_max = std::sqrt(totals.squared_speed_max),
          .overlap_mean = mean(totals.overlap, totals.contacts),
          .overlap_max = totals.overlap_max,
          .pressure = progress.pressure};
}

std::vector<Contact> list_contacts(Solver& solver) {
  const Neighbours& neighbours = solver.neighbours_now();
  const Balls& balls = solver.state.balls;
  std::vector<Contact> contacts;
  for (std::size_t member = 0; member < solver.team().size(); ++member) {
    neighbours.for_contacts(balls, member, solver.team().slots(member), [&](Slot a, Slot b) {
      const auto [low, high] = std::minmax(balls.tag(a).id, balls.tag(b).id);
      const double depth = depth_of(balls, a, b);
      contacts.push_back({low, high, depth, compression_of(solver.state, a, b, depth).force});
    });
  }
  std::ranges::sort(contacts, {}, [](const Contact& contact) {
    return std::uint64_t{contact.a} << 32 | contact.b;
  });
  return contacts;
}

}  // namespace ballpit::solver
