// A line plot with axes, a legend, and values under the pointer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ballpit/scene.hpp"

namespace ballpit::ui {

struct Curve {
  enum class Shape : std::uint8_t { line, dashed, bars };

  std::string name;
  Color color;
  Shape shape = Shape::line;
  std::vector<Vec2> points{};  ///< by rising x
  bool in_legend = true;
};

struct Plot {
  std::string x_label;
  std::string y_label;
  std::vector<Curve> curves{};
  std::optional<double> cursor{};  ///< an x to mark
};

/// Fills the rest of the window. The caller shows `y_label`.
void show_plot(const Plot& plot);

}  // namespace ballpit::ui
