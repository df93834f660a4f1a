#include "physics/solver/pace.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "ballpit/error.hpp"
#include "physics/support/text.hpp"

namespace ballpit::solver {
namespace {

using std::numbers::pi;

void check_limit(double substeps, const std::string_view cause_and_fix) {
  if (substeps <= limits::substeps) return;
  throw Error("this needs " + with_commas(std::ceil(substeps)) +
              " substeps a frame and the limit is " + with_commas(limits::substeps) + "; " +
              std::string(cause_and_fix));
}

double substeps_for_links(const Scene& scene, double inv_mass) {
  struct Load {
    double spring = 0;
    double damping = 0;
  };
  std::map<Id, Load> loads;
  const double steps = scene.settings.contact_steps;
  double needed = 0;
  for (const Link& link : scene.links) {
    if (!link.spring) needed = std::max(needed, steps / 2);
    for (const Id end : {link.ball, link.other.value_or(link.ball)}) {
      Load& load = loads[end];
      load.spring += link.spring.value_or(0);
      load.damping += link.spring ? link.damping : 0;
      needed = std::max({needed, steps * std::sqrt(2 * load.spring * inv_mass) / pi,
                         steps * load.damping * inv_mass});
    }
  }
  return needed;
}

}  // namespace

int planned_substeps(const Scene& scene, double most_inv_mass, double damping_ratio) {
  const Settings& settings = scene.settings;
  // A strong damper does its work in a small part of the contact.
  const double frequency =
      std::sqrt(2 * settings.spring * most_inv_mass) * std::max(1.0, 2 * damping_ratio);
  const double for_contacts = settings.contact_steps * frequency / pi;
  check_limit(for_contacts, "lower spring or contact_steps, or make the lightest ball heavier");
  const double for_links = substeps_for_links(scene, most_inv_mass);
  check_limit(for_links, "lower contact_steps, or the links' spring or damping");
  return static_cast<int>(std::ceil(std::max({for_contacts, for_links, 10 * settings.drag, 1.0})));
}

double substeps_for_crowd(const Settings& settings, const Extremes& extremes, double damping_ratio,
                          Crowding crowding) {
  if (crowding.spring == 0) return 0;
  const double frequency = std::sqrt(settings.spring * crowding.spring);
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
