#include "ui/layout.hpp"

#include <algorithm>
#include <cmath>

namespace ballpit::ui {

WindowLayout::WindowLayout(Form shape, Vec2 window, double font, Wanted wanted) {
  const double bar = std::round(3.25 * font);
  if (shape == Form::wide) {
    lay_out_wide(window, font, wanted);
  } else if (shape == Form::upright) {
    const double needed = window.x * wanted.box.y / wanted.box.x + 2 * font;
    const double most = std::max(0.42 * window.y, window.y - 24 * font);
    stage = {{}, {window.x, std::round(std::clamp(needed, 0.25 * window.y, most))}};
    transport = {{0, stage.to.y}, stage.to + Vec2{0, bar}};
    panel = {{0, transport.to.y}, window};
  } else {
    panel = {{}, {std::round(std::max(0.4 * window.x, 17.5 * font)), window.y}};
    stage = {{panel.to.x, 0}, window - Vec2{0, bar}};
    transport = {{panel.to.x, stage.to.y}, window};
  }
}

void WindowLayout::lay_out_wide(Vec2 window, double font, Wanted wanted) {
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

Form form_for(Vec2 window) {
  if (window.x >= 640 && window.y >= 480) return Form::wide;
  return window.x < 560 || window.x < window.y ? Form::upright : Form::sideways;
}

double text_size_that_fits(double asked, Vec2 window) {
  const double most = std::floor(8 * std::min(window.x / 680, window.y / 480)) / 8;
  return std::min(asked, std::max(most, 1.0));
}

Vec2 room_for_box(Vec2 window, double scale) {
  const Form shape = form_for(window / scale);
  const Vec2 stage = WindowLayout(shape, window, scale * font_height, {}).stage.size();
  if (shape == Form::wide) return stage;
  // A phone shows the box smaller, so that the balls have the room that they would on a desktop.
  constexpr double usual_area = 600'000;
  const Vec2 box = stage * std::sqrt(usual_area / std::max(stage.x * stage.y, 1.0));
  return {std::round(box.x), std::round(box.y)};
}

}  // namespace ballpit::ui
