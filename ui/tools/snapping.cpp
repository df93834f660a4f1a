#include "ui/tools/snapping.hpp"

#include "ballpit/support/turning.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {

Snapper::Snapper(const Snapping& options, const Pointer& pointer, std::vector<WallEnd> ends,
                 Vec2 box)
    : options_(pointer.ctrl ? Snapping{false, false, false} : options),
      reach_(1.8 * pointer.spot.r),
      forces_angles_(pointer.shift),
      ends_(std::move(ends)),
      box_(box) {}

std::optional<Snap> Snapper::end_near(Vec2 at) const {
  if (!options_.to_ends) return std::nullopt;
  std::optional<Snap> nearest;
  for (const WallEnd& end : ends_) {
    if (nearest && length(end.at - nearest->at) < joint_gap) {
      nearest->onward.reset();
    } else if (length(end.at - at) < (nearest ? length(nearest->at - at) : reach_)) {
      nearest = {fine(end.at), Snap::To::end, end.onward};
    }
  }
  return nearest;
}

Snap Snapper::on_grid(Vec2 at) const {
  if (!options_.to_grid) return {tidy(at)};
  const Vec2 cell{std::round(at.x / options_.pitch), std::round(at.y / options_.pitch)};
  return {fine(cell * options_.pitch), Snap::To::grid};
}

std::optional<double> Snapper::round_angle(double degrees) const {
  constexpr double step = 15;
  constexpr double pull = 1.5;
  const double round = std::round(degrees / step) * step + 0.0;
  if (forces_angles_ || (options_.to_angles && std::abs(degrees - round) < pull)) return round;
  return std::nullopt;
}

Snap Snapper::point(Vec2 at, std::optional<Vec2> from) const {
  if (const std::optional<Snap> end = end_near(at)) return *end;
  Snap snap = on_grid(at);
  if (from && *from != at && (forces_angles_ || !options_.to_grid)) {
    if (const std::optional<double> angle = round_angle(degrees_of(at - *from))) {
      const Vec2 along = direction_at(*angle / 360);
      const Vec2 on_line = *from + along * tidy(dot(snap.at - *from, along));
      if (forces_angles_ || length(on_line - at) < reach_)
        snap = {fine(on_line), Snap::To::angle, {}, *from};
    }
  }
  // A wall that stops just short of the box's side would leave a gap.
  for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
    for (const double side : {0.0, box_.*axis}) {
      if (!options_.to_ends || std::abs(at.*axis - side) >= reach_) continue;
      snap.at.*axis = side;
      snap.to = Snap::To::side;
    }
  }
  return snap;
}

}  // namespace ballpit::ui
