#include "physics/world/spawn.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <span>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/random.hpp"
#include "ballpit/support/text.hpp"
#include "physics/world/easing.hpp"

namespace ballpit {
namespace {

/// Rows of grid points, counted from the bottom left so that a part-filled grid stands up.
class Lattice {
 public:
  Lattice(const Fill& fill, Vec2 to) : staggered_(fill.layout == Layout::staggered) {
    const Vec2 size = to - fill.from;
    const double row_share = staggered_ ? std::numbers::sqrt3 / 2 : 1;
    const double count = std::max(fill.count, 1);
    if (fill.pitch) {
      columns_ = std::max(1.0, std::floor(size.x / *fill.pitch + 1e-9));
      step_ = {*fill.pitch, *fill.pitch * row_share};
      const double rows = std::max(1.0, std::floor(size.y / step_.y + 1e-9));
      if (fill.layout != Layout::random && count > rows * columns_) {
        throw Error("only " + with_commas(rows * columns_) + " balls fit at pitch ",
                    Error::Amount{*fill.pitch, quantities::length},
                    "; lower count or pitch, or enlarge the rectangle");
      }
    } else {
      const double aspect = size.x * row_share / std::max(size.y, 1e-9);
      columns_ = std::clamp(std::round(std::sqrt(count * aspect)), 1.0, count);
      step_ = {size.x / columns_, size.y / std::ceil(count / columns_)};
    }
    first_ = {fill.from.x + step_.x / 2, to.y - step_.y / 2};
  }

  [[nodiscard]] Vec2 point(int index) const {
    const double row = std::floor(index / columns_);
    const double shift = staggered_ ? std::fmod(row, 2) / 2 - 0.25 : 0;
    return first_ + Vec2{(index - row * columns_ + shift) * step_.x, -row * step_.y};
  }

 private:
  bool staggered_;
  double columns_;
  Vec2 step_;
  Vec2 first_;
};

/// Near one of the palette's, so that any crowd looks calm.
Color random_color(Random& random) {
  const auto base = static_cast<std::uint32_t>(palette_color(random.bits()));
  return Color{base - 0x0c0c0c + static_cast<std::uint32_t>(random.bits() & 0x171717)};
}

template <class Source>
void hand_down(const Source& source, Ball& ball) {
  ball.bounce = source.bounce;
  ball.restitution = source.restitution;
  ball.friction = source.friction;
  ball.rolling = source.rolling;
  ball.layer = source.layer;
  ball.mask = source.mask;
  ball.charge = source.charge;
  ball.push = source.push;
}

Ball random_ball(const Fill& fill, Vec2 centre, Random& random) {
  const double largest = fill.r_max.value_or(fill.r);
  Ball ball{.x = centre.x, .y = centre.y, .pinned = fill.pinned};
  ball.r = fill.whole_radii
               ? fill.r + std::floor(random.uniform(0, std::floor(largest - fill.r) + 1))
               : random.uniform(fill.r, largest);
  ball.vx = fill.vx + random.either_way(fill.spread);
  ball.vy = fill.vy + random.either_way(fill.spread);
  ball.mass = fill.density ? *fill.density * std::numbers::pi * ball.r * ball.r : fill.mass;
  ball.color = fill.color.value_or(random_color(random));
  hand_down(fill, ball);
  return ball;
}

std::set<double> omitted_turns(std::string_view text) {
  std::set<double> turns;
  for (std::size_t at = 0; (at = text.find_first_not_of(" ,", at)) != std::string_view::npos;) {
    const std::string_view word = text.substr(at, text.find_first_of(" ,", at) - at);
    const double turn = parse_number(word).value_or(-1);
    if (!(turn >= 0) || turn != std::floor(turn))
      throw Error("omit must list whole numbers, as in \"3 17\", and has " + quote(word));
    turns.insert(turn);
    at += word.size();
  }
  return turns;
}

/// Appends a ball for each of its turns.
void draw_balls(const Fill& fill, std::size_t listed, Random& random, Scene& scene) {
  const Vec2 to = fill.to.value_or(Vec2{scene.settings.width, scene.settings.height});
  if (to.x < fill.from.x || to.y < fill.from.y) {
    throw Error("from must be the top left corner of the fill and to the bottom right");
  }
  const double largest = largest_radius_of(fill);
  if (fill.count > 0) check_fits(largest, scene.settings);
  if (fill.skip_occupied && listed > 1000) {
    throw Error("skip_occupied has a limit of 1,000 [[ball]] entries");
  }

  const Lattice lattice(fill, to);
  for (int i = 0; i < fill.count; ++i) {
    const Vec2 centre =
        fill.layout == Layout::random
            ? Vec2{random.uniform(fill.from.x, to.x), random.uniform(fill.from.y, to.y)}
            : lattice.point(i) +
                  Vec2{random.either_way(fill.jitter), random.either_way(fill.jitter)};
    Ball ball = random_ball(fill, centre, random);
    if (fill.stripes > 0) {
      const double depth =
          std::clamp((centre.y - fill.from.y) / std::max(to.y - fill.from.y, 1e-9), 0.0, 0.9999);
      ball.color = palette_color(static_cast<std::uint64_t>(depth * fill.stripes));
    }
    check_fields(ball);
    scene.balls.push_back(ball);
  }
}

/// Of the fill's balls, which start at `first`, moves those that are wanted up to follow the ones
/// that have `places`.
void keep_wanted(int index, std::size_t first, std::size_t listed, Random& random, Scene& scene,
                 std::vector<FillPlace>& places) {
  const Fill& fill = scene.fills[static_cast<std::size_t>(index)];
  const std::set<double> omitted = omitted_turns(fill.omit);
  const std::size_t first_place = places.size();
  for (int turn = 0; turn < fill.count; ++turn) {
    const Ball ball = scene.balls[first + static_cast<std::size_t>(turn)];
    const auto in_the_way = [&](const Ball& other) {
      return overlaps(other.circle(), ball.circle());
    };
    if (omitted.contains(turn) ||
        (fill.skip_occupied &&
         std::ranges::any_of(std::span(scene.balls).first(listed), in_the_way)))
      continue;
    scene.balls[listed + places.size()] = ball;
    places.push_back({index, turn});
  }
  for (std::size_t i = first_place + 1; fill.shuffle && i < places.size(); ++i) {
    const std::size_t other = first_place + random.below(i - first_place + 1);
    std::swap(scene.balls[listed + i], scene.balls[listed + other]);
    std::swap(places[i], places[other]);
  }
}

/// Eases the balls into the box and out of each other, but for the first `fixed`.
void place_apart(std::span<Ball> balls, std::size_t fixed, const Scene& scene) {
  if (scene.settings.rule == Rule::classic || balls.size() == fixed) return;
  const auto check_each = []<class Thing>(std::span<const Thing> things) {
    for (std::size_t i = 0; i < things.size(); ++i)
      blame<Thing>(i, [&] { check_fields(things[i]); });
  };
  check_each(std::span<const Ball>(balls.first(fixed)));
  check_each(std::span(scene.segments));
  check_each(std::span(scene.arcs));
  solver::Walls walls;
  walls.rebuild(scene);
  Easing easing(scene.settings, walls, 0);
  easing.reserve(balls.size());
  for (std::size_t i = 0; i < balls.size(); ++i) {
    Ball ball = balls[i];
    ball.pinned = ball.pinned || i < fixed;
    easing.take_in(static_cast<Id>(i), ball, i >= fixed);
  }
  blame<Fill>(scene.fills.size() - 1, [&] {
    for (const auto& [index, place] : easing.solve({}))
      balls[index].x = place.x, balls[index].y = place.y;
  });
}

}  // namespace

void check_fits(double radius, const Settings& settings) {
  const double limit = std::min(settings.width, settings.height) / 2;
  if (radius <= limit) return;
  const auto px = [](double value) { return Error::Amount{value, quantities::length}; };
  Error error("a ball of radius ", px(radius), " does not fit in a box of width ",
              px(settings.width), " and height ", px(settings.height),
              "; the limit there is radius ", px(limit));
  error.facts.misfit = {px(radius), limit / 10};
  throw error;
}

std::vector<FillPlace> expand_fills(Scene& scene) {
  const std::size_t listed = scene.balls.size();
  std::size_t total = listed;
  for (std::size_t i = 0; i < scene.fills.size(); ++i) {
    blame<Fill>(i, [&] {
      check_fields(scene.fills[i]);
      total += static_cast<std::size_t>(scene.fills[i].count);
      check_count(Kind::ball, total);
    });
  }
  scene.balls.reserve(total);
  std::vector<Random> randoms;
  for (std::size_t i = 0; i < scene.fills.size(); ++i) {
    blame<Fill>(i, [&] {
      draw_balls(scene.fills[i], listed, randoms.emplace_back(scene.settings.seed, i), scene);
    });
  }
  // Among themselves first, so that leaving one out or listing it moves no other.
  place_apart(std::span(scene.balls).subspan(listed), 0, scene);
  std::vector<FillPlace> places;
  for (std::size_t i = 0, first = listed; i < scene.fills.size(); ++i) {
    blame<Fill>(
        i, [&] { keep_wanted(static_cast<int>(i), first, listed, randoms[i], scene, places); });
    first += static_cast<std::size_t>(scene.fills[i].count);
  }
  scene.balls.resize(listed + places.size());
  if (listed > 0) place_apart(scene.balls, listed, scene);
  scene.fills.clear();
  return places;
}

void emit(Emitter& emitter, const Settings& settings, std::size_t room, std::vector<Ball>& out,
          const std::function<void(Ball&, double)>& fly) {
  const auto can_emit = [&] { return emitter.emitted < emitter.limit && out.size() < room; };
  if (!can_emit()) return;
  emitter.due += emitter.rate;
  // Under the classic rule a ball that comes alone starts as its frame ends.
  const bool flies =
      fly && (settings.rule == Rule::accurate || emitter.rate > 1 || emitter.due >= 2 - 1e-9);
  const double rate = std::max(emitter.rate, emitter.due - 1);  // or a backlog would be too old
  while (emitter.due >= 1 - 1e-9 && can_emit()) {               // ten times 0.1 is just short of 1
    // A stream for each ball leaves no generator state to save.
    Random random(settings.seed,
                  (std::uint64_t{emitter.id + 1} << 32) + static_cast<Id>(emitter.emitted));
    out.push_back({.x = emitter.x + random.either_way(emitter.jitter),
                   .y = emitter.y + random.either_way(emitter.jitter),
                   .r = emitter.r,
                   .vx = emitter.vx + random.either_way(emitter.spread),
                   .vy = emitter.vy + random.either_way(emitter.spread),
                   .mass = emitter.mass,
                   .color = emitter.color});
    if (emitter.r_max) out.back().r = random.uniform(emitter.r, *emitter.r_max);
    hand_down(emitter, out.back());
    emitter.due -= 1;
    if (flies && emitter.due > 1e-9) fly(out.back(), emitter.due / rate);
    ++emitter.emitted;
    if (emitter.wave > 0 && emitter.emitted % emitter.wave == 0) {
      emitter.due -= emitter.pause * emitter.rate;
    }
  }
}

}  // namespace ballpit
