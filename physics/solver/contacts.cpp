#include "physics/solver/contacts.hpp"

#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/contacts.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

enum class Contact { spring, damped, rough };

constexpr std::size_t batch_size = 256;  // pairs; a batch's results stay in the first-level cache

template <class T>
using BatchOf = std::array<T, batch_size + max_lanes>;

/// The forces on the second ball of each pair. The first gets the opposite push and the same rim.
struct alignas(cache_line) Results {
  BatchOf<Vec2> total;
  BatchOf<Vec2> lossy;
  BatchOf<double> rim;
  BatchOf<std::uint64_t> touching;
};

struct Batch {
  const Pair* pairs;
  const double* reach;
  std::size_t size;
};

HWY_INLINE Numbers all(double value) { return hn::Set(Wide{}, value); }

template <auto End>
HWY_INLINE Numbers gather_numbers(const Column<double>& column, const Pair* pairs) {
  const WidePairs words;
  const auto both = hn::LoadU(words, pairs);
  const auto slots =
      End == first_of ? hn::And(both, hn::Set(words, 0xffffffff)) : hn::ShiftRight<32>(both);
  return hn::GatherIndex(Wide{}, column.data(), hn::BitCast(hn::RebindToSigned<Wide>{}, slots));
}

/// Keeps the pairs that overlap, followed by padding.
HWY_INLINE Batch sift(const Balls& balls, Batch batch, BatchOf<Pair>& pairs,
                      BatchOf<double>& reaches) {
  const Vec2* const probes = balls.probe.data();
  std::size_t kept = 0;
  for (std::size_t at = 0; at < batch.size; at += lanes) {
    const auto between = difference(probes, batch.pairs + at);
    const Numbers reach = hn::LoadU(Wide{}, batch.reach + at);
    kept += keep(dot(between, between) < reach * reach, hn::LoadU(WidePairs{}, batch.pairs + at),
                 reach, &pairs[kept], &reaches[kept]);
  }
  hn::StoreU(hn::Set(WidePairs{}, batch.pairs[0]), WidePairs{}, &pairs[kept]);
  hn::StoreU(hn::Zero(Wide{}), Wide{}, &reaches[kept]);
  return {pairs.data(), reaches.data(), kept};
}

/// Balls on one spot part along x, the one with the lower id to the left.
HWY_NOINLINE void sides_by_id(const Balls& balls, const Pair* pairs, double* sides) {
  for (Slot lane = 0; lane < lanes; ++lane) {
    sides[lane] = balls.rank[first_of(pairs[lane])] < balls.rank[second_of(pairs[lane])] ? 1 : -1;
  }
}

template <Contact Model>
HWY_INLINE void work_out(const Balls& balls, const ContactLaw law, Batch batch, Results& out) {
  const Wide d;
  const Vec2* const probes = balls.probe.data();
  const Vec2* const velocities = balls.vel.data();
  const Numbers rounder = all(law.rounder);
  const Numbers tiny = all(1e-30);  // stands in for the inverse mass of two pinned balls
  const Numbers common = all(law.common_inv_mass);
  const Numbers common_damper = all(law.damper) / hn::Sqrt(hn::Max(common + common, tiny));
  const bool same_mass = law.common_inv_mass >= 0;

  for (std::size_t at = 0; at < batch.size; at += lanes) {
    const Pair* const pairs = batch.pairs + at;
    const Numbers reach = hn::LoadU(d, batch.reach + at);
    const auto between = difference(probes, pairs);
    const Numbers squared = dot(between, between);
    const auto touching = squared < reach * reach;  // as in overlaps()
    const Numbers distance = hn::Sqrt(squared);
    auto normal = times(between, all(1) / distance);
    if (const auto same_spot = squared == hn::Zero(d); HWY_UNLIKELY(!hn::AllFalse(d, same_spot))) {
      std::array<double, max_lanes> sides{};
      sides_by_id(balls, pairs, sides.data());
      normal = choose(same_spot, {hn::LoadU(d, sides.data()), hn::Zero(d)}, normal);
    }
    const Numbers spring = hn::IfThenElseZero(touching, all(law.spring) * (reach - distance));
    auto total = times(normal, spring);

    if constexpr (Model != Contact::spring) {
      const Numbers first_w = same_mass ? common : gather_numbers<first_of>(balls.inv_mass, pairs);
      const Numbers second_w =
          same_mass ? common : gather_numbers<second_of>(balls.inv_mass, pairs);
      const Numbers damper =
          same_mass ? common_damper : all(law.damper) / hn::Sqrt(hn::Max(first_w + second_w, tiny));
      const auto relative = difference(velocities, pairs);
      const Numbers wanted = spring - damper * dot(relative, normal);
      const Numbers push =
          hn::IfThenElseZero(touching, hn::Min(hn::Max(wanted, hn::Zero(d)), all(law.strongest)));
      auto lossy = times(normal, push - spring);

      if constexpr (Model == Contact::rough) {
        const Numbers first_r = gather_numbers<first_of>(balls.r, pairs);
        const Numbers second_r = gather_numbers<second_of>(balls.r, pairs);
        const Numbers both_r = first_r + second_r;
        const Numbers weight = hn::Max(first_w * first_r + second_w * second_r, tiny);
        const Numbers inverse = all(1) / (both_r * weight);
        const Numbers arm = distance * (inverse * weight);  // lever arm over radius
        const Points<Numbers> tangent{hn::Neg(normal.y), normal.x};
        const Numbers rims = first_r * gather_numbers<first_of>(balls.spin, pairs) +
                             second_r * gather_numbers<second_of>(balls.spin, pairs);
        const Numbers slip = dot(relative, tangent) - arm * rims;
        // Weaker where a ball has room for many contacts, so that together they cannot overshoot.
        const Numbers grip = all(law.grip) * (arm * arm) * (first_r * second_r) * inverse;
        const Numbers most = all(law.friction) * push;
        const Numbers resisted = hn::Max(hn::Min(grip * slip, most), hn::Neg(most));
        lossy = minus(lossy, times(tangent, resisted));
        hn::Store(resisted * arm + rounder - rounder, d, &out.rim[at]);
      }
      total = plus(total, lossy);
      store({lossy.x + rounder - rounder, lossy.y + rounder - rounder}, d, &out.lossy[at]);
    }
    store({total.x + rounder - rounder, total.y + rounder - rounder}, d, &out.total[at]);
    hn::Store(hn::ShiftRight<63>(hn::BitCast(WidePairs{}, hn::VecFromMask(d, touching))),
              WidePairs{}, &out.touching[at]);
  }
}

template <Contact Model, bool Border>
HWY_INLINE std::size_t hand_out(Batch batch, const Results& results, Slots own, Forces& forces) {
  Vec2* const HWY_RESTRICT total = forces.total.data();
  Vec2* const HWY_RESTRICT lossy = forces.lossy.data();
  double* const HWY_RESTRICT rim = forces.rim.data();
  std::uint32_t* const HWY_RESTRICT contacts = forces.contacts.data();
  std::size_t touching_pairs = 0;
  for (std::size_t i = 0; i < batch.size; ++i) {
    const Slot a = first_of(batch.pairs[i]);
    const Slot b = second_of(batch.pairs[i]);
    const auto touching = static_cast<std::uint32_t>(results.touching[i]);
    touching_pairs += touching;
    if (!Border || own.holds(a)) {
      total[a] -= results.total[i];
      contacts[a] += touching;
      if constexpr (Model != Contact::spring) lossy[a] -= results.lossy[i];
      if constexpr (Model == Contact::rough) rim[a] += results.rim[i];
    }
    if (!Border || own.holds(b)) {
      total[b] += results.total[i];
      contacts[b] += touching;
      if constexpr (Model != Contact::spring) lossy[b] += results.lossy[i];
      if constexpr (Model == Contact::rough) rim[b] += results.rim[i];
    }
  }
  return touching_pairs;
}

template <Contact Model>
HWY_NOINLINE void add_contacts(const Balls& balls, const Neighbours::Share& share, Slots own,
                               const ContactLaw& law, Forces& forces, ContactScratch& scratch) {
  Results results;
  BatchOf<Pair> pairs;
  BatchOf<double> reaches;
  std::size_t touching = 0;
  for (const PairList* list : {&share.inner, &share.border}) {
    for (std::size_t at = 0; at < list->size; at += batch_size) {
      Batch batch{&list->pairs[at], &list->reach[at], std::min(batch_size, list->size - at)};
      if (!scratch.mostly_touching) batch = sift(balls, batch, pairs, reaches);
      work_out<Model>(balls, law, batch, results);
      touching += list == &share.inner ? hand_out<Model, false>(batch, results, own, forces)
                                       : hand_out<Model, true>(batch, results, own, forces);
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

template <class T>
HWY_INLINE void clear(Column<T>& column, Slots own) {
  if (!column.empty())
    std::memset(static_cast<void*>(&column[own.begin]), 0, (own.end - own.begin) * sizeof(T));
}

void contact_pass(const Balls& balls, const Neighbours::Share& share, Slots own,
                  const ContactLaw& law, Forces& forces, ContactScratch& scratch) {
  clear(forces.total, own);
  clear(forces.lossy, own);
  clear(forces.rim, own);
  clear(forces.contacts, own);
  if (law.friction > 0) {
    add_contacts<Contact::rough>(balls, share, own, law, forces, scratch);
  } else if (law.damper > 0) {
    add_contacts<Contact::damped>(balls, share, own, law, forces, scratch);
  } else {
    add_contacts<Contact::spring>(balls, share, own, law, forces, scratch);
  }
  scratch.crowding = {};
  find_crowding(Wide{}, balls, forces, whole_vectors(own), scratch.crowding);
  find_crowding(Single{}, balls, forces, leftovers(own), scratch.crowding);
}

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(contact_pass);

void push_apart(const Balls& balls, const Neighbours::Share& share, Slots own,
                const ContactLaw& law, Forces& forces, ContactScratch& scratch) {
  HWY_DYNAMIC_DISPATCH(contact_pass)(balls, share, own, law, forces, scratch);
}

ContactLaw::ContactLaw(const State& state, const Extremes& extremes, double damping_ratio,
                       double dt)
    : spring(state.scene.settings.spring),
      damper(2 * damping_ratio * std::sqrt(spring)),
      friction(state.scene.settings.friction),
      grip(0.2 / dt),
      strongest(spring * 2 * extremes.largest_r * (1 + 16 * damping_ratio)) {
  // The grid is as fine as it can be while the largest possible sum fits in a double's 53 bits.
  int exponent = 0;
  std::frexp(2 * strongest * (1 + friction) * std::max(state.balls.size(), Slot{4}), &exponent);
  rounder = std::ldexp(1.5, exponent - 1);
  if (extremes.least_inv_mass == extremes.most_inv_mass) common_inv_mass = extremes.most_inv_mass;
}

}  // namespace ballpit::solver
#endif
