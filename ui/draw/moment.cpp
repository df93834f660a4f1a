#include "ui/draw/moment.hpp"

#include "physics/schema/kinds.hpp"

namespace ballpit::ui {

Moment::Moment(const World& world, bool with_contacts) : scene(world.snapshot()) {
  for (const Range& range : scene.ranges) {
    const std::vector<Id> inside = world.balls_in_range(range.id);
    watches.push_back({inside.size(), inside.empty() ? std::nullopt : std::optional(inside[0])});
  }
  if (with_contacts) contacts = world.contacts();
}

const Ball* Moment::ball(std::optional<Id> id) const {
  if (!id) return nullptr;
  // Until a ball is removed, ids are indices.
  if (*id < scene.balls.size() && scene.balls[*id].id == *id) return &scene.balls[*id];
  return find_by_id(scene.balls, *id);
}

std::pair<Vec2, Vec2> Moment::ends(const Link& link) const {
  const auto place = [&](std::optional<Id> id) {
    const Ball* const end = ball(id);
    return end != nullptr ? end->position() : link.anchor.value_or(Vec2{});
  };
  return {place(link.ball), place(link.other)};
}

}  // namespace ballpit::ui
