#include "physics/solver/walls/walls.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

namespace ballpit::solver {
namespace {

constexpr double least_depth = 1e-6;  // px; a ball that is no deeper in a wall is only touching it
constexpr int most_tries_to_clear = 16;

}  // namespace

void Walls::rebuild(const Scene& scene) {
  all_.clear();
  driven_.clear();
  for (const Segment& segment : scene.segments) all_.emplace_back(segment, scene.progress.frame);
  for (const Arc& arc : scene.arcs) all_.emplace_back(arc, scene.progress.frame);
  NearWalls fixed;
  for (const Wall& wall : all_) (wall.is_driven() ? driven_ : fixed).push_back(&wall);
  has_bumper_ = std::ranges::any_of(all_, [](const Wall& wall) {
    return wall.material().bounce > 1 && wall.material().bounce != Material::none;
  });
  fixed_grid_ = WallGrid(fixed);
  survey_driven();
}

bool Walls::stand_for(const Scene& scene) const {
  Walls fresh;
  fresh.rebuild(scene);
  const auto facts = [](const Wall& it) {
    return std::tuple(it.name(), it.material(), it.top_speed(), it.bounds().low, it.bounds().high);
  };
  return std::ranges::equal(all_, fresh.all_, {}, facts, facts);
}

void Walls::advance(Scene& scene) {
  if (driven_.empty()) return;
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
  }
  survey_driven();
}

void Walls::survey_driven() {
  constexpr std::size_t most_sweeps = 4;
  driven_grid_ = WallGrid(driven_);
  sweeps_.clear();
  for (const Wall* wall : driven_) {
    if (wall->top_speed() > 0) sweeps_.push_back({wall->bounds(), wall->top_speed()});
  }
  const std::size_t kept = std::min(sweeps_.size(), most_sweeps);
  std::ranges::partial_sort(sweeps_, sweeps_.begin() + static_cast<std::ptrdiff_t>(kept),
                            std::greater{}, &Sweep::speed);
  for (; sweeps_.size() > kept; sweeps_.pop_back())
    sweeps_[kept - 1].bounds.include(sweeps_.back().bounds);
}

void Walls::close_in_on(Balls& balls, Slots slots) const {
  for (Slot slot = slots.begin; slot < slots.end; ++slot) {
    const double before = balls.clearance[slot];
    double after = before;
    for (const Sweep& sweep : sweeps_)
      after =
          std::min(after, std::max(before - sweep.speed, sweep.bounds.gap_to(balls.circle(slot))));
    balls.clearance[slot] = after;
  }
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

void Walls::find(Circle ball, Filter filter, double reach, double time, double duration,
                 NearWalls& found) const {
  find_roughly({ball.centre, ball.r + reach}, found);
  reach += 10 * touch_gap;
  std::erase_if(found, [&](const Wall* wall) {
    return !wall->meets(filter) ||
           wall->nearest(ball, time).gap > reach + wall->top_speed() * duration;
  });
}

bool Walls::is_in_one(Circle ball, Filter filter, NearWalls& scratch) const {
  find(ball, filter, 0, 0, 0, scratch);
  return std::ranges::any_of(
      scratch, [&](const Wall* wall) { return wall->nearest(ball, 0).gap <= -least_depth; });
}

std::optional<Vec2> Walls::place_clear(const Settings& settings, Circle ball, Filter filter,
                                       NearWalls& scratch) const {
  // The classic rule puts balls back inside by itself.
  const auto boxed = [&](Vec2 centre) {
    return settings.rule == Rule::classic ? centre : clamp_into(settings, {centre, ball.r});
  };
  Vec2 place = boxed(ball.centre);
  bool clear = false;
  for (int attempt = 0; attempt < most_tries_to_clear && !clear; ++attempt) {
    clear = true;
    find({place, ball.r}, filter, 0, 0, 0, scratch);
    // Deepest first, whichever was made first. Soft balls keep the order that their saved runs had.
    if (settings.rule == Rule::accurate && settings.spring == solid) {
      std::ranges::sort(scratch, {}, [&](const Wall* wall) {
        const Surface surface = wall->nearest({place, ball.r}, 0);
        return std::tuple(surface.gap, surface.normal.x, surface.normal.y);
      });
    }
    for (const Wall* wall : scratch) {
      const Surface surface = wall->nearest({place, ball.r}, 0);
      if (surface.gap > -least_depth) continue;
      place = boxed(place - surface.normal * surface.gap);
      clear = false;
    }
  }
  if (!clear) place = boxed(ball.centre);  // no space: it may leave the walls but not go deeper
  return place == ball.centre ? std::nullopt : std::optional(place);
}

}  // namespace ballpit::solver
