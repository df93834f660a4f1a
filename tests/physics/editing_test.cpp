// Bursts of edits between frames, against a plain Scene that is edited with no caches at all.
#include <bit>
#include <set>
#include <tuple>

#include "tests/support/checks.hpp"
#include "tests/support/random_edits.hpp"

namespace ballpit::testing {
namespace {

std::uint64_t bits_of(double number) { return std::bit_cast<std::uint64_t>(number); }

bool same_ball(const Ball& a, const Ball& b) {
  const auto members = [](const Ball& ball) {
    return std::tie(ball.id, ball.x, ball.y, ball.r, ball.vx, ball.vy, ball.mass, ball.spin,
                    ball.color, ball.pinned);
  };
  return members(a) == members(b);
}

bool same_events(const std::vector<RangeEvent>& some, const std::vector<RangeEvent>& others) {
  const auto members = [](const RangeEvent& event) {
    return std::tie(event.time, event.enter, event.range, event.name, event.ball);
  };
  return std::ranges::equal(some, others, {}, members, members);
}

template <class Thing>
Thing* thing_with_id(std::vector<Thing>& things, Id id) {
  const auto found = std::ranges::lower_bound(things, id, {}, &Thing::id);
  return found != things.end() && found->id == id ? &*found : nullptr;
}

std::vector<Id> every_ball_in(const Scene& scene, Circle circle, std::optional<Id> except = {}) {
  std::vector<std::pair<double, Id>> found;
  for (const Ball& ball : scene.balls) {
    const Vec2 between = ball.position() - circle.centre;
    if (ball.id != except && overlaps(circle, ball.circle()))
      found.emplace_back(dot(between, between), ball.id);
  }
  std::ranges::sort(found);
  std::vector<Id> ids(found.size());
  std::ranges::transform(found, ids.begin(), &std::pair<double, Id>::second);
  return ids;
}

/// A range's id and name, and a ball in it.
using Stays = std::set<std::tuple<Id, std::string, Id>>;

Stays stays_in(const Scene& scene) {
  Stays stays;
  for (const Range& range : scene.ranges) {
    for (const Id ball : every_ball_in(scene, range.circle(), range.follow))
      stays.emplace(range.id, range.name, ball);
  }
  return stays;
}

/// Edits that a world must refuse, each with a part of the reason. It needs a free ball.
std::vector<std::pair<Edit, std::string>> bad_edits(const Scene& scene, Id ball) {
  const Ball good{.x = 50, .y = 50};
  const Link tether{.ball = ball, .anchor = Vec2{}, .spring = 0.01};
  const Id unborn = scene.progress.next_ball;
  std::vector<std::pair<Edit, std::string>> edits{
      {Add<Ball>{{good, {.r = -1}}}, "r "},
      {Add<Ball>{{good, {.r = 1e5}}}, "does not fit"},
      {Add<Segment>{{{{0, 0}, {90, 90}}, {{0, 0}, {1e9, 0}}}}, "to "},
      {Add<Range>{{{.name = "twin"}, {.name = "twin"}}}, "two ranges are named"},
      {Add<Range>{{{}, {.follow = unborn}}}, "there is no ball"},
      {Add<Link>{{tether, {.ball = ball, .other = unborn}}}, "there is no ball"},
      {Add<Link>{{tether, {.ball = ball, .anchor = Vec2{}, .spring = 1e12}}}, "substeps"},
      {Change{Kind::ball, ball, {{"x", 1.0}, {"r", 1e5}}}, "does not fit"},
      {Remove{Kind::ball, {ball, unborn}}, "there is no ball"},
      {Set{{{"gravity", 1.0}, {"spring", 1e12}}}, "substeps"},
      {Set{{{"gravity", 1.0}, {"width", 1.0}}}, "does not fit"},
      {Hand{.ball = unborn}, "there is no ball"},
  };
  if (scene.settings.spring == solid) return edits;  // a light ball then asks for no more steps
  edits.emplace_back(Add<Ball>{{good, {.mass = 1e-9}}}, "substeps");
  edits.emplace_back(Add<Emitter>{{{}, {.mass = 1e-9}}}, "substeps");
  edits.emplace_back(Change{Kind::ball, ball, {{"x", 1.0}, {"mass", 1e-9}}}, "substeps");
  return edits;
}

/// Makes each random edit twice: through the world's calls, and directly in a snapshot of it.
class Burst {
 public:
  Burst(World& world, Random& random)
      : world_(world),
        random_(random),
        scene_(world.snapshot()),
        earlier_balls_(scene_.balls),
        stays_(stays_in(scene_)),
        energy_(World(scene_).measures().energy) {}

  void edit() {
    if (scene_.balls.size() < 2) {
      add_balls(3);
    } else if (one_in(3)) {
      edit_parts();
    } else {
      edit_balls();
    }
    keep_books();
  }

  void remove_most_balls() {
    std::vector<Id> ids;
    for (const Ball& ball : scene_.balls) {
      if (!one_in(10)) ids.push_back(ball.id);
    }
    remove_balls(ids);
    keep_books();
  }

  void check_queries() {
    CHECK(std::ranges::equal(world_.balls(), scene_.balls, same_ball));
    if (const Ball* ball = thing_with_id(scene_.balls, last_ball_))
      CHECK(same_ball(world_.ball(last_ball_), *ball));
    check_has(Kind::ball, scene_.balls, scene_.progress.next_ball);
    check_has(Kind::segment, scene_.segments, scene_.progress.next_segment);
    check_has(Kind::range, scene_.ranges, scene_.progress.next_range);
    check_has(Kind::emitter, scene_.emitters, scene_.progress.next_emitter);
    check_has(Kind::link, scene_.links, scene_.progress.next_link);
    for (const Circle circle : {Circle{last_place_, 0}, Circle{place(), random_.uniform(0, 150)}})
      CHECK(world_.balls_in(circle) == every_ball_in(scene_, circle));
    for (const Range& range : scene_.ranges)
      CHECK(world_.balls_in_range(range.id) == every_ball_in(scene_, range.circle(), range.follow));
    std::ranges::stable_sort(
        events_, {}, [](const RangeEvent& event) { return std::pair(event.range, event.ball); });
    CHECK(same_events(world_.take_events(), std::exchange(events_, {})));
  }

  /// The world sums only the terms that change, so it lacks the rounding of the totals here.
  void check_work() {
    const double work = world_.parts().progress.work;
    CHECK(std::abs(work - std::exchange(scene_.progress.work, work)) <=
          std::exchange(rounding_, 0));
  }

  void check_totals() {
    const Measures now = world_.measures();
    check_work();
    CHECK(bits_of(now.energy) == bits_of(energy_));
    CHECK(std::cmp_equal(now.balls, scene_.balls.size()));
    CHECK(world_.hash() == World(scene_).hash());

    std::vector<Ball> by_x = scene_.balls;
    std::ranges::sort(by_x, {}, &Ball::x);
    std::vector<std::pair<Id, Id>> touching;
    for (auto a = by_x.begin(); a != by_x.end(); ++a) {
      for (auto b = a + 1; b != by_x.end() && b->x - a->x <= a->r + largest_radius; ++b) {
        if (overlaps(a->circle(), b->circle())) touching.emplace_back(std::minmax(a->id, b->id));
      }
    }
    std::ranges::sort(touching);
    CHECK(std::cmp_equal(now.contacts, touching.size()));
    CHECK(std::ranges::equal(world_.contacts(), touching, {}, [](const Contact& contact) {
      return std::pair(contact.a, contact.b);
    }));
  }

  /// The snapshot is left alone, so later checks show any trace that this leaves.
  void try_bad_edit() {
    const auto free = std::ranges::find(scene_.balls, false, &Ball::pinned);
    if (free == scene_.balls.end()) return;
    const auto edits = bad_edits(scene_, free->id);
    const auto& bad = edits[random_.below(edits.size())];
    CHECK(refusal_of([&] { world_.apply(bad.first); }) == Holds{bad.second});
  }

  [[nodiscard]] const Scene& scene() const { return scene_; }

 private:
  static constexpr double largest_radius = 60;

  bool one_in(std::uint64_t count) { return random_.below(count) == 0; }
  Vec2 place() {
    return {random_.uniform(0, scene_.settings.width), random_.uniform(0, scene_.settings.height)};
  }
  template <class Thing>
  Thing& any_of(std::vector<Thing>& things) {
    return things[random_.below(things.size())];
  }

  /// Often the same one again, or one that something else depends on.
  Ball& some_ball() {
    if (one_in(4) && !scene_.links.empty()) {
      const Link& link = any_of(scene_.links);
      last_ball_ = one_in(2) ? link.ball : link.other.value_or(link.ball);
    } else if (one_in(4) && !scene_.ranges.empty()) {
      last_ball_ = any_of(scene_.ranges).follow.value_or(last_ball_);
    } else if (one_in(2)) {
      last_ball_ = no_id;
    }
    Ball* const again = thing_with_id(scene_.balls, last_ball_);
    Ball& ball = again != nullptr ? *again : any_of(scene_.balls);
    last_ball_ = ball.id;
    last_place_ = ball.position();
    return ball;
  }

  Ball new_ball(Id id) {
    last_ball_ = id;
    last_place_ = one_in(3) ? last_place_ + Vec2{random_.either_way(5), 3} : place();
    return {.x = last_place_.x,
            .y = last_place_.y,
            .r = random_.uniform(1, one_in(10) ? largest_radius : 10),
            .vx = random_.either_way(9),
            .vy = random_.either_way(9),
            .mass = random_.uniform(0.5, 9),
            .spin = random_.either_way(0.2),
            .color = Color{id},
            .pinned = one_in(8),
            .id = id};
  }

  void add_balls(int count) {
    Add<Ball> add;
    for (int i = 0; i < count; ++i) add.things.push_back(new_ball(scene_.progress.next_ball++));
    scene_.balls.insert(scene_.balls.end(), add.things.begin(), add.things.end());
    world_.apply(add);
  }

  template <class Thing>
  void add_one(Thing thing, std::vector<Thing>& things, Id& next) {
    thing.id = world_.add(thing);
    CHECK(thing.id == next++);
    things.push_back(thing);
  }

  void remove_balls(const std::vector<Id>& ids) {
    world_.apply(Remove{Kind::ball, ids});
    const std::set<std::optional<Id>> gone(ids.begin(), ids.end());
    std::erase_if(scene_.balls, [&](const Ball& ball) { return gone.contains(ball.id); });
    std::erase_if(scene_.links, [&](const Link& link) {
      return gone.contains(link.ball) || gone.contains(link.other);
    });
    for (Range& range : scene_.ranges) {
      if (gone.contains(range.follow)) range.follow.reset();
    }
    if (gone.contains(scene_.hand.ball)) scene_.hand = {};
  }

  template <class Thing>
  void remove_one(Kind kind, std::vector<Thing>& things) {
    if (things.empty()) return;
    const Id id = any_of(things).id;
    world_.remove(kind, id);
    std::erase_if(things, [&](const Thing& thing) { return thing.id == id; });
  }

  template <class Thing, class Member>
  void change(Kind kind, Thing& thing, const char* key, Member Thing::*member, auto value) {
    world_.apply(Change{kind, thing.id, {{key, value}}});
    thing.*member = value;
  }

  template <class Thing, class Member>
  void change_any(Kind kind, std::vector<Thing>& things, const char* key, Member Thing::*member,
                  auto value) {
    if (!things.empty()) change(kind, any_of(things), key, member, value);
  }

  void set(const char* key, double Settings::*member, double value) {
    world_.apply(Set{{{key, value}}});
    scene_.settings.*member = value;
  }

  void edit_balls() {
    Ball& ball = some_ball();
    switch (random_.below(12)) {
      case 0:
        return add_balls(5);
      case 1:
      case 2:
        return add_one(new_ball(scene_.progress.next_ball), scene_.balls,
                       scene_.progress.next_ball);
      case 3:
      case 4:
        return world_.update(ball = new_ball(ball.id));
      case 5:
        return change(Kind::ball, ball, "x", &Ball::x, ball.x + random_.either_way(4));
      case 6:
        return change(Kind::ball, ball, "r", &Ball::r, random_.uniform(1, 30));
      case 7:
        return change(Kind::ball, ball, "mass", &Ball::mass, random_.uniform(0.3, 20));
      case 8:
        return change(Kind::ball, ball, "pinned", &Ball::pinned, !ball.pinned);
      case 9:
        return remove_balls({ball.id, any_of(scene_.balls).id, ball.id});
      default:
        return remove_balls({ball.id});
    }
  }

  void add_range(std::optional<Id> follow) {
    const Vec2 at = place();
    add_one(Range{.name = "r" + std::to_string(scene_.progress.next_range),
                  .x = at.x,
                  .y = at.y,
                  .r = random_.uniform(0, 90),
                  .follow = follow,
                  .remove = one_in(5)},
            scene_.ranges, scene_.progress.next_range);
  }

  void add_link(const Ball& ball) {
    const Ball& other = any_of(scene_.balls);
    const bool anchored = other.id == ball.id || one_in(3);
    const Vec2 end = anchored ? place() : other.position();
    Link link{.ball = ball.id, .length = length(end - ball.position())};
    if (anchored) link.anchor = end;
    if (!anchored) link.other = other.id;
    if (!one_in(4)) link.spring = random_.uniform(0.001, 0.02);
    add_one(link, scene_.links, scene_.progress.next_link);
  }

  void edit_parts() {
    const Ball& ball = some_ball();
    const Vec2 at = place();
    Progress& progress = scene_.progress;
    switch (random_.below(22)) {
      case 0:
        return add_one(Segment{at, at + Vec2{60, 25}}, scene_.segments, progress.next_segment);
      case 1:
        return change_any(Kind::segment, scene_.segments, "to", &Segment::to, at);
      case 2:
        return remove_one(Kind::segment, scene_.segments);
      case 3:
        return add_one(Emitter{.x = at.x, .y = at.y, .rate = 0.7, .limit = 4, .spread = 2},
                       scene_.emitters, progress.next_emitter);
      case 4:
        return change_any(Kind::emitter, scene_.emitters, "x", &Emitter::x, at.x);
      case 5:
        return remove_one(Kind::emitter, scene_.emitters);
      case 6:
        return add_range(std::nullopt);
      case 7:
      case 8:
        return add_range(ball.id);
      case 9:
        return change_any(Kind::range, scene_.ranges, "r", &Range::r, random_.uniform(0, 90));
      case 10:
        return change_any(Kind::range, scene_.ranges, "name", &Range::name,
                          std::to_string(random_.bits()));
      case 11:
        return remove_one(Kind::range, scene_.ranges);
      case 12:
        return change_any(Kind::link, scene_.links, "spring", &Link::spring, 0.005);
      case 13:
        return remove_one(Kind::link, scene_.links);
      case 14:
        return set("gravity", &Settings::gravity, random_.either_way(0.3));
      case 15:
        return set("spring", &Settings::spring, random_.uniform(0.05, 1));
      case 16:
        return set("height", &Settings::height, scene_.settings.height + random_.either_way(20));
      case 17:
        return world_.apply(scene_.hand = {.x = ball.x + 9, .y = ball.y, .ball = ball.id});
      default:
        return add_link(ball);
    }
  }

  /// What follows from any edit: pins, grips, following ranges, events and work.
  void keep_books() {
    for (Ball& ball : scene_.balls) ball.placed = world_.ball(ball.id).placed;
    for (Ball& ball : scene_.balls) {
      if (ball.pinned) ball.vx = ball.vy = ball.spin = 0;
    }
    const auto displaced = [&](Id id) {
      const Ball* const now = thing_with_id(scene_.balls, id);
      const Ball& was = *thing_with_id(earlier_balls_, id);
      return now == nullptr || now->position() != was.position() || now->r != was.r;
    };
    std::erase_if(scene_.grips,
                  [&](const Grip& grip) { return displaced(grip.ball) || displaced(grip.other); });
    earlier_balls_ = scene_.balls;
    for (Range& range : scene_.ranges) {
      if (const Ball* ball = thing_with_id(scene_.balls, range.follow.value_or(no_id))) {
        range.x = ball->x;
        range.y = ball->y;
      }
    }
    const Stays before = std::exchange(stays_, stays_in(scene_));
    report_missing(before, stays_, false);
    report_missing(stays_, before, true);
    for (const auto& stay : stays_) {
      if (!before.contains(stay)) ++thing_with_id(scene_.ranges, std::get<0>(stay))->entered;
    }
    const Measures parts = World(scene_).measures();
    const double energy = parts.energy;
    rounding_ += 1e-15 * (parts.kinetic + std::abs(parts.potential) + parts.elastic +
                          std::abs(energy_) + std::abs(scene_.progress.work));
    scene_.progress.work += energy - std::exchange(energy_, energy);
  }

  void report_missing(const Stays& from, const Stays& in, bool enter) {
    for (const auto& stay : from) {
      if (in.contains(stay)) continue;
      const auto& [range, name, ball] = stay;
      events_.push_back({static_cast<double>(scene_.progress.frame), enter, range, name, ball});
    }
  }

  template <class Thing>
  void check_has(Kind kind, const std::vector<Thing>& things, Id next) {
    std::vector<Id> ids;
    for (Id id = 0; id <= next; ++id) {
      if (world_.has(kind, id)) ids.push_back(id);
    }
    CHECK(std::ranges::equal(ids, things, {}, {}, &Thing::id));
  }

  World& world_;
  Random& random_;
  Scene scene_;
  std::vector<Ball> earlier_balls_;  ///< before the last edit
  Stays stays_;
  double energy_;
  double rounding_ = 0;
  std::vector<RangeEvent> events_;  ///< not yet taken from the world
  Id last_ball_ = no_id;
  Vec2 last_place_;
};

World world_to_edit(Random& random, int balls) {
  Scene scene = random_scene(random);
  scene.settings.width = scene.settings.height = 400 + 15 * std::sqrt(balls);
  scene.fills = {{.count = balls, .r = 3, .r_max = 8, .spread = 3}};
  return World(scene);
}

/// A query may bring a cache up to date and so hide a fault, which is why looks can be rare.
void check_bursts(std::uint64_t seed, int balls, int bursts, std::uint64_t edits_per_look) {
  CAPTURE(seed);
  CAPTURE(balls);
  Random random(seed, edits_per_look);
  World world = world_to_edit(random, balls);
  for (int round = 0; round < bursts; ++round) {
    CAPTURE(round);
    world.take_events();
    Burst burst(world, random);
    for (int edit = 0; edit < 50; ++edit) {
      CAPTURE(edit);
      if (round == bursts - 1 && edit == 20) {
        burst.remove_most_balls();
      } else {
        burst.edit();
      }
      if (seed % 2 == 1 && random.below(6) == 0) burst.try_bad_edit();
      if (random.below(edits_per_look) == 0) burst.check_queries();
      if (random.below(15 * edits_per_look) == 0) burst.check_totals();
    }
    burst.check_work();
    World twin(burst.scene());
    if (round % 2 == 0) {
      burst.check_queries();
      burst.check_totals();
      twin.take_events();
    }
    for (int frame = 0; frame < 3; ++frame) {
      world.step();
      twin.step();
      REQUIRE(world.hash() == twin.hash());
      if (round % 2 == 0) CHECK(same_events(world.take_events(), twin.take_events()));
    }
  }
}

void check_bursts_of_all_sizes(std::uint64_t edits_per_look) {
  for (const std::uint64_t seed : seeds(12))
    check_bursts(seed, seed < 8 ? 12 : 250, 4, edits_per_look);
  check_bursts(13, 3000, 2, edits_per_look);
}

TEST_CASE("editing: every query sees each edit of a burst") { check_bursts_of_all_sizes(1); }

TEST_CASE("editing: a burst that is seldom looked at gives the same work and events and future") {
  check_bursts_of_all_sizes(40);
}

TEST_CASE("editing: a refused edit changes nothing and uses no id") {
  World world = after(5, {.settings = {.spring = 1},
                          .fills = {{.count = 30, .spread = 2}},
                          .ranges = {{.name = "all", .r = 2000}, {.name = "escort", .follow = 0}},
                          .links = {{.ball = 0, .other = 1, .spring = 0.01}}});
  world.take_events();
  World twin(world.snapshot());
  auto edits = bad_edits(world.snapshot(), 0);
  edits.emplace_back(Add<Range>{{{.name = "all"}}}, "two ranges are named");
  edits.emplace_back(Change{Kind::range, 1, {{"r", 5.0}, {"name", "all"}}}, "two ranges are named");
  edits.emplace_back(Change{Kind::link, 0, {{"spring", 1e12}}}, "substeps");
  edits.emplace_back(Remove{Kind::range, {0, 7}}, "there is no range");
  edits.emplace_back(Add<Ball>{std::vector<Ball>(8001, {.x = 300, .y = 300})}, "too many balls");
  for (const auto& bad : edits) {
    CHECK(refusal_of([&] { world.apply(bad.first); }) == Holds{bad.second});
    CHECK(world.hash() == twin.hash());  // which covers the next ids
    CHECK(world.take_events().empty());
    world.step();
    twin.step();
    CHECK(world.hash() == twin.hash());
    CHECK(same_events(world.take_events(), twin.take_events()));
  }
  CHECK(world.add(Ball{}) == 30);
}

TEST_CASE("editing: what has been removed or changed no longer holds a limit") {
  const Scene scene{.settings = {.spring = 1},
                    .balls = {{.x = 100, .y = 100}, {.x = 200, .y = 100}}};
  const auto check_lifted = [&](const Edit& cause, const Edit& cure, const Edit& wanted) {
    for (const bool try_first : {true, false}) {
      World world(scene);
      world.apply(cause);
      if (try_first) CHECK_THROWS_AS(world.apply(wanted), Error);
      world.apply(cure);
      CHECK_NOTHROW(world.apply(wanted));
      World twin(world.snapshot());
      world.step();
      twin.step();
      CHECK(world.hash() == twin.hash());
    }
  };
  const Remove third_ball{Kind::ball, {2}};
  const Remove emitter{Kind::emitter, {0}};
  const Add<Ball> light{{{.x = 400, .y = 400, .mass = 1e-3}}};
  const Set stiffen{{{"spring", 1000.0}}};
  const Add<Link> stiff_link{{{.ball = 0, .other = 1, .spring = 1e4}}};
  check_lifted(light, third_ball, stiffen);
  check_lifted(light, third_ball, stiff_link);
  check_lifted(light, Change{Kind::ball, 2, {{"mass", 1.0}}}, stiff_link);
  check_lifted(light, Change{Kind::ball, 2, {{"pinned", true}}}, stiffen);
  check_lifted(Add<Emitter>{{{.mass = 1e-3}}}, emitter, stiffen);
  check_lifted(stiff_link, Remove{Kind::link, {0}}, light);
  check_lifted(stiff_link, Remove{Kind::ball, {1}}, light);

  const Add<Ball> large{{{.x = 600, .y = 400, .r = 300}}};
  const Set shrink{{{"height", 400.0}}};
  check_lifted(large, third_ball, shrink);
  check_lifted(large, Change{Kind::ball, 2, {{"r", 10.0}}}, shrink);
  check_lifted(Add<Emitter>{{{.r = 300}}}, emitter, shrink);

  const Add<Range> named{{{.name = "goal"}}};
  check_lifted(named, Remove{Kind::range, {0}}, named);
  check_lifted(named, Change{Kind::range, 0, {{"name", "post"}}}, named);
}

}  // namespace
}  // namespace ballpit::testing
