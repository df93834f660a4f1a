#include "physics/solver/motion/free_flight.hpp"

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/motion/free_flight.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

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
  V longest = zero;
  for (std::size_t at = slots.begin; at < slots.end; at += hn::Lanes(d)) {
    const V inv_mass = hn::LoadU(d, &balls.inv_mass[at]);
    const auto vel = load(d, &balls.vel[at]);
    const Vec2* const total = &forces.total(at);
    const V gravity = hn::IfThenElseZero(inv_mass > zero, hn::Set(d, step.medium.gravity));
    auto accel = rule::acceleration(load(d, total, forces.sums_each()), inv_mass, gravity);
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

    const V clearance = hn::LoadU(d, &balls.clearance[at]) - path -
                        hn::Set(d, step.wall_travel + 1e-9);  // and rounding
    const auto free = clearance > zero;
    hn::StoreU(clearance, d, &balls.clearance[at]);
    const auto pos = load(d, &balls.pos[at]);
    const auto shift =
        step.classic ? rule::classic_move(vel, accel, dt) : rule::exact_move(vel, accel, dt);
    store(choose(free, pos + shift, pos), d, &balls.pos[at]);
    store(choose(free, rule::velocity_after(vel, accel, dt), vel), d, &balls.vel[at]);
    if constexpr (HasSpin)
      hn::StoreU(hn::IfThenElse(free, rule::velocity_after(spin, spin_accel, dt), spin), d,
                 &balls.spin[at]);
    if (has_lossy || has_drag) {
      V work = dot(resistance, shift);
      if constexpr (HasSpin) {
        work += torque * (step.classic ? rule::classic_move(spin, spin_accel, dt)
                                       : rule::exact_move(spin, spin_accel, dt));
      }
      hn::StoreU(hn::LoadU(d, &balls.lost[at]) - hn::IfThenElseZero(free, work), d,
                 &balls.lost[at]);
    }
    if (!hn::AllTrue(d, free)) {
      hand_back(d, bits_of(d, hn::Not(free)), at, accel, spin_accel, resistance, blocked);
    }
  }
  return largest(d, longest);
}

template <class D>
HWY_INLINE void midpoint_lanes(D d, Balls& balls, Slots slots, double lead, double wall_speed,
                               std::vector<Slot>& blocked) {
  for (std::size_t at = slots.begin; at < slots.end; at += hn::Lanes(d)) {
    const auto vel = load(d, &balls.vel[at]);
    store(load(d, &balls.pos[at]) + vel * hn::Set(d, lead / 2), d, &balls.midpoint[at]);
    const auto near = (taxicab(vel) + hn::Set(d, wall_speed)) * hn::Set(d, lead) >=
                      hn::LoadU(d, &balls.clearance[at]);
    for (unsigned chosen = bits_of(d, near); chosen != 0; chosen &= chosen - 1) {
      blocked.push_back(static_cast<Slot>(at) + static_cast<Slot>(std::countr_zero(chosen)));
    }
  }
}

template <class D>
HWY_INLINE double drift_lanes(D d, const Balls& balls, const Grid& grid, Slots slots) {
  auto farthest = hn::Zero(d);
  for (std::size_t at = slots.begin; at < slots.end; at += hn::Lanes(d)) {
    const Points<hn::Vec<D>> anchor{hn::LoadU(d, &grid.anchor_x[at]),
                                    hn::LoadU(d, &grid.anchor_y[at])};
    const auto drift = load(d, &balls.midpoint[at]) - anchor;
    farthest = hn::Max(farthest, dot(drift, drift));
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

void midpoint_slots(Balls& balls, Slots slots, double lead, double wall_speed,
                    std::vector<Slot>& blocked) {
  midpoint_lanes(Wide{}, balls, whole_vectors(slots), lead, wall_speed, blocked);
  midpoint_lanes(Single{}, balls, leftovers(slots), lead, wall_speed, blocked);
}

double drift_slots(const Balls& balls, const Grid& grid, Slots slots) {
  return std::max(drift_lanes(Wide{}, balls, grid, whole_vectors(slots)),
                  drift_lanes(Single{}, balls, grid, leftovers(slots)));
}

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(fly_slots);
HWY_EXPORT(midpoint_slots);
HWY_EXPORT(drift_slots);

double fly_free(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
                std::vector<Thrust>& blocked) {
  return HWY_DYNAMIC_DISPATCH(fly_slots)(balls, forces, slots, step, blocked);
}

void place_free_midpoints(Balls& balls, Slots slots, double lead, double wall_speed,
                          std::vector<Slot>& blocked) {
  HWY_DYNAMIC_DISPATCH(midpoint_slots)(balls, slots, lead, wall_speed, blocked);
}

double squared_drift(const Balls& balls, const Grid& grid, Slots slots) {
  return HWY_DYNAMIC_DISPATCH(drift_slots)(balls, grid, slots);
}

}  // namespace ballpit::solver
#endif
