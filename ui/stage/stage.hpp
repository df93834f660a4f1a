// The part of the window that shows the box: the camera, the pointer, and what is drawn on top.
#pragma once

#include "ui/draw/easel.hpp"
#include "ui/draw/glide.hpp"
#include "ui/draw/lettering.hpp"
#include "ui/stage/key_pointer.hpp"
#include "ui/stage/label_box.hpp"
#include "ui/stage/sparks.hpp"
#include "ui/tools/tools.hpp"
#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

class Stage {
 public:
  Tools tools;

  void show(Area area, const Status& status, Requests& requests);
  void fit() { fitted_ = true; }
  [[nodiscard]] bool has_focus() const { return has_focus_; }
  /// Returns whether it has the focus and a use for the key.
  bool press(const std::string& key, const Status& status, Requests& requests);

  /// Draws the box for a display with `density` pixels to a window unit. Returns false, and leaves
  /// the canvas alone, if nothing has changed since the last call.
  bool paint(const Status& status, double density, Canvas& canvas);

  [[nodiscard]] const Sparks& sparks() const { return sparks_; }
  [[nodiscard]] Area area() const { return area_; }
  /// From the world to the window.
  [[nodiscard]] Vec2 to_window(Vec2 world) const { return camera_.to_screen(world) + area_.from; }

 private:
  void steer_camera(const Status& status);
  [[nodiscard]] Camera fitted_camera(const Status& status) const;
  [[nodiscard]] std::optional<std::size_t> label_under_pointer() const;

  Area area_;
  Camera camera_;
  bool fitted_ = true;
  bool pressed_ = false;
  Vec2 pointer_;  // where it was last seen, within the area
  bool has_focus_ = false;
  KeyPointer key_pointer_;
  double line_scale_ = 1;
  Easel easel_;
  Glide glide_;
  Glide ghost_glide_;
  Sparks sparks_;
  LabelBox label_box_;
  std::vector<std::optional<Area>> labels_;  // on the canvas, as last painted
  double density_ = 1;

  struct Painted {
    std::uint64_t opening;
    std::uint64_t moment_serial;
    double lag;
    std::int64_t path_frames;  // a new path fills in while the moment stays
    Camera camera;
    Vec2 size;
    double line_width;
    bool light;
    View view;
    std::vector<Id> selected;
    friend bool operator==(const Painted&, const Painted&) = default;
  };
  std::optional<Painted> painted_;
};

}  // namespace ballpit::ui
