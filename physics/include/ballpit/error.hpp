// How the library refuses bad arguments, and the limits it holds a world to.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "ballpit/quantities.hpp"

namespace ballpit {

/// Thrown in every build type. what() names the cause and, where there is one, the fix.
/// Scale::told() words the same facts in other units.
class Error : public std::runtime_error {
 public:
  struct Key {
    std::string name;
  };
  struct Amount {
    double value;  ///< in px and frames
    Quantity quantity;
    bool is_limit = false;
  };
  using Piece = std::variant<std::string, Key, Amount>;
  struct Facts {
    std::vector<Piece> pieces;
    /// Of a number that is far too large or small: itself, and a usual one.
    std::optional<std::pair<Amount, double>> misfit{};
    std::string unit{};        ///< that its number was typed in
    std::string_view table{};  ///< that the entry at fault is in, such as "ball"
    std::size_t entry = 0;     ///< its place there
    std::string file{};
    std::size_t line = 0;              ///< 0 if it is not known
    bool needs_table_options = false;  ///< other TableOptions could mend it
  };
  struct Wording {
    std::function<std::string(const Amount&)> amount;
    std::string key;  ///< in place of its own name
    std::string advice;
  };

  explicit Error(const std::string& message) : Error(Facts{{message}}, Wording{}) {}
  template <class... More>
  Error(Piece first, Piece second, More... more)
      : Error(Facts{{std::move(first), std::move(second), Piece(std::move(more))...}}, Wording{}) {}
  Error(Facts facts, const Wording& wording);
  /// With these words in front.
  [[nodiscard]] Error after(std::string words) const;

  Facts facts;
};

namespace limits {
inline constexpr std::size_t balls = 2'000'000;
inline constexpr std::size_t parts = 10'000;  ///< of each other kind of thing
inline constexpr std::size_t far_reaching =
    20'000;                                 ///< balls under gravitation, or that repel by charge
inline constexpr std::size_t pulleys = 64;  ///< of one rope
inline constexpr std::size_t pairs = 32'000'000;  ///< balls on each other, or balls in ranges
inline constexpr int substeps = 10'000;           ///< a frame
inline constexpr double box_side = 1'000'000;     ///< px
inline constexpr double coordinate = 1e7;         ///< px either way from the origin
inline constexpr double smallest_radius = 0.01;   ///< px
}  // namespace limits

}  // namespace ballpit
