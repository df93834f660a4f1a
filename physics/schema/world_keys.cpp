// The world, the hand, and what a run keeps up.
#include <algorithm>
#include <array>
#include <cmath>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/schema/settings.hpp"
#include "physics/rule.hpp"
#include "physics/schema/keys.hpp"

namespace ballpit {

Schema describe(const Settings& /*settings*/) {
  constexpr Number side{quantities::length, {2 * limits::smallest_radius, limits::box_side}};
  Field spring = key<&Settings::spring>(
      "spring",
      "How hard overlapping balls push each other apart. Low is jelly, and solid is billiards.",
      {quantities::stiffness, {1e-9, 1e12}, {0.001, 20}, true});
  spring.infinity = "solid";
  Schema world{
      "world",
      {spring,
       key<&Settings::bounce>("bounce",
                              "The share of its speed that a ball keeps at a wall or segment.",
                              {{}, {-1, 1}, {0, 1}}),
       key<&Settings::gravity>("gravity", "Acceleration downward. Below zero, balls fall up.",
                               {quantities::acceleration, {-1e4, 1e4}, {-1, 1}}),
       key<&Settings::restitution>(
           "restitution", "The share of their approach speed that two balls keep.", numbers::share),
       key<&Settings::friction>("friction",
                                "Coulomb coefficient at every contact. It turns sliding into spin.",
                                numbers::friction),
       key<&Settings::rolling>("rolling",
                               "Rolling resistance: a torque of up to rolling * normal force * r.",
                               numbers::rolling),
       key<&Settings::drag>("drag", "Air resistance: dv/dt = -drag * v.",
                            {quantities::rate, {0, 100}, {0, 0.1}}),
       or_real("6.6743e-11 N m2/kg2",
               key<&Settings::gravitation>("gravitation",
                                           "G: every two balls attract by G m1 m2 / d^2.",
                                           {quantities::gravitation, {0, 1e30}, {0, 500}})),
       or_real("8.9875517862e9 N m2/C2",
               key<&Settings::coulomb>("coulomb", "k: charged balls repel by k q1 q2 / d^2.",
                                       {quantities::coulomb, {0, 1e60}})),
       key<&Settings::rule>("rule",
                            "accurate has exact flight and rigid walls. classic moves a ball, then "
                            "puts it back inside."),
       key<&Settings::contact_steps>(
           "contact_steps",
           "Sets the steps of soft contacts, links and orbits. More is slower and truer.",
           {{}, {4, 1e6}, {4, 128}, true}),
       key<&Settings::width>("width", "Width of the box.", side),
       key<&Settings::height>("height", "Height of the box.", side),
       key<&Settings::seed>("seed", "Picks the random balls of fills and emitters.",
                            {{}, {0, 0x1p53 - 1}})}};
  constexpr std::array inert{"bounce", "restitution",   "friction", "rolling",
                             "drag",   "contact_steps", "width",    "seed"};
  for (Field& field : world.fields)
    field.bears_on_energy = std::ranges::count(inert, field.name) == 0;
  return world;
}

Schema describe(const Hand& /*hand*/) {
  return {
      "hand",
      {ball_key<&Hand::ball>("ball", "The id of the ball being dragged."), centre_keys<Hand>(false),
       key<&Hand::r>("r", "Reach of the push.", {quantities::length, {0, limits::coordinate}}),
       key<&Hand::push>("push", "Outward acceleration at the centre.",
                        {quantities::acceleration, {-1e4, 1e4}})}};
}

Schema describe(const Kick& /*kick*/) {
  constexpr Number impulse{quantities::momentum, {-1e27, 1e27}};
  return {"kick",
          {needed(ball_key<&Kick::ball>("ball", "The id of the ball.")),
           key<&Kick::x>("x", "Impulse to the right.", impulse),
           key<&Kick::y>("y", "Impulse downward.", impulse)}};
}

Schema describe(const Grip& /*grip*/) {
  constexpr Number strain{{}, {-1e12, 1e12}};
  return {"grip",
          {needed(kept<&Grip::ball>("ball", numbers::id)),
           needed(kept<&Grip::other>("other", numbers::id)),
           kept<&Grip::stretch>("stretch", strain), kept<&Grip::twist>("twist", strain)}};
}

Schema describe(const Progress& /*progress*/) {
  Keys keys{kept<&Progress::frame>("frame", {quantities::time, {0, 1e15}}),
            kept<&Progress::start_energy>("start_energy", numbers::finite),
            kept<&Progress::dissipated>("dissipated", numbers::finite),
            kept<&Progress::work>("work", numbers::finite),
            kept<&Progress::pressure>("pressure", numbers::finite),
            kept<&Progress::substeps>("substeps", {{}, {0, 1e6}}),
            kept<&Progress::pace>("pace", {{}, {0, 2e9}})};
  for_each_kind([&]<class Info>(Info /*info*/) {
    static const std::string name = "next_" + name_of(Info::kind);
    keys.push_back(kept<Info::counter>(name, numbers::counter));
  });
  return {"progress", keys};
}

Settings checked(Settings settings) {
  check_fields(settings);
  if (settings.rule == Rule::classic && settings.spring == solid) settings.spring = classic_spring;
  settings.bounce = std::abs(settings.bounce);
  return settings;
}

void assign_settings(Settings& settings, const std::vector<Assignment>& values) {
  assign(settings, values);
  if (settings.rule == Rule::classic && settings.spring == solid &&
      std::ranges::count(values, "spring", &Assignment::key) > 0) {
    throw Error(
        "the classic rule has no solid balls; give spring a number, or use rule = \"accurate\"");
  }
}

double spring_under(Rule rule, const Settings& settings) {
  if (rule == Rule::classic) return settings.spring == solid ? classic_spring : settings.spring;
  const bool is_default = settings.rule == Rule::classic && settings.spring == classic_spring;
  return is_default ? solid : settings.spring;
}

bool is_firmer(const Settings& now, const Settings& before) {
  return now.rule == Rule::accurate &&
         (before.rule == Rule::classic || (now.spring == solid && before.spring != solid));
}

double soft_contact_time(const Settings& settings, double mass) {
  return rule::contact_time(settings.spring, 2 / mass);
}

}  // namespace ballpit
