// Plain values that describe a world. Units are pixels and frames of 1/60 s.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "ballpit/geometry.hpp"

namespace ballpit {

/// Each kind of thing counts its ids from 0 in order of creation, and never reuses one.
using Id = std::uint32_t;
/// Leave an `id` at this and the world hands out the next one.
inline constexpr Id no_id = 0xffffffff;

/// 0xRRGGBB.
enum class Color : std::uint32_t {};

/// A set of 32 layers, a bit for each. Two things meet when each one's `mask` shares a bit with the
/// other's `layer`. The box stops everything.
using Layers = std::uint32_t;
inline constexpr Layers all_layers = 0xffffffff;

enum class Rule : std::uint8_t {
  accurate,  ///< exact free flight, and walls that turn a ball round at the moment of touch
  classic,   ///< add gravity, move, then put back whatever went past a wall
};

/// The `spring` of balls that never overlap by more than 5% of the smaller radius. The classic rule
/// has none, and a World under it takes this as `classic_spring`.
inline constexpr double solid = std::numeric_limits<double>::infinity();
inline constexpr double classic_spring = 0.05;

struct Settings {
  double width = 1280;     ///< px
  double height = 720;     ///< px
  double gravity = 0.1;    ///< px/frame², downward
  double spring = solid;   ///< or for soft balls, the force per px of overlap
  double bounce = 0.5;     ///< share of speed kept at a wall or segment
  double restitution = 1;  ///< share of approach speed kept between two balls
  double friction = 0;     ///< Coulomb coefficient
  double drag = 0;         ///< dv/dt = -drag * v
  double rolling = 0;      ///< a torque of up to rolling * normal force * r resists rolling
  Rule rule = Rule::accurate;
  int contact_steps = 32;  ///< the fewest steps that a soft contact is cut into
  std::uint64_t seed = 1;
  double gravitation = 0;  ///< G: every two balls attract by G m1 m2 / d²
  double coulomb = 1;      ///< k: charged balls repel by k q1 q2 / d²
};

struct Ball {
  double x = 0;
  double y = 0;
  double r = 10;
  double vx = 0;  ///< px/frame
  double vy = 0;
  double mass = 1;
  double spin = 0;               ///< rad/frame, clockwise on screen
  std::optional<Color> color{};  ///< one from the palette if not given
  bool pinned = false;           ///< pushes other balls and never moves
  // Its own material, which beats the world's. Where both sides have their own, the lower wins.
  std::optional<double> bounce{};
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<double> rolling{};
  Layers layer = 1;          ///< what it is on
  Layers mask = all_layers;  ///< what it meets
  double charge = 0;
  Vec2 push{};         ///< a steady force
  std::string name{};  ///< unique, or empty
  Id id = no_id;
  /// Kept up by the world: it has been put here since the last frame, so the next one eases it out
  /// of any ball that it is in.
  bool placed = false;

  [[nodiscard]] Vec2 position() const { return {x, y}; }
  [[nodiscard]] Vec2 velocity() const { return {vx, vy}; }
  [[nodiscard]] Circle circle() const { return {{x, y}, r}; }
};

enum class Layout : std::uint8_t { random, grid, staggered };

/// Many seeded balls in a rectangle.
struct Fill {
  int count = 0;
  Layout layout = Layout::random;
  Vec2 from{};               ///< top left corner
  std::optional<Vec2> to{};  ///< bottom right corner; the box's if not given
  double r = 10;
  std::optional<double> r_max{};  ///< radii are uniform from `r` to this
  bool whole_radii = false;
  double vx = 0;
  double vy = 0;
  double spread = 0;  ///< each velocity component varies by up to this much either way
  double mass = 1;
  std::optional<double> density{};  ///< mass per px², in place of `mass`
  std::optional<double> pitch{};    ///< grid spacing; spread over the rectangle if not given
  double jitter = 0;                ///< px either way from each grid point
  bool shuffle = false;             ///< give grid points their ids in random order
  bool skip_occupied = false;       ///< leave out any that would overlap one of Scene::balls
  std::string omit{};  ///< the turns, counted from 0, of balls to leave out, as in "3 17"
  std::optional<Color> color{};
  int stripes = 0;  ///< if not 0, colour the rectangle in this many level bands
  bool pinned = false;
  std::optional<double> bounce{};
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<double> rolling{};
  Layers layer = 1;
  Layers mask = all_layers;
  double charge = 0;
  Vec2 push{};  ///< a steady force
};

/// A straight wall of no thickness.
struct Segment {
  Vec2 from{};
  Vec2 to{};
  std::optional<double> bounce{};  ///< above 1 for a bumper
  std::optional<double> friction{};
  std::optional<double> rolling{};
  double vx = 0;  ///< px/frame
  double vy = 0;
  double spin = 0;              ///< rad/frame, clockwise on screen
  std::optional<Vec2> pivot{};  ///< what it turns about, which travels with it; else its middle
  double period = 0;            ///< if not 0, each speed is times cos(2 pi frame / period)
  double belt = 0;              ///< px/frame at which its surface runs from `from` to `to`
  Layers layer = 1;
  Layers mask = all_layers;
  std::string name{};  ///< unique, or empty
  Id id = no_id;
};

/// A curved wall of no thickness, solid from both sides.
struct Arc {
  double x = 0;  ///< the centre
  double y = 0;
  double r = 100;
  double start = 0;                ///< degrees, clockwise on screen from +x
  double sweep = 360;              ///< degrees
  std::optional<double> bounce{};  ///< above 1 for a bumper
  std::optional<double> friction{};
  std::optional<double> rolling{};
  double vx = 0;  ///< px/frame
  double vy = 0;
  double spin = 0;              ///< rad/frame, clockwise on screen
  std::optional<Vec2> pivot{};  ///< what it turns about, which travels with it; else its centre
  double period = 0;            ///< if not 0, each speed is times cos(2 pi frame / period)
  double belt = 0;              ///< px/frame at which its surface runs clockwise
  Layers layer = 1;
  Layers mask = all_layers;
  std::string name{};  ///< unique, or empty
  Id id = no_id;
};

/// Senses balls and pushes nothing.
struct Range {
  std::string name{};  ///< unique; made up from the id if empty
  double x = 0;
  double y = 0;
  double r = 100;
  std::optional<Id> follow{};  ///< a ball to stay centred on, which the range does not sense
  bool remove = false;         ///< a drain: takes out what enters, at the end of that frame
  Layers mask = all_layers;    ///< it senses the balls whose `layer` shares a bit with this

  [[nodiscard]] Circle circle() const { return {{x, y}, r}; }
  Id id = no_id;
  std::int64_t entered = 0;  ///< kept up by the world: how many times a ball has come in
};

/// Adds balls at the end of a frame.
struct Emitter {
  double x = 0;
  double y = 0;
  double rate = 0.1;  ///< balls a frame
  int limit = 200;    ///< balls in all
  double r = 10;
  std::optional<double> r_max{};  ///< radii are uniform from `r` to this
  double vx = 0;
  double vy = 0;
  double spread = 0;  ///< each velocity component varies by up to this much either way
  double jitter = 0;  ///< px either way from (x, y)
  double mass = 1;
  std::optional<Color> color{};
  int wave = 0;      ///< if not 0, rest after this many balls
  double pause = 0;  ///< frames of that rest
  std::optional<double> bounce{};
  std::optional<double> restitution{};
  std::optional<double> friction{};
  std::optional<double> rolling{};
  Layers layer = 1;
  Layers mask = all_layers;
  double charge = 0;
  Vec2 push{};         ///< a steady force
  std::string name{};  ///< unique, or empty
  int emitted = 0;     ///< balls so far
  double due = 0;      ///< progress toward the next ball, which comes at 1
  Id id = no_id;
};

/// A spring, a rod or a rope from a ball to another ball or to a fixed point.
struct Link {
  Id ball = 0;
  std::optional<Id> other{};       ///< the second ball, or else
  std::optional<Vec2> anchor{};    ///< the fixed point
  std::optional<double> length{};  ///< the distance at creation if not given
  std::optional<double> spring{};  ///< force per px of stretch; a rod if not given
  double damping = 0;              ///< a spring's force per px/frame of stretching
  bool slack = false;              ///< a rope: it pulls and never pushes
  std::vector<Vec2> over{};  ///< pulleys: fixed points that a rope passes over, from `ball` on
  std::optional<double> breaks{};  ///< it is removed after a frame in which `tension` is above this
  std::string name{};              ///< unique, or empty
  Id id = no_id;
  // Kept up by the world:
  double tension = 0;  ///< the mean over the last frame; negative when it pushes
  double stretch = 0;  ///< px by which that of the moment has lengthened a rod or rope

  /// How long it is, over its pulleys, with `ball` at `first` and its other end at `second`.
  [[nodiscard]] double length_between(Vec2 first, Vec2 second) const;
  /// Forgets what a run has put on it.
  void unload() { tension = stretch = 0; }
};

/// Forces on the balls in a rectangle, or else in a circle.
struct ForceField {
  std::optional<Vec2> from{};  ///< one corner; the box's top left if not given
  std::optional<Vec2> to{};    ///< the opposite one; the box's bottom right if not given
  std::optional<double> x{};   ///< a circle has all three of these
  std::optional<double> y{};
  std::optional<double> r{};
  double ax = 0;  ///< an acceleration, added to gravity
  double ay = 0;
  double ex = 0;  ///< force per charge
  double ey = 0;
  double magnetic = 0;  ///< above 0, it turns a positive charge clockwise on screen
  double period = 0;    ///< if not 0, the four above `magnetic` are times cos(2 pi t / period)
  double fluid = 0;     ///< mass per px³. It meets each ball as a sphere.
  double drag_coefficient = 0.47;
  double vx = 0;  ///< the fluid's flow
  double vy = 0;
  double slowing = 0;        ///< a steady deceleration that stops a ball, as on a table
  Layers mask = all_layers;  ///< it acts on the balls whose `layer` shares a bit with this
  std::string name{};        ///< unique, or empty
  Id id = no_id;
};

/// What the pointer is doing. The default does nothing.
struct Hand {
  double x = 0;
  double y = 0;
  std::optional<Id> ball{};  ///< draws this ball to (x, y)
  double r = 0;              ///< balls within this reach
  double push = 0;           ///< are driven away at up to this many px/frame², or in if negative
};

/// What friction remembers of two balls that touch. World::snapshot() fills these in. For solid
/// balls, each length is times the root of their stiffness.
struct Grip {
  Id ball = 0;  ///< in a snapshot, the lower id
  Id other = 0;
  double stretch = 0;  ///< px by which their surfaces have shifted without sliding
  double twist = 0;    ///< likewise for rolling: `ball`'s turn less `other`'s, times the smaller r
};

/// What a world has accumulated. World::snapshot() fills it in; a new scene leaves it alone.
struct Progress {
  std::int64_t frame = 0;
  std::optional<double> start_energy{};
  double dissipated = 0;
  double work = 0;
  double pressure = 0;
  int substeps = 0;
  double pace = 0;  ///< steps a frame that pressed balls have lately needed
  Id next_ball = 0;
  Id next_segment = 0;
  Id next_arc = 0;
  Id next_range = 0;
  Id next_emitter = 0;
  Id next_link = 0;
  Id next_field = 0;
};

/// Everything needed to start a world, or to carry one on bit for bit.
struct Scene {
  Settings settings{};
  std::vector<Ball> balls{};
  std::vector<Fill> fills{};  ///< become balls after those above
  std::vector<Segment> segments{};
  std::vector<Arc> arcs{};
  std::vector<Range> ranges{};
  std::vector<Emitter> emitters{};
  std::vector<Link> links{};
  std::vector<ForceField> fields{};
  std::vector<Grip> grips{};  ///< any that names a missing ball is ignored
  Hand hand{};
  Progress progress{};
};

/// `wall` is the box. Only a Hit has that kind.
enum class Kind : std::uint8_t { ball, segment, arc, range, emitter, link, field, wall };

template <class T, Kind K, auto List, auto Counter>
struct Part {
  using Thing = T;
  static constexpr Kind kind = K;
  static constexpr auto list = List;
  static constexpr auto counter = Counter;
};

template <class... Each>
struct PartList : Each... {};

/// Every kind of thing. Files, edits, the hash and the inspector follow from its line here, and
/// from the keys that describe() gives it.
using Parts = PartList<Part<Ball, Kind::ball, &Scene::balls, &Progress::next_ball>,
                       Part<Segment, Kind::segment, &Scene::segments, &Progress::next_segment>,
                       Part<Arc, Kind::arc, &Scene::arcs, &Progress::next_arc>,
                       Part<Range, Kind::range, &Scene::ranges, &Progress::next_range>,
                       Part<Emitter, Kind::emitter, &Scene::emitters, &Progress::next_emitter>,
                       Part<Link, Kind::link, &Scene::links, &Progress::next_link>,
                       Part<ForceField, Kind::field, &Scene::fields, &Progress::next_field>>;

template <class Thing, Kind K, auto List, auto Counter>
Part<Thing, K, List, Counter> part_among(Part<Thing, K, List, Counter> part);
template <class Thing>
using PartOf = decltype(part_among<Thing>(Parts{}));

struct Schema;
Schema describe(const Ball& ball);
Schema describe(const Segment& segment);
Schema describe(const Arc& arc);
Schema describe(const Range& range);
Schema describe(const Emitter& emitter);
Schema describe(const Link& link);
Schema describe(const ForceField& field);

}  // namespace ballpit
