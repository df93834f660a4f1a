#include "bench/crowd.hpp"

#include <box2d/box2d.h>
#include <fmt/format.h>

#include <array>
#include <set>

#include "ballpit/support/random.hpp"
#include "ballpit/support/turning.hpp"
#include "ballpit/world.hpp"
#include "bench/timing.hpp"

namespace ballpit::bench {
namespace {

constexpr int crowd_size = 20'000;
constexpr double crowd_side = 4000;
constexpr double crowd_r = 6;
constexpr double urge = 0.05;  // px/frame of each kick: against the drag, a walk of 1 px/frame
constexpr int tower_count = 50;
constexpr double tower_reach = 150;
constexpr int turnover = 100;

Scene crowd_start(double jitter = 8) {
  return World(
             {.settings = {.width = crowd_side,
                           .height = crowd_side,
                           .gravity = 0,
                           .spring = 0.5,
                           .restitution = 0.3,
                           .drag = 0.05,
                           .contact_steps = 8},
              .fills =
                  {{.count = crowd_size, .layout = Layout::grid, .r = crowd_r, .jitter = jitter}}})
      .snapshot();
}

Vec2 urge_toward(Vec2 goal, Vec2 from) {
  return (goal - from) * (urge / (length(goal - from) + 1));
}

class BallpitCrowd {
 public:
  explicit BallpitCrowd(const Scene& start) : world(start) { world.set_threads(1); }

  void steer(Vec2 goal) {
    const BallView view = world.ball_view();
    for (std::size_t i = 0; i < view.size(); ++i)
      world.kick(view.id(i), urge_toward(goal, view.positions[i]));
  }
  [[nodiscard]] std::vector<Id> balls_in(Circle circle) const { return world.balls_in(circle); }
  [[nodiscard]] Vec2 place_of(Id id) const { return world.ball(id).position(); }
  void remove(Id id) { world.remove(Kind::ball, id); }
  Id add(Vec2 at) { return world.add(Ball{.x = at.x, .y = at.y, .r = crowd_r}); }
  void step() { world.step(); }
  [[nodiscard]] std::vector<Ball> balls() const { return world.balls(); }

  World world;
};

/// At 10 px to the metre, with no sleeping or continuous collision, as for the other workloads.
class Box2dCrowd {
 public:
  explicit Box2dCrowd(const Scene& start) : settings_(start.settings) {
    world_.SetAllowSleeping(false);
    world_.SetContinuousPhysics(false);
    const b2BodyDef fixed;
    b2Body* const walls = world_.CreateBody(&fixed);
    const std::array<Vec2, 4> corners{
        {{0, 0}, {crowd_side, 0}, {crowd_side, crowd_side}, {0, crowd_side}}};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      b2EdgeShape edge;
      edge.SetTwoSided(in_metres(corners[i]), in_metres(corners[(i + 1) % corners.size()]));
      walls->CreateFixture(&edge, 0);
    }
    for (const Ball& ball : start.balls) add(ball.position());
  }

  void steer(Vec2 goal) {
    for (b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext())
      body->ApplyLinearImpulseToCenter(in_metres(urge_toward(goal, place_of(*body)) * 60), true);
  }

  [[nodiscard]] std::vector<Id> balls_in(Circle circle) const {
    Search search(circle);
    const Vec2 corner{circle.r, circle.r};
    world_.QueryAABB(&search,
                     {in_metres(circle.centre - corner), in_metres(circle.centre + corner)});
    std::ranges::sort(search.found);
    std::vector<Id> ids(search.found.size());
    std::ranges::transform(search.found, ids.begin(), &std::pair<double, Id>::second);
    return ids;
  }

  [[nodiscard]] Vec2 place_of(Id id) const { return place_of(*bodies_[id]); }
  void remove(Id id) { world_.DestroyBody(bodies_[id]); }

  Id add(Vec2 at) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.position = in_metres(at);
    body.linearDamping = static_cast<float>(settings_.drag * 60);
    body.userData.pointer = bodies_.size();
    b2CircleShape circle;
    circle.m_radius = in_metres({crowd_r, 0}).x;
    b2FixtureDef fixture;
    fixture.shape = &circle;
    fixture.friction = 0;
    fixture.restitution = static_cast<float>(settings_.restitution);
    fixture.density = 1 / (b2_pi * circle.m_radius * circle.m_radius);
    bodies_.emplace_back(world_.CreateBody(&body))->CreateFixture(&fixture);
    return static_cast<Id>(body.userData.pointer);
  }

  void step() { world_.Step(1.0F / 60, 8, 3); }

  [[nodiscard]] std::vector<Ball> balls() {
    std::vector<Ball> all;
    for (b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
      const Vec2 at = place_of(*body);
      if (body->GetType() == b2_dynamicBody)
        all.push_back({.x = at.x, .y = at.y, .r = crowd_r, .id = id_of(*body)});
    }
    std::ranges::sort(all, {}, &Ball::id);
    return all;
  }

 private:
  struct Search : b2QueryCallback {
    explicit Search(Circle circle) : circle(circle) {}
    bool ReportFixture(b2Fixture* fixture) override {
      b2Body& body = *fixture->GetBody();
      const Vec2 between = place_of(body) - circle.centre;
      if (body.GetType() == b2_dynamicBody && overlaps(circle, {place_of(body), crowd_r}))
        found.emplace_back(dot(between, between), id_of(body));
      return true;
    }
    Circle circle;
    std::vector<std::pair<double, Id>> found;
  };

  static b2Vec2 in_metres(Vec2 px) {
    return {static_cast<float>(px.x / 10), static_cast<float>(px.y / 10)};
  }
  static Vec2 place_of(const b2Body& body) {
    return Vec2{body.GetPosition().x, body.GetPosition().y} * 10;
  }
  static Id id_of(b2Body& body) { return static_cast<Id>(body.GetUserData().pointer); }

  Settings settings_;
  b2World world_{{0, 0}};
  std::vector<b2Body*> bodies_;  // by id
};

/// Makes the same calls on any engine.
template <class Engine>
class CrowdGame {
 public:
  explicit CrowdGame(const Scene& start) : engine(start), settings_(start.settings) {
    for (const Ball& ball : start.balls) alive_.push_back(ball.id);
    for (Circle& tower : towers_) tower = {any_place(), tower_reach};
  }

  void play_frame() {
    // The goal goes round the middle in 20 seconds.
    engine.steer(Vec2{crowd_side, crowd_side} / 2 + direction_at(frame_++ / 1200.0) * 1000);
    for (const Circle& tower : towers_) sightings_ += engine.balls_in(tower).size();
    replace_some_and_step();
  }

  void replace_some_and_step(bool in_place = false) {
    for (int i = 0; i < turnover; ++i) {
      Id& place = alive_[random_.below(alive_.size())];
      const Vec2 at = in_place ? engine.place_of(place) : any_place();
      engine.remove(place);
      place = engine.add(at);
    }
    engine.step();
  }

  /// The balls must be just those that the game thinks it has, and all in the box.
  [[nodiscard]] std::string quality() {
    const std::vector<Ball> balls = engine.balls();
    const auto is_inside = [](const Ball& ball) {
      return ball.x > 0 && ball.x < crowd_side && ball.y > 0 && ball.y < crowd_side;
    };
    const bool met =
        std::ranges::equal(balls, std::multiset(alive_.begin(), alive_.end()), {}, &Ball::id) &&
        std::ranges::all_of(balls, is_inside);
    const Measures now = World({.settings = settings_, .balls = balls}).measures();
    return fmt::format("{}; {} contacts, overlap_mean {:.2g}; {} balls a query",
                       met ? "none lost or doubled" : "some lost or doubled (not met)",
                       now.contacts, now.overlap_mean,
                       sightings_ / towers_.size() / static_cast<std::size_t>(std::max(frame_, 1)));
  }

  Engine engine;

 private:
  Vec2 any_place() {
    return {random_.uniform(crowd_r, crowd_side - crowd_r),
            random_.uniform(crowd_r, crowd_side - crowd_r)};
  }

  Settings settings_;
  Random random_{1};
  std::vector<Id> alive_;
  std::array<Circle, tower_count> towers_;
  std::size_t sightings_ = 0;
  int frame_ = 0;
};

/// Left alone the crowd soon stops, so each block starts again from where the game ended.
std::vector<double> time_without_calls(const Scene& end) {
  std::vector<double> block_ms(blocks);
  for (double& each : block_ms) {
    BallpitCrowd left(end);
    for (int frame = 0; frame < 3; ++frame) left.step();  // to build its caches
    each = milliseconds_for([&] {
             for (int frame = 0; frame < block_frames; ++frame) left.step();
           }) /
           block_frames;
  }
  return block_ms;
}

}  // namespace

void crowd_table() {
  const Scene start = crowd_start();
  fmt::print(
      "\n| crowd of 20,000, one thread | ms a frame | ratio | quality |\n"
      "| --- | ---: | ---: | --- |\n");
  CrowdGame<BallpitCrowd> ours(start);
  const double our_ms = median(time_frames([&] { ours.play_frame(); }));
  const double plain_ms = median(time_without_calls(ours.engine.world.snapshot()));
  fmt::print("| Ballpit with no calls | {:.3g} | | |\n", plain_ms);
  fmt::print("| Ballpit | {:.3g} | {:.3g} times that | {} |\n", our_ms, our_ms / plain_ms,
             ours.quality());
  CrowdGame<Box2dCrowd> theirs(start);
  const double their_ms = median(time_frames([&] { theirs.play_frame(); }));
  fmt::print("| Box2D | {:.3g} | {:.3g} times Ballpit | {} |\n", their_ms, their_ms / our_ms,
             theirs.quality());
}

void calm_crowd_table() {
  constexpr double gentle_urge = 0.02;  // px/frame
  constexpr int rounds = 25;
  const Scene start = crowd_start(0);
  std::array games{CrowdGame<BallpitCrowd>(start), CrowdGame<BallpitCrowd>(start)};
  BallpitCrowd left_alone(start);
  const auto play = [&](bool in_place) {
    World& world = games.at(in_place ? 0 : 1).engine.world;
    // The kicks go round, so that the balls do not gather.
    const Vec2 kick = direction_at(static_cast<double>(world.frame()) / 120) * gentle_urge;
    const BallView view = world.ball_view();
    for (std::size_t ball = 0; ball < view.size(); ++ball) world.kick(view.id(ball), kick);
    games.at(in_place ? 0 : 1).replace_some_and_step(in_place);
  };
  std::array<std::vector<double>, 3> times;
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t row = 0; row < times.size(); ++row) {
      times[row].push_back(milliseconds_for([&] {
                             for (int i = 0; i < block_frames; ++i)
                               row == 0 ? left_alone.step() : play(row == 1);
                           }) /
                           block_frames);
    }
  }
  fmt::print(
      "\n| calm crowd of 20,000, one thread | ms a frame | ratio | quality |\n| --- | ---: | ---: "
      "| --- |\n");
  fmt::print("| with no calls | {:.3g} | 1 | |\n", median(times[0]));
  for (std::size_t row = 1; row < times.size(); ++row) {
    const std::string quality = games.at(row - 1).quality();
    fmt::print("| all kicked, and 100 replaced {} | {:.3g} | {:.3g} | {} |\n",
               row == 1 ? "where they were" : "at random places", median(times[row]),
               median(times[row]) / median(times[0]), quality.substr(0, quality.rfind(';')));
  }
}

}  // namespace ballpit::bench
