// Soft contacts. Pairs go through in batches, and each batch through a few short loops:
//
//   sift          drops the pairs that do not touch, unless nearly all of them do
//   find_normals  distance and direction, where the time goes on a root and a division
//   find_pushes   the spring and the damper
//   find_rubs     friction and rolling resistance, from the strains of the step before
//   hand_out      rounds their sum to the grid, and adds it to the pair's two balls
//
// Each takes a vector's worth of pairs at a time. Highway compiles this file once for each
// instruction set, and picks one when the program runs.
#include "physics/solver/contacts/contacts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/contacts/contacts.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/contacts/batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

/// Returns how many of the pairs touch.
template <Contact Model>
HWY_NOINLINE std::size_t find_normals(const Balls& balls, Batch batch, BatchValues& values) {
  const Wide d;
  const Vec2* const midpoints = balls.midpoint.data();
  const Vec2* const velocities = balls.vel.data();
  Numbers closest = all(1);
  std::size_t touching_pairs = 0;
  for (std::size_t at = 0; at < batch.size; at += lanes) {
    const auto between = difference(midpoints, batch.pairs + at);
    const Numbers squared = dot(between, between);
    const Numbers reach = hn::LoadU(d, batch.reach + at);
    const auto touching = squared < reach * reach;  // as in overlaps()
    const Numbers distance = hn::Sqrt(squared);
    const Numbers inverse = all(1) / distance;
    touching_pairs += hn::CountTrue(d, touching);
    closest = hn::Min(closest, squared);
    values.normal.store(between * inverse, at);
    // Fetched here, where the loop is waiting for the divider anyway.
    if constexpr (Model != Contact::spring)
      values.relative.store(difference(velocities, batch.pairs + at), at);
    hn::Store(distance, d, &values.distance[at]);
    hn::Store(hn::BitCast(WidePairs{}, hn::VecFromMask(d, touching)), WidePairs{},
              &values.touching[at]);
  }
  if (hn::AllTrue(d, closest > hn::Zero(d))) return touching_pairs;
  for (std::size_t i = 0; i < batch.padded_size(); ++i) {
    if (values.distance[i] > 0) continue;
    const Vec2 normal =
        balls.parting_direction(first_of(batch.pairs[i]), second_of(batch.pairs[i]));
    values.normal.x[i] = normal.x;
    values.normal.y[i] = normal.y;
  }
  return touching_pairs;
}

/// `Alike` is for balls of one mass and material. Returns the deepest overlap.
template <Contact Model, bool Alike>
HWY_NOINLINE double find_pushes(const Balls& balls, const ContactLaw law, Batch batch,
                                BatchValues& values) {
  const Wide d;
  const double* const inv_masses = balls.inv_mass.data();
  const Numbers common_damper =
      rule::damper_for(law.world.damping_ratio, law.spring, all(2 * law.common_inv_mass));
  Numbers deepest = hn::Zero(d);

  for (std::size_t at = 0; at < batch.size; at += lanes) {
    const Numbers touching = hn::BitCast(d, hn::Load(WidePairs{}, &values.touching[at]));
    const Numbers overlap = hn::LoadU(d, batch.reach + at) - hn::Load(d, &values.distance[at]);
    const Numbers spring = hn::And(touching, rule::spring_force(law.spring, overlap));
    deepest = hn::Max(deepest, overlap);
    Numbers push = spring;
    if constexpr (Model != Contact::spring) {
      Numbers damper = common_damper;
      if constexpr (!Alike) {
        const Ends w = at_ends(inv_masses, batch.pairs + at);
        damper = rule::damper_for(own_or(law.world.damping_ratio, law, &values.damping_ratio[at]),
                                  law.spring, w.first + w.second);
      }
      const Numbers parting = dot(values.relative.load(at), values.normal.load(at));
      push = hn::And(touching,
                     smaller(rule::damped_push(spring, damper, parting), all(law.strongest)));
      hn::Store(spring, d, &values.by_spring[at]);
      if constexpr (Model >= Contact::rough) hn::Store(damper, d, &values.damper[at]);
    }
    hn::Store(push, d, &values.push[at]);
  }
  return largest(d, deepest);
}

/// The padding adds nothing, as it does not touch.
template <Contact Model, bool Border>
HWY_NOINLINE void hand_out(const ContactJob& job, Batch batch, const BatchValues& values) {
  std::uint32_t* const contacts = job.forces.contacts.data();
  double* const spin_force = job.forces.spin_force.data();
  const auto count_and_spin = [=, &values](std::size_t i, std::size_t end,
                                           std::size_t ball) HWY_ATTR {
    at_doubled(contacts, ball) -= static_cast<std::uint32_t>(values.touching[i]);  // 0 or -1
    if (Model < Contact::rough) return;
    const bool differs = Model == Contact::rolling && end == 1;
    at_doubled(spin_force, ball) +=
        (differs ? values.second_spin_force : values.first_spin_force)[i];
  };
  const Adder<0b11, sums_each<Model>, true, Border, decltype(count_and_spin)> give{
      batch.pairs, job.share.own, job.forces.sums.data(), count_and_spin};
  const Numbers rounder = all(job.law.rounder);
  for (std::size_t at = 0; at < batch.size; at += lanes)
    give_forces<Model>(values, at, rounder, give);
}

HWY_NOINLINE void note_deep(const ContactJob& job, Batch batch, const BatchValues& values,
                            double depth) {
  for (std::size_t i = 0; i < batch.size; ++i) {
    if (batch.reach[i] - values.distance[i] > depth &&
        job.share.own.holds(first_of(batch.pairs[i])))
      job.scratch.deep.push_back(batch.pairs[i]);
  }
}

void push_apart(const ContactJob& job) {
  const Balls& balls = job.state.balls;
  const ContactLaw& law = job.law;
  BatchValues values;
  job.scratch.deep.clear();
  in_batches(job, values, [&]<Contact Model>(Batch batch) HWY_ATTR {
    const bool alike = Model == Contact::spring || (law.common_inv_mass >= 0 && !law.own_materials);
    const std::size_t touching = find_normals<Model>(balls, batch, values);
    if (!alike && law.own_materials) find_materials(balls, law, batch, values);
    const double deepest = alike ? find_pushes<Model, true>(balls, law, batch, values)
                                 : find_pushes<Model, false>(balls, law, batch, values);
    const bool are_many = are_many_deep(job.scratch.deep.size(), balls.size());
    const double depth = are_many ? law.core.nearly_at_cores() : law.core.deep;
    if (deepest > depth) note_deep(job, batch, values, depth);
    if constexpr (Model >= Contact::rough) rub_batch<Model, false>(job, batch, values);
    (batch.start.side == 0 ? hand_out<Model, false> : hand_out<Model, true>)(job, batch, values);
    return touching;
  });
}

Crowding crowding_of(const Balls& balls, const Forces& forces, Slots own) {
  const auto* const contacts = reinterpret_cast<const std::int32_t*>(forces.contacts.data());
  Crowding worst;
  in_lanes(own, [&]<class D>(D d, Slots slots) HWY_ATTR {
    const hn::Rebind<std::int32_t, D> counts;
    auto spring = hn::Set(d, worst.spring);
    auto damper = hn::Set(d, worst.damper);
    for (std::size_t at = slots.begin; at < slots.end; at += hn::Lanes(d)) {
      const auto n = hn::PromoteTo(d, hn::LoadU(counts, contacts + at)) + hn::Set(d, 2);
      const auto load = n * hn::LoadU(d, &balls.inv_mass[at]);
      spring = hn::Max(spring, load);
      damper = hn::Max(damper, n * load);
    }
    worst = {largest(d, spring), largest(d, damper)};
  });
  return worst;
}

const char* kernel_target() { return hwy::TargetName(HWY_TARGET); }

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(push_apart);
HWY_EXPORT(crowding_of);
HWY_EXPORT(kernel_target);

Crowding crowding_of(const Balls& balls, const Forces& forces, Slots own) {
  return HWY_DYNAMIC_DISPATCH(crowding_of)(balls, forces, own);
}

const char* kernel_target() { return HWY_DYNAMIC_DISPATCH(kernel_target)(); }

void push_apart(const ContactJob& job) { HWY_DYNAMIC_DISPATCH(push_apart)(job); }

}  // namespace ballpit::solver
#endif
