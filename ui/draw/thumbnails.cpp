#include "ui/draw/thumbnails.hpp"

#include <algorithm>

namespace ballpit::ui {
namespace {

bool is_sparse(const Scene& scene) {
  return scene.balls.size() <= 20 && scene.fills.empty() && scene.emitters.empty();
}

std::int64_t frames_to_play(const World& world, const View& view) {
  constexpr std::int64_t frames_to_fill = 420;
  constexpr std::int64_t most_work = 4'000'000;  // frames times balls
  const auto balls = static_cast<std::int64_t>(world.ball_view().size());
  if (view.display.stop) return std::min(*view.display.stop * 3 / 4, frames_to_fill);
  return std::min(world.parts().emitters.empty() ? 75 : frames_to_fill, most_work / (balls + 1));
}

/// A few small balls would be lost in so small a picture, so each draws its path.
View view_for(const Scene& scene, const View& view) {
  View plain{.display = {.coloring = view.display.coloring, .trails = view.display.trails}};
  if (!is_sparse(scene)) return plain;
  for (Id id = 0; id < scene.balls.size(); ++id) plain.marks.push_back({.ball = id, .path = true});
  return plain;
}

}  // namespace

void Thumbnails::prepare(std::size_t count, int width, bool light) {
  if (count == count_ && width == width_ && light == light_) return;
  count_ = count;
  light_ = light;
  finished_ = 0;
  playing_.reset();
  width_ = width;
  sheet_.resize(columns * width, (static_cast<int>(count) + columns - 1) / columns * height());
  sheet_.fill(palette::of(light).box);
  ++serial_;
}

std::optional<std::size_t> Thumbnails::wanted() const {
  return finished_ < 2 * count_ ? std::optional(finished_ % count_) : std::nullopt;
}

void Thumbnails::work_on(const Scene& scene, const View& view,
                         std::chrono::steady_clock::time_point deadline) {
  if (!playing_) {
    playing_.emplace(scene);
    photographer_.emplace(view_for(scene, view), *playing_);
    photographer_->watch(*playing_);
  }
  const std::int64_t frames = finished_ < count_ ? 0 : frames_to_play(*playing_, view);
  while (playing_->frame() < frames && std::chrono::steady_clock::now() < deadline) {
    playing_->step();
    photographer_->watch(*playing_);
  }

  const Canvas& cell = photographer_->take(*playing_, {1.0 * width_, 1.0 * height()},
                                           {.light = light_,
                                            .density = width_ / 240.0,
                                            .least_radius = is_sparse(scene) ? width_ / 45.0 : 0});
  const auto index = static_cast<std::ptrdiff_t>(finished_ % count_);
  for (std::ptrdiff_t y = 0; y < height(); ++y) {
    std::copy_n(cell.pixels.begin() + y * width_, width_,
                sheet_.pixels.begin() + (index / columns * height() + y) * sheet_.width +
                    index % columns * width_);
  }
  ++serial_;
  if (playing_->frame() < frames) return;
  playing_.reset();
  ++finished_;
}

std::pair<Vec2, Vec2> Thumbnails::place_of(std::size_t index) const {
  const Vec2 size{1.0 / columns, 1.0 * height() / sheet_.height};
  const std::size_t row = index / columns;
  const Vec2 from{size.x * static_cast<double>(index % columns), size.y * static_cast<double>(row)};
  return {from, from + size};
}

}  // namespace ballpit::ui
