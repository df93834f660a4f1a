#include <chipmunk/chipmunk.h>

#include <array>
#include <cmath>

#include "bench/peers.hpp"

namespace ballpit::bench {

void start_chipmunk() { cpSpaceFree(cpSpaceNew()); }

// Chipmunk's defaults suit pixels and seconds.
Trial run_chipmunk(const Scene& start) {
  const Settings& box = start.settings;
  cpSpace* const space = cpSpaceNew();
  cpSpaceSetGravity(space, {0, box.gravity * 60 * 60});
  cpSpaceSetDamping(space, std::exp(-box.drag * 60));
  cpSpaceUseSpatialHash(space, 12, 10 * static_cast<int>(start.balls.size()));

  std::vector<cpShape*> shapes;
  const auto add_shape = [&](cpShape* shape) {
    cpShapeSetElasticity(shape, box.gravity == 0 ? 1 : 0);
    shapes.push_back(cpSpaceAddShape(space, shape));
  };
  constexpr double thick = 12;
  const std::array<cpVect, 4> corners{{{-thick, -thick},
                                       {box.width + thick, -thick},
                                       {box.width + thick, box.height + thick},
                                       {-thick, box.height + thick}}};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    add_shape(cpSegmentShapeNew(cpSpaceGetStaticBody(space), corners[i],
                                corners[(i + 1) % corners.size()], thick));
  }
  std::vector<cpBody*> bodies;
  for (const Ball& ball : start.balls) {
    cpBody* const body = bodies.emplace_back(cpSpaceAddBody(space, cpBodyNew(ball.mass, INFINITY)));
    cpBodySetPosition(body, {ball.x, ball.y});
    cpBodySetVelocity(body, {ball.vx * 60, ball.vy * 60});
    add_shape(cpCircleShapeNew(body, ball.r, {0, 0}));
  }

  Trial trial{time_frames([&] { cpSpaceStep(space, 1.0 / 60); }), start};
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    Ball& ball = trial.end.balls[i];
    ball.x = cpBodyGetPosition(bodies[i]).x;
    ball.y = cpBodyGetPosition(bodies[i]).y;
    ball.vx = cpBodyGetVelocity(bodies[i]).x / 60;
    ball.vy = cpBodyGetVelocity(bodies[i]).y / 60;
  }
  cpSpaceFree(space);
  std::ranges::for_each(shapes, cpShapeFree);
  std::ranges::for_each(bodies, cpBodyFree);
  return trial;
}

}  // namespace ballpit::bench
