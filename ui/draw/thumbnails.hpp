// Small pictures of many scenes on one canvas, drawn a little at a time.
#pragma once

#include <chrono>

#include "ui/draw/picture.hpp"

namespace ballpit::ui {

class Thumbnails {
 public:
  static constexpr int columns = 4;

  /// Starts again if any of these differs from last time. `width` is each picture's, in pixels.
  void prepare(std::size_t count, int width, bool light);
  /// The index of the scene to hand to work_on(), until all are done.
  [[nodiscard]] std::optional<std::size_t> wanted() const;
  /// Each scene is first drawn as it starts. Then those that their emitters fill are played for a
  /// few seconds, with a break at `deadline`.
  void work_on(const Scene& scene, std::chrono::steady_clock::time_point deadline);

  [[nodiscard]] const Canvas& sheet() const { return sheet_; }
  [[nodiscard]] std::uint64_t serial() const { return serial_; }  ///< goes up when it changes
  /// The corners of a picture, as shares of the sheet.
  [[nodiscard]] std::pair<Vec2, Vec2> place_of(std::size_t index) const;

 private:
  Canvas sheet_;
  Canvas cell_;
  std::optional<World> playing_;
  std::size_t count_ = 0;
  std::size_t finished_ = 0;  // over both rounds
  std::uint64_t serial_ = 0;
  bool light_ = false;
};

}  // namespace ballpit::ui
