#include "physics/solver/sensing/measure.hpp"

#include <algorithm>
#include <bit>

#include "physics/schema/kinds.hpp"
#include "physics/solver/links/links.hpp"
#include "physics/support/random.hpp"

namespace ballpit::solver {
namespace {

struct alignas(cache_line) Totals {
  enum Sum {
    kinetic,
    potential,
    elastic,
    momentum_x,
    momentum_y,
    squared_speed,
    overlap,
    sum_count
  };
  std::array<ExactSum, sum_count> sums;
  std::int64_t contacts = 0;
  double squared_speed_max = 0;
  double overlap_max = 0;

  void add(const Totals& other) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i].add(other.sums[i]);
    contacts += other.contacts;
    squared_speed_max = std::max(squared_speed_max, other.squared_speed_max);
    overlap_max = std::max(overlap_max, other.overlap_max);
  }
};

double depth_of(const Balls& balls, Slot a, Slot b) {
  return balls.r[a] + balls.r[b] - length(balls.pos[b] - balls.pos[a]);
}

void add_ball(const State& state, Slot slot, Totals& totals) {
  const Balls& balls = state.balls;
  const Settings& settings = state.scene.settings;
  const double mass = balls.tag(slot).mass;
  const double squared = dot(balls.vel[slot], balls.vel[slot]);
  const double rim_speed = balls.spin[slot] * balls.r[slot];
  totals.sums[Totals::kinetic].add(mass * (squared / 2 + rim_speed * rim_speed / 4));
  totals.sums[Totals::potential].add(mass * settings.gravity *
                                     (settings.height - balls.pos[slot].y));
  totals.sums[Totals::momentum_x].add(mass * balls.vel[slot].x);
  totals.sums[Totals::momentum_y].add(mass * balls.vel[slot].y);
  totals.sums[Totals::squared_speed].add(squared);
  totals.squared_speed_max = std::max(totals.squared_speed_max, squared);
}

void add_contact(const State& state, Slot a, Slot b, Totals& totals) {
  const double depth = depth_of(state.balls, a, b);
  const double share = depth / (state.balls.r[a] + state.balls.r[b]);
  totals.sums[Totals::elastic].add(state.scene.settings.spring * depth * depth / 2);
  totals.sums[Totals::overlap].add(share);
  totals.overlap_max = std::max(totals.overlap_max, share);
  ++totals.contacts;
}

class Hasher {
 public:
  void add(std::uint64_t word) { hash_ = scramble(hash_ + word) + 1; }
  void add(double number) { add(std::bit_cast<std::uint64_t>(number)); }
  void add(std::string_view text) {
    for (const char c : text) add(std::uint64_t{static_cast<unsigned char>(c)});
  }

  template <class Thing>
  void add_fields(const Thing& thing) {
    for (const Field& field : schema_of<Thing>().fields) {
      const Value value = field.get(&thing);
      if (field.is_dormant(value)) continue;
      if (field.format > 1) add(field.name);  // or two such keys with one value would hash alike
      add(std::uint64_t{value.index()});
      std::visit(Overloaded{[](std::monostate) {}, [&](double number) { add(number); },
                            [&](bool flag) { add(flag ? 1.0 : 0.0); },
                            [&](Vec2 point) { add(point.x), add(point.y); },
                            [&](const std::string& text) { add(text); }},
                 value);
    }
  }

  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0;
};

}  // namespace

Measures measure(Solver& solver) {
  const Neighbours& neighbours = solver.neighbours_now();
  const State& state = solver.state;
  std::vector<Totals> shares(solver.team().size());
  solver.team().run([&](std::size_t member, Slots own) {
    for (Slot slot = own.begin; slot < own.end; ++slot) add_ball(state, slot, shares[member]);
    neighbours.for_contacts(state.balls, member, own,
                            [&](Slot a, Slot b) { add_contact(state, a, b, shares[member]); });
  });
  Totals& totals = shares[0];
  for (std::size_t member = 1; member < shares.size(); ++member) totals.add(shares[member]);
  for (const Link& link : state.scene.links)
    totals.sums[Totals::elastic].add(elastic_energy(link, state.balls));

  const auto sum = [&](Totals::Sum which) { return totals.sums[which].value(); };
  const auto mean = [&](Totals::Sum which, std::int64_t count) {
    return count > 0 ? sum(which) / static_cast<double>(count) : 0;
  };
  const Progress& progress = state.scene.progress;
  const double energy = sum(Totals::kinetic) + sum(Totals::potential) + sum(Totals::elastic);
  return {.frame = progress.frame,
          .balls = state.balls.size(),
          .contacts = totals.contacts,
          .substeps = progress.substeps,
          .kinetic = sum(Totals::kinetic),
          .potential = sum(Totals::potential),
          .elastic = sum(Totals::elastic),
          .energy = energy,
          .dissipated = progress.dissipated,
          .work = progress.work,
          .error =
              energy + progress.dissipated - progress.work - progress.start_energy.value_or(energy),
          .momentum_x = sum(Totals::momentum_x),
          .momentum_y = sum(Totals::momentum_y),
          .speed_rms = std::sqrt(mean(Totals::squared_speed, state.balls.size())),
          .speed_max = std::sqrt(totals.squared_speed_max),
          .overlap_mean = mean(Totals::overlap, totals.contacts),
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
      contacts.push_back({low, high, depth_of(balls, a, b)});
    });
  }
  std::ranges::sort(contacts, {}, [](const Contact& contact) {
    return std::uint64_t{contact.a} << 32 | contact.b;
  });
  return contacts;
}

std::uint64_t hash_of(const State& state) {
  Hasher hasher;
  hasher.add_fields(state.scene.settings);
  hasher.add_fields(state.scene.hand);
  hasher.add_fields(state.scene.progress);
  for_each_kind([&](auto info) {
    hasher.add(std::uint64_t{(state.scene.*info.list).size()});
    for (const auto& thing : state.scene.*info.list) hasher.add_fields(thing);
  });
  std::uint64_t all_balls = 0;  // a sum, so that the order of the slots does not matter
  for (Slot slot = 0; slot < state.balls.size(); ++slot) {
    Hasher one;
    one.add_fields(state.balls.get(slot));
    all_balls += one.value();
  }
  hasher.add(all_balls);
  return hasher.value();
}

}  // namespace ballpit::solver
