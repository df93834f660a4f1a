// Everything that can be measured. An entry here is all that a new measure needs.
#include <cmath>
#include <map>
#include <numbers>

#include "ballpit/instruments/signal.hpp"
#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"
#include "physics/rule.hpp"

namespace ballpit {
namespace {

using Found = std::optional<double>;

Id id_in(const Signal& signal) { return signal.of ? signal.of->id : no_id; }

template <class Thing>
const Thing& part_in(const Meter& meter, const Signal& signal) {
  return *find_by_id(meter.world().parts().*PartOf<Thing>::list, id_in(signal));
}

/// Of the balls of the world, or of a range, that have the signal's colour.
Measure of_crowd(std::string_view name, Quantity quantity, std::string_view help,
                 double (*of)(const std::vector<Ball>&), bool jumpy = false) {
  const auto read = [of](Meter& meter, const Signal& signal) -> Found {
    const World& world = meter.world();
    std::vector<Ball> balls;
    if (signal.of) {
      const auto range = std::ranges::find(world.parts().ranges, signal.of->name, &Range::name);
      if (range == world.parts().ranges.end()) return std::nullopt;
      for (const Id id : world.balls_in_range(range->id)) balls.push_back(world.ball(id));
    } else {
      balls = world.balls();
    }
    std::erase_if(balls,
                  [&](const Ball& ball) { return signal.only && ball.color != signal.only; });
    return of(balls);
  };
  return {name, quantity, help, read, jumpy, false, true};
}

std::vector<Measure> range_measures() {
  return {
      of_crowd("balls", {}, "How many there are.",
               [](const std::vector<Ball>& all) { return static_cast<double>(all.size()); }),
      of_crowd("temperature", quantities::energy,
               "Mean kinetic energy of travel, about the centre of mass.", temperature_of, true)};
}

template <auto Member>
Measure column(std::string_view name, Quantity quantity = {}) {
  constexpr auto of = [](const Measures& sums) { return static_cast<double>(sums.*Member); };
  const auto read = [of](Meter& meter, const Signal&) { return of(meter.measures()); };
  return {.name = name, .quantity = quantity, .help = "", .read = read, .of_sums = of};
}

/// The columns come first.
std::vector<Measure> world_measures() {
  using namespace quantities;
  Measure balls = column<&Measures::balls>("balls");
  balls.takes_only = true;
  balls.read = [all = balls.read, some = range_measures()[0].read](Meter& meter, const Signal& it) {
    return it.only ? some(meter, it) : all(meter, it);
  };
  Measure on_the_box = column<&Measures::pressure>("pressure", pressure);
  on_the_box.jumpy = true;
  on_the_box.read = [](Meter& meter, const Signal&) {
    return meter.world().parts().progress.pressure;  // which needs no sums
  };
  return {column<&Measures::frame>("frame"),
          balls,
          column<&Measures::contacts>("contacts"),
          column<&Measures::substeps>("substeps"),
          column<&Measures::kinetic>("kinetic", energy),
          column<&Measures::potential>("potential", energy),
          column<&Measures::elastic>("elastic", energy),
          column<&Measures::energy>("energy", energy),
          column<&Measures::dissipated>("dissipated", energy),
          column<&Measures::work>("work", energy),
          column<&Measures::error>("error", energy),
          column<&Measures::momentum_x>("momentum_x", momentum),
          column<&Measures::momentum_y>("momentum_y", momentum),
          column<&Measures::speed_rms>("speed_rms", speed),
          column<&Measures::speed_max>("speed_max", speed),
          column<&Measures::overlap_mean>("overlap_mean"),
          column<&Measures::overlap_max>("overlap_max"),
          on_the_box,
          range_measures()[1]};
}

double kinetic_of(const Ball& ball) {
  return rule::kinetic_energy(ball.mass, dot(ball.velocity(), ball.velocity()), ball.spin * ball.r);
}

double potential_of(const Ball& ball, const Settings& world) {
  return rule::potential_energy(ball.mass, world.gravity, world.height - ball.y);
}

/// In degrees from straight down, positive to the right.
Found swing_angle(Meter& meter, const Signal& signal) {
  const World& world = meter.world();
  const Id ball = id_in(signal);
  for (const Link& link : world.parts().links) {
    if (link.ball != ball && link.other != ball) continue;
    const Id far_ball = link.ball == ball ? link.other.value_or(no_id) : link.ball;
    Vec2 hub = link.anchor ? *link.anchor : world.ball(far_ball).position();
    if (!link.over.empty()) hub = link.ball == ball ? link.over.front() : link.over.back();
    const Vec2 arm = world.ball(ball).position() - hub;
    return std::atan2(arm.x, arm.y) * (180 / std::numbers::pi);
  }
  return std::nullopt;
}

std::vector<Measure> ball_measures() {
  using namespace quantities;
  using BallMeasure = double (*)(const Ball&, const Settings&);
  const auto own = [](std::string_view name, Quantity quantity, const char* help, BallMeasure of) {
    const auto read = [of](Meter& meter, const Signal& signal) {
      return of(meter.world().ball(id_in(signal)), meter.world().parts().settings);
    };
    return Measure{.name = name, .quantity = quantity, .help = help, .read = read, .of_ball = of};
  };
  return {
      own("x", quantities::length, "From the left wall.", [](auto& it, auto&) { return it.x; }),
      own("height", quantities::length, "Of its centre, above the floor.",
          [](auto& it, auto& world) { return world.height - it.y; }),
      own("y", quantities::length, "Down from the ceiling.", [](auto& it, auto&) { return it.y; }),
      own("speed", speed, "In any direction.",
          [](auto& it, auto&) { return ballpit::length(it.velocity()); }),
      own("vx", speed, "To the right.", [](auto& it, auto&) { return it.vx; }),
      own("v_up", speed, "Upward.", [](auto& it, auto&) { return 0 - it.vy; }),
      own("vy", speed, "Downward.", [](auto& it, auto&) { return it.vy; }),
      own("spin", spin, "Clockwise.", [](auto& it, auto&) { return it.spin; }),
      {"angle", angle, "Of its first link, from straight down.", swing_angle},
      own("momentum_x", momentum, "To the right.", [](auto& it, auto&) { return it.mass * it.vx; }),
      own("momentum_y", momentum, "Downward.", [](auto& it, auto&) { return it.mass * it.vy; }),
      own("kinetic", energy, "Spin included.", [](auto& it, auto&) { return kinetic_of(it); }),
      own("potential", energy, "Mass times gravity times height.", potential_of),
      own("energy", energy, "Kinetic and potential.",
          [](auto& it, auto& world) { return kinetic_of(it) + potential_of(it, world); })};
}

template <class Wall>
std::vector<Measure> wall_measures() {
  constexpr Kind kind = PartOf<Wall>::kind;
  const auto force = [](Meter& meter, const Signal& signal) {
    return length(meter.world().force_on(kind, id_in(signal)));
  };
  const auto pressure = [](Meter& meter, const Signal& signal) -> Found {
    const double size = length_of(part_in<Wall>(meter, signal));
    return size > 0 ? Found(meter.world().normal_force_on(kind, id_in(signal)) / size) : Found();
  };
  const auto place = [](double Vec2::*axis) {
    return [axis](Meter& meter, const Signal& it) {
      return centre_of(part_in<Wall>(meter, it)).*axis;
    };
  };
  std::vector<Measure> all{
      {"force", quantities::force, "The size of the balls' mean force on it.", force, true, true},
      {"pressure", quantities::pressure, "Their force square to it, over its length.", pressure,
       true, true},
      {"x", quantities::length, "Of its middle or centre.", place(&Vec2::x)},
      {"y", quantities::length, "Of its middle or centre.", place(&Vec2::y)}};
  if constexpr (kind == Kind::segment) {
    all.push_back({"area", quantities::area, "Between it and the left wall: a piston's volume.",
                   [](Meter& meter, const Signal& signal) {
                     const auto& piston = part_in<Segment>(meter, signal);
                     return centre_of(piston).x * std::abs(piston.to.y - piston.from.y);
                   }});
  }
  return all;
}

std::vector<Measure> link_measures() {
  return {{"tension", quantities::force, "The mean over the last frame. It is negative for a push.",
           [](Meter& meter, const Signal& it) { return part_in<Link>(meter, it).tension; }},
          {"length", quantities::length, "From end to end, over its pulleys.",
           [](Meter& meter, const Signal& it) { return meter.world().length_of(id_in(it)); }}};
}

}  // namespace

const std::vector<Measure>& measures_of(std::optional<Kind> kind) {
  static const std::map<std::optional<Kind>, std::vector<Measure>> all{
      {std::nullopt, world_measures()},          {Kind::ball, ball_measures()},
      {Kind::segment, wall_measures<Segment>()}, {Kind::arc, wall_measures<Arc>()},
      {Kind::range, range_measures()},           {Kind::link, link_measures()}};
  static const std::vector<Measure> none;
  const auto found = all.find(kind);
  return found == all.end() ? none : found->second;
}

std::span<const Measure> column_measures() {
  const std::vector<Measure>& all = measures_of({});
  return {all.begin(), std::ranges::find(all, nullptr, &Measure::of_sums)};
}

double temperature_of(const std::vector<Ball>& balls) {
  double count = 0;
  double mass = 0;
  Vec2 momentum;
  for (const Ball& ball : balls) {
    if (!ball.pinned) ++count, mass += ball.mass, momentum += ball.velocity() * ball.mass;
  }
  if (count == 0) return 0;
  double energy = 0;
  for (const Ball& ball : balls) {
    const Vec2 own = ball.velocity() - momentum / mass;
    if (!ball.pinned) energy += rule::kinetic_energy(ball.mass, dot(own, own), 0.0);
  }
  return energy / count;
}

}  // namespace ballpit
