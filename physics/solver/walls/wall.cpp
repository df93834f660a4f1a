#include "physics/solver/walls/wall.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "ballpit/error.hpp"

namespace ballpit::solver {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// A ball that slides up to the tip of an arc touches it a little early. Within this distance it is
/// taken to be on the arc already, so that it runs smoothly from one wall on to the next.
double tip_margin(double r) { return std::sqrt(8 * touch_gap * r); }

}  // namespace

template <class Thing>
void Wall::take_motion(const Thing& thing, std::int64_t frame) {
  const Vec2 middle = circle_.centre;
  id_ = thing.id;
  material_ = material_of(thing);
  filter_ = filter_of(thing);
  velocity_ = {thing.vx, thing.vy};
  spin_ = thing.spin;
  belt_ = thing.belt;
  pivot_ = thing.pivot.value_or(middle);
  period_ = thing.period;
  if (period_ > 0) phase_ = std::fmod(static_cast<double>(frame), period_);
  // A whole ring that turns about its centre stays where it is.
  if (is_arc_ && half_cosine_ == -1 && pivot_ == middle)
    belt_ += std::exchange(spin_, 0) * circle_.r;
  top_speed_ = length(velocity_) + std::abs(spin_) * (length(middle - pivot_) + circle_.r);
}

Wall::Wall(const Segment& segment, std::int64_t frame)
    : from_(segment.from),
      to_(segment.to),
      shape_(from_, to_),
      circle_{(from_ + to_) / 2, length(to_ - from_) / 2} {
  take_motion(segment, frame);
}

Wall::Wall(const Arc& arc, std::int64_t frame)
    : is_arc_(true),
      from_(direction_at((arc.start + std::min(arc.sweep, 0.0)) / 360)),
      to_(direction_at((arc.start + std::max(arc.sweep, 0.0)) / 360)),
      circle_{{arc.x, arc.y}, arc.r},
      middle_(direction_at((arc.start + arc.sweep / 2) / 360)),
      half_cosine_(direction_at(std::abs(arc.sweep) / 720).x) {
  take_motion(arc, frame);
}

/// How many frames' worth of its full speed it has moved by this time.
double Wall::progress(double time) const {
  if (period_ == 0) return time;
  return (direction_at((phase_ + time) / period_).y - direction_at(phase_ / period_).y) *
         (period_ / full_turn);
}

Wall::Pose Wall::pose_at(double time) const {
  Pose pose{pivot_};
  if (period_ > 0) {
    const Vec2 swing = direction_at((phase_ + time) / period_);
    pose.share = swing.x;
    pose.share_rate = -swing.y * (full_turn / period_);
  }
  if (top_speed_ == 0) return pose;
  const double done = progress(time);
  pose.pivot += velocity_ * done;
  if (spin_ != 0) pose.turn = direction_at(spin_ * done / full_turn);
  return pose;
}

Vec2 Wall::carried_back(Vec2 point, const Pose& pose) const {
  if (spin_ == 0) return point - (pose.pivot - pivot_);
  return pivot_ + turned(point - pose.pivot, {pose.turn.x, -pose.turn.y});
}

Vec2 Wall::carried_on(Vec2 point, const Pose& pose) const {
  if (spin_ == 0) return point + (pose.pivot - pivot_);
  return pose.pivot + turned(point - pivot_, pose.turn);
}

/// Returns false, and stops the wall, where it would go farther than a scene file can say.
template <class Thing>
bool Wall::advance_pivot(Thing& thing, const Pose& pose) const {
  const Vec2 middle = carried_on(circle_.centre, pose);
  const Vec2 farthest = {std::max(std::abs(middle.x) + circle_.r, std::abs(pose.pivot.x)),
                         std::max(std::abs(middle.y) + circle_.r, std::abs(pose.pivot.y))};
  if (top_speed_ > 0 && std::max(farthest.x, farthest.y) > limits::coordinate) {
    thing.vx = thing.vy = thing.spin = 0;
    return false;
  }
  if (thing.pivot) thing.pivot = pose.pivot;
  return true;
}

void Wall::advance(Segment& segment) const {
  const Pose pose = pose_at(1);
  if (!advance_pivot(segment, pose)) return;
  segment.from = carried_on(from_, pose);
  segment.to = carried_on(to_, pose);
}

void Wall::advance(Arc& arc) const {
  const Pose pose = pose_at(1);
  if (!advance_pivot(arc, pose)) return;
  const Vec2 centre = circle_.centre == pivot_ ? pose.pivot : carried_on(circle_.centre, pose);
  arc.x = centre.x;
  arc.y = centre.y;
  if (arc.spin != 0)
    arc.start = std::fmod(arc.start + arc.spin * progress(1) * (360 / full_turn), 360);
}

Bounds Wall::bounds() const {
  const Vec2 centre = circle_.centre;
  Bounds all;
  for (const Vec2 end : {from_, to_}) all.include(is_arc_ ? centre + end * circle_.r : end);
  for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    if (is_arc_ && is_beside(side)) all.include(centre + side * circle_.r);
  }
  return all.grown(2 * top_speed_ + 1e-6);
}

double Wall::share_across(const Face& face) const {
  if (is_arc_) return face.end ? 0 : face.curvature < 0 ? -1 : 1;
  if (circle_.r == 0) return 0;
  const double share = cross(face.normal, to_ - from_) / (2 * circle_.r);
  return face.end ? share : share < 0 ? -1 : 1;
}

/// Whether a point this far from an arc's centre is nearer to its curve than to its tips.
bool Wall::is_beside(Vec2 offset) const {
  return half_cosine_ == -1 || dot(offset, middle_) > length(offset) * half_cosine_;
}

Face Wall::round_face(Circle ball) const {
  const Vec2 offset = ball.centre - circle_.centre;
  const double distance = length(offset);
  const double side = distance < circle_.r ? -1 : 1;
  Face face({distance > 0 ? offset * (side / distance) : Vec2{0, -1},
             side * (distance - circle_.r) - ball.r},
            this);
  face.curvature = side / std::max(distance, 1e-3 * circle_.r);
  return face;
}

Face Wall::tip_face(Vec2 direction, Circle ball) const {
  const Vec2 tip = circle_.centre + direction * circle_.r;
  return {surface_of(tip, ball), this};
}

[[gnu::flatten]] Surface Wall::nearest_by_pose(Circle ball, double time) const {
  const Pose pose = pose_at(time);
  ball.centre = carried_back(ball.centre, pose);
  const Vec2 offset = ball.centre - circle_.centre;
  Surface surface = !is_arc_ ? shape_.facing(ball)
                    : is_beside(offset)
                        ? Surface(round_face(ball))
                        : Surface(tip_face(cross(middle_, offset) < 0 ? from_ : to_, ball));
  surface.normal = turned(surface.normal, pose.turn);
  return surface;
}

/// Turns a face of the wall as it began the frame into the face as it is now.
void Wall::add_motion(Face& face, Circle ball, Vec2 velocity, const Pose& pose) const {
  // A belt runs from `from` to `to` on both sides, or clockwise. Its tips do not run.
  const Vec2 normal = turned(face.normal, pose.turn);
  if (is_arc_) face.turning = belt_ * pose.share / circle_.r;
  const bool backward = !is_arc_ ? cross(face.normal, to_ - from_) < 0
                        : !face.end
                            ? face.curvature < 0
                            : dot(normal, ball.centre - carried_on(circle_.centre, pose)) < 0;
  double belt = backward ? -belt_ : belt_;
  if (face.end) face.idle_run = std::exchange(belt, 0) * pose.share;
  face.normal = normal;
  const Vec2 along = perpendicular(face.normal);
  const Vec2 arm = ball.centre - pose.pivot;
  const double spin = spin_ * pose.share;
  const Vec2 at_full_speed = velocity_ + perpendicular(arm) * spin_;
  const Vec2 relative = velocity - at_full_speed * pose.share;
  // What would keep the ball going straight in the wall's own frame: Coriolis's term comes last.
  const Vec2 accel =
      at_full_speed * pose.share_rate - arm * (spin * spin) + perpendicular(relative) * (2 * spin);
  const double sliding = dot(relative, along);
  face.speed = dot(at_full_speed, face.normal) * pose.share;
  face.rise = dot(accel, face.normal) - face.curvature * sliding * sliding;
  face.run = dot(at_full_speed, along) * pose.share - spin * ball.r + belt * pose.share;
  face.run_accel = dot(accel, along) - spin_ * pose.share_rate * ball.r + belt * pose.share_rate;
  face.turning += spin;
  if (top_speed_ > 0) face.pace = std::abs(spin_) + (period_ > 0 ? full_turn / period_ : 0);
}

[[gnu::flatten]] Face Wall::endless_face(Circle ball, Vec2 velocity, double time) const {
  const Pose pose = pose_at(time);
  const Circle back{carried_back(ball.centre, pose), ball.r};
  const Vec2 side = perpendicular(to_ - from_) / (2 * circle_.r);
  const double height = dot(back.centre - from_, side);
  Face face = is_arc_ ? round_face(back)
                      : Face({side * (height > 0 ? 1 : -1), std::abs(height) - ball.r}, this);
  add_motion(face, ball, velocity, pose);
  return face;
}

[[gnu::flatten]] void Wall::add_faces(const Circle& ball, Vec2 velocity, double time,
                                      std::vector<Face>& faces) const {
  if (is_simple()) {
    faces.emplace_back(shape_.facing(ball), this);
    return;
  }
  const Pose pose = pose_at(time);
  const Circle back{carried_back(ball.centre, pose), ball.r};
  const auto add = [&](const Face& face) -> Face& {
    add_motion(faces.emplace_back(face), ball, velocity, pose);
    return faces.back();
  };
  if (!is_arc_) {
    add({shape_.facing(back), this});
    return;
  }
  const Vec2 offset = back.centre - circle_.centre;
  const auto distance_from = [&](Vec2 ray) {
    return dot(ray, offset) > 0 ? std::abs(cross(ray, offset)) : length(offset);
  };
  const double beyond = is_beside(offset) ? 0 : std::min(distance_from(from_), distance_from(to_));
  if (beyond > tip_margin(ball.r)) {
    for (const Vec2 tip : {from_, to_}) add(tip_face(tip, back)).leeway = beyond;
    return;
  }
  Face& face = add(round_face(back));
  if (half_cosine_ == -1 || face.gap > touch_gap) return;
  // A ball that slides on it must be let go at the end that it is making for.
  const Vec2 drift = (velocity_ + perpendicular(ball.centre - pose.pivot) * spin_) * pose.share;
  const bool clockwise = cross(turned(offset, pose.turn), velocity - drift) > 0;
  const Vec2 exit = clockwise ? to_ : from_;
  const double ahead = (clockwise ? 1 : -1) * cross(offset, exit) + 2 * tip_margin(ball.r);
  if (dot(offset, exit) > 0 && ahead > tip_margin(ball.r) / 2) face.leeway = ahead;
}

}  // namespace ballpit::solver
