#include "physics/solver/far/pair_sums.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/far/pair_sums.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

/// Calls `add(between, squared, outer, source)` with each other source, for the vector's worth from
/// `first` on. `outer` is the squared distance or, if that is more, the larger squared radius.
template <class Add>
HWY_INLINE void for_each_other(const PairSums& sums, std::size_t first, Add add) {
  const Wide d;
  const Points<Numbers> own{hn::LoadU(d, &sums.x[first]), hn::LoadU(d, &sums.y[first])};
  const Numbers own_squared_r = hn::LoadU(d, &sums.squared_r[first]);
  const auto take = [&](std::size_t other, Numbers source) HWY_ATTR {
    const Points<Numbers> between = Points<Numbers>{all(sums.x[other]), all(sums.y[other])} - own;
    const Numbers squared = dot(between, between);
    add(between, squared, hn::Max(squared, larger(own_squared_r, sums.squared_r[other])), source);
  };
  const std::size_t end = std::min(first + lanes, sums.count);
  for (std::size_t other = 0; other < first; ++other) take(other, all(sums.source[other]));
  for (std::size_t other = first; other < end; ++other) {
    const auto is_itself = hn::Iota(d, 0) == all(static_cast<double>(other - first));
    take(other, hn::IfThenZeroElse(is_itself, all(sums.source[other])));
  }
  for (std::size_t other = end; other < sums.count; ++other) take(other, all(sums.source[other]));
}

void sum_pulls(PairSums& sums, Slots some) {
  const Wide d;
  for (std::size_t first = some.begin; first < some.end; first += lanes) {
    Points<Numbers> pull{hn::Zero(d), hn::Zero(d)};
    Numbers tide = hn::Zero(d);
    for_each_other(sums, first,
                   [&](Points<Numbers> between, Numbers, Numbers outer, Numbers source) HWY_ATTR {
                     const Numbers per_px = source / (outer * root(outer));
                     pull = pull + between * per_px;
                     tide = tide + hn::Abs(per_px);
                   });
    hn::StoreU(pull.x, d, &sums.pull_x[first]);
    hn::StoreU(pull.y, d, &sums.pull_y[first]);
    hn::StoreU(tide, d, &sums.tide[first]);
  }
}

void sum_potentials(PairSums& sums, Slots some) {
  const Wide d;
  for (std::size_t first = some.begin; first < some.end; first += lanes) {
    Numbers potential = hn::Zero(d);
    for_each_other(
        sums, first, [&](Points<Numbers>, Numbers squared, Numbers outer, Numbers source) HWY_ATTR {
          potential =
              potential + source * (outer + (outer - squared) * 0.5) / (outer * root(outer));
        });
    hn::StoreU(potential, d, &sums.potential[first]);
  }
}

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(sum_pulls);
HWY_EXPORT(sum_potentials);

void sum_pulls(PairSums& sums, Slots some) { HWY_DYNAMIC_DISPATCH(sum_pulls)(sums, some); }
void sum_potentials(PairSums& sums, Slots some) {
  HWY_DYNAMIC_DISPATCH(sum_potentials)(sums, some);
}

}  // namespace ballpit::solver
#endif
