// Scenes that several tests share. They use the public headers alone.
#pragma once

#include "ballpit/world.hpp"

namespace ballpit::testing {

inline Scene classic_scene(std::uint64_t seed = 1) {
  return {.settings = {.rule = Rule::classic, .contact_steps = 9, .seed = seed},
          .fills = {{.count = 50, .r = 20, .r_max = 49, .whole_radii = true, .spread = 3}}};
}

/// Every part of the model at once, with enough balls to be shared between three threads.
inline Scene busy_scene() {
  return {
      .settings = {.restitution = 0.7, .friction = 0.2, .drag = 0.002, .rolling = 0.02},
      .balls = {{.x = 300, .y = 200, .r = 60, .vx = 2, .mass = 50, .spin = 0.1},
                {.x = 900, .y = 150, .r = 20, .mass = 4, .charge = 9, .push = {0.2, 0}},
                {.x = 640, .y = 500, .r = 25, .pinned = true}},
      .fills =
          {{.count = 3100, .r = 3, .r_max = 6, .spread = 3, .density = 0.03},
           {.count = 60, .r = 5, .vx = 9, .friction = 0.6, .layer = 2, .mask = 2, .charge = -1}},
      .segments = {{{100, 450}, {500, 600}}, {.from = {800, 620}, .to = {1200, 400}, .belt = 2}},
      .arcs = {{.x = 640, .y = 250, .r = 90, .sweep = 200, .spin = 0.02, .layer = 3}},
      .ranges = {{.name = "escort", .r = 90, .follow = 0},
                 {.name = "drain", .x = 1000, .y = 700, .r = 30, .remove = true}},
      .emitters = {{.x = 100, .y = 50, .rate = 0.4, .r = 5, .vx = 3, .spread = 1}},
      .links = {{.ball = 1, .anchor = Vec2{800, 50}},
                {.ball = 0, .other = 1, .spring = 0.01, .damping = 0.1},
                {.ball = 0, .anchor = Vec2{100, 20}, .slack = true, .over = {{300, 40}}}},
      .fields = {{.from = Vec2{0, 600}, .fluid = 1e-4, .vx = 1},
                 {.x = 900,
                  .y = 200,
                  .r = 150,
                  .ax = 0.1,
                  .ey = 0.02,
                  .magnetic = 0.01,
                  .period = 90,
                  .slowing = 0.01}},
      .hand = {.x = 640, .y = 300, .r = 100, .push = 0.5}};
}

/// The hash of busy_scene() after busy_frames, in any build. It is pinned only to prove that
/// builds agree: a deliberate change to the model changes it.
inline constexpr int busy_frames = 20;
inline constexpr std::uint64_t busy_hash = 0x2883bdfdd139c095;

}  // namespace ballpit::testing
