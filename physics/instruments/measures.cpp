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
  return {name, quantity, help, read, jumpy, Reports::none, true};
}

std::vector<Measure> crowd_measures() {
  return {
      of_crowd("balls", {}, "How many there are.",
               [](const std::vector<Ball>& all) { return static_cast<double>(all.size()); }),
      of_crowd("temperature", quantities::energy,
               "Mean kinetic energy of travel, about the centre of mass.", temperature_of, true)};
}

std::vector<Measure> range_measures() {
  std::vector<Measure> all = crowd_measures();
  all.push_back(
      {"entered",
       {},
       "How many times a ball has come in.",
       [](Meter& meter, const Signal& it) -> Found {
         const std::vector<Range>& ranges = meter.world().parts().ranges;
         const auto range = std::ranges::find(ranges, it.of.value_or(Subject{}).name, &Range::name);
         return range != ranges.end() ? Found(static_cast<double>(range->entered)) : Found();
       }});
  return all;
}

/// Of the balls that are not pinned. NaN if there are none.
template <double Ball::*Axis>
double centre_along(const std::vector<Ball>& balls) {
  double moment = 0;
  double mass = 0;
  for (const Ball& ball : balls) {
    if (!ball.pinned) moment += ball.*Axis * ball.mass, mass += ball.mass;
  }
  return mass > 0 ? moment / mass : NAN;
}

Measure centre_height() {
  Measure measure = of_crowd("centre_height", quantities::length, "Of the mass that is not pinned.",
                             centre_along<&Ball::y>);
  measure.read = [depth = measure.read](Meter& meter, const Signal& it) {
    return meter.world().parts().settings.height - depth(meter, it).value_or(NAN);
  };
  return measure;
}

Found turning_about_middle(Meter& meter, const Signal& /*signal*/) {
  const Settings& box = meter.world().parts().settings;
  double sum = 0;
  for (const Ball& ball : meter.world().balls()) {
    const Vec2 arm = ball.position() - Vec2{box.width, box.height} / 2;
    sum += ball.mass * (cross(arm, ball.velocity()) + ball.r * ball.r * ball.spin / 2);
  }
  return sum;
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
  balls.read = [all = balls.read, some = crowd_measures()[0].read](Meter& meter, const Signal& it) {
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
          crowd_measures()[1],
          {"momentum_up", momentum, "Upward.",
           [](Meter& meter, const Signal&) { return 0 - meter.measures().momentum_y; }},
          {"angular_momentum", angular_momentum,
           "About the middle of the box, clockwise, with spin.", turning_about_middle},
          of_crowd("centre_x", quantities::length, "Of the mass that is not pinned.",
                   centre_along<&Ball::x>),
          centre_height()};
}

double kinetic_of(const Ball& ball) {
  return rule::kinetic_energy(ball.mass, dot(ball.velocity(), ball.velocity()), ball.spin * ball.r);
}

double potential_of(const Ball& ball, const Settings& world) {
  return rule::potential_energy(ball.mass, world.gravity, world.height - ball.y);
}

/// Adds all that the ball shares with the others by gravitation and charge.
Measure with_mutual_energy(Measure measure) {
  measure.read = [own = measure.read](Meter& meter, const Signal& signal) {
    const Settings& world = meter.world().parts().settings;
    const Ball ball = meter.world().ball(id_in(signal));
    double energy = own(meter, signal).value_or(NAN);
    if (world.gravitation == 0 && ball.charge == 0) return energy;
    for (const Ball& other : meter.world().balls()) {
      const double distance = length(other.position() - ball.position());
      const double strength =
          world.coulomb * ball.charge * other.charge - world.gravitation * ball.mass * other.mass;
      if (distance > 0) energy += strength / distance;
    }
    return energy;
  };
  return measure;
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
  using OfForces = double (*)(const BallForces&, double mass);
  const auto felt = [](std::string_view name, Quantity quantity, const char* help, OfForces of) {
    const auto read = [of](Meter& meter, const Signal& it) {
      return of(meter.world().forces_on(id_in(it)), meter.world().ball(id_in(it)).mass);
    };
    return Measure{name, quantity, help, read, false, Reports::balls};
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
      own("momentum_up", momentum, "Upward.", [](auto& it, auto&) { return 0 - it.mass * it.vy; }),
      own("momentum_y", momentum, "Downward.", [](auto& it, auto&) { return it.mass * it.vy; }),
      own("kinetic", energy, "Spin included.", [](auto& it, auto&) { return kinetic_of(it); }),
      with_mutual_energy(
          own("potential", energy, "By its height, gravitation and charge.", potential_of)),
      with_mutual_energy(
          own("energy", energy, "Kinetic and potential.",
              [](auto& it, auto& world) { return kinetic_of(it) + potential_of(it, world); })),
      felt("fx", force, "Net force to the right.", [](auto& it, double) { return it.net.x; }),
      felt("f_up", force, "Net force upward.", [](auto& it, double) { return 0 - it.net.y; }),
      felt("fy", force, "Net force downward.", [](auto& it, double) { return it.net.y; }),
      felt("ax", acceleration, "To the right.", [](auto& it, double m) { return it.net.x / m; }),
      felt("a_up", acceleration, "Upward.", [](auto& it, double m) { return 0 - it.net.y / m; }),
      felt("ay", acceleration, "Downward.", [](auto& it, double m) { return it.net.y / m; }),
      felt("normal", force, "The size of the sum of the normal forces.",
           [](auto& it, double) { return ballpit::length(it.by_cause.of(Cause::normal)); }),
      felt("friction_force", force, "The size of the sum of all friction.",
           [](auto& it, double) { return ballpit::length(it.by_cause.of(Cause::friction)); }),
      felt("hits", {}, "How many so far.", [](auto& it, double) { return 1.0 * it.hits; })};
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
      {"force", quantities::force, "The size of the balls' mean force on it.", force, true,
       Reports::walls},
      {"pressure", quantities::pressure, "Their force square to it, over its length.", pressure,
       true, Reports::walls},
      {"normal", quantities::force, "Their force square to it.",
       [](Meter& meter, const Signal& it) {
         return meter.world().normal_force_on(kind, id_in(it));
       },
       true, Reports::walls},
      {"friction_force", quantities::force, "The size of their friction on it.",
       [](Meter& meter, const Signal& it) { return meter.world().friction_on(kind, id_in(it)); },
       true, Reports::walls},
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
