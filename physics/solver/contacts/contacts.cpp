// Pairs go through in batches, and each batch through a few short loops:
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

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/contacts/contacts.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

/// Each has all that those before it have.
enum class Contact { spring, damped, rough, rolling };

template <Contact Model>
constexpr std::size_t sums_each = Model == Contact::spring ? 1 : 2;

constexpr std::size_t batch_size = 128;  // pairs; a batch's results stay in the first-level cache

template <class T>
using BatchOf = std::array<T, batch_size + max_lanes>;

struct BatchOfPoints {
  BatchOf<double> x;
  BatchOf<double> y;

  [[nodiscard]] HWY_INLINE Points<Numbers> load(std::size_t at) const {
    return {hn::Load(Wide{}, &x[at]), hn::Load(Wide{}, &y[at])};
  }
  HWY_INLINE void store(Points<Numbers> points, std::size_t at) {
    hn::Store(points.x, Wide{}, &x[at]);
    hn::Store(points.y, Wide{}, &y[at]);
  }
};

/// A batch goes through several short loops, as a processor cannot overlap the turns of a long one.
struct alignas(cache_line) BatchValues {
  BatchOf<Pair> pairs;  // those that are left after sifting
  BatchOf<double> reach;
  BatchOf<double> stretch;
  BatchOf<double> twist;
  BatchOf<double> distance;
  BatchOf<std::uint64_t> touching;
  BatchOfPoints normal;    // from the first ball to the second
  BatchOfPoints relative;  // the second ball's velocity less the first's
  BatchOf<double> push;    // along the normal
  BatchOf<double> lossy_push;
  BatchOf<double> damper;
  BatchOf<double> rub;  // along the tangent

  // Filled in only if balls have materials of their own.
  BatchOf<double> damping_ratio;
  BatchOf<double> friction;
  BatchOf<double> rolling;

  BatchOf<double> first_spin_force;
  BatchOf<double> second_spin_force;  // the same, and left out, with no rolling resistance

  BatchOf<std::uint8_t> kept;  // for each vector before sifting, a bit for each pair that is left
};

struct Batch {
  const Pair* pairs;
  const double* reach;
  std::size_t size;

  [[nodiscard]] std::size_t padded_size() const { return (size + lanes - 1) / lanes * lanes; }
};

/// Where a batch's stretches or twists are read, and where they are written.
struct Memory {
  const double* before = nullptr;
  double* after = nullptr;
};

HWY_INLINE Numbers all(double value) { return hn::Set(Wide{}, value); }

/// Keeps the pairs that overlap, followed by padding.
HWY_NOINLINE Batch sift(const Balls& balls, Batch batch, BatchValues& values) {
  const Vec2* const midpoints = balls.midpoint.data();
  for (std::size_t at = 0; at < batch.size; at += lanes) {
    const auto between = difference(midpoints, batch.pairs + at);
    const Numbers reach = hn::LoadU(Wide{}, batch.reach + at);
    values.kept[at / lanes] = bits_of(Wide{}, dot(between, between) < reach * reach);
  }
  std::size_t kept = 0;
  for (std::size_t at = 0; at < batch.size; at += lanes) {
    const std::uint8_t chosen = values.kept[at / lanes];
    pack(hn::LoadU(WidePairs{}, batch.pairs + at), chosen, &values.pairs[kept]);
    kept += pack(hn::LoadU(Wide{}, batch.reach + at), chosen, &values.reach[kept]);
  }
  hn::StoreU(hn::Set(WidePairs{}, batch.pairs[0]), WidePairs{}, &values.pairs[kept]);
  hn::StoreU(hn::Zero(Wide{}), Wide{}, &values.reach[kept]);
  return {values.pairs.data(), values.reach.data(), kept};
}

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

HWY_NOINLINE void find_materials(const Balls& balls, const ContactLaw law, Batch batch,
                                 BatchValues& values) {
  for (std::size_t i = 0; i < batch.padded_size(); ++i) {
    const PairMaterial material =
        law.between(balls, first_of(batch.pairs[i]), second_of(batch.pairs[i]));
    values.damping_ratio[i] = material.damping_ratio;
    values.friction[i] = material.friction;
    values.rolling[i] = material.rolling;
  }
}

HWY_INLINE Numbers own_or(double worlds, const ContactLaw& law, const double* own) {
  return law.own_materials ? hn::Load(Wide{}, own) : all(worlds);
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

HWY_INLINE Numbers rounded(Numbers force, const ContactLaw& law) {
  return force + all(law.rounder) - all(law.rounder);
}

HWY_INLINE Points<Numbers> rounded(Points<Numbers> force, const ContactLaw& law) {
  return {rounded(force.x, law), rounded(force.y, law)};
}

HWY_INLINE Points<Numbers> tangent_of(Points<Numbers> normal) {
  return {hn::Neg(normal.y), normal.x};
}

/// A pair that does not touch has no push, so its strain comes out as 0 and is forgotten.
HWY_INLINE Numbers resist(const ContactLaw& law, const BatchValues& values, std::size_t at,
                          Memory memory, Numbers slip, Numbers coefficient) {
  const Wide d;
  const Numbers push = hn::Load(d, &values.push[at]);
  const Numbers stretch = rule::stretch_after(law.spring, hn::LoadU(d, memory.before + at),
                                              slip * law.dt, coefficient, push);
  hn::StoreU(stretch, d, memory.after + at);
  return rule::grip_force(law.spring, stretch, hn::Load(d, &values.damper[at]), slip, coefficient,
                          push);
}

template <Contact Model>
HWY_NOINLINE void find_rubs(const Balls& balls, const ContactLaw law, Batch batch, Memory stretches,
                            Memory twists, BatchValues& values) {
  const Wide d;
  const double* const radii = balls.r.data();
  const double* const spins = balls.spin.data();

  for (std::size_t at = 0; at < batch.size; at += lanes) {
    const Ends r = at_ends(radii, batch.pairs + at);
    const Ends spin = at_ends(spins, batch.pairs + at);
    const Numbers arm = hn::Load(d, &values.distance[at]) / (r.first + r.second);
    const Numbers slip =
        rule::slip_speed(dot(values.relative.load(at), tangent_of(values.normal.load(at))), arm,
                         r.first * spin.first + r.second * spin.second);
    const Numbers rub = resist(law, values, at, stretches, slip,
                               own_or(law.world.friction, law, &values.friction[at]));
    hn::Store(rub, d, &values.rub[at]);
    if constexpr (Model == Contact::rolling) {
      const Numbers least = smaller(r.first, r.second);
      const Numbers torque =
          least * resist(law, values, at, twists, least * (spin.first - spin.second),
                         own_or(law.world.rolling, law, &values.rolling[at]));
      hn::Store(rounded(rub * arm - torque / r.first, law), d, &values.first_spin_force[at]);
      hn::Store(rounded(rub * arm + torque / r.second, law), d, &values.second_spin_force[at]);
    } else {
      hn::Store(rounded(rub * arm, law), d, &values.first_spin_force[at]);
    }
  }
}

/// Copies out the strains of the pairs that sift() has kept, to be worked on in place.
HWY_INLINE Memory pick(Memory listed, std::size_t count, const BatchValues& values,
                       BatchOf<double>& to) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < count; at += lanes)
    kept += pack(hn::LoadU(Wide{}, listed.before + at), values.kept[at / lanes], &to[kept]);
  hn::StoreU(hn::Zero(Wide{}), Wide{}, &to[kept]);
  return {to.data(), to.data()};
}

HWY_INLINE void put_back(Memory picked, std::size_t count, const BatchValues& values,
                         Memory listed) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < count; at += lanes)
    kept += unpack(picked.after + kept, values.kept[at / lanes], listed.after + at);
}

/// find_rubs() for the pairs that were `kept` of the `count` that start at `at` in a list.
template <Contact Model>
HWY_INLINE void rub_batch(const Balls& balls, const ContactLaw& law, Batch kept,
                          const StrainList& before, StrainList& after, std::size_t at,
                          std::size_t count, BatchValues& values) {
  constexpr bool rolls = Model == Contact::rolling;
  const Memory stretches{&before.stretch[at], &after.stretch[at]};
  const Memory twists = rolls ? Memory{&before.twist[at], &after.twist[at]} : Memory{};
  if (kept.size == count) return find_rubs<Model>(balls, law, kept, stretches, twists, values);

  const Memory kept_stretches = pick(stretches, count, values, values.stretch);
  const Memory kept_twists = rolls ? pick(twists, count, values, values.twist) : Memory{};
  find_rubs<Model>(balls, law, kept, kept_stretches, kept_twists, values);
  put_back(kept_stretches, count, values, stretches);
  if constexpr (rolls) put_back(kept_twists, count, values, twists);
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

  template <class V>
  HWY_INLINE static void add(V part, std::size_t end, double*& sum) {
    const hn::DFromV<V> d;
    hn::Store(end == 0 ? hn::Load(d, sum) - part : hn::Load(d, sum) + part, d, sum);
    sum += hn::Lanes(d);
  }

  /// End to end, the `parts` are laid out as one ball's Forces::sums.
  template <class... V>
  HWY_INLINE void operator()(std::size_t i, V... parts) const {
    const auto touching = static_cast<std::uint32_t>(values.touching[i]);  // 0 or -1
#pragma GCC unroll 2
    for (std::size_t end = 0; end < 2; ++end) {
      const std::size_t ball = doubled_slot(pairs + i, end);
      if (Border && !own.holds(static_cast<Slot>(ball / 2))) continue;
      double* sum = sums + ball * sums_each<Model>;
      (add(parts, end, sum), ...);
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

template <Contact Model>
HWY_NOINLINE void add_contacts(const Balls& balls, const Neighbours::Share& share,
                               ShareStrains& strains, Slots own, const ContactLaw& law,
                               Forces& forces, ContactScratch& scratch) {
  BatchValues values;
  std::size_t touching = 0;
  double deepest = 0;
  const bool alike = Model == Contact::spring || (law.common_inv_mass >= 0 && !law.own_materials);
  for (std::size_t side = 0; side < 2; ++side) {
    const PairList& list = share.list(side);
    for (std::size_t at = 0; at < list.size; at += batch_size) {
      const std::size_t count = std::min(batch_size, list.size - at);
      Batch batch{&list.pairs[at], &list.reach[at], count};
      if (!scratch.mostly_touching) batch = sift(balls, batch, values);
      touching += find_normals<Model>(balls, batch, values);
      if (!alike && law.own_materials) find_materials(balls, law, batch, values);
      deepest = std::max(deepest, alike ? find_pushes<Model, true>(balls, law, batch, values)
                                        : find_pushes<Model, false>(balls, law, batch, values));
      if constexpr (Model >= Contact::rough) {
        rub_batch<Model>(balls, law, batch, strains.before[side], strains.after[side], at, count,
                         values);
      }
      (side == 0 ? hand_out<Model, false> : hand_out<Model, true>)(law, batch, values, own, forces);
    }
  }
  scratch.deepest = deepest;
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
