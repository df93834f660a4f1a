#include "app/window/wall_drag.hpp"

#include <algorithm>
#include <cmath>

#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ui/tools/things.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::app {
namespace {

using ui::held_point;
using ui::ask::DragWall;
using Part = DragWall::Part;

constexpr double share_a_frame = 0.2;  // of what is left, at each lag
constexpr int lag_frames = 8;          // what the two lags come to
constexpr double near_enough = 0.01;   // px

/// Sets the keys that `values_for(wall)` gives. Nothing if there are none, or if the wall is gone.
template <class ValuesFor>
std::optional<Change> change_wall(const DragWall& request, const Scene& parts,
                                  ValuesFor values_for) {
  Change change{request.kind, request.id, {}};
  with_kind(request.kind, [&](auto info) {
    if constexpr (IsWall<ThingOf<decltype(info)>>) {
      if (const auto* const wall = find_by_id(parts.*info.list, request.id))
        change.values = values_for(*wall);
    }
  });
  return change.values.empty() ? std::nullopt : std::optional(std::move(change));
}

std::string key_of(Part end) { return end == Part::from ? "from" : "to"; }

std::vector<Assignment> shifted(const Segment& segment, Vec2 shift) {
  return {{"from", ui::tidy(segment.from + shift)}, {"to", ui::tidy(segment.to + shift)}};
}
std::vector<Assignment> shifted(const Arc& arc, Vec2 shift) {
  return {{"x", ui::tidy(arc.x + shift.x)}, {"y", ui::tidy(arc.y + shift.y)}};
}

std::vector<Assignment> motion(Vec2 velocity, double spin) {
  return {{"vx", velocity.x}, {"vy", velocity.y}, {"spin", spin}, {"period", 0.0}};
}

std::vector<Assignment> motion_for(const Arc& /*arc*/, Part /*part*/, Vec2 step) {
  return motion(step, 0);
}

/// Held by one end, a segment swings about the other. Its length changes at once, as that sweeps
/// no area.
std::vector<Assignment> motion_for(const Segment& segment, Part part, Vec2 step) {
  if (part == Part::whole || step == Vec2{}) return motion(step, 0);
  const Vec2 fixed = part == Part::from ? segment.to : segment.from;
  const Vec2 arm = held_point(segment, part) - fixed;
  const Vec2 next = arm + step;
  std::vector<Assignment> values = motion({}, std::atan2(cross(arm, next), dot(arm, next)));
  values.push_back({"pivot", fixed});
  values.push_back(
      {key_of(part), fixed + (length(arm) > 0 ? arm * (length(next) / length(arm)) : next)});
  return values;
}

}  // namespace

std::optional<Change> move_at_once(const DragWall& request, const Scene& parts) {
  return change_wall(request, parts, [&](const auto& wall) -> std::vector<Assignment> {
    if (request.part != Part::whole) return {{key_of(request.part), ui::tidy(request.target)}};
    const Vec2 shift = ui::tidy(request.target - pivot_of(wall));
    std::vector<Assignment> values = shifted(wall, shift);
    if (wall.pivot) values.push_back({"pivot", ui::tidy(*wall.pivot + shift)});
    return values;
  });
}

void WallDrag::drop() { frames_left_ = frames_left_.value_or(lag_frames); }

Vec2 WallDrag::next_step(Vec2 now, double longest) {
  const Vec2 left = request_.target - now;
  Vec2 lead = lead_.value_or(now);
  lead += (request_.target - lead) * share_a_frame;
  lead_ = lead;
  Vec2 step = (lead - now) * share_a_frame;
  if (length(left) < near_enough) step = length(left) < 1e-6 ? Vec2{} : left;
  if (frames_left_) step = length(left) < 1e-6 ? Vec2{} : left / *frames_left_;
  return length(step) > longest ? step * (longest / length(step)) : step;
}

std::optional<Change> WallDrag::steer(const Scene& parts) {
  const double longest = std::max(parts.settings.width, parts.settings.height) / 8;
  auto change = change_wall(request_, parts, [&]<class Wall>(const Wall& wall) {
    std::vector<Assignment> values;
    const Vec2 step = next_step(held_point(wall, request_.part), longest);
    for (Assignment& wanted : motion_for(wall, request_.part, step)) {
      const Value now = schema_of<Wall>().field(wanted.key).get(&wall);
      if (now == wanted.value) continue;
      const bool is_place = wanted.key == "from" || wanted.key == "to";
      if (!is_place && std::ranges::count(own_, wanted.key, &Assignment::key) == 0)
        own_.push_back({wanted.key, now});
      values.push_back(std::move(wanted));
    }
    return values;
  });
  if (frames_left_) --*frames_left_;
  return change;
}

std::optional<Change> WallDrag::let_go(const Scene& parts) const {
  return change_wall(request_, parts, [&](const auto& /*wall*/) { return own_; });
}

}  // namespace ballpit::app
