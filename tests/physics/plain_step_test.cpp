// The fast path is held to the plain step, bit for bit.
#include "tests/support/checks.hpp"
#include "tests/support/random_edits.hpp"
#include "tests/support/scenes.hpp"

namespace ballpit::testing {
namespace {

struct BothWays {
  explicit BothWays(const Scene& scene) : plain(scene), fast(scene) {
    plain.set_method(Method::plain);
    fast.set_method(Method::fast);
  }

  void step() {
    step_making_room(plain);
    step_making_room(fast);
    REQUIRE(fast.hash() == plain.hash());
    REQUIRE(fast.take_events().size() == plain.take_events().size());
  }

  World plain;
  World fast;
};

TEST_CASE("the fast path equals the plain step under random scenes and edits") {
  for (const std::uint64_t seed : seeds(60)) {
    CAPTURE(seed);
    Random random(seed);
    BothWays worlds(random_scene(random));
    for (int frame = 0; frame < 100; ++frame) {
      if (random.below(4) == 0) {
        const Edit edit = random_edit(random, worlds.plain);
        worlds.plain.apply(edit);
        worlds.fast.apply(edit);
      }
      worlds.step();
    }
  }
}

TEST_CASE("the fast path equals the plain step in a solid heap for every contact model") {
  for (const Settings& settings :
       {Settings{}, Settings{.restitution = 0.5}, Settings{.restitution = 0.5, .friction = 0.4},
        Settings{.friction = 0.4, .rolling = 0.1}}) {
    for (const bool same_mass : {true, false}) {
      Scene scene{.settings = settings,
                  .fills = {{.count = 200,
                             .r = 4,
                             .r_max = 8,
                             .spread = 1,
                             .density = same_mass ? std::nullopt : std::optional(0.02)}}};
      scene.settings.width = 150, scene.settings.height = 300, scene.settings.bounce = 0.2;
      BothWays worlds(after(150, scene).snapshot());
      for (int frame = 0; frame < 8; ++frame) worlds.step();
      CHECK(worlds.fast.measures().contacts > 10);
    }
  }
}

TEST_CASE("the fast path equals the plain step in a soft crowd for every contact model") {
  for (const Rule rule : {Rule::accurate, Rule::classic}) {
    for (const Vec2 model : {Vec2{1, 0}, Vec2{0.5, 0}, Vec2{0.5, 0.4}}) {
      for (const bool same_mass : {true, false}) {
        BothWays worlds({.settings = {.width = 700,
                                      .height = 500,
                                      .spring = 0.05,
                                      .restitution = model.x,
                                      .friction = model.y,
                                      .rule = rule,
                                      .contact_steps = 4},
                         .fills = {{.count = 2050,
                                    .r = 4,
                                    .r_max = 8,
                                    .spread = 1,
                                    .density = same_mass ? std::nullopt : std::optional(0.02)}}});
        for (int frame = 0; frame < 4; ++frame) worlds.step();
      }
    }
  }
}

}  // namespace
}  // namespace ballpit::testing
