#include "ui/draw/moment.hpp"

#include <iterator>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/turning.hpp"

namespace ballpit::ui {
namespace {

constexpr std::size_t sag_pieces = 24;

std::vector<Vec2> sagging(Vec2 from, Vec2 to, double spare, const Settings& world) {
  const Vec2 chord = to - from;
  const double span = length(chord);
  const double wanted = span + spare;
  // Partly sideways, or a rope whose ends are one above the other would look taut.
  const Vec2 down{0, world.gravity < 0 ? -1.0 : 1.0};
  const Vec2 side = span > 0 ? perpendicular(chord) / span : down;
  const Vec2 droop = down + side * (dot(side, down) < 0 ? -1 : 1);
  std::vector<Vec2> points(sag_pieces + 1, from);
  double shallow = 0;
  double deep = wanted;
  for (int halving = 0; halving < 14; ++halving) {
    const double sag = (shallow + deep) / 2;
    double total = 0;
    for (std::size_t i = 1; i <= sag_pieces; ++i) {
      const double t = static_cast<double>(i) / sag_pieces;
      points[i] = from + chord * t + droop * (4 * t * (1 - t) * sag);
      total += length(points[i] - points[i - 1]);
    }
    (total < wanted ? shallow : deep) = sag;
  }
  // It lies on the floor, unless an anchor is beyond that.
  const double top = std::min({0.0, from.y, to.y});
  const double bottom = std::max({world.height, from.y, to.y});
  for (Vec2& point : points) point.y = std::clamp(point.y, top, bottom);
  return points;
}

}  // namespace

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

std::vector<Vec2> Moment::corners(const Link& link) const {
  const auto [first, second] = ends(link);
  std::vector<Vec2> points{first};
  for (const Vec2 pulley : link.over) points.push_back(pulley);
  points.push_back(second);
  return points;
}

double Moment::length_of(const Link& link) const {
  const auto [first, second] = ends(link);
  return link.length_between(first, second);
}

std::vector<Vec2> Moment::path(const Link& link) const {
  std::vector<Vec2> taut = corners(link);
  const double spare = link.length.value_or(0) - length_of(link);
  if (!link.slack || spare <= 1e-5 * length_of(link)) return taut;
  std::vector<Vec2> points;
  for (std::size_t i = 1; i < taut.size(); ++i) {
    const double share = spare / static_cast<double>(taut.size() - 1);
    std::ranges::copy(sagging(taut[i - 1], taut[i], share, scene.settings),
                      std::back_inserter(points));
  }
  return points;
}

std::vector<Vec2> Moment::middles(const Link& link) const {
  const std::vector<Vec2> points = path(link);
  const bool sags = points.size() > link.over.size() + 2;
  std::vector<Vec2> found(link.over.size() + 1);
  for (std::size_t i = 0; i < found.size(); ++i) {
    found[i] =
        sags ? points[i * (sag_pieces + 1) + sag_pieces / 2] : (points[i] + points[i + 1]) / 2;
  }
  return found;
}

}  // namespace ballpit::ui
