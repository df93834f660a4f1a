#include "physics/solver/walls/walls.hpp"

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
  fixed_tree_ = WallTree(fixed);
  driven_tree_ = WallTree(driven_);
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
  driven_tree_ = WallTree(driven_);
}

void Walls::find(Circle ball, double reach, double time, double duration, NearWalls& found) const {
  found.clear();
  if (all_.empty()) return;
  reach += 10 * touch_gap;
  for (const WallTree* tree : {&fixed_tree_, &driven_tree_}) {
    tree->for_walls_near(ball.centre, ball.r + reach, [&](const Wall& wall) {
      if (wall.nearest(ball, time).gap <= reach + wall.top_speed() * duration)
        found.push_back(&wall);
    });
  }
  std::ranges::sort(found);
}

double Walls::gap_around(Circle ball, double time, double most) const {
  if (all_.empty()) return most;
  double reach = ball.r + most;
  for (const WallTree* tree : {&fixed_tree_, &driven_tree_}) {
    tree->for_walls_near(ball.centre, reach, [&](const Wall& wall) {
      reach = std::min(reach, ball.r + wall.nearest(ball, time).gap);
    });
  }
  return reach - ball.r;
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
