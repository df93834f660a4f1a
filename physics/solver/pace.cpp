#include "physics/solver/pace.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballpit/error.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"
#include "physics/model/material.hpp"
#include "physics/rule.hpp"

namespace ballpit::solver {
namespace {

using std::numbers::pi;

constexpr double steps_a_radian = 4;  // of a wall's turning or swinging

void check_limit(double substeps, const std::string_view cause_and_fix) {
  if (substeps <= limits::substeps) return;
  Error error("this needs " + with_commas(std::ceil(substeps)) +
              " substeps a frame and the limit is " + with_commas(limits::substeps) + "; " +
              std::string(cause_and_fix));
  error.facts.misfit = {{substeps, quantities::rate}, limits::substeps / 100.0};
  throw error;
}

/// The steps go with the root of the mass, or faster.
void check_lightest(double substeps, const Demands& demands, const char* other_fixes) {
  if (substeps <= limits::substeps) return;
  std::string ball = "the lightest ball";
  if (demands.lightest != no_id) {
    const std::string id = std::to_string(demands.lightest);
    ball = demands.lightest_is_emitter ? "the balls of emitter " + id + ", the lightest,"
                                       : "ball " + id + ", the lightest,";
  }
  const double excess = substeps / limits::substeps;
  const double times = rounded_up(excess * excess);
  check_limit(substeps, "make " + ball + " " + (times < 100 ? to_text(times) : with_commas(times)) +
                            " times as heavy, or lower " + other_fixes);
}

}  // namespace

void Demands::include_mass(double mass, Id id, bool is_emitter) {
  if (1 / mass < inv_mass || (1 / mass == inv_mass && (is_emitter || id > lightest))) return;
  inv_mass = 1 / mass;
  lightest = id;
  lightest_is_emitter = is_emitter;
}

int planned_substeps(const Settings& settings, const Demands& demands) {
  const double steps = settings.contact_steps;
  // A strong damper does its work in a small part of the contact.
  const double frequency =
      rule::frequency(settings.spring, 2 * demands.inv_mass) *
      std::max(1.0, 2 * damping_ratio(std::min(settings.restitution, demands.restitution)));
  const double for_contacts = settings.spring == solid ? 0 : steps * frequency / pi;
  check_lightest(for_contacts, demands, "spring or contact_steps");
  const double for_springs =
      std::max(steps * rule::frequency(demands.stiffness, 2 * demands.inv_mass) / pi,
               steps * demands.damping * demands.inv_mass);
  check_lightest(for_springs, demands, "contact_steps, or the links' spring or damping");
  const double for_rods = demands.rods ? steps / (settings.spring == solid ? 8 : 2) : 0;
  check_limit(for_rods, "lower contact_steps");
  const double for_walls = steps_a_radian * demands.wall_pace;
  // Hits are exact at any step. The tip of a wall is met as its tangent, and is not.
  const double for_solids = settings.spring == solid ? steps / (demands.walls ? 8 : 16) : 0;
  check_limit(demands.steps, "weaken the forces");
  check_limit(for_solids, "lower contact_steps");
  check_limit(for_walls, "lower a wall's spin, or lengthen its period");
  return static_cast<int>(std::ceil(
      std::max({for_contacts, for_springs, for_rods, for_solids, for_walls, demands.steps, 1.0})));
}

double substeps_for_crowd(const Settings& settings, const Extremes& extremes, double damping_ratio,
                          Crowding crowding) {
  if (crowding.spring == 0) return 0;
  const double frequency = rule::frequency(settings.spring, crowding.spring);
  const double mass_share =
      extremes.most_inv_mass / (extremes.most_inv_mass + extremes.least_inv_mass);
  const double damping =
      2 * damping_ratio * std::sqrt(settings.spring * crowding.damper * mass_share);
  // The step blows up when (frequency dt)² + 2 damping dt reaches 4. This holds it at 3.
  const double stable = (damping + std::sqrt(damping * damping + 3 * frequency * frequency)) / 3;
  check_limit(stable, "too many balls press on one: lower spring, or give them more space");
  const double accurate = frequency * settings.contact_steps / (4 * pi);
  return std::min<double>(std::max(stable, accurate), limits::substeps);
}

}  // namespace ballpit::solver
