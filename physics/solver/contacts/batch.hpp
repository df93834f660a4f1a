// What the kernels of soft and solid contacts share: batches of pairs, sifting them, and friction.
// Included once for each instruction set.
#if defined(BALLPIT_BATCH_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef BALLPIT_BATCH_HPP
#undef BALLPIT_BATCH_HPP
#else
#define BALLPIT_BATCH_HPP
#endif

#include <array>

#include "physics/solver/contacts/contacts.hpp"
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
  BatchOfPoints normal;       // from the first ball to the second
  BatchOfPoints relative;     // the second ball's velocity less the first's
  BatchOf<double> push;       // along the normal
  BatchOf<double> by_spring;  // the part of that which loses no energy
  BatchOf<double> damper;
  BatchOf<double> rub;       // along the tangent
  BatchOf<double> firmness;  // of solid balls: the root of their stiffness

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
  ListPlace start;
  std::size_t listed;  // its size before sifting

  [[nodiscard]] std::size_t padded_size() const { return (size + lanes - 1) / lanes * lanes; }
};

/// Where a batch's stretches or twists are read, and where they are written.
struct Memory {
  const double* before = nullptr;
  double* after = nullptr;
};

/// Keeps the pairs that overlap, followed by padding.
HWY_NOINLINE inline Batch sift(const Balls& balls, Batch batch, BatchValues& values) {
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
  return {values.pairs.data(), values.reach.data(), kept, batch.start, batch.listed};
}

/// Calls `work<Contact>(Batch)` for each batch of the job. That returns how many of its pairs
/// touch.
template <class Work>
HWY_INLINE void in_batches(const ContactJob& job, BatchValues& values, Work work) {
  std::size_t touching = 0;
  for (std::size_t side = 0; side < 2; ++side) {
    const PairList& list = job.share.list(side);
    for (std::size_t at = 0; at < list.size; at += batch_size) {
      const std::size_t count = std::min(batch_size, list.size - at);
      Batch batch{&list.pairs[at], &list.reach[at], count, {side, at}, count};
      if (!job.scratch.mostly_touching) batch = sift(job.state.balls, batch, values);
      if (batch.size == 0 && !job.law.rubs) continue;
      touching += job.law.rolls          ? work.template operator()<Contact::rolling>(batch)
                  : job.law.rubs         ? work.template operator()<Contact::rough>(batch)
                  : job.forces.has_lossy ? work.template operator()<Contact::damped>(batch)
                                         : work.template operator()<Contact::spring>(batch);
    }
  }
  job.scratch.mostly_touching = 4 * touching > 3 * (job.share.inner.size + job.share.border.size);
}

HWY_NOINLINE inline void find_materials(const Balls& balls, const ContactLaw law, Batch batch,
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

HWY_INLINE Numbers on_grid(Numbers value, Numbers rounder) { return value + rounder - rounder; }
HWY_INLINE Points<Numbers> on_grid(Points<Numbers> value, Numbers rounder) {
  return {on_grid(value.x, rounder), on_grid(value.y, rounder)};
}

/// And moves `sum` on to the next part.
template <class V>
HWY_INLINE void add_or_take(V part, bool take, double*& sum) {
  const hn::DFromV<V> d;
  hn::Store(take ? hn::Load(d, sum) - part : hn::Load(d, sum) + part, d, sum);
  sum += hn::Lanes(d);
}

struct NothingElse {
  void operator()(std::size_t /*i*/, std::size_t /*end*/, std::size_t /*ball*/) const {}
};

/// Adds parts, end to end, to the `Each` points that a ball has in a column, if it is `own`. `Ends`
/// has a bit for each end of the pair that is to get them. If `Opposite`, the first gets them
/// negated.
template <unsigned Ends, std::size_t Each, bool Opposite, bool Border, class Also = NothingElse>
struct Adder {
  const Pair* pairs;
  Slots own;
  Vec2* column;
  Also also{};  ///< called for each such ball, with its doubled slot

  template <class... V>
  HWY_INLINE void operator()(std::size_t i, V... parts) const {
#pragma GCC unroll 2
    for (std::size_t end = 0; end < 2; ++end) {
      if ((Ends >> end & 1) == 0) continue;
      const std::size_t ball = doubled_slot(pairs + i, end);
      if (Border && !own.holds(static_cast<Slot>(ball / 2))) continue;
      double* sum = reinterpret_cast<double*>(column) + ball * Each;
      (add_or_take(parts, Opposite && end == 0, sum), ...);
      also(i, end, ball);
    }
  }
};

HWY_INLINE Points<Numbers> tangent_of(Points<Numbers> normal) {
  return {hn::Neg(normal.y), normal.x};
}

/// Calls `give(i, parts...)` with the force on the second ball of each pair of a vector. End to
/// end, the parts are laid out as one ball's Forces::sums.
template <Contact Model, class Give>
HWY_INLINE void give_forces(const BatchValues& values, std::size_t at, Numbers rounder,
                            const Give& give) {
  const auto normal = values.normal.load(at);
  const Numbers push = hn::Load(Wide{}, &values.push[at]);
  auto total = normal * push;
  if constexpr (Model == Contact::spring) {
    for_each_lane(at, on_grid(total, rounder), give);
  } else {
    auto lossy = normal * (push - hn::Load(Wide{}, &values.by_spring[at]));
    if constexpr (Model >= Contact::rough) {
      const auto friction = tangent_of(normal) * hn::Load(Wide{}, &values.rub[at]);
      lossy = lossy - friction;
      total = total - friction;
    }
    for_each_lane(at, on_grid(total, rounder), on_grid(lossy, rounder), give);
  }
}

/// A pair that does not touch has no push, so its strain comes out as 0 and is forgotten.
template <bool Solid>
HWY_INLINE Numbers resist(const ContactLaw& law, const BatchValues& values, std::size_t at,
                          Memory memory, Numbers slip, Numbers coefficient) {
  const Wide d;
  const Numbers push = hn::Load(d, &values.push[at]);
  const auto with = [&](auto spring, Numbers slipped) HWY_ATTR {
    const Numbers stretch =
        rule::stretch_after(spring, hn::LoadU(d, memory.before + at), slipped, coefficient, push);
    hn::StoreU(stretch, d, memory.after + at);
    return rule::grip_force(spring, stretch, hn::Load(d, &values.damper[at]), slip, coefficient,
                            push);
  };
  if constexpr (!Solid) return with(law.spring, slip * law.dt);
  const Numbers firmness = hn::Load(d, &values.firmness[at]);
  return with(firmness, slip * law.dt * firmness);
}

/// The spin forces of solid balls are left for each ball to round.
template <Contact Model, bool Solid>
HWY_NOINLINE void find_rubs(const Balls& balls, const ContactLaw law, Batch batch, Memory stretches,
                            Memory twists, BatchValues& values) {
  const Wide d;
  const double* const radii = balls.r.data();
  const double* const spins = balls.spin.data();
  const auto keep = [&](Numbers spin_force, double* place) HWY_ATTR {
    hn::Store(Solid ? spin_force : on_grid(spin_force, all(law.rounder)), d, place);
  };

  for (std::size_t at = 0; at < batch.size; at += lanes) {
    const Ends r = at_ends(radii, batch.pairs + at);
    const Ends spin = at_ends(spins, batch.pairs + at);
    const Numbers arm = hn::Load(d, &values.distance[at]) / (r.first + r.second);
    const Numbers slip =
        rule::slip_speed(dot(values.relative.load(at), tangent_of(values.normal.load(at))), arm,
                         r.first * spin.first + r.second * spin.second);
    const Numbers rub = resist<Solid>(law, values, at, stretches, slip,
                                      own_or(law.world.friction, law, &values.friction[at]));
    hn::Store(rub, d, &values.rub[at]);
    if constexpr (Model == Contact::rolling) {
      const Numbers least = smaller(r.first, r.second);
      const Numbers torque =
          least * resist<Solid>(law, values, at, twists, least * (spin.first - spin.second),
                                own_or(law.world.rolling, law, &values.rolling[at]));
      keep(rub * arm - torque / r.first, &values.first_spin_force[at]);
      keep(rub * arm + torque / r.second, &values.second_spin_force[at]);
    } else {
      keep(rub * arm, &values.first_spin_force[at]);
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

/// find_rubs() with the strains that run beside the job's lists.
template <Contact Model, bool Solid>
HWY_INLINE void rub_batch(const ContactJob& job, Batch batch, BatchValues& values) {
  const auto [side, at] = batch.start;
  const StrainList& before = job.strains.before[side];
  StrainList& after = job.strains.after[side];
  constexpr bool rolls = Model == Contact::rolling;
  const Memory stretches{&before.stretch[at], &after.stretch[at]};
  const Memory twists = rolls ? Memory{&before.twist[at], &after.twist[at]} : Memory{};
  if (batch.size == batch.listed)
    return find_rubs<Model, Solid>(job.state.balls, job.law, batch, stretches, twists, values);

  const Memory kept_stretches = pick(stretches, batch.listed, values, values.stretch);
  const Memory kept_twists = rolls ? pick(twists, batch.listed, values, values.twist) : Memory{};
  find_rubs<Model, Solid>(job.state.balls, job.law, batch, kept_stretches, kept_twists, values);
  put_back(kept_stretches, batch.listed, values, stretches);
  if constexpr (rolls) put_back(kept_twists, batch.listed, values, twists);
}

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
