#include "ui/draw/arrow_scale.hpp"

#include "ui/draw/ticks.hpp"

namespace ballpit::ui {
namespace {

/// An even sample of those that can move.
std::vector<Ball> some_free_balls(const Scene& scene) {
  std::vector<Ball> some;
  for (std::size_t i = 0; i < scene.balls.size(); i += scene.balls.size() / 200 + 1) {
    if (!scene.balls[i].pinned) some.push_back(scene.balls[i]);
  }
  return some;
}

/// To the floor, to a level wall, or to the foot of a pendulum's swing.
double room_to_fall(const Ball& ball, const Scene& scene) {
  const double down = scene.settings.gravity < 0 ? -1 : 1;
  double room = (down > 0 ? scene.settings.height - ball.y : ball.y) - ball.r;
  for (const Segment& wall : scene.segments) {
    const double below = (wall.from.y - ball.y) * down;
    if (wall.from.y == wall.to.y && below > 0 && (ball.x < wall.from.x) != (ball.x < wall.to.x))
      room = std::min(room, below - ball.r);
  }
  for (const Link& link : scene.links) {
    if (link.ball == ball.id && link.anchor && link.length && !link.spring && link.over.empty())
      room = std::min(room, (link.anchor->y - ball.y) * down + *link.length);
  }
  return std::max(room, 0.0);
}

/// In px. A crowd's arrows are short, or they would hide it.
double proper_length(const Moment& moment) {
  const Vec2 box = moment.box();
  const auto pinned = std::ranges::count(moment.scene.balls, true, &Ball::pinned);
  const auto count = static_cast<double>(std::ssize(moment.scene.balls) - pinned +
                                         100 * std::ssize(moment.scene.emitters));
  return std::min(length(box) / 8, std::sqrt(box.x * box.y / std::clamp(count, 1.0, 2000.0)));
}

ArrowScale scale_for(const std::vector<Ball>& balls, double gravity, const Moment& moment) {
  std::vector<double> speeds;
  std::vector<double> momenta;
  for (const Ball& ball : balls) {
    const double fall = gravity > 0 ? room_to_fall(ball, moment.scene) : 0;
    const double speed = std::sqrt(dot(ball.velocity(), ball.velocity()) + 2 * gravity * fall);
    speeds.push_back(speed > 1e-4 ? speed : 0);  // the tremor of a ball at rest is no guide
    momenta.push_back(speeds.back() * ball.mass);
  }
  const double speed = seldom_exceeded(speeds);
  if (speed == 0) return {};
  // Momentum's is the shorter, so that both heads show.
  const double proper = proper_length(moment);
  return {proper / speed, 0.75 * proper / seldom_exceeded(momenta)};
}

}  // namespace

ArrowScale ArrowScale::suiting(const Moment& moment) {
  std::vector<Ball> balls = some_free_balls(moment.scene);
  for (const Emitter& each : moment.scene.emitters) {
    balls.push_back({each.x, each.y, each.r, std::abs(each.vx) + each.spread, each.vy, each.mass});
  }
  return scale_for(balls, std::abs(moment.scene.settings.gravity), moment);
}

void ArrowScale::begin_with(const Moment& moment) {
  const ArrowScale fresh = suiting(moment);
  const auto will_do = [](double kept, double best) { return kept > best / 2 && kept < best * 2; };
  if (!will_do(velocity, fresh.velocity)) velocity = fresh.velocity;
  if (!will_do(momentum, fresh.momentum)) momentum = fresh.momentum;
}

void ArrowScale::keep_up_with(const Moment& moment) {
  constexpr double slack = 3;
  const ArrowScale now = scale_for(some_free_balls(moment.scene), 0, moment);
  const bool outgrown =
      now.velocity > 0 && (velocity > slack * now.velocity || momentum > slack * now.momentum);
  if (velocity == 0 || outgrown) *this = suiting(moment);
}

}  // namespace ballpit::ui
