#include "physics/solver/motion/free_flight.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/motion/free_flight.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

/// plain::add_gravity() and the move, for a vector's worth of balls at a time.
template <bool HasSpin, class D, class V = hn::Vec<D>>
HWY_INLINE double fly_lanes(D d, Balls& balls, const Forces& forces, Slots slots,
                            const StepRule step, std::vector<Slot>& blocked) {
  const V zero = hn::Zero(d);
  const V dt = hn::Set(d, step.dt);
  const bool has_drag = step.medium.drag > 0;
  const bool has_lossy = forces.has_lossy;
  // Any vector store might change a Column itself, for all that the compiler knows, so a loop would
  // look up where it starts again at every turn.
  Vec2* const positions = balls.pos.data();
  Vec2* const velocities = balls.vel.data();
  double* const clearances = balls.clearance.data();
  double* const lost = balls.lost.data();
  const double* const inv_masses = balls.inv_mass.data();
  const Vec2* const sums = forces.sums.data();
  const std::size_t sums_each = forces.sums_each();
  V longest = zero;
  for (std::size_t at = slots.begin; at < slots.end; at += hn::Lanes(d)) {
    const V inv_mass = hn::LoadU(d, inv_masses + at);
    const auto vel = load(d, velocities + at);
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

    const V clearance = hn::LoadU(d, clearances + at) - path - hn::Set(d, 1e-9);  // for rounding
    const auto free = clearance > zero;
    hn::StoreU(clearance, d, clearances + at);
    const auto pos = load(d, positions + at);
    const auto shift =
        step.classic ? rule::classic_move(vel, accel, dt) : rule::exact_move(vel, accel, dt);
    const auto new_vel = rule::velocity_after(vel, accel, dt);
    // As a rule all are free, and then the stores need not wait to be told so.
    if (hn::AllTrue(d, free)) [[likely]] {
      store(pos + shift, d, positions + at);
      store(new_vel, d, velocities + at);
    } else {
      store(choose(free, pos + shift, pos), d, positions + at);
      store(choose(free, new_vel, vel), d, velocities + at);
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
      hn::StoreU(hn::LoadU(d, lost + at) - hn::IfThenElseZero(free, work), d, lost + at);
    }
    if (!hn::AllTrue(d, free)) {
      // The Mover will want these next, and nothing else may have kept them in the cache.
      hwy::Prefetch(&balls.r[at]), hwy::Prefetch(&balls.spin[at]);
      list_slots(d, hn::Not(free), at, blocked);
    }
  }
  return largest(d, longest);
}

double fly_free(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
                std::vector<Slot>& blocked) {
  double longest = 0;
  in_lanes(slots, [&](auto d, Slots some) HWY_ATTR {
    longest = std::max(longest, forces.has_spin
                                    ? fly_lanes<true>(d, balls, forces, some, step, blocked)
                                    : fly_lanes<false>(d, balls, forces, some, step, blocked));
  });
  return longest;
}

double place_free_midpoints(Balls& balls, Slots slots, double lead, const Grid* anchors,
                            std::vector<Slot>& blocked) {
  const Vec2* const positions = balls.pos.data();
  const Vec2* const velocities = balls.vel.data();
  const double* const clearances = balls.clearance.data();
  Vec2* const midpoints = balls.midpoint.data();
  const double* const anchor_x = anchors != nullptr ? anchors->anchor_x.data() : nullptr;
  const double* const anchor_y = anchors != nullptr ? anchors->anchor_y.data() : nullptr;
  double squared_drift = 0;
  in_lanes(slots, [&]<class D>(D d, Slots some) HWY_ATTR {
    auto farthest = hn::Set(d, squared_drift);
    for (std::size_t at = some.begin; at < some.end; at += hn::Lanes(d)) {
      const auto vel = load(d, velocities + at);
      const auto midpoint = load(d, positions + at) + vel * hn::Set(d, lead / 2);
      store(midpoint, d, midpoints + at);
      if (anchors != nullptr) {
        const auto drift =
            midpoint - Points<hn::Vec<D>>{hn::LoadU(d, anchor_x + at), hn::LoadU(d, anchor_y + at)};
        farthest = hn::Max(farthest, dot(drift, drift));
      }
      if (lead != 0)
        list_slots(d, taxicab(vel) * lead >= hn::LoadU(d, clearances + at), at, blocked);
    }
    squared_drift = largest(d, farthest);
  });
  return squared_drift;
}

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(fly_free);
HWY_EXPORT(place_free_midpoints);

double fly_free(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
                std::vector<Slot>& blocked) {
  return HWY_DYNAMIC_DISPATCH(fly_free)(balls, forces, slots, step, blocked);
}

double place_free_midpoints(Balls& balls, Slots slots, double lead, const Grid* anchors,
                            std::vector<Slot>& blocked) {
  return HWY_DYNAMIC_DISPATCH(place_free_midpoints)(balls, slots, lead, anchors, blocked);
}

}  // namespace ballpit::solver
#endif
