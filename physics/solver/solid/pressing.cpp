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
  BatchOf<double> by_spring;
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

/// `at` is where the batch starts in its list.
HWY_NOINLINE void note_doubts(Batch batch, const SolidValues& values, bool was_sifted,
                              std::size_t side, std::size_t at,
                              std::vector<Presser::Doubt>& doubts) {
  std::size_t vector = 0;   // before sifting
  std::size_t earlier = 0;  // pairs kept from those before it
  for (std::size_t first = 0; first < batch.size; first += lanes) {
    for (unsigned chosen = values.doubtful[first / lanes]; chosen != 0; chosen &= chosen - 1) {
      const std::size_t i = first + static_cast<std::size_t>(std::countr_zero(chosen));
      std::size_t place = i;
      if (was_sifted) {
        while (earlier + hwy::PopCount(values.kept[vector]) <= i)
          earlier += hwy::PopCount(values.kept[vector++]);
        unsigned kept = values.kept[vector];
        for (std::size_t skipped = earlier; skipped < i; ++skipped) kept &= kept - 1;
        place = vector * lanes + static_cast<std::size_t>(std::countr_zero(kept));
      }
      doubts.push_back({batch.pairs[i], side, at + place});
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

/// What one end of a vector's worth of pairs gets, on its grids.
struct Portion {
  Points<Numbers> total;
  Points<Numbers> lossy;
  Points<Numbers> burden;
};

HWY_INLINE Numbers on_grid(Numbers value, Numbers rounder) { return value + rounder - rounder; }
HWY_INLINE Points<Numbers> on_grid(Points<Numbers> value, Numbers rounder) {
  return {on_grid(value.x, rounder), on_grid(value.y, rounder)};
}

HWY_INLINE Numbers force_rounder(const CoreLaw& law, Numbers inv_mass) {
  const Numbers exponent = hn::BitCast(Wide{}, hn::Set(WidePairs{}, exponent_bits));
  return 3.0 * hn::And(exponent, law.most_accel / larger(inv_mass, 1e-30));
}

template <Contact Model>
HWY_INLINE Portion portion_of(const CoreLaw& law, const SolidValues& values, std::size_t at,
                              Numbers inv_mass, Numbers rounder) {
  const Wide d;
  const auto normal = values.normal.load(at);
  const Numbers push = hn::Load(d, &values.push[at]);
  const Numbers by_spring = hn::Load(d, &values.by_spring[at]);
  auto total = normal * push;
  auto lossy = normal * (push - by_spring);
  if constexpr (Model >= Contact::rough) {
    const auto friction = tangent_of(normal) * hn::Load(d, &values.rub[at]);
    total = total - friction;
    lossy = lossy - friction;
  }
  const Numbers stiffness = hn::Load(d, &values.stiffness[at]);
  return {on_grid(total, rounder),
          on_grid(lossy, rounder),
          {on_grid(smaller(stiffness * inv_mass, all(most_stiffness)), all(stiffness_rounder)),
           on_grid(smaller(by_spring * inv_mass, all(law.most_load)), all(law.load_rounder))}};
}

/// Adds parts, end to end, to the `Each` points that a ball has in a column. `Ends` has a bit for
/// each end of the pair that is to get them. If `Opposite`, the first gets them negated.
template <unsigned Ends, std::size_t Each, bool Opposite, bool Border>
struct Adder {
  const Pair* pairs;
  Slots own;
  Vec2* column;

  template <class... V>
  HWY_INLINE void operator()(std::size_t i, V... parts) const {
#pragma GCC unroll 2
    for (std::size_t end = 0; end < 2; ++end) {
      if ((Ends >> end & 1) == 0) continue;
      const std::size_t ball = doubled_slot(pairs + i, end);
      if (Border && !own.holds(static_cast<Slot>(ball / 2))) continue;
      double* sum = reinterpret_cast<double*>(column) + ball * Each;
      (add_or_take(parts, Opposite && end == 0, sum), ...);
    }
  }
};

template <Contact Model, unsigned Ends, bool Border>
HWY_INLINE void hand_to(const Portion& portion, const Pair* pairs, std::size_t at, Slots own,
                        Vec2* sums, Vec2* burdens) {
  const Adder<Ends, sums_each<Model>, true, Border> add_forces{pairs, own, sums};
  if constexpr (Model == Contact::spring) {
    for_each_lane(at, portion.total, add_forces);
  } else {
    for_each_lane(at, portion.total, portion.lossy, add_forces);
  }
  for_each_lane(at, portion.burden, Adder<Ends, 1, false, Border>{pairs, own, burdens});
}

template <Contact Model, bool Alike, bool Border>
HWY_NOINLINE void hand_out_solid(const ContactLaw& contact_law, Batch batch, SolidValues& values,
                                 Slots own, Forces& forces) {
  const Wide d;
  const CoreLaw law = contact_law.core;
  Vec2* const sums = forces.sums.data();
  Vec2* const burdens = forces.burdens.data();
  Ends inv_mass{all(contact_law.common_inv_mass), all(contact_law.common_inv_mass)};
  Ends rounder{force_rounder(law, inv_mass.first), force_rounder(law, inv_mass.second)};
  for (std::size_t at = 0; at < batch.size; at += lanes) {
    if constexpr (Alike) {
      hand_to<Model, 0b11, Border>(
          portion_of<Model>(law, values, at, inv_mass.first, rounder.first), batch.pairs, at, own,
          sums, burdens);
    } else {
      inv_mass = {hn::Load(d, &values.first_inv_mass[at]),
                  hn::Load(d, &values.second_inv_mass[at])};
      rounder = {force_rounder(law, inv_mass.first), force_rounder(law, inv_mass.second)};
      hand_to<Model, 0b01, Border>(
          portion_of<Model>(law, values, at, inv_mass.first, rounder.first), batch.pairs, at, own,
          sums, burdens);
      hand_to<Model, 0b10, Border>(
          portion_of<Model>(law, values, at, inv_mass.second, rounder.second), batch.pairs, at, own,
          sums, burdens);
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
    double* const spin_force = forces.spin_force.data();
    for (std::size_t i = 0; i < batch.size; ++i) {
      const Slot first = first_of(batch.pairs[i]);
      const Slot second = second_of(batch.pairs[i]);
      if (!Border || own.holds(first)) spin_force[first] += values.first_spin_force[i];
      if (!Border || own.holds(second)) spin_force[second] += values.second_spin_force[i];
    }
  }
}

template <Contact Model, bool Alike>
HWY_NOINLINE void press_pairs(const Presser::Job& job, bool has_welds, Presser& presser) {
  const auto& [state, share, strains, own, law, forces] = job;
  const Balls& balls = state.balls;
  SolidValues values;
  std::size_t touching = 0;
  for (std::size_t side = 0; side < 2; ++side) {
    const PairList& list = share.list(side);
    for (std::size_t at = 0; at < list.size; at += batch_size) {
      const std::size_t count = std::min(batch_size, list.size - at);
      Batch batch{&list.pairs[at], &list.reach[at], count};
      if (!presser.mostly_touching) batch = sift(balls, batch, values);
      if (batch.size == 0 && Model < Contact::rough) continue;
      const Tally tally = find_touches<Model>(balls, law.core, batch, values);
      touching += tally.touching;
      if (tally.any_doubt)
        note_doubts(batch, values, law.rubs && batch.size < count, side, at, presser.doubts);
      if (has_welds) pass_over_welds(state, batch, values);
      if (!Alike && law.own_materials) find_materials(balls, law, batch, values);
      presser.pressure.include(find_forces<Model, Alike>(balls, law, batch, values));
      if constexpr (Model >= Contact::rough) {
        rub_batch<Model, true>(balls, law, batch, strains.before[side], strains.after[side], at,
                               count, values);
      }
      (side == 0 ? hand_out_solid<Model, Alike, false>
                 : hand_out_solid<Model, Alike, true>)(law, batch, values, own, forces);
    }
  }
  presser.mostly_touching = 4 * touching > 3 * (share.inner.size + share.border.size);
}

template <bool Alike>
HWY_INLINE auto kernel_for(const Presser::Job& job) {
  return job.law.rolls          ? press_pairs<Contact::rolling, Alike>
         : job.law.rubs         ? press_pairs<Contact::rough, Alike>
         : job.forces.has_lossy ? press_pairs<Contact::damped, Alike>
                                : press_pairs<Contact::spring, Alike>;
}

void pressing_pass(const Presser::Job& job, bool has_welds, Presser& presser) {
  const bool alike = job.law.common_inv_mass > 0 && !job.law.own_materials;
  (alike ? kernel_for<true>(job) : kernel_for<false>(job))(job, has_welds, presser);
}

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(pressing_pass);

void Presser::press_the_slow(const Job& job, bool has_welds) {
  pressure = {};
  doubts.clear();
  HWY_DYNAMIC_DISPATCH(pressing_pass)(job, has_welds, *this);
}

void Presser::settle_doubts(const Job& job) {
  const plain::Press press{job.state, job.law, job.own, job.forces, pressure};
  for (const auto& [pair, side, place] : doubts) {
    const auto touch = plain::touch_of(job.state, first_of(pair), second_of(pair), job.law.core);
    if (!touch) continue;
    Strain strain;
    if (job.law.rubs) strain.stretch = job.strains.before[side].stretch[place];
    if (job.law.rolls) strain.twist = job.strains.before[side].twist[place];
    press.if_slow(*touch, strain);
    if (job.law.rubs) job.strains.after[side].stretch[place] = strain.stretch;
    if (job.law.rolls) job.strains.after[side].twist[place] = strain.twist;
  }
}

}  // namespace ballpit::solver
#endif
