// Takes the pictures of a run that has no window, with the overlays that its scene asks for.
#pragma once

#include "ui/draw/easel.hpp"

namespace ballpit::ui {

class Photographer {
 public:
  /// `world` is at its first frame.
  Photographer(View view, const World& world);

  /// Call at every frame, for the paths and trails.
  void watch(const World& world);
  /// As in a Picture.
  struct Look {
    bool light;
    double density;
    double least_radius;
  };
  const Canvas& take(const World& world, Vec2 size, Look look = {false, 1, 0});

 private:
  View view_;
  std::vector<Path> paths_;
  Easel easel_;
  Canvas canvas_;
};

}  // namespace ballpit::ui
