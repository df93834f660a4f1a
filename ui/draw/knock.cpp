#include "ui/draw/knock.hpp"

#include <algorithm>

#include "ballpit/schema/kinds.hpp"

namespace ballpit::ui {
namespace {

// In px/frame, in the default box:
constexpr double softest = 0.4;
constexpr double hardest = 18;

double magnification(const Settings& box) {
  constexpr Settings usual;
  return std::min(usual.width / box.width, usual.height / box.height);
}

double liveliness_of(const Hit& hit, const Ball& ball, const Moment& moment) {
  const Scene& scene = moment.scene;
  const auto bounce_of = [&](const auto& walls) {
    const auto* const wall = find_by_id(walls, hit.other);
    return wall != nullptr ? wall->bounce : std::nullopt;
  };
  std::optional<double> theirs;
  if (hit.kind == Kind::segment) theirs = bounce_of(scene.segments);
  if (hit.kind == Kind::arc) theirs = bounce_of(scene.arcs);
  const bool is_pair = hit.kind == Kind::ball;
  if (is_pair && moment.ball(hit.other) != nullptr) theirs = moment.ball(hit.other)->restitution;
  const std::optional<double> own = is_pair ? ball.restitution : ball.bounce;
  const double worlds = is_pair ? scene.settings.restitution : std::abs(scene.settings.bounce);
  return std::min(own && theirs ? std::min(*own, *theirs) : own.value_or(theirs.value_or(worlds)),
                  1.0);
}

}  // namespace

double least_knock_speed(const Settings& box) { return softest / magnification(box); }

std::vector<Knock> knocks_of(std::span<const Hit> hits, const Moment& moment) {
  const Settings& box = moment.scene.settings;
  std::vector<Knock> knocks;
  for (const Hit& hit : hits) {
    const Ball* const ball = moment.ball(hit.ball);
    if (ball == nullptr) continue;
    const Ball* const other = hit.kind == Kind::ball ? moment.ball(hit.other) : nullptr;
    knocks.push_back(
        {.at = {hit.x, hit.y},
         .across = std::clamp(hit.x / box.width, 0.0, 1.0),
         .strength = std::min(hit.speed * magnification(box) / hardest, 1.0),
         .size = (other != nullptr ? (ball->r + other->r) / 2 : ball->r) * magnification(box),
         .liveliness = liveliness_of(hit, *ball, moment),
         .is_on_wall = hit.kind != Kind::ball});
  }
  return knocks;
}

}  // namespace ballpit::ui
