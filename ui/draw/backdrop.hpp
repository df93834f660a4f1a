// What lies behind the balls: the box, the grid, and the paths and strobes of marked balls.
#pragma once

#include <span>

#include "ui/draw/picture.hpp"
#include "ui/status.hpp"

namespace ballpit::ui {

void draw_empty_box(const Picture& picture, Brush& brush);

/// Kept between frames and only added to, so that a long path costs no more than a short one.
class Backdrop {
 public:
  /// Each list has a path for each of the view's marks. They are drawn up to the frame on show.
  const Canvas& update(const Picture& picture, const Canvas& like, std::span<const Path> paths,
                       std::span<const Path> ghost_paths);

 private:
  struct Style {
    bool line = false;
    std::int64_t strobe = 0;
    bool ghost = false;
    double r = 0;  ///< px
    Color color{};
    friend bool operator==(const Style&, const Style&) = default;
  };
  /// How far one path has been drawn.
  struct Pen {
    Style style{};
    std::int64_t frames = 0;
    std::optional<Vec2> latest{};  ///< in the world, to tell whether the path is still this one
    std::optional<Vec2> tip{};     ///< of the line, in pixels
    std::optional<Vec2> flash{};   ///< the last strobe
    double travelled = 0;          ///< which keeps the dashes even
  };
  struct Setting {
    Camera camera;
    Vec2 size;
    Vec2 box;
    bool light = false;
    bool grid = false;
    Scale scale;
    double density = 0;
    friend bool operator==(const Setting&, const Setting&) = default;
  };

  void extend(Pen& pen, const Path& path, std::int64_t frames, const Picture& picture);

  Canvas canvas_;
  Setting setting_;
  std::vector<Pen> pens_;  // the ghost's for each mark, and then the run's own
};

}  // namespace ballpit::ui
