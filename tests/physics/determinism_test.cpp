// The same scene gives the same bits, however it is run.
#include <hwy/targets.h>
#include "tests/support/checks.hpp"
#include "tests/support/random_edits.hpp"
#include "tests/support/scenes.hpp"

namespace ballpit::testing {
namespace {

std::uint64_t hash_after(const Scene& scene, int threads) {
  World world(scene);
  world.set_threads(threads);
  run(world, busy_frames);
  return world.hash();
}

TEST_CASE("this build gives the pinned hash") { CHECK(hash_after(busy_scene(), 1) == busy_hash); }

TEST_CASE("the hash is the same on any thread count and every SIMD target") {
  std::vector<Scene> scenes(7, busy_scene());
  scenes[1].settings.friction = 0;
  scenes[2] = {.settings = {.rule = Rule::classic},
               .fills = {{.count = 3100, .r = 4, .r_max = 7, .spread = 3}}};
  scenes[3].settings.rolling = 0.1;
  scenes[3].fills.push_back({.count = 300, .r = 5, .restitution = 0.9, .friction = 0.6});
  scenes[4] = scenes[3];
  scenes[4].settings.spring = scenes[5].settings.spring = 2;
  // A heap of balls that are alike, as it lands.
  scenes[6] = after(60, {.settings = {.height = 300, .restitution = 0.5},
                         .fills = {{.count = 3100, .r = 3, .r_max = 5}}})
                  .snapshot();
  for (const Scene& scene : scenes) {
    const std::uint64_t wanted = hash_after(scene, 1);
    for (const int threads : {2, 3}) CHECK(hash_after(scene, threads) == wanted);

    // Taking away the best that is left reaches each target in turn, and scalar last.
    for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
      CAPTURE(hwy::TargetName(targets & -targets));
      hwy::SetSupportedTargetsForTest(targets);
      hwy::GetChosenTarget().Update(targets);
      CHECK(hash_after(scene, 2) == wanted);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_CASE("only the allowed SIMD targets run whatever the processor offers") {
  const std::string allowed = " AVX2 SSE4 NEON EMU128 SCALAR ";
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    hwy::GetChosenTarget().Update(targets);
    std::string name = simd_target();
    for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
    CHECK(allowed == Holds{" " + name + " "});
  }
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

TEST_CASE("looking at a world does not change it") {
  World world(busy_scene());
  for (int frame = 0; frame < busy_frames; ++frame) {
    REQUIRE(world.measures().contacts == std::ssize(world.contacts()));
    world.step();
  }
  CHECK(world.hash() == hash_after(busy_scene(), 1));
}

TEST_CASE("a snapshot carries on bit for bit under random edits") {
  for (const std::uint64_t seed : seeds(30)) {
    CAPTURE(seed);
    Random random(seed);
    World straight(random_scene(random));
    World resumed(straight.snapshot());
    for (int frame = 0; frame < 120; ++frame) {
      if (random.below(4) == 0) {
        const Edit edit = random_edit(random, straight);
        straight.apply(edit);
        resumed.apply(edit);
      }
      if (random.below(5) == 0) resumed = World(resumed.snapshot());
      straight.step();
      resumed.step();
      REQUIRE(resumed.hash() == straight.hash());
    }
  }
}

TEST_CASE("the hash sees every part of the state") {
  const Scene scene = after(3, busy_scene()).snapshot();
  const std::uint64_t original = World(scene).hash();
  for (void (*change)(Scene&) : std::initializer_list<void (*)(Scene&)>{
           [](Scene& s) { s.balls[7].spin += 1e-12; }, [](Scene& s) { s.balls[7].mass *= 2; },
           [](Scene& s) { s.settings.drag = 0; }, [](Scene& s) { s.segments[1].to.x += 1; },
           [](Scene& s) { s.ranges[1].remove = false; }, [](Scene& s) { s.emitters[0].due += 0.1; },
           [](Scene& s) { s.links[1].damping = 0; }, [](Scene& s) { s.hand.push = 0; },
           [](Scene& s) { s.progress.dissipated += 1; },
           [](Scene& s) { ++s.progress.next_ball; }}) {
    Scene changed = scene;
    change(changed);
    CHECK(World(changed).hash() != original);
  }
}

}  // namespace
}  // namespace ballpit::testing
