#include <box2d/box2d.h>

#include <array>

#include "bench/peers.hpp"

namespace ballpit::bench {
namespace {

constexpr double px_per_metre = 10;
constexpr double frames_per_second = 60;

b2Vec2 metres(Vec2 px) {
  return {static_cast<float>(px.x / px_per_metre), static_cast<float>(px.y / px_per_metre)};
}

}  // namespace

Trial run_box2d(const Scene& start) {
  const Settings& box = start.settings;
  b2World world(metres({0, box.gravity * frames_per_second * frames_per_second}));
  world.SetAllowSleeping(false);
  world.SetContinuousPhysics(false);

  b2FixtureDef fixture;
  fixture.friction = 0;
  if (box.gravity == 0) {
    fixture.restitution = 1;
    fixture.restitutionThreshold = 0;
  }
  const b2BodyDef fixed;
  b2Body* const walls = world.CreateBody(&fixed);
  const std::array<Vec2, 4> corners{
      {{0, 0}, {box.width, 0}, {box.width, box.height}, {0, box.height}}};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    b2EdgeShape edge;
    edge.SetTwoSided(metres(corners[i]), metres(corners[(i + 1) % corners.size()]));
    fixture.shape = &edge;
    walls->CreateFixture(&fixture);
  }

  std::vector<b2Body*> bodies;
  for (const Ball& ball : start.balls) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.position = metres(ball.position());
    body.linearVelocity = metres(ball.velocity() * frames_per_second);
    body.linearDamping = static_cast<float>(box.drag * frames_per_second);
    b2CircleShape circle;
    circle.m_radius = metres({ball.r, 0}).x;
    fixture.shape = &circle;
    fixture.density = static_cast<float>(ball.mass) / (b2_pi * circle.m_radius * circle.m_radius);
    bodies.emplace_back(world.CreateBody(&body))->CreateFixture(&fixture);
  }

  Trial trial{time_frames([&] { world.Step(1.0F / 60, 8, 3); }), start};
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    Ball& ball = trial.end.balls[i];
    ball.x = bodies[i]->GetPosition().x * px_per_metre;
    ball.y = bodies[i]->GetPosition().y * px_per_metre;
    ball.vx = bodies[i]->GetLinearVelocity().x * px_per_metre / frames_per_second;
    ball.vy = bodies[i]->GetLinearVelocity().y * px_per_metre / frames_per_second;
  }
  return trial;
}

}  // namespace ballpit::bench
