// Draws a point to the ends of walls, to round angles and to the grid, in that order.
#pragma once

#include "ui/tools/curves.hpp"
#include "ui/tools/pointer.hpp"
#include "ui/tools/tool_options.hpp"

namespace ballpit::ui {

struct Snap {
  enum class To : std::uint8_t { nothing, end, side, angle, grid };
  Vec2 at;
  To to = To::nothing;
  std::optional<Vec2> onward{};  ///< at an end that only one wall has, that wall's direction
  Vec2 from{};                   ///< for an angle, where it is measured from
};

class Snapper {
 public:
  Snapper(const Snapping& options, const Pointer& pointer, std::vector<WallEnd> ends, Vec2 box);

  /// `from` is the other end of the line that is being drawn, if there is one.
  [[nodiscard]] Snap point(Vec2 at, std::optional<Vec2> from = {}) const;
  [[nodiscard]] std::optional<Snap> end_near(Vec2 at) const;
  [[nodiscard]] Snap on_grid(Vec2 at) const;
  /// The round angle to take in place of this one, if any.
  [[nodiscard]] std::optional<double> round_angle(double degrees) const;

 private:
  Snapping options_;
  double reach_;
  bool forces_angles_;
  std::vector<WallEnd> ends_;
  Vec2 box_;
};

}  // namespace ballpit::ui
