#include "ui/draw/grid.hpp"

#include "ui/draw/ticks.hpp"

namespace ballpit::ui {

std::vector<GridLine> grid_lines(const Picture& picture, double Vec2::*axis, double extent) {
  const Scale scale = picture.scale();
  const Camera& camera = picture.camera;
  if (!(camera.zoom > 0)) return {};
  const double factor = scale.factor(quantities::length);
  constexpr double least_major_gap = 56;  // line widths, which leave room for a number
  const double step = round_step(least_major_gap * picture.density / camera.zoom * factor);
  const int parts = round_parts(step);
  const double pitch = step / factor / parts;

  const double side = picture.moment.box().*axis;
  const bool upward = scale.si && axis == &Vec2::y;
  const double zero = camera.offset.*axis + (upward ? side * camera.zoom : 0);
  const double rate = upward ? -camera.zoom : camera.zoom;
  const double low = std::max(((upward ? extent : 0) - zero) / rate, 0.0);
  const double high = std::min(((upward ? 0 : extent) - zero) / rate, side);
  std::vector<GridLine> lines;
  for (auto i = std::llround(std::ceil(low / pitch - 1e-6));
       static_cast<double>(i) <= high / pitch + 1e-6; ++i) {
    const double value = static_cast<double>(i) * pitch;
    lines.push_back({zero + value * rate, value, i % parts == 0});
  }
  return lines;
}

}  // namespace ballpit::ui
