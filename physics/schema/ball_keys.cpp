// Balls, and the fills and emitters that make them.
#include <cmath>
#include <numbers>

#include "ballpit/support/turning.hpp"
#include "physics/schema/keys.hpp"

namespace ballpit {
namespace {

constexpr Number ball_radius{
    quantities::length, {limits::smallest_radius, limits::box_side / 2}, {1, 200}, true};
constexpr Number ball_count{{}, {0, limits::balls}};
constexpr Number emitted_count{{}, {0, 2e9}};

template <class Thing>
Keys substance_keys() {
  return {key<&Thing::mass>("mass", "Mass of a ball.",
                            {quantities::mass, {1e-9, 1e15}, {0.1, 100}, true}),
          key<&Thing::color>("color", "From the palette if not given.")};
}

/// How the balls of a fill or an emitter differ from each other.
template <class Thing>
Keys variety_keys() {
  return {
      key<&Thing::r>("r", "Radius of a ball.", ball_radius),
      key<&Thing::r_max>("r_max", "Radii are uniform from r to this.",
                         {quantities::length, ball_radius.allowed}),
      key<&Thing::spread>("spread", "Each velocity component varies by up to this much either way.",
                          {quantities::speed, {0, 1e6}, {0, 10}}),
      key<&Thing::jitter>("jitter", "Each coordinate varies by up to this much either way.",
                          {quantities::length, {0, limits::box_side}, {0, 100}})};
}

/// One part of `push` by itself, as a slider or a formula needs it.
template <class Thing, double Vec2::*Axis>
Field push_part(std::string_view name, std::string_view help) {
  Field part = key<&Thing::charge>(name, help, {quantities::force, {-1e20, 1e20}, {-1, 1}});
  part.get = [](const void* thing) -> Value {
    return static_cast<const Thing*>(thing)->push.*Axis;
  };
  part.put = [](void* thing, const Value& value) {
    static_cast<Thing*>(thing)->push.*Axis = std::get<double>(value);
  };
  return part.is_derived = true, part;
}

template <class Thing>
Keys force_keys() {
  return in_group(Group::forces,
                  {key<&Thing::charge>("charge", "Like charges repel, and fields act on them.",
                                       {quantities::charge, {-1e15, 1e15}, {-5, 5}}),
                   key<&Thing::push>("push", "A steady force.", {quantities::force, {-1e20, 1e20}}),
                   push_part<Thing, &Vec2::x>("push_x", "A steady force to the right."),
                   push_part<Thing, &Vec2::y>("push_y", "A steady force downward.")});
}

/// A velocity as a throw is described. `speed` comes first, as one at rest has no direction.
template <class Thing>
Keys aim_keys() {
  static constexpr auto velocity = [](const void* thing) {
    return Vec2{static_cast<const Thing*>(thing)->vx, static_cast<const Thing*>(thing)->vy};
  };
  static constexpr auto set = [](void* thing, Vec2 to) {
    static_cast<Thing*>(thing)->vx = to.x + 0.0, static_cast<Thing*>(thing)->vy = to.y + 0.0;
  };
  Field speed = key<&Thing::vx>("speed", "How fast it goes, in its direction.",
                                {quantities::speed, {0, 2e12}, {0, 20}});
  speed.get = [](const void* thing) -> Value { return length(velocity(thing)); };
  speed.put = [](void* thing, const Value& value) {
    const Vec2 now = velocity(thing);
    set(thing, (now == Vec2{} ? Vec2{1, 0} : now / length(now)) * std::get<double>(value));
  };
  Field direction = key<&Thing::vx>("direction", "Of its velocity, anticlockwise from the right.",
                                    {quantities::angle, {-1e6, 1e6}, {-180, 180}});
  direction.get = [](const void* thing) -> Value {
    return std::atan2(0 - velocity(thing).y, velocity(thing).x) * (180 / std::numbers::pi);
  };
  direction.put = [](void* thing, const Value& value) {
    set(thing, direction_at(-std::get<double>(value) / 360) * length(velocity(thing)));
  };
  speed.is_derived = direction.is_derived = direction.always_has_unit = true;
  return {speed, direction};
}

template <class Thing>
Field pinned_key() {
  return key<&Thing::pinned>("pinned", "A pinned ball pushes others and never moves.");
}

}  // namespace

Schema describe(const Ball& /*ball*/) {
  return {"ball",
          {id_key<Ball>(), name_key<Ball>(), centre_keys<Ball>(), velocity_keys<Ball>(),
           aim_keys<Ball>(), needed(key<&Ball::r>("r", "Radius of a ball.", ball_radius)),
           substance_keys<Ball>(),
           key<&Ball::spin>("spin", "Rate of turning, clockwise on screen.",
                            {quantities::spin, {-1e15, 1e15}, {-1, 1}}),
           pinned_key<Ball>(), force_keys<Ball>(), contact_keys<Ball>(),
           kept<&Ball::placed>("placed", {})}};
}

Schema describe(const Fill& /*fill*/) {
  constexpr Number corner{quantities::length, {-limits::box_side, limits::box_side}};
  return {
      "fill",
      {needed(key<&Fill::count>("count", "How many balls.", ball_count)),
       key<&Fill::layout>("layout", "Where the balls go."),
       key<&Fill::from>("from", "Top left corner.", corner),
       key<&Fill::to>("to", "Bottom right corner.", corner),
       key<&Fill::pitch>("pitch", "Grid spacing.",
                         {quantities::length, {limits::smallest_radius, limits::box_side}}),
       key<&Fill::shuffle>("shuffle", "Grid points get their ids in random order."),
       key<&Fill::skip_occupied>("skip_occupied", "Leave out any that would overlap a [[ball]]."),
       key<&Fill::omit>("omit", "The turns, counted from 0, of balls to leave out."),
       velocity_keys<Fill>(), variety_keys<Fill>(),
       key<&Fill::whole_radii>("whole_radii", "Radii are r plus a whole number."),
       substance_keys<Fill>(),
       key<&Fill::density>("density", "Mass per area, in place of mass.",
                           {quantities::density, {1e-12, 1e12}}),
       key<&Fill::stripes>("stripes", "Colour it in this many level bands.", {{}, {0, 1000}}),
       pinned_key<Fill>(), force_keys<Fill>(), contact_keys<Fill>()}};
}

Schema describe(const Emitter& /*emitter*/) {
  return {"emitter",
          {id_key<Emitter>(), name_key<Emitter>(), centre_keys<Emitter>(), velocity_keys<Emitter>(),
           aim_keys<Emitter>(),
           key<&Emitter::rate>("rate", "How often a ball comes out.",
                               {quantities::rate, {0, 1e5}, {0.01, 5}, true}),
           key<&Emitter::limit>("limit", "It stops after this many balls.", emitted_count),
           variety_keys<Emitter>(), substance_keys<Emitter>(),
           key<&Emitter::wave>("wave", "Rest after this many balls; 0 for never.", ball_count),
           key<&Emitter::pause>("pause", "How long that rest is.", numbers::duration),
           force_keys<Emitter>(), contact_keys<Emitter>(),
           kept<&Emitter::emitted>("emitted", emitted_count),
           kept<&Emitter::due>("due", {{}, {-1e15, 1e6}})}};
}

}  // namespace ballpit
