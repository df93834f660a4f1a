#include "physics/solver/links/links.hpp"

#include "physics/rule.hpp"

namespace ballpit::solver {

Course::Course(const Link& link, Vec2 first, Vec2 second) {
  const auto along = [](Vec2 span, double size) { return size > 0 ? span / size : Vec2{1, 0}; };
  const Vec2 span = (link.over.empty() ? second : link.over.front()) - first;
  distance = length(span);
  pulls = {along(span, distance), along(span, distance) * -1};
  if (link.over.empty()) return;
  const Vec2 last_span = link.over.back() - second;
  pulls[1] = along(last_span, length(last_span));
  distance += length_between_pulleys(link) + length(last_span);
}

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

double rod_energy(const Link& link, const Balls& balls) {
  if (link.spring || link.stretch == 0) return 0;
  const double both = balls.inv_mass[balls.slot_of(link.ball)] +
                      (link.other ? balls.inv_mass[balls.slot_of(*link.other)] : 0);
  return both > 0 ? rule::spring_energy(1 / (rod_give * both), link.stretch) : 0;
}

}  // namespace ballpit::solver

double ballpit::Link::length_between(Vec2 first, Vec2 second) const {
  return solver::Course(*this, first, second).distance;
}
