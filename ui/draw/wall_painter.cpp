#include "ui/draw/wall_painter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballpit/model/surfaces.hpp"
#include "ui/draw/palette.hpp"

namespace ballpit::ui {
namespace {

constexpr double whole_turn = 2 * std::numbers::pi;

class WallPainter {
 public:
  WallPainter(const Picture& picture, Brush& brush)
      : picture_(picture), camera_(picture.camera), brush_(brush) {}

  template <class Wall>
  void ghost(const Wall& wall) {
    stroke(wall, 1.25, colors_.text, 0.55);
  }

  template <class Wall>
  void paint(const Wall& wall) {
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
      const Vec2 middle = camera_.to_screen(point_on(wall, 0.5));
      chevron(middle, velocity / length(velocity), color);
      if (wall.period > 0) chevron(middle, velocity / -length(velocity), color);
    }
  }

 private:
  [[nodiscard]] double units(double count) const { return count * picture_.density; }

  void stroke(const Segment& segment, double width, Color color, double opacity = 1,
              Dashes dashes = {}) {
    brush_.line(camera_.to_screen(segment.from), camera_.to_screen(segment.to), units(width), color,
                opacity, dashes);
  }

  void stroke(const Arc& arc, double width, Color color, double opacity = 1, Dashes dashes = {}) {
    brush_.arc({{camera_.to_screen(centre_of(arc)), arc.r * camera_.zoom},
                arc.start / 360 * whole_turn,
                arc.sweep / 360 * whole_turn},
               units(width), color, opacity, dashes);
  }

  /// Without dashes, such a wall would seem to stand still.
  static bool turns_in_place(const Segment& /*segment*/) { return false; }
  static bool turns_in_place(const Arc& arc) { return arc.spin != 0 && std::abs(arc.sweep) == 360; }

  /// How far its surface has run, on screen, had it always had this speed.
  template <class Wall>
  [[nodiscard]] double belt_travel(const Wall& wall) const {
    const auto frame = static_cast<double>(picture_.moment.scene.progress.frame);
    const double frames =
        wall.period > 0 ? direction_at(frame / wall.period).y * wall.period / whole_turn : frame;
    return wall.belt * frames * camera_.zoom;
  }

  /// `span` halved or doubled to a good size, so that dashes keep their places as the zoom changes.
  [[nodiscard]] double dash_period(double span) const {
    return span / std::exp2(std::floor(std::log2(span / units(24))));
  }

  [[nodiscard]] Dashes dashes_of(const Segment& segment) const {
    return {dash_period(camera_.zoom), belt_travel(segment)};
  }

  [[nodiscard]] Dashes dashes_of(const Arc& arc) const {
    const double round = whole_turn * arc.r * camera_.zoom;
    return {std::min(dash_period(round), round / 4), belt_travel(arc)};
  }

  template <class Wall>
  void pivot(const Wall& wall, Color color) {
    const Vec2 hub = camera_.to_screen(pivot_of(wall));
    // A faint arm says whose pivot it is.
    if (!turns_in_place(wall) || pivot_of(wall) != centre_of(wall))
      brush_.line(hub, camera_.to_screen(point_on(wall, 0.5)), units(1), color, 0.25);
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
  const Palette& colors_ = palette::of(picture_.look.light);
  const Camera& camera_;
  Brush& brush_;
};

}  // namespace

void draw_walls(const Picture& picture, Brush& brush) {
  WallPainter painter(picture, brush);
  if (picture.ghost != nullptr) {
    for (const Segment& segment : picture.ghost->scene.segments) painter.ghost(segment);
    for (const Arc& arc : picture.ghost->scene.arcs) painter.ghost(arc);
  }
  for (const Segment& segment : picture.moment.scene.segments) painter.paint(segment);
  for (const Arc& arc : picture.moment.scene.arcs) painter.paint(arc);
}

}  // namespace ballpit::ui
