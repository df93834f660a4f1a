// The descriptions themselves. Defaults are the member initialisers in ballpit/scene.hpp.
#include <limits>

#include "ballpit/error.hpp"
#include "physics/schema/field_binding.hpp"

namespace ballpit {
namespace {

constexpr Interval coordinates{-limits::coordinate, limits::coordinate};
constexpr Interval radii{limits::smallest_radius, limits::box_side / 2};
// Far above any sensible input, so that whatever a run reaches can be saved and read again.
constexpr Interval speeds{-1e12, 1e12};
constexpr Interval spins{-1e15, 1e15};
constexpr Interval masses{1e-9, 1e15};
constexpr Interval ids{0, no_id - 1};
constexpr Interval counters{0, no_id};
constexpr Interval ball_counts{0, limits::balls};
constexpr Interval emitted_counts{0, 2e9};
constexpr Interval finite{std::numeric_limits<double>::lowest(),
                          std::numeric_limits<double>::max()};

Field across(bool required = true) {
  return {.name = "x",
          .help = "Distance of the centre from the left wall.",
          .quantity = quantities::length,
          .allowed = coordinates,
          .required = required};
}
Field down(bool required = true) {
  return {.name = "y",
          .help = "Distance of the centre from the ceiling.",
          .quantity = quantities::length,
          .allowed = coordinates,
          .required = required};
}
Field radius(bool required) {
  return {.name = "r",
          .help = "Radius of a ball.",
          .quantity = quantities::length,
          .allowed = radii,
          .slider = {1, 200},
          .logarithmic = true,
          .required = required};
}
Field speed_right() {
  return {.name = "vx",
          .help = "Speed to the right.",
          .quantity = quantities::speed,
          .allowed = speeds,
          .slider = {-20, 20}};
}
Field speed_down() {
  return {.name = "vy",
          .help = "Speed downward.",
          .quantity = quantities::speed,
          .allowed = speeds,
          .slider = {-20, 20}};
}
Field spread() {
  return {.name = "spread",
          .help = "Each velocity component varies by up to this much either way.",
          .quantity = quantities::speed,
          .allowed = {0, 1e6},
          .slider = {0, 10}};
}
Field jitter() {
  return {.name = "jitter",
          .help = "Each coordinate varies by up to this much either way.",
          .quantity = quantities::length,
          .allowed = {0, limits::box_side},
          .slider = {0, 100}};
}
Field mass() {
  return {.name = "mass",
          .help = "Mass of a ball.",
          .quantity = quantities::mass,
          .allowed = masses,
          .slider = {0.1, 100},
          .logarithmic = true};
}
Field color() { return {.name = "color", .help = "From the palette if not given."}; }
Field pinned() {
  return {.name = "pinned", .help = "A pinned ball pushes others and never moves."};
}
Field kept(std::string_view name, Interval allowed, Quantity quantity = {}) {
  return {.name = name, .help = "", .quantity = quantity, .allowed = allowed, .bookkeeping = true};
}

Field largest_radius() {
  return {.name = "r_max",
          .help = "Radii are uniform from r to this.",
          .quantity = quantities::length,
          .allowed = radii};
}
Field share(std::string_view name, std::string_view help, double most, double slider_end = 1) {
  return {.name = name, .help = help, .allowed = {0, most}, .slider = {0, slider_end}};
}
Field own_friction() { return share("friction", "Its own Coulomb coefficient.", 10); }
Field own_rolling() { return share("rolling", "Its own rolling resistance.", 1, 0.3); }

Field layers(std::string_view name, std::string_view help) {
  return {.name = name, .help = help, .allowed = {0, all_layers}, .is_layers = true};
}

template <class Thing>
std::vector<Field> with_layers(std::vector<Field> fields) {
  fields.insert(
      fields.end(),
      {bind<&Thing::layer>(layers("layer", "The layers that it is on.")),
       bind<&Thing::mask>(layers("mask", "The layers that it meets. The box stops everything."))});
  return fields;
}

/// Adds the keys of a ball's own material, and its layers.
template <class Thing>
std::vector<Field> with_ball_keys(std::vector<Field> fields) {
  fields.insert(fields.end(),
                {bind<&Thing::bounce>(share("bounce", "Its own share of speed kept at a wall.", 1)),
                 bind<&Thing::restitution>(share(
                     "restitution", "Its own share of approach speed kept against a ball.", 1)),
                 bind<&Thing::friction>(own_friction()), bind<&Thing::rolling>(own_rolling())});
  return with_layers<Thing>(std::move(fields));
}

std::vector<Field> with_key(std::vector<Field> fields, Field last) {
  fields.push_back(std::move(last));
  return fields;
}

/// Adds the keys of a wall's material, motion and layers.
template <class Thing>
std::vector<Field> with_wall_keys(std::vector<Field> fields) {
  const auto within = [](Field field, double most) {
    field.allowed = {-most, most};
    return field;
  };
  fields.insert(
      fields.end(),
      {bind<&Thing::bounce>(share(
           "bounce", "Its own share of speed that a ball keeps. Above 1 it is a bumper.", 2, 2)),
       bind<&Thing::friction>(own_friction()), bind<&Thing::rolling>(own_rolling()),
       bind<&Thing::vx>(within(speed_right(), 1e6)), bind<&Thing::vy>(within(speed_down(), 1e6)),
       bind<&Thing::spin>({.name = "spin",
                           .help = "Rate of turning about the pivot, clockwise on screen.",
                           .quantity = quantities::spin,
                           .allowed = {-1e6, 1e6},
                           .slider = {-0.2, 0.2}}),
       bind<&Thing::pivot>({.name = "pivot",
                            .help = "The point that it turns about, if not its middle or centre.",
                            .quantity = quantities::length,
                            .allowed = coordinates}),
       bind<&Thing::period>(
           {.name = "period",
            .help = "Makes it go back and forth in this time; 0 for steady motion.",
            .quantity = quantities::time,
            .allowed = {0, 1e9},
            .slider = {0, 600}}),
       bind<&Thing::belt>(
           {.name = "belt",
            .help =
                "Speed at which its surface runs along it, while it stays put. It needs friction.",
            .quantity = quantities::speed,
            .allowed = {-1e6, 1e6},
            .slider = {-10, 10}})});
  return with_layers<Thing>(std::move(fields));
}

}  // namespace

template <>
const Schema& schema_of<Settings>() {
  static const Schema schema{
      "world",
      {
          bind<&Settings::spring>({.name = "spring",
                                   .help = "How hard overlapping balls push each other apart. Low "
                                           "is jelly, and solid is billiards.",
                                   .quantity = quantities::stiffness,
                                   .allowed = {1e-9, 1e12},
                                   .slider = {0.001, 20},
                                   .logarithmic = true,
                                   .infinity = "solid"}),
          bind<&Settings::bounce>(
              {.name = "bounce",
               .help = "The share of its speed that a ball keeps at a wall or segment.",
               .allowed = {-1, 1},
               .slider = {0, 1}}),
          bind<&Settings::gravity>({.name = "gravity",
                                    .help = "Acceleration downward. Below zero, balls fall up.",
                                    .quantity = quantities::acceleration,
                                    .allowed = {-1e4, 1e4},
                                    .slider = {-1, 1}}),
          bind<&Settings::restitution>(
              {.name = "restitution",
               .help = "The share of their approach speed that two balls keep.",
               .allowed = {0, 1},
               .slider = {0, 1}}),
          bind<&Settings::friction>(
              {.name = "friction",
               .help = "Coulomb coefficient at every contact. It turns sliding into spin.",
               .allowed = {0, 10},
               .slider = {0, 1}}),
          bind<&Settings::drag>({.name = "drag",
                                 .help = "Air resistance: dv/dt = -drag * v.",
                                 .quantity = quantities::rate,
                                 .allowed = {0, 100},
                                 .slider = {0, 0.1}}),
          bind<&Settings::rule>({.name = "rule",
                                 .help = "accurate has exact flight and rigid walls. classic moves "
                                         "a ball, then puts it back inside."}),
          bind<&Settings::contact_steps>({.name = "contact_steps",
                                          .help = "The fewest steps that a soft contact or a link "
                                                  "is given. More is slower and truer.",
                                          .allowed = {4, 1e6},
                                          .slider = {4, 128},
                                          .logarithmic = true}),
          bind<&Settings::width>({.name = "width",
                                  .help = "Width of the box.",
                                  .quantity = quantities::length,
                                  .allowed = {2 * limits::smallest_radius, limits::box_side}}),
          bind<&Settings::height>({.name = "height",
                                   .help = "Height of the box.",
                                   .quantity = quantities::length,
                                   .allowed = {2 * limits::smallest_radius, limits::box_side}}),
          bind<&Settings::seed>({.name = "seed",
                                 .help = "Picks the random balls of fills and emitters.",
                                 .allowed = {0, 0x1p53 - 1}}),
          bind<&Settings::rolling>(
              share("rolling", "Rolling resistance: a torque of up to rolling * normal force * r.",
                    1, 0.3)),
      }};
  return schema;
}

template <>
const Schema& schema_of<Ball>() {
  static const Schema schema{"ball",
                             with_ball_keys<Ball>({
                                 bind<&Ball::id>(kept("id", counters)),
                                 bind<&Ball::x>(across()),
                                 bind<&Ball::y>(down()),
                                 bind<&Ball::r>(radius(true)),
                                 bind<&Ball::vx>(speed_right()),
                                 bind<&Ball::vy>(speed_down()),
                                 bind<&Ball::mass>(mass()),
                                 bind<&Ball::spin>({.name = "spin",
                                                    .help = "Rate of turning, clockwise on screen.",
                                                    .quantity = quantities::spin,
                                                    .allowed = spins,
                                                    .slider = {-1, 1}}),
                                 bind<&Ball::color>(color()),
                                 bind<&Ball::pinned>(pinned()),
                                 bind<&Ball::placed>(kept("placed", {})),
                             })};
  return schema;
}

template <>
const Schema& schema_of<Fill>() {
  static const Schema schema{
      "fill",
      with_key(
          with_ball_keys<Fill>({
              bind<&Fill::count>({.name = "count",
                                  .help = "How many balls.",
                                  .allowed = ball_counts,
                                  .required = true}),
              bind<&Fill::layout>({.name = "layout", .help = "Where the balls go."}),
              bind<&Fill::from>({.name = "from",
                                 .help = "Top left corner.",
                                 .quantity = quantities::length,
                                 .allowed = {-limits::box_side, limits::box_side}}),
              bind<&Fill::to>({.name = "to",
                               .help = "Bottom right corner.",
                               .quantity = quantities::length,
                               .allowed = {-limits::box_side, limits::box_side}}),
              bind<&Fill::r>(radius(false)),
              bind<&Fill::r_max>(largest_radius()),
              bind<&Fill::whole_radii>(
                  {.name = "whole_radii", .help = "Radii are r plus a whole number."}),
              bind<&Fill::vx>(speed_right()),
              bind<&Fill::vy>(speed_down()),
              bind<&Fill::spread>(spread()),
              bind<&Fill::mass>(mass()),
              bind<&Fill::density>({.name = "density",
                                    .help = "Mass per area, in place of mass.",
                                    .quantity = quantities::density,
                                    .allowed = {1e-12, 1e12}}),
              bind<&Fill::pitch>({.name = "pitch",
                                  .help = "Grid spacing.",
                                  .quantity = quantities::length,
                                  .allowed = {limits::smallest_radius, limits::box_side}}),
              bind<&Fill::jitter>(jitter()),
              bind<&Fill::shuffle>(
                  {.name = "shuffle", .help = "Grid points get their ids in random order."}),
              bind<&Fill::skip_occupied>({.name = "skip_occupied",
                                          .help = "Leave out any that would overlap a [[ball]]."}),
              bind<&Fill::color>(color()),
              bind<&Fill::stripes>({.name = "stripes",
                                    .help = "Colour it in this many level bands.",
                                    .allowed = {0, 1000}}),
              bind<&Fill::pinned>(pinned()),
          }),
          bind<&Fill::omit>(
              {.name = "omit", .help = "The turns, counted from 0, of balls to leave out."}))};
  return schema;
}

template <>
const Schema& schema_of<Segment>() {
  static const Schema schema{"segment", with_wall_keys<Segment>({
                                            bind<&Segment::id>(kept("id", counters)),
                                            bind<&Segment::from>({.name = "from",
                                                                  .help = "One end.",
                                                                  .quantity = quantities::length,
                                                                  .allowed = coordinates,
                                                                  .required = true}),
                                            bind<&Segment::to>({.name = "to",
                                                                .help = "The other end.",
                                                                .quantity = quantities::length,
                                                                .allowed = coordinates,
                                                                .required = true}),
                                        })};
  return schema;
}

template <>
const Schema& schema_of<Arc>() {
  static const Schema schema{
      "arc", with_wall_keys<Arc>({
                 bind<&Arc::id>(kept("id", counters)),
                 bind<&Arc::x>(across()),
                 bind<&Arc::y>(down()),
                 bind<&Arc::r>({.name = "r",
                                .help = "Radius of its circle.",
                                .quantity = quantities::length,
                                .allowed = {limits::smallest_radius, limits::box_side},
                                .slider = {5, 600},
                                .required = true}),
                 bind<&Arc::start>({.name = "start",
                                    .help = "Where it begins, clockwise on screen from the right.",
                                    .quantity = quantities::angle,
                                    .allowed = {-1e6, 1e6},
                                    .slider = {0, 360}}),
                 bind<&Arc::sweep>(
                     {.name = "sweep",
                      .help = "How far round it goes: clockwise, or the other way if negative.",
                      .quantity = quantities::angle,
                      .allowed = {-360, 360},
                      .slider = {0, 360}}),
             })};
  return schema;
}

template <>
const Schema& schema_of<Range>() {
  static const Schema schema{
      "range",
      {
          bind<&Range::id>(kept("id", counters)),
          bind<&Range::name>({.name = "name", .help = "What events call this range."}),
          bind<&Range::x>(across(false)),
          bind<&Range::y>(down(false)),
          bind<&Range::r>({.name = "r",
                           .help = "How far it senses.",
                           .quantity = quantities::length,
                           .allowed = {0, coordinates.max},
                           .slider = {5, 500},
                           .required = true}),
          bind<&Range::follow>(
              {.name = "follow", .help = "The id of a ball to stay centred on.", .allowed = ids}),
          bind<&Range::remove>(
              {.name = "remove", .help = "A drain: takes out every ball that enters."}),
          bind<&Range::mask>(layers("mask", "The layers whose balls it senses.")),
      }};
  return schema;
}

template <>
const Schema& schema_of<Emitter>() {
  static const Schema schema{
      "emitter", with_ball_keys<Emitter>({
                     bind<&Emitter::id>(kept("id", counters)),
                     bind<&Emitter::x>(across()),
                     bind<&Emitter::y>(down()),
                     bind<&Emitter::rate>({.name = "rate",
                                           .help = "How often a ball comes out.",
                                           .quantity = quantities::rate,
                                           .allowed = {0, 1e5},
                                           .slider = {0.01, 5},
                                           .logarithmic = true}),
                     bind<&Emitter::limit>({.name = "limit",
                                            .help = "It stops after this many balls.",
                                            .allowed = emitted_counts}),
                     bind<&Emitter::r>(radius(false)),
                     bind<&Emitter::vx>(speed_right()),
                     bind<&Emitter::vy>(speed_down()),
                     bind<&Emitter::spread>(spread()),
                     bind<&Emitter::jitter>(jitter()),
                     bind<&Emitter::mass>(mass()),
                     bind<&Emitter::color>(color()),
                     bind<&Emitter::wave>({.name = "wave",
                                           .help = "Rest after this many balls; 0 for never.",
                                           .allowed = ball_counts}),
                     bind<&Emitter::pause>({.name = "pause",
                                            .help = "How long that rest is.",
                                            .quantity = quantities::time,
                                            .allowed = {0, 1e9},
                                            .slider = {0, 600}}),
                     bind<&Emitter::emitted>(kept("emitted", emitted_counts)),
                     bind<&Emitter::due>(kept("due", {-1e15, 1e6})),
                     bind<&Emitter::r_max>(largest_radius()),
                 })};
  return schema;
}

template <>
const Schema& schema_of<Link>() {
  static const Schema schema{
      "link",
      {
          bind<&Link::id>(kept("id", counters)),
          bind<&Link::ball>({.name = "ball",
                             .help = "The id of the ball at one end.",
                             .allowed = ids,
                             .required = true}),
          bind<&Link::other>(
              {.name = "other", .help = "The id of the ball at the other end.", .allowed = ids}),
          bind<&Link::anchor>({.name = "anchor",
                               .help = "A fixed point at the other end.",
                               .quantity = quantities::length,
                               .allowed = coordinates}),
          bind<&Link::length>({.name = "length",
                               .help = "Length at rest.",
                               .quantity = quantities::length,
                               .allowed = {0, 1e8},
                               .slider = {0, 600}}),
          bind<&Link::spring>({.name = "spring",
                               .help = "Stiffness. Without it the link is a rod.",
                               .quantity = quantities::stiffness,
                               .allowed = {0, 1e12},
                               .slider = {0.001, 20},
                               .logarithmic = true}),
          bind<&Link::damping>({.name = "damping",
                                .help = "How much a spring resists changing length.",
                                .quantity = quantities::damping,
                                .allowed = {0, 1e12},
                                .slider = {0, 1}}),
          bind<&Link::slack>({.name = "slack", .help = "A rope: it pulls and never pushes."}),
          bind<&Link::over>({.name = "over",
                             .help = "A pulley: a fixed point that the rope passes over freely.",
                             .quantity = quantities::length,
                             .allowed = coordinates}),
          bind<&Link::breaks>({.name = "breaks",
                               .help = "The tension at which it snaps.",
                               .quantity = quantities::force,
                               .allowed = {0, 1e30}}),
          bind<&Link::tension>(kept("tension", finite)),
          bind<&Link::stretch>(kept("stretch", {-1e8, 1e8})),
      }};
  return schema;
}

template <>
const Schema& schema_of<Grip>() {
  constexpr Interval strains{-1e12, 1e12};
  const auto end = [](std::string_view name) {
    Field field = kept(name, ids);
    field.required = true;
    return field;
  };
  static const Schema schema{"grip",
                             {
                                 bind<&Grip::ball>(end("ball")),
                                 bind<&Grip::other>(end("other")),
                                 bind<&Grip::stretch>(kept("stretch", strains)),
                                 bind<&Grip::twist>(kept("twist", strains)),
                             }};
  return schema;
}

template <>
const Schema& schema_of<Hand>() {
  static const Schema schema{
      "hand",
      {
          bind<&Hand::ball>(
              {.name = "ball", .help = "The id of the ball being dragged.", .allowed = ids}),
          bind<&Hand::x>(across(false)),
          bind<&Hand::y>(down(false)),
          bind<&Hand::r>({.name = "r",
                          .help = "Reach of the push.",
                          .quantity = quantities::length,
                          .allowed = {0, coordinates.max}}),
          bind<&Hand::push>({.name = "push",
                             .help = "Outward acceleration at the centre.",
                             .quantity = quantities::acceleration,
                             .allowed = {-1e4, 1e4}}),
      }};
  return schema;
}

template <>
const Schema& schema_of<Kick>() {
  const auto impulse = [](std::string_view name, std::string_view help) {
    return Field{
        .name = name, .help = help, .quantity = quantities::momentum, .allowed = {-1e27, 1e27}};
  };
  static const Schema schema{
      "kick",
      {
          bind<&Kick::ball>(
              {.name = "ball", .help = "The id of the ball.", .allowed = ids, .required = true}),
          bind<&Kick::x>(impulse("x", "Impulse to the right.")),
          bind<&Kick::y>(impulse("y", "Impulse downward.")),
      }};
  return schema;
}

template <>
const Schema& schema_of<Progress>() {
  static const Schema schema{"progress",
                             {
                                 bind<&Progress::frame>(kept("frame", {0, 1e15}, quantities::time)),
                                 bind<&Progress::start_energy>(kept("start_energy", finite)),
                                 bind<&Progress::dissipated>(kept("dissipated", finite)),
                                 bind<&Progress::work>(kept("work", finite)),
                                 bind<&Progress::pressure>(kept("pressure", finite)),
                                 bind<&Progress::substeps>(kept("substeps", {0, 1e6})),
                                 bind<&Progress::next_ball>(kept("next_ball", counters)),
                                 bind<&Progress::next_segment>(kept("next_segment", counters)),
                                 bind<&Progress::next_range>(kept("next_range", counters)),
                                 bind<&Progress::next_emitter>(kept("next_emitter", counters)),
                                 bind<&Progress::next_link>(kept("next_link", counters)),
                                 bind<&Progress::next_arc>(kept("next_arc", counters)),
                                 bind<&Progress::pace>(kept("pace", {0, 2e9})),
                             }};
  return schema;
}

}  // namespace ballpit
