// Draws a world. The window, --image and --video all come through here.
#pragma once

#include <deque>

#include "ballpit/instruments/view.hpp"
#include "ui/draw/arrow_scale.hpp"
#include "ui/draw/camera.hpp"
#include "ui/draw/free_body.hpp"
#include "ui/draw/palette.hpp"

namespace ballpit::ui {

inline bool needs_contacts(const Display& display) {
  return display.force_chains || display.coloring == Coloring::pressure;
}

/// Where the balls have lately been, and how far they have turned. Only the picture cares.
struct Trails {
  struct Mark {
    Id id;
    std::deque<Vec2> trail;
    double angle = 0;
  };
  static constexpr std::size_t most_balls = 2000;

  /// Whether any ball spins or has done, among few enough for each to have a mark.
  [[nodiscard]] bool shows_turning(const Moment& moment) const;
  void follow(const Moment& moment);

  std::vector<Mark> marks;  ///< by id
  std::int64_t frame = -1;
};

inline const View bare_view{};

struct Picture {
  const Moment& moment;
  Camera camera;  ///< in the canvas's pixels
  const View& view = bare_view;
  bool light = false;             ///< the theme
  const Moment* ghost = nullptr;  ///< another run, drawn in outline
  double density = 1;             ///< pixels to a unit of line width
  double least_radius = 0;        ///< in pixels; a smaller ball is drawn at this size
  const Trails* trails = nullptr;
  std::optional<ArrowScale> arrows{};  ///< one that suits this moment if not given
  const Canvas* backdrop = nullptr;    ///< a Backdrop's, in place of the empty box
  std::vector<ForceArrow> forces{};
  const Measures* measures = nullptr;  ///< for the energy bars
  const Moment* exact = nullptr;       ///< the frame itself, where `moment` is on the way to it

  [[nodiscard]] const Display& shows() const { return view.display; }
  [[nodiscard]] const Palette& colors() const { return palette::of(light); }
  [[nodiscard]] Scale scale() const { return view.scale(); }
  [[nodiscard]] Vec2 at(Vec2 world) const { return camera.to_screen(world); }
  [[nodiscard]] Circle on_screen(Circle world) const {
    return {at(world.centre), world.r * camera.zoom};
  }
  [[nodiscard]] const Quantity& shaded_quantity() const {
    return shows().coloring == Coloring::speed ? quantities::speed : quantities::pressure;
  }
  /// Its own colour, as the theme shows it.
  [[nodiscard]] Color color_of(const Ball& ball) const;
};

/// Draws all but the words. Returns the value at the top of the colour scale, or 0 if balls have
/// their own colours.
double draw(const Picture& picture, Canvas& canvas);

}  // namespace ballpit::ui
