#include "physics/solver/links/links.hpp"

#include <array>

#include "physics/rule.hpp"

namespace ballpit::solver {
namespace {

/// A link between two points.
struct Course {
  Course(const Link& link, Vec2 first, Vec2 second) {
    const auto along = [](Vec2 span, double size) { return size > 0 ? span / size : Vec2{1, 0}; };
    const Vec2 span = (link.over.empty() ? second : link.over.front()) - first;
    distance = length(span);
    pulls = {along(span, distance), along(span, distance) * -1};
    if (link.over.empty()) return;
    const Vec2 last_span = link.over.back() - second;
    pulls[1] = along(last_span, length(last_span));
    distance += length_between_pulleys(link) + length(last_span);
  }

  double distance;
  std::array<Vec2, 2> pulls;  ///< the way that it draws each end
};

}  // namespace

double length_between_pulleys(const Link& link) {
  double sum = 0;
  for (std::size_t i = 1; i < link.over.size(); ++i) sum += length(link.over[i] - link.over[i - 1]);
  return sum;
}

double length_of(const Link& link, const Balls& balls) {
  const Vec2 end =
      link.other ? balls.pos[balls.slot_of(*link.other)] : link.anchor.value_or(Vec2{});
  return link.length_between(balls.pos[balls.slot_of(link.ball)], end);
}

double elastic_energy(const Link& link, const Balls& balls) {
  if (!link.spring) {
    if (link.stretch == 0) return 0;
    const double both = balls.inv_mass[balls.slot_of(link.ball)] +
                        (link.other ? balls.inv_mass[balls.slot_of(*link.other)] : 0);
    return both > 0 ? rule::spring_energy(1 / (rod_give * both), link.stretch) : 0;
  }
  const double stretch = length_of(link, balls) - link.length.value_or(0);
  return link.slack && stretch <= 0 ? 0 : rule::spring_energy(*link.spring, stretch);
}

void pull_springs(const State& state, Forces& forces, std::span<double> tensions) {
  const Balls& balls = state.balls;
  for (std::size_t i = 0; i < tensions.size(); ++i) {
    const Link& link = state.scene.links[i];
    tensions[i] = 0;
    if (!link.spring) continue;
    const Slot first = balls.slot_of(link.ball);
    const Slot second = link.other ? balls.slot_of(*link.other) : first;
    const auto [distance, pulls] =
        Course(link, balls.midpoint[first],
               link.other ? balls.midpoint[second] : link.anchor.value_or(Vec2{}));
    const double stretch = distance - link.length.value_or(0);
    if (link.slack && stretch <= 0) continue;

    const Vec2 far_vel = link.other ? balls.vel[second] : Vec2{};
    const double stretching = link.over.empty()
                                  ? dot(far_vel - balls.vel[first], pulls[0])
                                  : -dot(balls.vel[first], pulls[0]) - dot(far_vel, pulls[1]);
    const double by_spring = rule::spring_force(*link.spring, stretch);
    double by_damper = link.damping * stretching;
    if (link.slack) by_damper = larger(by_damper, -by_spring);
    tensions[i] = by_spring + by_damper;
    forces.total(first) += pulls[0] * tensions[i];
    forces.lossy(first) += pulls[0] * by_damper;
    if (!link.other) continue;
    forces.total(second) += pulls[1] * tensions[i];
    forces.lossy(second) += pulls[1] * by_damper;
  }
}

}  // namespace ballpit::solver

double ballpit::Link::length_between(Vec2 first, Vec2 second) const {
  return solver::Course(*this, first, second).distance;
}
