// Draws a world. The window, --image and --video all come through here.
#pragma once

#include <deque>

#include "ballpit/instruments/view.hpp"
#include "ui/draw/arrow_scale.hpp"
#include "ui/draw/camera.hpp"
#include "ui/draw/canvas.hpp"
#include "ui/draw/moment.hpp"

namespace ballpit::ui {

struct Look {
  Coloring coloring = Coloring::own;
  bool velocity = false;
  bool force_chains = false;
  bool trails = false;
  bool spin = false;
  bool momentum = false;
  bool grid = false;
  bool centre_of_mass = false;
  bool tension = false;
  bool light = false;  ///< the theme

  static Look of(const Display& display, bool light = false);

  [[nodiscard]] bool needs_contacts() const {
    return force_chains || coloring == Coloring::pressure;
  }
  [[nodiscard]] const Quantity& shaded_quantity() const {
    return coloring == Coloring::speed ? quantities::speed : quantities::pressure;
  }
  friend bool operator==(const Look&, const Look&) = default;
};

/// Where the balls have lately been, and how far they have turned. Only the picture cares.
struct Trails {
  struct Mark {
    Id id;
    std::deque<Vec2> trail;
    double angle = 0;
  };
  static constexpr std::size_t most_balls = 2000;

  void follow(const Moment& moment);

  std::vector<Mark> marks;  ///< by id
  std::int64_t frame = -1;
};

struct Picture {
  const Moment& moment;
  Camera camera;  ///< in the canvas's pixels
  Look look{};
  const Trails* trails = nullptr;
  const Moment* ghost = nullptr;       ///< another run, drawn in outline
  double density = 1;                  ///< pixels to a unit of line width
  const View* view = nullptr;          ///< for its units, marks, rulers and labels
  std::optional<ArrowScale> arrows{};  ///< one that suits this moment if not given
  const Canvas* backdrop = nullptr;    ///< a Backdrop's, in place of the empty box

  [[nodiscard]] Scale scale() const { return view != nullptr ? view->scale() : Scale{}; }
  [[nodiscard]] Circle on_screen(Circle world) const {
    return {camera.to_screen(world.centre), world.r * camera.zoom};
  }
  [[nodiscard]] ArrowScale arrow_scale() const {
    if (!look.velocity && !look.momentum) return {};
    return arrows ? *arrows : ArrowScale::suiting(moment);
  }
  /// Its own colour, as the theme shows it.
  [[nodiscard]] Color color_of(const Ball& ball) const;
};

/// Draws all but the words. Returns the value at the top of the colour scale, or 0 if balls have
/// their own colours.
double draw(const Picture& picture, Canvas& canvas);

}  // namespace ballpit::ui
