#include "ui/draw/moment.hpp"

#include "physics/schema/kinds.hpp"
#include "physics/support/turning.hpp"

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

std::vector<Vec2> Moment::path(const Link& link) const {
  const std::pair<Vec2, Vec2> both = ends(link);
  const Vec2 chord = both.second - both.first;
  const double span = length(chord);
  const double wanted = link.length.value_or(0);
  if (!link.slack || wanted <= span * (1 + 1e-5)) return {both.first, both.second};

  // Partly sideways, or a rope whose ends are one above the other would look taut.
  const Vec2 down{0, scene.settings.gravity < 0 ? -1.0 : 1.0};
  const Vec2 side = span > 0 ? perpendicular(chord) / span : down;
  const Vec2 droop = down + side * (dot(side, down) < 0 ? -1 : 1);
  constexpr std::size_t pieces = 24;
  std::vector<Vec2> points(pieces + 1, both.first);
  double shallow = 0;
  double deep = wanted;
  for (int halving = 0; halving < 14; ++halving) {
    const double sag = (shallow + deep) / 2;
    double total = 0;
    for (std::size_t i = 1; i <= pieces; ++i) {
      const double t = static_cast<double>(i) / pieces;
      points[i] = both.first + chord * t + droop * (4 * t * (1 - t) * sag);
      total += length(points[i] - points[i - 1]);
    }
    (total < wanted ? shallow : deep) = sag;
  }
  // It lies on the floor, unless an anchor is beyond that.
  const double top = std::min({0.0, both.first.y, both.second.y});
  const double bottom = std::max({box().y, both.first.y, both.second.y});
  for (Vec2& point : points) point.y = std::clamp(point.y, top, bottom);
  return points;
}

}  // namespace ballpit::ui
