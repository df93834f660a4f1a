// Contacts and the classic rule in their plainest form, to hold the solver to.
#pragma once

#include <vector>

#include "ballpit/measures.hpp"

namespace ballpit::testing {

inline std::vector<Contact> all_pairs_contacts(const std::vector<Ball>& balls) {
  std::vector<Contact> contacts;
  for (Id i = 0; i < balls.size(); ++i) {
    for (Id j = i + 1; j < balls.size(); ++j) {
      if (!overlaps(balls[i].circle(), balls[j].circle())) continue;
      contacts.push_back(
          {i, j, balls[i].r + balls[j].r - length(balls[j].position() - balls[i].position())});
    }
  }
  return contacts;
}

inline void classic_step(std::vector<Ball>& balls, const Settings& world, double dt) {
  for (const Contact& contact : all_pairs_contacts(balls)) {
    Ball& a = balls[contact.a];
    Ball& b = balls[contact.b];
    const Vec2 between = b.position() - a.position();
    const Vec2 normal = between == Vec2{} ? Vec2{1, 0} : between / length(between);
    const Vec2 push = normal * (world.spring * contact.overlap * dt);
    a.vx -= push.x / a.mass;
    a.vy -= push.y / a.mass;
    b.vx += push.x / b.mass;
    b.vy += push.y / b.mass;
  }
  for (Ball& ball : balls) {
    ball.vy += world.gravity * dt;
    ball.x += ball.vx * dt;
    ball.y += ball.vy * dt;

    const auto keep_inside = [&](double& place, double& speed, double side) {
      if (place >= ball.r && place <= side - ball.r) return;
      place = place < ball.r ? ball.r : side - ball.r;
      speed *= -world.bounce;
    };
    keep_inside(ball.x, ball.vx, world.width);
    keep_inside(ball.y, ball.vy, world.height);
  }
}

}  // namespace ballpit::testing
