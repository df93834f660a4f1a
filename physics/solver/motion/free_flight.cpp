#include "physics/solver/motion/free_flight.hpp"

#include <hwy/cache_control.h>

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/motion/free_flight.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

/// Where the columns start. Any vector store might change a Column itself, for all that the
/// compiler knows, so a loop would look that up again at every turn.
struct Columns {
  explicit Columns(Balls& balls)
      : pos(balls.pos.data()),
        vel(balls.vel.data()),
        midpoint(balls.midpoint.data()),
        inv_mass(balls.inv_mass.data()),
        clearance(balls.clearance.data()),
        lost(balls.lost.data()) {}

  Vec2* pos;
  Vec2* vel;
  Vec2* midpoint;
  const double* inv_mass;
  double* clearance;
  double* lost;
};

template <class D, class V = hn::Vec<D>>
HWY_INLINE void hand_back(D d, unsigned chosen, std::size_t first, Points<V> accel, V spin_accel,
                          Points<V> resistance, std::vector<Thrust>& blocked) {
  std::array<Vec2, max_lanes> accels;
  std::array<Vec2, max_lanes> resistances;
  std::array<double, max_lanes> spin_accels;
  store(accel, d, accels.data());
  store(resistance, d, resistances.data());
  hn::StoreU(spin_accel, d, spin_accels.data());
  for (; chosen != 0; chosen &= chosen - 1) {
    const auto lane = static_cast<std::size_t>(std::countr_zero(chosen));
    blocked.push_back(
        {static_cast<Slot>(first + lane), accels[lane], spin_accels[lane], resistances[lane]});
  }
}

/// plain::add_gravity() and the move, for a vector's worth of balls at a time.
template <bool HasSpin, class D, class V = hn::Vec<D>>
HWY_INLINE double fly_lanes(D d, Balls& balls, const Forces& forces, Slots slots,
                            const StepRule step, std::vector<Thrust>& blocked) {
  const V zero = hn::Zero(d);
  const V dt = hn::Set(d, step.dt);
  const bool has_drag = step.medium.drag > 0;
  const bool has_lossy = forces.has_lossy;
  const Columns columns(balls);
  const Vec2* const sums = forces.sums.data();
  const std::size_t sums_each = forces.sums_each();
  V longest = zero;
  for (std::size_t at = slots.begin; at < slots.end; at += hn::Lanes(d)) {
    const V inv_mass = hn::LoadU(d, columns.inv_mass + at);
    const auto vel = load(d, columns.vel + at);
    const Vec2* const total = sums + at * sums_each;
    const V gravity = hn::IfThenElseZero(inv_mass > zero, hn::Set(d, step.medium.gravity));
    auto accel = rule::acceleration(load(d, total, sums_each), inv_mass, gravity);
    Points<V> resistance = has_lossy ? load(d, total + 1, 2) : Points<V>{zero, zero};
    if (has_drag) {
      const auto slowed =
          rule::with_drag(accel, vel, hn::Set(d, step.medium.drag), hn::Set(d, step.medium.gain));
      resistance = resistance + (slowed - accel) * (1.0 / larger(inv_mass, 1e-30));
      accel = slowed;
    }

    V path = (taxicab(vel) + taxicab(accel) * dt) * dt;
    V spin = zero;
    V spin_accel = zero;
    V torque = zero;
    if constexpr (HasSpin) {
      const V r = hn::LoadU(d, &balls.r[at]);
      const V spin_force = hn::LoadU(d, &forces.spin_force[at]);
      spin = hn::LoadU(d, &balls.spin[at]);
      spin_accel = rule::spin_acceleration(spin_force, inv_mass, r);
      torque = spin_force * r;
      path +=
          (hn::Abs(spin) + hn::Abs(spin_accel) * dt) * r * dt;  // a wall can turn spin into speed
    }
    longest = hn::Max(longest, path);

    const V clearance =
        hn::LoadU(d, columns.clearance + at) - path - hn::Set(d, 1e-9);  // for rounding
    const auto free = clearance > zero;
    hn::StoreU(clearance, d, columns.clearance + at);
    const auto pos = load(d, columns.pos + at);
    const auto shift =
        step.classic ? rule::classic_move(vel, accel, dt) : rule::exact_move(vel, accel, dt);
    const auto new_vel = rule::velocity_after(vel, accel, dt);
    // As a rule all are free, and then the stores need not wait to be told so.
    if (hn::AllTrue(d, free)) [[likely]] {
      store(pos + shift, d, columns.pos + at);
      store(new_vel, d, columns.vel + at);
    } else {
      store(choose(free, pos + shift, pos), d, columns.pos + at);
      store(choose(free, new_vel, vel), d, columns.vel + at);
    }
    if constexpr (HasSpin)
      hn::StoreU(hn::IfThenElse(free, rule::velocity_after(spin, spin_accel, dt), spin), d,
                 &balls.spin[at]);
    if (has_lossy || has_drag) {
      V work = dot(resistance, shift);
      if constexpr (HasSpin) {
        work += torque * (step.classic ? rule::classic_move(spin, spin_accel, dt)
                                       : rule::exact_move(spin, spin_accel, dt));
      }
      hn::StoreU(hn::LoadU(d, columns.lost + at) - hn::IfThenElseZero(free, work), d,
                 columns.lost + at);
    }
    if (!hn::AllTrue(d, free)) {
      // The Mover will want these next, and nothing else may have kept them in the cache.
      hwy::Prefetch(&balls.r[at]), hwy::Prefetch(&balls.spin[at]);
      hand_back(d, bits_of(d, hn::Not(free)), at, accel, spin_accel, resistance, blocked);
    }
  }
  return largest(d, longest);
}

template <class D>
HWY_INLINE double midpoint_lanes(D d, Balls& balls, Slots slots, double lead, const Grid* anchors,
                                 std::vector<Slot>& blocked) {
  const Columns columns(balls);
  const double* const anchor_x = anchors != nullptr ? anchors->anchor_x.data() : nullptr;
  const double* const anchor_y = anchors != nullptr ? anchors->anchor_y.data() : nullptr;
  auto farthest = hn::Zero(d);
  for (std::size_t at = slots.begin; at < slots.end; at += hn::Lanes(d)) {
    const auto vel = load(d, columns.vel + at);
    const auto midpoint = load(d, columns.pos + at) + vel * hn::Set(d, lead / 2);
    store(midpoint, d, columns.midpoint + at);
    if (anchors != nullptr) {
      const auto drift =
          midpoint - Points<hn::Vec<D>>{hn::LoadU(d, anchor_x + at), hn::LoadU(d, anchor_y + at)};
      farthest = hn::Max(farthest, dot(drift, drift));
    }
    if (lead == 0) continue;
    const auto near = taxicab(vel) * hn::Set(d, lead) >= hn::LoadU(d, columns.clearance + at);
    for (unsigned chosen = bits_of(d, near); chosen != 0; chosen &= chosen - 1) {
      blocked.push_back(static_cast<Slot>(at) + static_cast<Slot>(std::countr_zero(chosen)));
    }
  }
  return largest(d, farthest);
}

template <bool HasSpin>
HWY_INLINE double fly_all(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
                          std::vector<Thrust>& blocked) {
  const double longest =
      fly_lanes<HasSpin>(Wide{}, balls, forces, whole_vectors(slots), step, blocked);
  return std::max(longest,
                  fly_lanes<HasSpin>(Single{}, balls, forces, leftovers(slots), step, blocked));
}

double fly_slots(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
                 std::vector<Thrust>& blocked) {
  return forces.has_spin ? fly_all<true>(balls, forces, slots, step, blocked)
                         : fly_all<false>(balls, forces, slots, step, blocked);
}

double midpoint_slots(Balls& balls, Slots slots, double lead, const Grid* anchors,
                      std::vector<Slot>& blocked) {
  const double farthest =
      midpoint_lanes(Wide{}, balls, whole_vectors(slots), lead, anchors, blocked);
  return std::max(farthest,
                  midpoint_lanes(Single{}, balls, leftovers(slots), lead, anchors, blocked));
}

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(fly_slots);
HWY_EXPORT(midpoint_slots);

double fly_free(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
                std::vector<Thrust>& blocked) {
  return HWY_DYNAMIC_DISPATCH(fly_slots)(balls, forces, slots, step, blocked);
}

double place_free_midpoints(Balls& balls, Slots slots, double lead, const Grid* anchors,
                            std::vector<Slot>& blocked) {
  return HWY_DYNAMIC_DISPATCH(midpoint_slots)(balls, slots, lead, anchors, blocked);
}

}  // namespace ballpit::solver
#endif
