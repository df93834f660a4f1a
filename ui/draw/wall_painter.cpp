#include "ui/draw/wall_painter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"

namespace ballpit::ui {
namespace {

constexpr double whole_turn = 2 * std::numbers::pi;

class WallPainter {
 public:
  WallPainter(const Picture& picture, Brush& brush) : picture_(picture), brush_(brush) {}

  void ghost(const auto& wall) { stroke(wall, 1.25, colors_.text, 0.55); }

  void paint(const auto& wall) {
    const bool bumper = wall.bounce.value_or(0) > 1;
    const Color color = bumper ? colors_.red : is_driven(wall) ? colors_.blue : colors_.segment;
    if (bumper) stroke(wall, 9, color, 0.2);
    if (wall.belt != 0 || turns_in_place(wall)) {
      stroke(wall, 2.5, mix(color, colors_.box, 0.5));
      stroke(wall, 3.5, color, 1, dashes_of(wall));
    } else {
      stroke(wall, 2.5, color);
    }
    if (wall.spin != 0) pivot(wall, color);
    if (const Vec2 velocity{wall.vx, wall.vy}; length(velocity) > 0) {
      const Vec2 middle = picture_.at(point_on(wall, 0.5));
      chevron(middle, velocity / length(velocity), color);
      if (wall.period > 0) chevron(middle, velocity / -length(velocity), color);
    }
  }

 private:
  [[nodiscard]] double units(double count) const { return count * picture_.density; }

  void stroke(const Segment& segment, double width, Color color, double opacity = 1,
              Dashes dashes = {}) {
    brush_.line(picture_.at(segment.from), picture_.at(segment.to), units(width), color, opacity,
                dashes);
  }

  void stroke(const Arc& arc, double width, Color color, double opacity = 1, Dashes dashes = {}) {
    brush_.arc({picture_.on_screen({centre_of(arc), arc.r}), arc.start / 360 * whole_turn,
                arc.sweep / 360 * whole_turn},
               units(width), color, opacity, dashes);
  }

  /// Without dashes, such a wall would seem to stand still.
  static bool turns_in_place(const auto& wall) { return wall.spin != 0 && is_ring(wall); }

  /// How far its surface has run, on screen, had it always had this speed.
  [[nodiscard]] double belt_travel(const auto& wall) const {
    const auto frame = static_cast<double>(picture_.moment.scene.progress.frame);
    const double frames =
        wall.period > 0 ? direction_at(frame / wall.period).y * wall.period / whole_turn : frame;
    return wall.belt * frames * zoom_;
  }

  /// `span` halved or doubled to a good size, so that dashes keep their places as the zoom changes.
  [[nodiscard]] double dash_period(double span) const {
    return span / std::exp2(std::floor(std::log2(span / units(24))));
  }

  [[nodiscard]] Dashes dashes_of(const Segment& segment) const {
    return {dash_period(zoom_), belt_travel(segment)};
  }

  [[nodiscard]] Dashes dashes_of(const Arc& arc) const {
    const double round = whole_turn * arc.r * zoom_;
    return {std::min(dash_period(round), round / 4), belt_travel(arc)};
  }

  void pivot(const auto& wall, Color color) {
    const Vec2 hub = picture_.at(pivot_of(wall));
    // A faint arm says whose pivot it is.
    if (!turns_in_place(wall) || pivot_of(wall) != centre_of(wall))
      brush_.line(hub, picture_.at(point_on(wall, 0.5)), units(1), color, 0.25);
    brush_.disc({hub, units(5)}, color);
    brush_.disc({hub, units(2.5)}, colors_.box);
  }

  void chevron(Vec2 beside, Vec2 direction, Color color) {
    const Vec2 tip = beside + direction * units(13);
    for (const double side : {-1.0, 1.0}) {
      brush_.line(tip, tip - (direction + perpendicular(direction) * side) * units(5), units(1.5),
                  color, 0.8);
    }
  }

  const Picture& picture_;
  const Palette& colors_ = picture_.colors();
  const double zoom_ = picture_.camera.zoom;
  Brush& brush_;
};

}  // namespace

void draw_walls(const Picture& picture, Brush& brush) {
  WallPainter painter(picture, brush);
  if (picture.ghost != nullptr)
    for_each_wall(picture.ghost->scene, [&](const auto& wall) { painter.ghost(wall); });
  for_each_wall(picture.moment.scene, [&](const auto& wall) { painter.paint(wall); });
}

}  // namespace ballpit::ui
