// Draws a world. The window, --image and --video all come through here.
#pragma once

#include <deque>

#include "physics/instruments/view.hpp"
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
  bool light = false;  ///< the theme

  [[nodiscard]] bool needs_contacts() const {
    return force_chains || coloring == Coloring::pressure;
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
  const Moment* ghost = nullptr;  ///< another run, drawn in outline
  double density = 1;             ///< pixels to a unit of line width
};

/// Returns the value at the top of the colour scale, or 0 if balls have their own colours.
double draw(const Picture& picture, Canvas& canvas);

}  // namespace ballpit::ui
