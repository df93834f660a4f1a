// Small pictures of many scenes on one canvas, drawn a little at a time.
#pragma once

#include <chrono>

#include "ui/draw/photographer.hpp"

namespace ballpit::ui {

class Thumbnails {
 public:
  static constexpr int columns = 4;

  /// Starts again if any of these differs from last time. `width` is each picture's, in pixels.
  void prepare(std::size_t count, int width, bool light);
  /// The index of the scene to hand to work_on(), until all are done.
  [[nodiscard]] std::optional<std::size_t> wanted() const;
  /// Each scene is first drawn as it starts. Then each is played until there is something to see,
  /// with a break at `deadline`.
  void work_on(const Scene& scene, const View& view,
               std::chrono::steady_clock::time_point deadline);

  [[nodiscard]] const Canvas& sheet() const { return sheet_; }
  [[nodiscard]] std::uint64_t serial() const { return serial_; }  ///< goes up when it changes
  /// The corners of a picture, as shares of the sheet.
  [[nodiscard]] std::pair<Vec2, Vec2> place_of(std::size_t index) const;

 private:
  [[nodiscard]] int height() const { return width_ * 9 / 16; }

  Canvas sheet_;
  int width_ = 0;  // of each picture
  std::optional<World> playing_;
  std::optional<Photographer> photographer_;
  std::size_t count_ = 0;
  std::size_t finished_ = 0;  // over both rounds
  std::uint64_t serial_ = 0;
  bool light_ = false;
};

}  // namespace ballpit::ui
