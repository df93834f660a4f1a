// Which things meet, by their layers.
#pragma once

#include <bit>
#include <limits>
#include <optional>

#include "ballpit/scene.hpp"

namespace ballpit {

struct Filter {
  Layers layer = 1;
  Layers mask = all_layers;

  [[nodiscard]] constexpr bool meets(Filter other) const {
    return (mask & other.layer) != 0 && (other.mask & layer) != 0;
  }
  [[nodiscard]] constexpr bool is_in(Layers layers) const { return (layer & layers) != 0; }
  /// Meets whatever either of the two does.
  [[nodiscard]] constexpr Filter with(Filter other) const {
    return {layer | other.layer, mask | other.mask};
  }

  /// Balls that pass through their like can crowd one spot in any number. So a search keeps them
  /// in groups by their lowest layer, and skips a whole group. All other balls are in group 0.
  [[nodiscard]] constexpr unsigned group() const {
    return meets(*this) ? 0 : 1 + static_cast<unsigned>(std::countr_zero(layer));
  }
  static constexpr unsigned groups = 2 + std::numeric_limits<Layers>::digits;

  friend bool operator==(Filter, Filter) = default;
};

/// For a search that wants every ball.
inline constexpr std::optional<Filter> unfiltered;

template <class Thing>
constexpr Filter filter_of(const Thing& thing) {
  return {thing.layer, thing.mask};
}

}  // namespace ballpit
