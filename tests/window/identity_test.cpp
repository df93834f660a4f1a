// Changing the past at random, against a model that knows which thing each edit was meant for.
//
// The model has no origins. Every thing carries a tag in one of its own values, and each edit is
// kept as a recipe over tags, which a plain World replays from the start.
#include <fmt/format.h>

#include <functional>
#include <map>
#include <set>

#include "app/window/session.hpp"
#include "ballpit/support/random.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

/// A value that no other maker has, and how many things had it before, as an emitter's balls do.
using Tag = std::pair<double, int>;

/// A plain world, and the id of each tag in it.
struct Tagged {
  World world;
  std::map<Kind, std::map<Id, Tag>> tags{};
  std::map<double, int> uses{};

  void look() {
    const auto see = [&](Kind kind, Id id, double value) {
      if (!tags[kind].contains(id)) tags[kind][id] = {value, uses[value]++};
    };
    const Scene scene = world.snapshot();
    for (const Ball& each : scene.balls) see(Kind::ball, each.id, each.mass);
    for (const Emitter& each : scene.emitters) see(Kind::emitter, each.id, -each.mass);
    for (const Range& each : scene.ranges) see(Kind::range, each.id, each.r);
    for (const Link& each : scene.links) see(Kind::link, each.id, each.damping);
  }
  std::optional<Id> find(Kind kind, Tag tag) {
    for (const auto& [id, its] : tags[kind]) {
      if (its == tag && world.has(kind, id)) return id;
    }
    return std::nullopt;
  }
  /// The later of two, as new things are the ones whose ids move. If there is none, a tag of none.
  Tag pick(Kind kind, Random& random) {
    std::vector<Tag> present;
    for (const auto& [id, tag] : tags[kind]) {
      if (world.has(kind, id)) present.push_back(tag);
    }
    if (present.empty()) return {0, -1};
    return present[std::max(random.below(present.size()), random.below(present.size()))];
  }
};

using Recipe = std::function<std::optional<Edit>(Tagged&)>;

struct Intent {
  std::int64_t frame;
  Recipe recipe;
  bool is_throw = false;
  std::optional<std::tuple<Kind, Tag, std::string>> sets{};  ///< if it changes a key
};

Recipe just(const Edit& edit) {
  return [edit](Tagged&) { return edit; };
}

Recipe about(Kind kind, Tag tag, const std::function<Edit(Id)>& make) {
  return [=](Tagged& tagged) {
    const std::optional<Id> id = tagged.find(kind, tag);
    return id ? std::optional(make(*id)) : std::nullopt;
  };
}

Recipe springs_on(const std::vector<Tag>& balls, double tag) {
  return [=](Tagged& tagged) {
    Add<Link> add;
    double damping = tag / 1024;
    for (const Tag& ball : balls) {
      damping *= 2;
      if (const auto id = tagged.find(Kind::ball, ball))
        add.things.push_back(
            {.ball = *id, .anchor = Vec2{200, 0}, .spring = 0.001, .damping = damping});
    }
    return add.things.empty() ? std::nullopt : std::optional<Edit>(add);
  };
}

Recipe removal(Kind kind, const std::set<Tag>& tags) {
  return [=](Tagged& tagged) {
    Remove remove{kind, {}};
    for (const Tag& tag : tags) {
      if (const auto id = tagged.find(kind, tag)) remove.ids.push_back(*id);
    }
    return remove.ids.empty() ? std::nullopt : std::optional<Edit>(remove);
  };
}

Recipe pointing(Kind kind, Tag tag, const std::string& key, Tag ball) {
  return [=](Tagged& tagged) -> std::optional<Edit> {
    const auto id = tagged.find(kind, tag);
    const auto target = tagged.find(Kind::ball, ball);
    if (!id || !target) return std::nullopt;
    return Change{kind, *id, {{key, static_cast<double>(*target)}}};
  };
}

Intent random_intent(Tagged& now, Random& random) {
  const std::int64_t frame = now.world.frame();
  const double tag = random.uniform(1, 2);
  const double x = random.uniform(20, 380);
  const double y = random.uniform(20, 380);
  const Tag ball = now.pick(Kind::ball, random);
  const Tag second = now.pick(Kind::ball, random);
  const Range range{.name = fmt::format("{}", tag), .x = x, .y = y, .r = 40 * tag, .remove = true};
  const Kind part = std::vector{Kind::emitter, Kind::range, Kind::link}[random.below(3)];
  switch (random.below(13)) {
    case 0:
      return {frame,
              just(Add<Emitter>{
                  {{.x = x, .y = y, .rate = tag / 5, .limit = 6, .spread = 3, .mass = tag}}})};
    case 1:
      return {frame, just(Add<Range>{{range}})};
    case 2:
      return {frame, about(Kind::ball, ball, [=](Id id) {
                return Add<Range>{{{.name = range.name, .r = range.r, .follow = id}}};
              })};
    case 3:
      return {frame, springs_on({ball, second}, tag)};
    case 4:
      return {frame, removal(Kind::ball, {ball, second})};
    case 5:
      return {frame, removal(part, {now.pick(part, random)})};
    case 6:
      return {frame, pointing(Kind::range, now.pick(Kind::range, random), "follow", ball)};
    case 7:
      return {frame, pointing(Kind::link, now.pick(Kind::link, random), "ball", ball)};
    case 8:
      return {frame, about(Kind::ball, ball, [=](Id id) {
                return Change{Kind::ball, id, {{"x", x}}};
              })};
    case 9:
      return {frame, about(Kind::emitter, now.pick(Kind::emitter, random), [=](Id id) {
                return Change{Kind::emitter, id, {{"rate", tag - 1}}};
              })};
    case 10:
      return {frame,
              about(Kind::ball, ball, [=](Id id) { return Hand{.x = x, .y = y, .ball = id}; }),
              true};
    default:
      return {frame,
              just(Add<Ball>{{{.x = x, .y = y, .mass = tag}, {.x = y, .y = x, .mass = tag + 1}}})};
  }
}

// Ball 0 is the setup's, 1 to 3 are emitted by frame 12, 4 is added, and 5 is emitted at frame 16.
constexpr const char* tagged_scene = R"(
world = { width = 400, height = 400 }
ball = [{ x = 50, y = 50, r = 10, mass = 5 }]
emitter = [{ x = 200, y = 50, rate = 0.25, limit = 8, spread = 3, mass = 6 }]
edit = [
  { frame = 14, add_ball = { x = 300, y = 100, r = 10, mass = 7 } },
  { frame = 30, add_range = { name = "halo", r = 33, follow = 4 } },
  { frame = 45, hand = { x = 100, y = 100, ball = 5 } },
]
)";

std::vector<Intent> intents_of_tagged_scene() {
  return {{14, just(Add<Ball>{{{.x = 300, .y = 100, .mass = 7}}})},
          {30, about(Kind::ball, {7, 0},
                     [](Id id) { return Add<Range>{{{.name = "halo", .r = 33, .follow = id}}}; })},
          {45, [](Tagged& tagged) {
             const auto id = tagged.find(Kind::ball, {6, 3});
             return id ? Hand{.x = 100, .y = 100, .ball = id} : Hand{};
           }}};
}

/// The model: a list of intents, and whole copies of it for undo and redo.
struct Intentions {
  Scene scene;
  std::vector<Intent> intents = intents_of_tagged_scene();
  std::vector<std::vector<Intent>> undone{};
  std::vector<std::vector<Intent>> earlier{};

  [[nodiscard]] Tagged at(std::int64_t frame) const {
    Tagged tagged{World(scene)};
    tagged.look();
    for (auto intent = intents.begin();; tagged.world.step(), tagged.look()) {
      for (; intent != intents.end() && intent->frame == tagged.world.frame(); ++intent) {
        if (const auto edit = intent->recipe(tagged)) tagged.world.apply(*edit);
        tagged.look();
      }
      if (tagged.world.frame() == frame) return tagged;
    }
  }
  void begin_step() {
    earlier.push_back(intents);
    undone.clear();
  }
  void add(const Intent& intent) {
    begin_step();
    std::erase_if(intents, [&](const Intent& each) {
      return each.frame > intent.frame && each.sets && each.sets == intent.sets;
    });
    const bool cut = std::erase_if(intents, [&](const Intent& each) {
                       return each.is_throw && each.frame > intent.frame;
                     }) > 0;
    const auto insert = [&](const Intent& each) {
      intents.insert(std::ranges::upper_bound(intents, each.frame, {}, &Intent::frame), each);
    };
    insert(intent);
    if (cut && !intent.is_throw) insert({intent.frame, just(Hand{}), true});
  }
  void swap(std::vector<std::vector<Intent>>& from, std::vector<std::vector<Intent>>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(intents, from.back()));
    from.pop_back();
  }
};

TEST_CASE_FIXTURE(Program, "edits and pins mean the same thing however the past is changed") {
  constexpr std::int64_t end = 70;
  write("start.toml", tagged_scene);
  std::size_t skipped = 0;
  std::size_t pins_saved = 0;
  const ui::Canvas canvas;
  app::Session session({}, {}, {960, 716}, canvas);
  const auto ask = [&](const ui::Request& request) {
    session.submit(request);
    session.advance({}, app::Session::Seconds(100));
  };
  ask(ui::ask::Pause{true});
  for (const std::uint64_t seed : seeds(40)) {
    CAPTURE(seed);
    Random random(seed);
    ask(ui::ask::Open{*this / "start.toml"});
    ask(ui::ask::Step{});  // building at the very start changes the setup: see setup_test.cpp
    const Timeline& timeline = session.timeline();
    Intentions model{load_scene_file(*this / "start.toml").experiment.scene};
    std::set<std::pair<std::int64_t, Tag>> pins;

    for (std::uint64_t move = 1; move <= 60; ++move) {
      CAPTURE(move);
      Tagged now = model.at(timeline.frame());
      REQUIRE(timeline.world().hash() == now.world.hash());
      const std::uint64_t choice = random.below(12);
      if (choice < 5) {
        Intent intent = random_intent(now, random);
        const std::optional<Edit> edit = intent.recipe(now);
        if (!edit) continue;
        if (const auto* change = std::get_if<Change>(&*edit))
          intent.sets = {change->kind, now.tags[change->kind].at(change->id),
                         change->values[0].key};
        ask(ui::ask::Apply{*edit, move});
        model.add(intent);
      } else if (choice == 5) {
        ask(ui::ask::Undo{});
        model.swap(model.earlier, model.undone);
      } else if (choice == 6) {
        ask(ui::ask::Redo{});
        model.swap(model.undone, model.earlier);
      } else if (choice == 7) {
        const Tag ball = now.pick(Kind::ball, random);
        const std::optional<Id> id = now.find(Kind::ball, ball);
        if (!id) continue;
        ask(ui::ask::Pin{{Subject{Kind::ball, *id}, "x"}});
        model.begin_step();
        pins.emplace(timeline.frame(), ball);
      } else {
        const auto frame = static_cast<std::int64_t>(1 + random.below(end - 1));
        ask(ui::ask::Seek{frame});
        while (timeline.frame() < frame) ask(ui::ask::Step{});
      }
    }

    ask(ui::ask::SaveTest{*this / "saved.toml"});
    skipped += timeline.written().skipped;
    Tagged last = model.at(end);
    for (const std::int64_t frame : {timeline.frame(), end}) {
      CHECK(hash(fmt::format("saved.toml --frames {}", frame)) ==
            fmt::format("{:016x}", (frame == end ? last.world : timeline.world()).hash()));
    }
    const auto saved = load_scene_file(*this / "saved.toml").experiment.expectations;
    for (const Expectation& pin : saved) {
      if (!pin.of) continue;  // with no pin to save, the world's measures stand in
      CHECK(pins.contains({pin.frame, last.tags[Kind::ball].at(pin.of->id)}));
      ++pins_saved;
    }
    CHECK(output("check saved.toml") == Holds{" 0 failed"});
  }
  // The moves did reach the cases that matter.
  CHECK(skipped > 20);
  CHECK(pins_saved > 20);
}

}  // namespace
}  // namespace ballpit::testing
