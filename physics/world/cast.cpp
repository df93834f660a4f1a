// Every shape is grown by the circle's radius, which leaves a point to be tested against lines and
// circles. The path is searched a stretch at a time, so a cast costs what it passes and no more.
#include "physics/world/cast.hpp"

#include <algorithm>
#include <tuple>

#include "ballpit/schema/kinds.hpp"

namespace ballpit {
namespace {

using solver::touch_gap;

constexpr double shortest_stretch = 32;  // px
constexpr double most_stretches = 256;

class Cast {
 public:
  Cast(Circle circle, Vec2 travel) : circle_(circle), travel_(travel), length_(length(travel)) {}

  std::optional<Hit> first;

  void try_box(const Settings& box) {
    for (const Surface& side : walls_of(box, circle_)) {
      if (runs_into(side.normal))
        offer(std::max(side.gap, 0.0) / approach(side.normal), side.normal,
              {Kind::wall, side_facing(side.normal)});
    }
  }

  void try_disc(Circle disc, solver::WallName name) {
    const double reach = disc.r + circle_.r;
    const Passage passage = passage_by(disc.centre);
    if (passage.time * length_ <= touch_gap || passage.miss >= reach - touch_gap) return;
    const double time = std::max(passage.time - half_chord(passage, reach), 0.0);
    offer(time, direction_from(disc.centre, time), name);
  }

  void try_wall(const Segment& segment) {
    const solver::WallName name{Kind::segment, segment.id};
    const Surface start = surface_of(segment, circle_);
    if (start.gap <= 0) {  // it is convex, so it is now or never
      if (!starts_on(start) && runs_into(start.normal)) offer(0, start.normal, name);
      return;
    }
    for (const Vec2 tip : {segment.from, segment.to}) try_disc({tip, 0}, name);
    const double span = length_of(segment);
    if (span == 0 || starts_on(start)) return;
    const Vec2 along = (segment.to - segment.from) / span;
    const double height = cross(along, circle_.centre - segment.from);
    const Vec2 normal = perpendicular(along) * (height < 0 ? -1 : 1);
    if (std::abs(height) < circle_.r || !runs_into(normal)) return;
    const double time = (std::abs(height) - circle_.r) / approach(normal);
    // With a margin, so that no ray slips through a joint.
    const double ahead = dot(centre_at(time) - segment.from, along);
    if (ahead >= -touch_gap && ahead <= span + touch_gap) offer(time, normal, name);
  }

  void try_wall(const Arc& arc) {
    const solver::WallName name{Kind::arc, arc.id};
    const Vec2 centre = centre_of(arc);
    const Surface start = surface_of(arc, circle_);
    if (start.gap <= 0 && !starts_on(start) && runs_into(start.normal))
      return offer(0, start.normal, name);
    for (const double share : {0.0, 1.0}) {
      const Circle tip{point_on(arc, share), 0};
      if (std::abs(arc.sweep) < 360 && !overlaps(circle_, tip)) try_disc(tip, name);
    }
    const Vec2 middle = direction_at((arc.start + arc.sweep / 2) / 360);
    const double half_cosine = direction_at(std::abs(arc.sweep) / 720).x;
    const auto try_side = [&](double time, double side) {
      if (time < 0 || (starts_on(start) && time * length_ < 100 * touch_gap)) return;
      const Vec2 outward = direction_from(centre, time);
      if (dot(outward, middle) >= half_cosine - 1e-12) offer(time, outward * side, name);
    };
    const Passage passage = passage_by(centre);
    if (passage.miss < arc.r + circle_.r - touch_gap)
      try_side(passage.time - half_chord(passage, arc.r + circle_.r), 1);
    // One that starts sunk into the inside may turn to go deeper without ever coming clear.
    const double inner = std::max(arc.r - circle_.r, 0.0);
    if (passage.miss < inner ||
        (start.gap <= 0 && length(circle_.centre - centre) <= arc.r + touch_gap))
      try_side(passage.time + half_chord(passage, inner), -1);
  }

  [[nodiscard]] Vec2 centre_at(double time) const { return circle_.centre + travel_ * time; }
  [[nodiscard]] double end() const { return first ? first->time : 1; }

 private:
  /// When the line of the path is nearest to a point, and how near.
  struct Passage {
    double time;
    double miss;
  };

  [[nodiscard]] Passage passage_by(Vec2 point) const {
    const Vec2 offset = point - circle_.centre;
    return {dot(offset, travel_) / (length_ * length_), std::abs(cross(offset, travel_)) / length_};
  }
  /// As a share of the travel.
  [[nodiscard]] double half_chord(Passage passage, double r) const {
    return std::sqrt(std::max((r - passage.miss) * (r + passage.miss), 0.0)) / length_;
  }
  [[nodiscard]] Vec2 direction_from(Vec2 point, double time) const {
    const Vec2 offset = centre_at(time) - point;
    return offset == Vec2{} ? travel_ / -length_ : offset / length(offset);
  }
  [[nodiscard]] double approach(Vec2 normal) const { return -dot(travel_, normal); }
  [[nodiscard]] bool runs_into(Vec2 normal) const { return approach(normal) > 1e-12 * length_; }
  /// A centre on a wall is on neither side of it, and leaves it whichever way it goes.
  [[nodiscard]] bool starts_on(const Surface& wall) const {
    return wall.gap + circle_.r < touch_gap;
  }

  void offer(double time, Vec2 normal, solver::WallName name) {
    const auto [kind, id] = name;
    if (time > 1) return;
    if (first && std::tie(first->time, first->kind, first->other) <= std::tie(time, kind, id))
      return;
    const Vec2 place = centre_at(time) - normal * circle_.r;
    first = Hit{time, no_id, kind, id, place.x, place.y, std::max(approach(normal), 0.0), normal};
  }

  Circle circle_;
  Vec2 travel_;
  double length_;
};

}  // namespace

std::optional<Hit> first_touch(solver::Solver& solver, Circle circle, Vec2 travel, Layers mask) {
  if (!(taxicab(circle.centre) + taxicab(travel) + circle.r <= 1e15 && circle.r >= 0))
    throw Error("a cast needs a finite centre and travel, and a radius of 0 or more");
  if (length(travel) == 0) return std::nullopt;
  const Scene& scene = solver.state.scene;
  const solver::Balls& balls = solver.state.balls;
  Cast cast(circle, travel);
  cast.try_box(scene.settings);

  const double stretch = std::max(std::max(shortest_stretch, 4 * circle.r) / length(travel),
                                  cast.end() / most_stretches);
  solver::NearWalls near;
  const auto try_wall = [&](const auto* wall) {
    if (filter_of(*wall).is_in(mask)) cast.try_wall(*wall);
  };
  for (int done = 0; done * stretch <= cast.end(); ++done) {
    const Vec2 from = cast.centre_at(done * stretch);
    const Vec2 to = cast.centre_at(std::min((done + 1) * stretch, cast.end()));
    const Circle around{(from + to) / 2, length(to - from) / 2 + circle.r + 1e-6};
    solver.for_balls_in(around, unfiltered, [&](solver::Slot slot) {
      if (balls.filter(slot).is_in(mask))
        cast.try_disc(balls.circle(slot), {Kind::ball, balls.tag(slot).id});
    });
    solver.walls_now().find_roughly(around, near);
    for (const solver::Wall* wall : near) {
      const auto [kind, id] = wall->name();
      if (kind == Kind::arc) {
        try_wall(find_by_id(scene.arcs, id));
      } else {
        try_wall(find_by_id(scene.segments, id));
      }
    }
  }
  return cast.first;
}

}  // namespace ballpit
