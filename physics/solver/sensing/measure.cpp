#include "physics/solver/sensing/measure.hpp"

#include <algorithm>

#include "physics/rule.hpp"
#include "physics/solver/links/links.hpp"

namespace ballpit::solver {
namespace {

double depth_of(const Balls& balls, Slot a, Slot b) {
  return balls.r[a] + balls.r[b] - length(balls.pos[b] - balls.pos[a]);
}

/// The energy, and the sums behind the other measures.
struct Totals : Energy {
  ExactSum momentum_x;
  ExactSum momentum_y;
  ExactSum squared_speed;
  ExactSum overlap;
  double squared_speed_max = 0;
  double overlap_max = 0;

  void add_balls(const State& state, Slots slots, int sign) {
    Energy::add_balls(state, slots, sign);
    for (Slot slot = slots.begin; slot < slots.end; ++slot) {
      const Vec2 vel = state.balls.vel[slot];
      momentum_x.add(state.balls.tag(slot).mass * vel.x);
      momentum_y.add(state.balls.tag(slot).mass * vel.y);
      squared_speed.add(dot(vel, vel));
      squared_speed_max = std::max(squared_speed_max, dot(vel, vel));
    }
  }

  void add_contact(const State& state, Slot a, Slot b, int sign) {
    Energy::add_contact(state, a, b, sign);
    const double share = depth_of(state.balls, a, b) / (state.balls.r[a] + state.balls.r[b]);
    overlap.add(share);
    overlap_max = std::max(overlap_max, share);
  }

  void add(const Totals& other) {
    Energy::add(other);
    for (const auto sum :
         {&Totals::momentum_x, &Totals::momentum_y, &Totals::squared_speed, &Totals::overlap})
      (this->*sum).add(other.*sum);
    squared_speed_max = std::max(squared_speed_max, other.squared_speed_max);
    overlap_max = std::max(overlap_max, other.overlap_max);
  }
};

template <class Sums>
Sums sum_over_world(Solver& solver) {
  const Neighbours& neighbours = solver.neighbours_now();
  const State& state = solver.state;
  std::vector<Sums> shares(solver.team().size());
  solver.team().run([&](std::size_t member, Slots own) {
    Sums sums;
    sums.add_balls(state, own, 1);
    neighbours.for_contacts(state.balls, member, own,
                            [&](Slot a, Slot b) { sums.add_contact(state, a, b, 1); });
    shares[member] = sums;
  });
  for (std::size_t member = 1; member < shares.size(); ++member) shares[0].add(shares[member]);
  for (const Link& link : state.scene.links) shares[0].add_link(state, link, 1);
  shares[0].read_grips(state);
  return shares[0];
}

}  // namespace

void Energy::add_balls(const State& state, Slots slots, int sign) {
  const Balls& balls = state.balls;
  const Settings& settings = state.scene.settings;
  // A batch at a time: a sum's bin depends on the term, so adding in the same loop stalls it.
  std::array<std::array<double, 2>, 64> terms;
  for (Slot first = slots.begin; first < slots.end; first += terms.size()) {
    const Slot count = std::min<Slot>(terms.size(), slots.end - first);
    for (Slot i = 0, slot = first; i < count; ++i, ++slot) {
      const double mass = sign * balls.tag(slot).mass;
      terms[i] = {
          rule::kinetic_energy(mass, dot(balls.vel[slot], balls.vel[slot]),
                               balls.spin[slot] * balls.r[slot]),
          rule::potential_energy(mass, settings.gravity, settings.height - balls.pos[slot].y)};
    }
    for (Slot i = 0; i < count; ++i) kinetic.add(terms[i][0]), potential.add(terms[i][1]);
  }
}

void Energy::add_contact(const State& state, Slot a, Slot b, int sign) {
  elastic.add(sign * compression_of(state, a, b, depth_of(state.balls, a, b)).energy);
  contacts += sign;
}

void Energy::add_link(const State& state, const Link& link, int sign) {
  elastic.add(sign * elastic_energy(link, state.balls));
}

void Energy::read_grips(const State& state) {
  gripped = grip_energy(state.scene.settings, state.grips.squares.value());
}

void Energy::add(const Energy& other) {
  kinetic.add(other.kinetic);
  potential.add(other.potential);
  elastic.add(other.elastic);
  contacts += other.contacts;
}

Energy energy_of(Solver& solver) { return sum_over_world<Energy>(solver); }

Measures measure(Solver& solver) {
  const auto totals = sum_over_world<Totals>(solver);
  const auto mean = [](const ExactSum& sum, std::int64_t count) {
    return count > 0 ? sum.value() / static_cast<double>(count) : 0;
  };
  const Progress& progress = solver.state.scene.progress;
  const Slot balls = solver.state.balls.count();
  // A grip's stretch is half a step behind the balls, so while it unloads it seems to hold energy
  // that it has given back. That is taken from `dissipated`, which may have none to spare.
  const bool classic = solver.state.scene.settings.rule == Rule::classic;
  const double dissipated = classic ? progress.dissipated : std::max(progress.dissipated, 0.0);
  const double given_back = std::min(dissipated - progress.dissipated, totals.gripped);
  const double energy = totals.total() - given_back;
  return {.frame = progress.frame,
          .balls = balls,
          .contacts = totals.contacts,
          .substeps = progress.substeps,
          .kinetic = totals.kinetic.value(),
          .potential = totals.potential.value(),
          .elastic = totals.elastic.value() + (totals.gripped - given_back),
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
