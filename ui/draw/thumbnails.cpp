#include "ui/draw/thumbnails.hpp"

#include <algorithm>

namespace ballpit::ui {

void Thumbnails::prepare(std::size_t count, int width, bool light) {
  if (count == count_ && width == cell_.width && light == light_) return;
  count_ = count;
  light_ = light;
  finished_ = 0;
  playing_.reset();
  cell_.resize(width, width * 9 / 16);
  sheet_.resize(columns * width, (static_cast<int>(count) + columns - 1) / columns * cell_.height);
  sheet_.fill(palette::of(light).box);
  ++serial_;
}

std::optional<std::size_t> Thumbnails::wanted() const {
  return finished_ < 2 * count_ ? std::optional(finished_ % count_) : std::nullopt;
}

void Thumbnails::work_on(const Scene& scene, std::chrono::steady_clock::time_point deadline) {
  constexpr std::int64_t frames_to_fill = 420;
  const std::int64_t frames = finished_ < count_ ? 0 : frames_to_fill;
  if (frames > 0 && scene.emitters.empty()) {
    ++finished_;
    return;
  }
  if (!playing_) playing_.emplace(scene);
  while (playing_->frame() < frames && std::chrono::steady_clock::now() < deadline)
    playing_->step();

  const Moment moment(*playing_);
  draw({.moment = moment,
        .camera = Camera::fitting(moment.box(), cell_.size()),
        .light = light_,
        .density = cell_.width / 400.0},
       cell_);
  const auto index = static_cast<std::ptrdiff_t>(finished_ % count_);
  for (std::ptrdiff_t y = 0; y < cell_.height; ++y) {
    std::copy_n(cell_.pixels.begin() + y * cell_.width, cell_.width,
                sheet_.pixels.begin() + (index / columns * cell_.height + y) * sheet_.width +
                    index % columns * cell_.width);
  }
  ++serial_;
  if (playing_->frame() < frames) return;
  playing_.reset();
  ++finished_;
}

std::pair<Vec2, Vec2> Thumbnails::place_of(std::size_t index) const {
  const Vec2 size{1.0 / columns, 1.0 * cell_.height / sheet_.height};
  const std::size_t row = index / columns;
  const Vec2 from{size.x * static_cast<double>(index % columns), size.y * static_cast<double>(row)};
  return {from, from + size};
}

}  // namespace ballpit::ui
