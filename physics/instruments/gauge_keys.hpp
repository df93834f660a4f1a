// The keys by which a probe or an expectation says what it measures.
#pragma once

#include "physics/schema/field_binding.hpp"

namespace ballpit {

template <class Thing>
struct GaugeKeys {
  static constexpr Interval ids{0, no_id - 1};

  Field ball = bind<&Thing::ball>({.name = "ball", .help = "Measure this ball.", .allowed = ids});
  Field range = bind<&Thing::range>({.name = "range", .help = "Measure the range of this name."});
  Field segment =
      bind<&Thing::segment>({.name = "segment", .help = "Measure this segment.", .allowed = ids});
  Field arc = bind<&Thing::arc>({.name = "arc", .help = "Measure this arc.", .allowed = ids});
  Field link = bind<&Thing::link>({.name = "link", .help = "Measure this link.", .allowed = ids});
  Field measure =
      bind<&Thing::measure>({.name = "measure", .help = "What to measure.", .required = true});
  Field only = bind<&Thing::only>({.name = "only", .help = "Count only the balls of this colour."});
  Field take = bind<&Thing::take>(
      {.name = "take", .help = "The value, its greatest so far, or the period of its swings."});
};

}  // namespace ballpit
