#include "physics/instruments/gauge.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "physics/rule.hpp"
#include "physics/schema/kinds.hpp"
#include "physics/support/text.hpp"

namespace ballpit {
namespace {

template <auto Member>
double member_of(const Measures& measures) {
  return static_cast<double>(measures.*Member);
}

constexpr MeasureInfo temperature{"temperature", quantities::energy,
                                  "Mean kinetic energy of travel, about the centre of mass.", true};

std::vector<MeasureInfo> world_measures() {
  std::vector<MeasureInfo> all;
  for (const NamedMeasure& each : named_measures())
    all.push_back({each.name, each.quantity, "", each.name == "pressure"});
  all.push_back(temperature);
  return all;
}

std::vector<MeasureInfo> wall_measures(Kind kind) {
  std::vector<MeasureInfo> all{
      {"force", quantities::force, "The size of the balls' mean force on it.", true},
      {"pressure", quantities::pressure, "Their force square to it, over its length.", true},
      {"x", quantities::length, "Of its middle or centre."},
      {"y", quantities::length, "Of its middle or centre."}};
  if (kind == Kind::segment)
    all.push_back({"area", quantities::area, "Between it and the left wall: a piston's volume."});
  return all;
}

/// In degrees from straight down, positive to the right.
std::optional<double> swing_angle(const Ball& ball, const World& world) {
  for (const Link& link : world.parts().links) {
    if (link.ball != ball.id && link.other != ball.id) continue;
    const Id far_ball = link.ball == ball.id ? link.other.value_or(no_id) : link.ball;
    Vec2 hub = link.anchor ? *link.anchor : world.ball(far_ball).position();
    if (!link.over.empty()) hub = link.ball == ball.id ? link.over.front() : link.over.back();
    const Vec2 arm = ball.position() - hub;
    return std::atan2(arm.x, arm.y) * (180 / std::numbers::pi);
  }
  return std::nullopt;
}

std::optional<double> measure_wall(const Gauge& gauge, const World& world) {
  const Segment* const segment = find_by_id(world.parts().segments, gauge.segment.value_or(no_id));
  const Arc* const arc = find_by_id(world.parts().arcs, gauge.arc.value_or(no_id));
  if (segment == nullptr && arc == nullptr) return std::nullopt;
  const Vec2 middle = arc != nullptr ? Vec2{arc->x, arc->y} : (segment->from + segment->to) / 2;
  if (gauge.measure == "x") return middle.x;
  if (gauge.measure == "y") return middle.y;
  if (gauge.measure == "area" && segment != nullptr)
    return middle.x * std::abs(segment->to.y - segment->from.y);
  const Kind kind = arc != nullptr ? Kind::arc : Kind::segment;
  const Id id = arc != nullptr ? arc->id : segment->id;
  if (gauge.measure == "force") return length(world.force_on(kind, id));
  const double size = arc != nullptr ? arc->r * std::abs(arc->sweep) * (std::numbers::pi / 180)
                                     : length(segment->to - segment->from);
  return size > 0 ? std::optional(world.normal_force_on(kind, id) / size) : std::nullopt;
}

std::optional<double> measure_link(Id id, std::string_view measure, const World& world) {
  const Link* const link = find_by_id(world.parts().links, id);
  if (link == nullptr) return std::nullopt;
  return measure == "tension" ? link->tension : world.length_of(id);
}

double measure_crowd(std::vector<Ball> balls, const Gauge& gauge) {
  if (gauge.only) std::erase_if(balls, [&](const Ball& ball) { return ball.color != gauge.only; });
  return gauge.measure == "balls" ? static_cast<double>(balls.size()) : temperature_of(balls);
}

std::optional<double> measure_range(const Gauge& gauge, const World& world) {
  const auto& ranges = world.parts().ranges;
  const auto range = std::ranges::find(ranges, gauge.range, &Range::name);
  if (range == ranges.end()) return std::nullopt;
  const std::vector<Id> ids = world.balls_in_range(range->id);
  if (gauge.measure == "balls" && !gauge.only) return static_cast<double>(ids.size());
  std::vector<Ball> balls(ids.size());
  std::ranges::transform(ids, balls.begin(), [&](Id id) { return world.ball(id); });
  return measure_crowd(std::move(balls), gauge);
}

}  // namespace

const std::vector<NamedMeasure>& named_measures() {
  using namespace quantities;
  static const std::vector<NamedMeasure> all{
      {"frame", {}, member_of<&Measures::frame>},
      {"balls", {}, member_of<&Measures::balls>},
      {"contacts", {}, member_of<&Measures::contacts>},
      {"substeps", {}, member_of<&Measures::substeps>},
      {"kinetic", energy, member_of<&Measures::kinetic>},
      {"potential", energy, member_of<&Measures::potential>},
      {"elastic", energy, member_of<&Measures::elastic>},
      {"energy", energy, member_of<&Measures::energy>},
      {"dissipated", energy, member_of<&Measures::dissipated>},
      {"work", energy, member_of<&Measures::work>},
      {"error", energy, member_of<&Measures::error>},
      {"momentum_x", momentum, member_of<&Measures::momentum_x>},
      {"momentum_y", momentum, member_of<&Measures::momentum_y>},
      {"speed_rms", speed, member_of<&Measures::speed_rms>},
      {"speed_max", speed, member_of<&Measures::speed_max>},
      {"overlap_mean", {}, member_of<&Measures::overlap_mean>},
      {"overlap_max", {}, member_of<&Measures::overlap_max>},
      {"pressure", pressure, member_of<&Measures::pressure>}};
  return all;
}

const std::vector<MeasureInfo>& measures_of(std::optional<Kind> kind) {
  static const std::vector<MeasureInfo> world = world_measures();
  static const std::vector<MeasureInfo> ball{
      {"x", quantities::length, "From the left wall."},
      {"height", quantities::length, "Of its centre, above the floor."},
      {"y", quantities::length, "Down from the ceiling."},
      {"speed", quantities::speed, "In any direction."},
      {"vx", quantities::speed, "To the right."},
      {"v_up", quantities::speed, "Upward."},
      {"vy", quantities::speed, "Downward."},
      {"spin", quantities::spin, "Clockwise."},
      {"angle", quantities::angle, "Of its first link, from straight down."},
      {"momentum_x", quantities::momentum, "To the right."},
      {"momentum_y", quantities::momentum, "Downward."},
      {"kinetic", quantities::energy, "Spin included."},
      {"potential", quantities::energy, "Mass times gravity times height."},
      {"energy", quantities::energy, "Kinetic and potential."}};
  static const std::vector<MeasureInfo> range{{"balls", {}, "How many it senses."}, temperature};
  static const std::vector<MeasureInfo> segment = wall_measures(Kind::segment);
  static const std::vector<MeasureInfo> arc = wall_measures(Kind::arc);
  static const std::vector<MeasureInfo> link{
      {"tension", quantities::force, "The mean over the last frame. It is negative for a push."},
      {"length", quantities::length, "From end to end, over its pulleys."}};
  static const std::vector<MeasureInfo> none;
  if (!kind) return world;
  if (kind == Kind::link) return link;
  if (kind == Kind::ball || kind == Kind::range) return kind == Kind::ball ? ball : range;
  if (kind == Kind::segment || kind == Kind::arc) return kind == Kind::arc ? arc : segment;
  return none;
}

std::optional<Kind> Gauge::kind() const {
  if (ball || range) return ball ? Kind::ball : Kind::range;
  if (segment || arc) return segment ? Kind::segment : Kind::arc;
  return link ? std::optional(Kind::link) : std::nullopt;
}

const MeasureInfo& Gauge::info() const {
  const auto find = [&](std::optional<Kind> of) {
    const auto found = std::ranges::find(measures_of(of), measure, &MeasureInfo::name);
    return found == measures_of(of).end() ? nullptr : &*found;
  };
  const std::optional<Kind> own = kind();
  if (const MeasureInfo* const found = find(own)) return *found;
  for (const Kind other : {Kind::ball, Kind::segment, Kind::link}) {
    if (own || find(other) == nullptr) continue;
    throw Error("the measure " + quote(measure) + " belongs to one " + name_of(other) + "; add " +
                name_of(other) + " = ID");
  }
  std::vector<std::string_view> names;
  for (const MeasureInfo& each : measures_of(own)) names.push_back(each.name);
  throw Error("unknown measure " + quote(measure) +
              (own ? (own == Kind::arc ? " for an " : " for a ") + name_of(*own) : "") + "; " +
              suggest(measure, names));
}

void Gauge::check() const {
  if (ball && range) throw Error("this is about a ball or a range, not both");
  if ((ball || range) + segment.has_value() + arc.has_value() + link.has_value() > 1)
    throw Error("give only one of ball, range, segment, arc and link");
  if (const std::string_view name = info().name;
      only && name != "balls" && name != temperature.name)
    throw Error("only picks the balls for the measures 'balls' and 'temperature'");
}

std::string Gauge::name() const {
  const std::optional<Id> id = ball ? ball : segment ? segment : arc ? arc : link;
  return (id ? name_of(kind().value_or(Kind::ball)) + " " + std::to_string(*id) + " " : "") +
         (only ? to_text(*only) + " " : "") + measure + (range ? " in " + quote(*range) : "");
}

bool Gauge::needs_wall_forces() const {
  return (segment || arc) && (measure == "force" || measure == "pressure");
}

const Measures& Meter::measures() {
  if (!measures_) measures_ = world_.measures();
  return *measures_;
}

std::optional<double> Meter::read(const Gauge& gauge) {
  if (gauge.ball) {
    if (!world_.has(Kind::ball, *gauge.ball)) return std::nullopt;
    const Ball ball = world_.ball(*gauge.ball);
    return gauge.measure == "angle" ? swing_angle(ball, world_)
                                    : measure_ball(ball, world_.parts().settings, gauge.measure);
  }
  if (gauge.segment || gauge.arc) return measure_wall(gauge, world_);
  if (gauge.link) return measure_link(*gauge.link, gauge.measure, world_);
  if (gauge.range) return measure_range(gauge, world_);
  if (gauge.only || gauge.measure == temperature.name) return measure_crowd(world_.balls(), gauge);
  if (gauge.measure == "pressure") return world_.parts().progress.pressure;  // needs no sums
  const auto found = std::ranges::find(named_measures(), gauge.measure, &NamedMeasure::name);
  return found == named_measures().end() ? std::nullopt : std::optional(found->of(measures()));
}

std::optional<double> measure_ball(const Ball& ball, const Settings& settings,
                                   std::string_view measure) {
  const double height = settings.height - ball.y;
  const double kinetic =
      rule::kinetic_energy(ball.mass, dot(ball.velocity(), ball.velocity()), ball.spin * ball.r);
  const double potential = rule::potential_energy(ball.mass, settings.gravity, height);
  const auto values =
      std::to_array<std::pair<std::string_view, double>>({{"x", ball.x},
                                                          {"y", ball.y},
                                                          {"height", height},
                                                          {"vx", ball.vx},
                                                          {"vy", ball.vy},
                                                          {"v_up", 0 - ball.vy},
                                                          {"speed", length(ball.velocity())},
                                                          {"spin", ball.spin},
                                                          {"momentum_x", ball.mass * ball.vx},
                                                          {"momentum_y", ball.mass * ball.vy},
                                                          {"kinetic", kinetic},
                                                          {"potential", potential},
                                                          {"energy", kinetic + potential}});
  for (const auto& [name, value] : values) {
    if (name == measure) return value;
  }
  return std::nullopt;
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
