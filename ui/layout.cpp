#include "ui/layout.hpp"

#include <algorithm>
#include <cmath>

namespace ballpit::ui {

WindowLayout::WindowLayout(Vec2 window, double font, Wanted wanted) {
  const auto ems = [&](double count) { return std::round(count * font); };
  const double left = std::clamp(std::round(window.x / 4), ems(17.5), ems(20));
  const double right = std::max(window.x, left + ems(6));
  // The hint may need a second line. Upright, there is height to spare for two rows of tools.
  const bool is_upright = right - left < ems(40) && window.y > window.x;
  const double top = ems(is_upright ? 7.5 : right - left < ems(50) ? 5 : 4);
  const double bottom = std::max(window.y - ems(2.75), top + ems(6));
  panel = {{}, {left, window.y}};
  toolbar = {{left, 0}, {right, top}};
  stage = {{left, top}, {right, bottom}};
  transport = {{left, bottom}, {right, window.y}};
  if (wanted.drawer > 0) {
    stage.to.y = std::max(bottom - ems(wanted.drawer), top + std::round(stage.size().y / 4));
    drawer = {{left, stage.to.y}, {right, bottom}};
  }
  if (wanted.inspector && stage.size().x >= ems(48)) {
    stage.to.x -= ems(18.5);
    inspector = {{stage.to.x, top}, {right, stage.to.y}};
  }
}

double text_size_that_fits(double asked, Vec2 window) {
  const double most = std::floor(8 * std::min(window.x / 680, window.y / 480)) / 8;
  return std::min(asked, std::max(most, 1.0));
}

}  // namespace ballpit::ui
