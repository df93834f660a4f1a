// Which things meet, by their layers.
#pragma once

#include "ballpit/scene.hpp"

namespace ballpit {

struct Filter {
  Layers layer = 1;
  Layers mask = all_layers;

  [[nodiscard]] constexpr bool meets(Filter other) const {
    return (mask & other.layer) != 0 && (other.mask & layer) != 0;
  }
  [[nodiscard]] constexpr bool is_in(Layers layers) const { return (layer & layers) != 0; }

  friend bool operator==(Filter, Filter) = default;
};

template <class Thing>
constexpr Filter filter_of(const Thing& thing) {
  return {thing.layer, thing.mask};
}

}  // namespace ballpit
