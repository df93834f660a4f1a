// Lines and words for plots, beyond what ImGui draws by itself.
#pragma once

#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

/// Draws a path a step at a time, and only the part that is within an area.
class Pen {
 public:
  /// `dash` is the length of a dash with its gap, or 0 for an unbroken line.
  Pen(ImDrawList& list, Area within, ImU32 color, float width, double dash = 0)
      : list_(list), within_(within), color_(color), width_(width), dash_(dash) {}

  void stroke(Vec2 from, Vec2 to);

 private:
  ImDrawList& list_;
  Area within_;
  ImU32 color_;
  float width_;
  double dash_;
  double phase_ = 0;
};

double width_of_words(const std::string& words);
/// Cut short with dots if need be.
std::string words_within(std::string words, double width);
/// `align` is the share of their size by which they lie to the left of `at`, and above it.
void put_words(ImDrawList& list, const std::string& words, Vec2 at, Vec2 align, Color color);
/// Reading upward, with their left edge and their middle at `at`.
void put_words_upright(ImDrawList& list, const std::string& words, Vec2 at, Color color);

}  // namespace ballpit::ui
