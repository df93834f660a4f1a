// Balls, and the fills and emitters that make them.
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

template <class Thing>
Field pinned_key() {
  return key<&Thing::pinned>("pinned", "A pinned ball pushes others and never moves.");
}

}  // namespace

Schema describe(const Ball& /*ball*/) {
  return {"ball",
          {id_key<Ball>(), centre_keys<Ball>(), velocity_keys<Ball>(),
           needed(key<&Ball::r>("r", "Radius of a ball.", ball_radius)), substance_keys<Ball>(),
           key<&Ball::spin>("spin", "Rate of turning, clockwise on screen.",
                            {quantities::spin, {-1e15, 1e15}, {-1, 1}}),
           pinned_key<Ball>(), contact_keys<Ball>(), kept<&Ball::placed>("placed", {})}};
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
       pinned_key<Fill>(), contact_keys<Fill>()}};
}

Schema describe(const Emitter& /*emitter*/) {
  return {"emitter",
          {id_key<Emitter>(), centre_keys<Emitter>(), velocity_keys<Emitter>(),
           key<&Emitter::rate>("rate", "How often a ball comes out.",
                               {quantities::rate, {0, 1e5}, {0.01, 5}, true}),
           key<&Emitter::limit>("limit", "It stops after this many balls.", emitted_count),
           variety_keys<Emitter>(), substance_keys<Emitter>(),
           key<&Emitter::wave>("wave", "Rest after this many balls; 0 for never.", ball_count),
           key<&Emitter::pause>("pause", "How long that rest is.", numbers::duration),
           contact_keys<Emitter>(), kept<&Emitter::emitted>("emitted", emitted_count),
           kept<&Emitter::due>("due", {{}, {-1e15, 1e6}})}};
}

}  // namespace ballpit
