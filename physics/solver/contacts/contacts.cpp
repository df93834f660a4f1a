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
      hn::Store(push - spring, d, &values.lossy_push[at]);
      if constexpr (Model >= Contact::rough) hn::Store(damper, d, &values.damper[at]);
    }
    hn::Store(push, d, &values.push[at]);
  }
  return largest(d, deepest);
}

HWY_INLINE Points<Numbers> rounded(Points<Numbers> force, const ContactLaw& law) {
  return {rounded(force.x, law), rounded(force.y, law)};
}

/// Gives the second ball of a pair its forces and the first the opposite, if they are `own`.
template <Contact Model, bool Border>
struct Giver {
  const BatchValues& values;
  const Pair* pairs;
  Slots own;
  double* sums;
  double* spin_force;
  std::uint32_t* contacts;

  /// End to end, the `parts` are laid out as one ball's Forces::sums.
  template <class... V>
  HWY_INLINE void operator()(std::size_t i, V... parts) const {
    const auto touching = static_cast<std::uint32_t>(values.touching[i]);  // 0 or -1
#pragma GCC unroll 2
    for (std::size_t end = 0; end < 2; ++end) {
      const std::size_t ball = doubled_slot(pairs + i, end);
      if (Border && !own.holds(static_cast<Slot>(ball / 2))) continue;
      double* sum = sums + ball * sums_each<Model>;
      (add_or_take(parts, end == 0, sum), ...);
      at_doubled(contacts, ball) -= touching;
      if constexpr (Model >= Contact::rough) {
        const bool differs = Model == Contact::rolling && end == 1;
        at_doubled(spin_force, ball) +=
            (differs ? values.second_spin_force : values.first_spin_force)[i];
      }
    }
  }
};

/// The padding adds nothing, as it does not touch.
template <Contact Model, bool Border>
HWY_NOINLINE void hand_out(const ContactLaw law, Batch batch, const BatchValues& values, Slots own,
                           Forces& forces) {
  const Wide d;
  const Giver<Model, Border> give{values,
                                  batch.pairs,
                                  own,
                                  reinterpret_cast<double*>(forces.sums.data()),
                                  forces.spin_force.data(),
                                  forces.contacts.data()};
  for (std::size_t at = 0; at < batch.size; at += lanes) {
    const auto normal = values.normal.load(at);
    auto total = normal * hn::Load(d, &values.push[at]);
    if constexpr (Model == Contact::spring) {
      for_each_lane(at, rounded(total, law), give);
    } else {
      auto lossy = normal * hn::Load(d, &values.lossy_push[at]);
      if constexpr (Model >= Contact::rough) {
        const auto friction = tangent_of(normal) * hn::Load(d, &values.rub[at]);
        lossy = lossy - friction;
        total = total - friction;
      }
      for_each_lane(at, rounded(total, law), rounded(lossy, law), give);
    }
  }
}

HWY_NOINLINE void note_deep(Batch batch, const BatchValues& values, double depth, Slots own,
                            std::vector<Pair>& deep) {
  for (std::size_t i = 0; i < batch.size; ++i) {
    if (batch.reach[i] - values.distance[i] > depth && own.holds(first_of(batch.pairs[i])))
      deep.push_back(batch.pairs[i]);
  }
}

template <Contact Model>
HWY_NOINLINE void add_contacts(const Balls& balls, const Neighbours::Share& share,
                               ShareStrains& strains, Slots own, const ContactLaw& law,
                               Forces& forces, ContactScratch& scratch) {
  BatchValues values;
  std::size_t touching = 0;
  scratch.deep.clear();
  const bool alike = Model == Contact::spring || (law.common_inv_mass >= 0 && !law.own_materials);
  for (std::size_t side = 0; side < 2; ++side) {
    const PairList& list = share.list(side);
    for (std::size_t at = 0; at < list.size; at += batch_size) {
      const std::size_t count = std::min(batch_size, list.size - at);
      Batch batch{&list.pairs[at], &list.reach[at], count};
      if (!scratch.mostly_touching) batch = sift(balls, batch, values);
      touching += find_normals<Model>(balls, batch, values);
      if (!alike && law.own_materials) find_materials(balls, law, batch, values);
      const double deepest = alike ? find_pushes<Model, true>(balls, law, batch, values)
                                   : find_pushes<Model, false>(balls, law, batch, values);
      if (deepest > law.core.deep) note_deep(batch, values, law.core.deep, own, scratch.deep);
      if constexpr (Model >= Contact::rough) {
        rub_batch<Model, false>(balls, law, batch, strains.before[side], strains.after[side], at,
                                count, values);
      }
      (side == 0 ? hand_out<Model, false> : hand_out<Model, true>)(law, batch, values, own, forces);
    }
  }
  scratch.mostly_touching = 4 * touching > 3 * (share.inner.size + share.border.size);
}

template <class D>
HWY_INLINE void find_crowding(D d, const Balls& balls, const Forces& forces, Slots slots,
                              Crowding& worst) {
  const hn::Rebind<std::int32_t, D> counts;
  const auto* const contacts = reinterpret_cast<const std::int32_t*>(forces.contacts.data());
  auto spring = hn::Set(d, worst.spring);
  auto damper = hn::Set(d, worst.damper);
  for (std::size_t at = slots.begin; at < slots.end; at += hn::Lanes(d)) {
    const auto n = hn::PromoteTo(d, hn::LoadU(counts, contacts + at)) + hn::Set(d, 2);
    const auto load = n * hn::LoadU(d, &balls.inv_mass[at]);
    spring = hn::Max(spring, load);
    damper = hn::Max(damper, n * load);
  }
  worst = {largest(d, spring), largest(d, damper)};
}

void contact_pass(const Balls& balls, const Neighbours::Share& share, ShareStrains& strains,
                  Slots own, const ContactLaw& law, Forces& forces, ContactScratch& scratch) {
  const auto add = law.rolls          ? add_contacts<Contact::rolling>
                   : law.rubs         ? add_contacts<Contact::rough>
                   : forces.has_lossy ? add_contacts<Contact::damped>
                                      : add_contacts<Contact::spring>;
  add(balls, share, strains, own, law, forces, scratch);
}

Crowding crowding_pass(const Balls& balls, const Forces& forces, Slots own) {
  Crowding worst;
  find_crowding(Wide{}, balls, forces, whole_vectors(own), worst);
  find_crowding(Single{}, balls, forces, leftovers(own), worst);
  return worst;
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(contact_pass);
HWY_EXPORT(crowding_pass);
HWY_EXPORT(target_name);

Crowding crowding_of(const Balls& balls, const Forces& forces, Slots own) {
  return HWY_DYNAMIC_DISPATCH(crowding_pass)(balls, forces, own);
}

const char* kernel_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

void push_apart(const Balls& balls, const Neighbours::Share& share, ShareStrains& strains,
                Slots own, const ContactLaw& law, Forces& forces, ContactScratch& scratch) {
  HWY_DYNAMIC_DISPATCH(contact_pass)(balls, share, strains, own, law, forces, scratch);
}

}  // namespace ballpit::solver
#endif
