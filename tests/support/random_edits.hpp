// Seeded worlds and edits for property tests.
#pragma once

#include "ballpit/support/random.hpp"
#include "ballpit/world.hpp"

namespace ballpit::testing {

/// Half the time, a number up to `most`.
inline std::optional<double> maybe(Random& random, double most) {
  return random.below(2) == 0 ? std::nullopt : std::optional(random.uniform(0, most));
}

/// One time in three, puts it on some of three layers and has it meet some.
template <class Thing>
Thing with_random_layers(Thing thing, Random& random) {
  if (random.below(3) != 0) return thing;
  thing.layer = static_cast<Layers>(random.below(8));
  thing.mask = static_cast<Layers>(random.below(8));
  return thing;
}

inline Scene random_scene(Random& random) {
  Settings settings{.width = random.uniform(400, 600),
                    .height = 400,
                    .gravity = random.either_way(0.3),
                    .spring = random.below(2) == 0 ? solid : random.uniform(0.05, 1),
                    .bounce = random.uniform(0, 1),
                    .restitution = random.below(2) == 0 ? 1 : random.uniform(0.3, 1),
                    .friction = random.below(2) == 0 ? 0 : random.uniform(0, 1),
                    .rule = random.below(3) == 0 ? Rule::classic : Rule::accurate,
                    .contact_steps = 8,
                    .seed = random.below(1000)};
  settings.rolling = maybe(random, 0.3).value_or(0);
  return {.settings = settings,
          .fills = {{.count = 14, .r = 5, .r_max = 25, .spread = 5},
                    with_random_layers(Fill{.count = 6, .r = 5, .r_max = 25, .spread = 5}, random)},
          .ranges = {{.name = "middle", .x = 200, .y = 200, .r = 90}}};
}

/// Gives a segment or arc some material, motion and layers, or none.
template <class Wall>
Wall with_random_keys(Wall wall, Random& random) {
  const auto sometimes = [&](double low, double high) {
    return random.below(3) == 0 ? std::optional(random.uniform(low, high)) : std::nullopt;
  };
  wall.bounce = sometimes(0, 1.3);
  wall.friction = sometimes(0, 1);
  wall.rolling = sometimes(0, 0.2);
  wall.vx = sometimes(-3, 3).value_or(0);
  wall.vy = sometimes(-3, 3).value_or(0);
  wall.spin = sometimes(-0.05, 0.05).value_or(0);
  wall.belt = sometimes(-3, 3).value_or(0);
  wall.period = sometimes(10, 200).value_or(0);
  if (const auto x = sometimes(0, 400)) wall.pivot = Vec2{*x, 200};
  return with_random_layers(wall, random);
}

/// A rectangle, a circle or the whole box, with some of each kind of force.
inline ForceField random_field(Random& random) {
  const auto some = [&](double most) { return random.below(2) == 0 ? 0 : random.either_way(most); };
  ForceField field{.ax = some(0.2),
                   .ay = some(0.2),
                   .ex = some(0.05),
                   .magnetic = some(0.03),
                   .period = 20 * std::floor(std::abs(some(8))),
                   .fluid = std::abs(some(1e-4)),
                   .vx = some(3),
                   .slowing = std::abs(some(0.1))};
  const Vec2 at{random.uniform(0, 400), random.uniform(0, 400)};
  const std::uint64_t shape = random.below(3);
  if (shape == 0) field.from = at, field.to = Vec2{at.y, at.x};
  if (shape == 1) field.x = at.x, field.y = at.y, field.r = 120;
  return field;
}

/// Edits can crowd balls into a pocket that has no room for them, and then those are removed.
inline void step_making_room(World& world) {
  try {
    world.step();
  } catch (const Error& error) {
    if (std::string_view(error.what()).find("there is no room") == std::string_view::npos) throw;
    for (const Ball& ball : world.balls()) {
      if (ball.placed || ball.x + ball.r > world.settings().width)
        world.remove(Kind::ball, ball.id);
    }
  }
}

/// An edit of any kind that this world will accept.
inline Edit random_edit(Random& random, const World& world) {
  const Scene scene = world.snapshot();
  const Vec2 at{random.uniform(0, 400), random.uniform(0, 400)};
  const auto any_of = [&](const auto& things) { return things[random.below(things.size())].id; };
  const Add<Ball> add{{with_random_layers(Ball{.x = at.x,
                                               .y = at.y,
                                               .r = random.uniform(3, 30),
                                               .vx = random.either_way(9),
                                               .mass = random.uniform(0.5, 9),
                                               .pinned = random.below(5) == 0,
                                               .restitution = maybe(random, 1),
                                               .friction = maybe(random, 1),
                                               .rolling = maybe(random, 0.3)},
                                          random)}};
  if (scene.balls.empty()) return add;
  const Id ball = any_of(scene.balls);
  const auto own = [&](double most) {
    const std::optional<double> value = maybe(random, most);
    return value ? Value(*value) : Value();
  };
  switch (random.below(31)) {
    case 0:
      return Set{{{"gravity", random.either_way(0.5)}, {"drag", random.uniform(0, 0.02)}}};
    case 1:
      return Set{{{"width", random.uniform(300, 700)}}};
    case 2:
      return Add<Segment>{{{at, at + Vec2{random.either_way(200), random.either_way(200)}}}};
    case 3:
      return Add<Range>{
          {{.x = at.x, .y = at.y, .r = random.uniform(5, 80), .remove = random.below(4) == 0}}};
    case 4:
      return Add<Range>{{{.r = 50, .follow = ball}}};
    case 5:
      return Add<Emitter>{
          {{.x = at.x, .y = at.y, .rate = 0.3, .limit = 6, .spread = 2, .wave = 2, .pause = 7}}};
    case 6:
      return Add<Link>{{{.ball = ball,
                         .anchor = at,
                         .spring = random.below(2) == 0 ? std::optional(0.02) : std::nullopt}}};
    case 7:
      return Change{Kind::ball, ball, {{"x", at.x}, {"spin", random.either_way(0.2)}}};
    case 8:
      return Remove{Kind::ball, {ball}};
    case 9:
      return Hand{.x = at.x, .y = at.y, .ball = ball};
    case 10:
      return Hand{.x = at.x, .y = at.y, .r = 80, .push = random.either_way(1)};
    case 11:
      return scene.ranges.empty() ? Edit(Hand{}) : Remove{Kind::range, {any_of(scene.ranges)}};
    case 12:
      return scene.ranges.empty()
                 ? Edit(Hand{})
                 : Change{Kind::range, any_of(scene.ranges), {{"follow", {}}, {"r", at.x / 4}}};
    case 13:
      return Add<Segment>{
          {with_random_keys(Segment{at, at + Vec2{random.either_way(200), 50}}, random)}};
    case 14:
      return Add<Arc>{{with_random_keys(Arc{at.x, at.y, random.uniform(20, 200), at.x,
                                            random.below(3) == 0 ? 360 : random.either_way(360)},
                                        random)}};
    case 15:
      if (scene.arcs.empty()) return add;
      if (at.x < 130) return Remove{Kind::arc, {any_of(scene.arcs)}};
      return Change{
          Kind::arc, any_of(scene.arcs), {{"y", at.y}, {"spin", random.either_way(0.03)}}};
    case 16:
      if (const Id other = any_of(scene.balls); other != ball) {
        Link link{.ball = ball, .other = other, .slack = random.below(2) == 0};
        if (link.slack && at.x < 200) link.over = {at};
        if (at.y < 150) link.breaks = at.y / 50;
        return Add<Link>{{link}};
      }
      return add;
    case 17:
      return Add<Emitter>{{with_random_layers(Emitter{.x = at.x,
                                                      .y = at.y,
                                                      .rate = 2.5,
                                                      .limit = 4,
                                                      .r = 3,
                                                      .r_max = 5,
                                                      .vx = 15,
                                                      .bounce = 0.9},
                                              random)}};
    case 18:
      return Change{
          Kind::ball, ball, {{"restitution", own(1)}, {"friction", own(1)}, {"rolling", own(0.3)}}};
    case 19:
      return Set{{{"friction", maybe(random, 1).value_or(0)},
                  {"rolling", maybe(random, 0.3).value_or(0)}}};
    case 20:
      return Kick{ball, random.either_way(8), random.either_way(8)};
    case 21:
      return Change{Kind::ball, ball, {{"layer", random.below(8)}, {"mask", random.below(8)}}};
    case 22:
      if (scene.segments.empty()) return add;
      return Change{Kind::segment, any_of(scene.segments), {{"layer", random.below(4)}}};
    case 23:
      if (scene.ranges.empty()) return add;
      return Change{Kind::range, any_of(scene.ranges), {{"mask", random.below(8)}}};
    case 24:
      if (scene.settings.rule == Rule::classic) return Set{{{"rule", "accurate"}}};
      return Set{{{"spring", random.below(2) == 0 ? solid : random.uniform(0.05, 1)}}};
    case 25:
      return Change{Kind::ball, ball, {{"r", random.uniform(3, 30)}}};
    case 26:
      if (scene.fields.empty() || at.x < 300) return Add<ForceField>{{random_field(random)}};
      return Remove{Kind::field, {any_of(scene.fields)}};
    case 27:
      return Change{
          Kind::ball, ball, {{"charge", random.either_way(5)}, {"push_x", random.either_way(0.1)}}};
    case 28:
      return Set{{{"gravitation", maybe(random, 10).value_or(0)}}};
    default:
      return add;
  }
}

}  // namespace ballpit::testing
