// As in contacts.cpp, each batch of pairs goes through a few short loops:
//
//   find_touches  distance, direction and closing speed, and whether the touch is slow by itself
//   find_forces   the spring and the damper
//   find_rubs     friction and rolling resistance
//   hand_to       rounds their sum to the grid of each of the two balls, and adds it
#include "physics/solver/solid/pressing.hpp"

#include "physics/plain_solid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/solid/pressing.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/contacts/batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

/// `touching` marks the pairs that press. For the others, the normal, depth and closing are 0.
struct SolidValues : BatchValues {
  alignas(cache_line) BatchOf<double> give;
  BatchOf<double> depth;
  BatchOf<double> closing;
  BatchOf<double> stiffness;
  BatchOf<double> first_inv_mass;  // filled in only if the balls are not alike
  BatchOf<double> second_inv_mass;
  BatchOf<std::uint8_t> doubtful;  // for each vector, a bit for each pair
};

struct Tally {
  std::size_t touching = 0;
  bool any_doubt = false;
};

template <Contact Model>
HWY_NOINLINE Tally find_touches(const Balls& balls, const CoreLaw law, Batch batch,
                                SolidValues& values) {
  const Wide d;
  const Vec2* const midpoints = balls.midpoint.data();
  const Vec2* const starts = balls.pos.data();
  const Vec2* const velocities = balls.vel.data();
  const double* const radii = balls.r.data();
  std::size_t touching_pairs = 0;
  unsigned doubts = 0;
  for (std::size_t at = 0; at < batch.size; at += lanes) {
    const auto between = difference(midpoints, batch.pairs + at);
    const Numbers squared = dot(between, between);
    const Numbers distance = hn::Sqrt(squared);
    const Numbers reach = hn::LoadU(d, batch.reach + at);
    const auto touching = squared < reach * reach;  // as in overlaps()
    const Numbers inverse = hn::IfThenElseZero(touching, 1.0 / distance);
    // Fetched here, where the loop is waiting for the divider anyway.
    const auto start = difference(starts, batch.pairs + at);
    const Ends r = at_ends(radii, batch.pairs + at);
    if constexpr (Model >= Contact::rough)
      values.relative.store(difference(velocities, batch.pairs + at), at);
    touching_pairs += hn::CountTrue(d, touching);
    values.normal.store(between * inverse, at);
    hn::Store(distance, d, &values.distance[at]);
    hn::Store(hn::IfThenElseZero(touching, reach - distance), d, &values.depth[at]);
    hn::Store(dot(start, start - between) * inverse * (2 / law.dt), d, &values.closing[at]);
    hn::Store(rule::give_share * smaller(r.first, r.second), d, &values.give[at]);
    hn::Store(hn::BitCast(WidePairs{}, hn::VecFromMask(d, touching)), WidePairs{},
              &values.touching[at]);
  }
  for (std::size_t at = 0; at < batch.size; at += lanes) {
    const Numbers closing = hn::Load(d, &values.closing[at]);
    const Numbers give = hn::Load(d, &values.give[at]);
    values.doubtful[at / lanes] = 0;
    if (hn::AllTrue(d, closing <= rule::fastest_slow_touch(give, hn::Zero(d), 0))) continue;
    const Numbers start_depth = smaller(
        larger(hn::Load(d, &values.depth[at]) - closing * (law.dt / 2), 0.0), most_of_give * give);
    const Numbers load = rule::solid_force(1.0, give, rule::squeeze(give, start_depth));
    const auto slow =
        closing <= larger(rule::fastest_slow_touch(give, load, law.dt), law.least_hit);
    if (hn::AllTrue(d, slow)) continue;
    doubts |= values.doubtful[at / lanes] = bits_of(d, hn::Not(slow));
    for (BatchOf<double>* each :
         {&values.normal.x, &values.normal.y, &values.depth, &values.closing})
      hn::Store(hn::IfThenElseZero(slow, hn::Load(d, &(*each)[at])), d, &(*each)[at]);
    const auto is_slow = hn::BitCast(WidePairs{}, hn::VecFromMask(d, slow));
    hn::Store(hn::And(is_slow, hn::Load(WidePairs{}, &values.touching[at])), WidePairs{},
              &values.touching[at]);
  }
  return {touching_pairs, doubts != 0};
}

HWY_NOINLINE void pass_over_welds(const State& state, Batch batch, SolidValues& values) {
  for (std::size_t i = 0; i < batch.size; ++i) {
    if (values.touching[i] != 0 &&
        !have_cores(state, first_of(batch.pairs[i]), second_of(batch.pairs[i])))
      values.touching[i] = 0;
  }
}

/// Only friction needs their places in the list, which sifting has lost.
HWY_NOINLINE void note_doubts(const ContactJob& job, Batch batch, const SolidValues& values) {
  const PairList& list = job.share.list(batch.start.side);
  ListPlace place = batch.start;
  for (std::size_t first = 0; first < batch.size; first += lanes) {
    for (unsigned chosen = values.doubtful[first / lanes]; chosen != 0; chosen &= chosen - 1) {
      const std::size_t i = first + static_cast<std::size_t>(std::countr_zero(chosen));
      place.at = std::max(place.at, batch.start.at + i);
      while (job.law.rubs && place.at < list.size && list.pairs[place.at] != batch.pairs[i])
        ++place.at;
      job.scratch.doubts.emplace_back(batch.pairs[i], place);
    }
  }
}

/// `Alike` is for balls of one mass and material.
template <Contact Model, bool Alike>
HWY_NOINLINE Pressure find_forces(const Balls& balls, const ContactLaw& law, Batch batch,
                                  SolidValues& values) {
  const Wide d;
  const double dt = law.dt;
  const double* const inv_masses = balls.inv_mass.data();
  Numbers mass = all(1 / (2 * law.common_inv_mass));
  Numbers damping_ratio = all(law.world.damping_ratio);
  Numbers most_squeeze = hn::Zero(d);
  Numbers most_haste = hn::Zero(d);
  for (std::size_t at = 0; at < batch.size; at += lanes) {
    Numbers pressing = hn::BitCast(d, hn::Load(WidePairs{}, &values.touching[at]));
    if constexpr (!Alike) {
      const Ends w = at_ends(inv_masses, batch.pairs + at);
      hn::Store(w.first, d, &values.first_inv_mass[at]);
      hn::Store(w.second, d, &values.second_inv_mass[at]);
      pressing = hn::IfThenElseZero(w.first + w.second > hn::Zero(d), pressing);
      mass = 1.0 / larger(w.first + w.second, 1e-30);
      damping_ratio = own_or(law.world.damping_ratio, law, &values.damping_ratio[at]);
    }
    const Numbers give = hn::Load(d, &values.give[at]);
    const Numbers depth = smaller(hn::Load(d, &values.depth[at]), most_of_give * give);
    const Numbers closing = hn::Load(d, &values.closing[at]);
    const Numbers squeeze = rule::squeeze(give, depth);
    const Numbers by_spring = hn::And(pressing, rule::solid_force(mass, give, squeeze));
    const Numbers spring = rule::solid_spring(mass, squeeze);
    const Numbers damper = rule::solid_damper(damping_ratio, mass, squeeze);
    const Numbers push = hn::And(pressing, rule::damped_push(by_spring, damper, hn::Neg(closing)));
    hn::Store(push, d, &values.push[at]);
    hn::Store(by_spring, d, &values.by_spring[at]);
    hn::Store(hn::And(pressing, (spring * dt + 2.0 * damper) * dt), d, &values.stiffness[at]);
    if constexpr (Model >= Contact::rough) {
      hn::Store(damper, d, &values.damper[at]);
      hn::Store(root(spring), d, &values.firmness[at]);
    }
    most_squeeze = hn::Max(most_squeeze, hn::And(pressing, squeeze));
    most_haste = hn::Max(most_haste, hn::And(pressing, hn::Abs(closing) * (1.0 / (give - depth))));
  }
  return {largest(d, most_squeeze), largest(d, most_haste)};
}

HWY_INLINE Numbers force_rounder(const CoreLaw& law, Numbers inv_mass) {
  const Numbers exponent = hn::BitCast(Wide{}, hn::Set(WidePairs{}, exponent_bits));
  return 3.0 * hn::And(exponent, law.most_accel / larger(inv_mass, 1e-30));
}

template <Contact Model, unsigned Ends, bool Border>
HWY_INLINE void hand_to(const CoreLaw& law, const SolidValues& values, std::size_t at,
                        Numbers inv_mass, Numbers rounder, const Pair* pairs, Slots own, Vec2* sums,
                        Vec2* burdens) {
  const Numbers stiffness = hn::Load(Wide{}, &values.stiffness[at]) * inv_mass;
  const Numbers load = hn::Load(Wide{}, &values.by_spring[at]) * inv_mass;
  const Points<Numbers> burden{on_grid(smaller(stiffness, most_stiffness), all(stiffness_rounder)),
                               on_grid(smaller(load, law.most_load), all(law.load_rounder))};
  give_forces<Model>(values, at, rounder,
                     Adder<Ends, sums_each<Model>, true, Border>{pairs, own, sums});
  for_each_lane(at, burden, Adder<Ends, 1, false, Border>{pairs, own, burdens});
}

template <Contact Model, bool Alike, bool Border>
HWY_NOINLINE void hand_out_solid(const ContactJob& job, Batch batch, SolidValues& values) {
  const Wide d;
  const CoreLaw law = job.law.core;
  const Slots own = job.share.own;
  Vec2* const sums = job.forces.sums.data();
  Vec2* const burdens = job.forces.burdens.data();
  Ends inv_mass{all(job.law.common_inv_mass), all(job.law.common_inv_mass)};
  Ends rounder{force_rounder(law, inv_mass.first), force_rounder(law, inv_mass.second)};
  for (std::size_t at = 0; at < batch.size; at += lanes) {
    if constexpr (Alike) {
      hand_to<Model, 0b11, Border>(law, values, at, inv_mass.first, rounder.first, batch.pairs, own,
                                   sums, burdens);
    } else {
      inv_mass = {hn::Load(d, &values.first_inv_mass[at]),
                  hn::Load(d, &values.second_inv_mass[at])};
      rounder = {force_rounder(law, inv_mass.first), force_rounder(law, inv_mass.second)};
      hand_to<Model, 0b01, Border>(law, values, at, inv_mass.first, rounder.first, batch.pairs, own,
                                   sums, burdens);
      hand_to<Model, 0b10, Border>(law, values, at, inv_mass.second, rounder.second, batch.pairs,
                                   own, sums, burdens);
    }
    if constexpr (Model >= Contact::rough) {
      const Numbers first = hn::Load(d, &values.first_spin_force[at]);
      const Numbers second =
          Model == Contact::rolling ? hn::Load(d, &values.second_spin_force[at]) : first;
      hn::Store(on_grid(first, rounder.first), d, &values.first_spin_force[at]);
      hn::Store(on_grid(second, rounder.second), d, &values.second_spin_force[at]);
    }
  }
  if constexpr (Model >= Contact::rough) {
    double* const spin_force = job.forces.spin_force.data();
    for (std::size_t i = 0; i < batch.size; ++i) {
      const Slot first = first_of(batch.pairs[i]);
      const Slot second = second_of(batch.pairs[i]);
      if (!Border || own.holds(first)) spin_force[first] += values.first_spin_force[i];
      if (!Border || own.holds(second)) spin_force[second] += values.second_spin_force[i];
    }
  }
}

template <bool Alike>
HWY_NOINLINE void press_pairs(const ContactJob& job, bool has_welds) {
  const Balls& balls = job.state.balls;
  SolidValues values;
  in_batches(job, values, [&]<Contact Model>(Batch batch) HWY_ATTR {
    const Tally tally = find_touches<Model>(balls, job.law.core, batch, values);
    if (tally.any_doubt) note_doubts(job, batch, values);
    if (has_welds) pass_over_welds(job.state, batch, values);
    if (!Alike && job.law.own_materials) find_materials(balls, job.law, batch, values);
    job.scratch.pressure.include(find_forces<Model, Alike>(balls, job.law, batch, values));
    if constexpr (Model >= Contact::rough) rub_batch<Model, true>(job, batch, values);
    (batch.start.side == 0 ? hand_out_solid<Model, Alike, false>
                           : hand_out_solid<Model, Alike, true>)(job, batch, values);
    return tally.touching;
  });
}

void press_the_slow(const ContactJob& job, bool has_welds) {
  job.scratch.pressure = {};
  job.scratch.doubts.clear();
  const bool alike = job.law.common_inv_mass > 0 && !job.law.own_materials;
  (alike ? press_pairs<true> : press_pairs<false>)(job, has_welds);
}

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(press_the_slow);

void press_the_slow(const ContactJob& job, bool has_welds) {
  HWY_DYNAMIC_DISPATCH(press_the_slow)(job, has_welds);
}

void settle_doubts(const ContactJob& job) {
  const plain::Press press{job.state, job.law, job.share.own, job.forces, job.scratch.pressure};
  for (const auto& [pair, place] : job.scratch.doubts) {
    const auto touch = plain::touch_of(job.state, first_of(pair), second_of(pair), job.law.core);
    if (!touch) continue;
    Strain strain;
    if (job.law.rubs) strain.stretch = job.strains.before[place.side].stretch[place.at];
    if (job.law.rolls) strain.twist = job.strains.before[place.side].twist[place.at];
    press.if_slow(*touch, strain);
    if (job.law.rubs) job.strains.after[place.side].stretch[place.at] = strain.stretch;
    if (job.law.rolls) job.strains.after[place.side].twist[place.at] = strain.twist;
  }
}

}  // namespace ballpit::solver
#endif
