// Walls, ranges, links and fields.
#include "physics/schema/keys.hpp"

namespace ballpit {
namespace {

template <class Wall>
Keys motion_keys() {
  constexpr Interval rates{-1e6, 1e6};
  return in_group(
      Group::motion,
      {velocity_keys<Wall>(rates),
       key<&Wall::spin>("spin", "Rate of turning about the pivot, clockwise on screen.",
                        {quantities::spin, rates, {-0.2, 0.2}}),
       key<&Wall::pivot>("pivot", "The point that it turns about, if not its middle or centre.",
                         numbers::coordinate),
       key<&Wall::period>("period", "Makes it go back and forth in this time; 0 for steady motion.",
                          numbers::duration),
       key<&Wall::belt>(
           "belt",
           "Speed at which its surface runs along it, while it stays put. It needs friction.",
           {quantities::speed, rates, {-10, 10}})});
}

}  // namespace

Schema describe(const Segment& /*segment*/) {
  return {"segment",
          {id_key<Segment>(), name_key<Segment>(),
           needed(place_key<&Segment::from>("from", "One end.")),
           needed(place_key<&Segment::to>("to", "The other end.")), motion_keys<Segment>(),
           contact_keys<Segment>()}};
}

Schema describe(const Arc& /*arc*/) {
  return {
      "arc",
      {id_key<Arc>(), name_key<Arc>(), centre_keys<Arc>(),
       individual(needed(key<&Arc::r>(
           "r", "Radius of its circle.",
           {quantities::length, {limits::smallest_radius, limits::box_side}, {5, 600}}))),
       individual(key<&Arc::start>("start", "Where it begins, clockwise on screen from the right.",
                                   {quantities::angle, {-1e6, 1e6}, {0, 360}})),
       individual(key<&Arc::sweep>(
           "sweep", "How far round it goes: clockwise, or the other way if negative.",
           {quantities::angle, {-360, 360}, {0, 360}})),
       motion_keys<Arc>(), contact_keys<Arc>()}};
}

Schema describe(const Range& /*range*/) {
  return {"range",
          {id_key<Range>(), name_key<Range>(), centre_keys<Range>(false),
           needed(key<&Range::r>("r", "How far it senses.",
                                 {quantities::length, {0, limits::coordinate}, {5, 500}})),
           ball_key<&Range::follow>("follow", "The id of a ball to stay centred on."),
           key<&Range::remove>("remove", "A drain: takes out every ball that enters."),
           mask_key<Range>("The layers whose balls it senses."),
           kept<&Range::entered>("entered", {{}, {0, 1e15}})}};
}

Schema describe(const Link& /*link*/) {
  return {
      "link",
      {id_key<Link>(), name_key<Link>(),
       needed(ball_key<&Link::ball>("ball", "The id of the ball at one end.")),
       ball_key<&Link::other>("other", "The id of the ball at the other end."),
       place_key<&Link::anchor>("anchor", "A fixed point at the other end."),
       key<&Link::length>("length", "Length at rest.", {quantities::length, {0, 1e8}, {0, 600}}),
       key<&Link::spring>("spring", "Stiffness. Without it the link is a rod.",
                          {quantities::stiffness, {0, 1e12}, {0.001, 20}, true}),
       key<&Link::damping>("damping", "How much a spring resists changing length.",
                           {quantities::damping, {0, 1e12}, {0, 1}}),
       key<&Link::slack>("slack", "A rope: it pulls and never pushes."),
       place_key<&Link::over>("over", "A pulley: a fixed point that the rope passes over freely."),
       key<&Link::breaks>("breaks", "The tension at which it snaps.",
                          {quantities::force, {0, 1e30}}),
       kept<&Link::tension>("tension", numbers::finite),
       kept<&Link::stretch>("stretch", {{}, {-1e8, 1e8}})}};
}

Schema describe(const ForceField& /*field*/) {
  using F = ForceField;
  constexpr Number acceleration{quantities::acceleration, {-1e4, 1e4}, {-1, 1}};
  constexpr Number electric{quantities::electric, {-1e20, 1e20}, {-0.5, 0.5}};
  return {
      "field",
      {id_key<F>(), name_key<F>(), place_key<&F::from>("from", "One corner of its rectangle."),
       place_key<&F::to>("to", "The opposite corner."), centre_keys<F>(false),
       individual(key<&F::r>("r", "Radius, for a circle in place of a rectangle.",
                             {quantities::length, {0, limits::coordinate}, {5, 500}})),
       in_group(Group::forces,
                {key<&F::ax>("ax", "Acceleration to the right.", acceleration),
                 key<&F::ay>("ay", "Acceleration downward, beside gravity.", acceleration),
                 key<&F::ex>("ex", "Electric field to the right.", electric),
                 key<&F::ey>("ey", "Electric field downward.", electric),
                 key<&F::period>("period", "Makes those four swing in this time; 0 for steady.",
                                 numbers::duration),
                 key<&F::magnetic>("magnetic", "Above 0, it turns a positive charge clockwise.",
                                   {quantities::magnetic, {-1e20, 1e20}, {-0.1, 0.1}}),
                 key<&F::slowing>("slowing", "A steady deceleration, as of cloth seen from above.",
                                  {quantities::acceleration, {0, 1e4}, {0, 0.2}})}),
       in_group(
           Group::fluid,
           {key<&F::fluid>("fluid", "The density of a fluid, which meets each ball as a sphere.",
                           {quantities::fluid, {0, 1e20}, {1e-7, 2e-3}, true}),
            key<&F::drag_coefficient>("drag_coefficient", "Of a ball in that fluid.",
                                      {{}, {0, 1e4}, {0, 2}}),
            velocity_keys<F>({-1e6, 1e6})}),
       mask_key<F>("The layers whose balls it acts on.")}};
}

}  // namespace ballpit
