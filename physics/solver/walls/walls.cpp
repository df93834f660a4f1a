#include "physics/solver/walls/walls.hpp"

#include <algorithm>
#include <functional>

namespace ballpit::solver {

void Walls::rebuild(const Scene& scene) {
  all_.clear();
  driven_.clear();
  top_speed_ = 0;
  for (const Segment& segment : scene.segments) all_.emplace_back(segment, scene.progress.frame);
  for (const Arc& arc : scene.arcs) all_.emplace_back(arc, scene.progress.frame);
  NearWalls fixed;
  for (const Wall& wall : all_) {
    (wall.is_driven() ? driven_ : fixed).push_back(&wall);
    top_speed_ = std::max(top_speed_, wall.top_speed());
  }
  fixed_grid_ = WallGrid(fixed);
  driven_grid_ = WallGrid(driven_);
}

void Walls::advance(Scene& scene) {
  if (driven_.empty()) return;
  top_speed_ = 0;
  for (const Wall* wall : driven_) {
    const auto index = static_cast<std::size_t>(wall - all_.data());
    const auto move_on = [&](auto& thing) {
      wall->advance(thing);
      all_[index] = Wall(thing, scene.progress.frame);
    };
    if (index < scene.segments.size()) {
      move_on(scene.segments[index]);
    } else {
      move_on(scene.arcs[index - scene.segments.size()]);
    }
    top_speed_ = std::max(top_speed_, wall->top_speed());
  }
  driven_grid_ = WallGrid(driven_);
}

void Walls::find_roughly(Circle circle, NearWalls& found) const {
  found.clear();
  if (all_.empty()) return;
  circle.r += 10 * touch_gap;
  fixed_grid_.find(circle, found);
  if (any_driven()) driven_grid_.find(circle, found);
  if (std::ranges::adjacent_find(found, std::greater_equal{}) == found.end()) return;
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
}

void Walls::find(Circle ball, double reach, double time, double duration, NearWalls& found) const {
  find_roughly({ball.centre, ball.r + reach}, found);
  reach += 10 * touch_gap;
  std::erase_if(found, [&](const Wall* wall) {
    return wall->nearest(ball, time).gap > reach + wall->top_speed() * duration;
  });
}

std::optional<Vec2> Walls::place_clear(const Settings& settings, Circle ball,
                                       NearWalls& scratch) const {
  // The classic rule puts balls back inside by itself.
  const auto boxed = [&](Vec2 centre) {
    return settings.rule == Rule::classic ? centre : clamp_into(settings, {centre, ball.r});
  };
  Vec2 place = boxed(ball.centre);
  bool clear = false;
  for (int attempt = 0; attempt < 16 && !clear; ++attempt) {
    clear = true;
    find({place, ball.r}, 0, 0, 0, scratch);
    for (const Wall* wall : scratch) {
      const Surface surface = wall->nearest({place, ball.r}, 0);
      if (surface.gap > -1e-6) continue;
      place = boxed(place - surface.normal * surface.gap);
      clear = false;
    }
  }
  if (!clear) place = boxed(ball.centre);  // no space: it may leave the walls but not go deeper
  return place == ball.centre ? std::nullopt : std::optional(place);
}

}  // namespace ballpit::solver
