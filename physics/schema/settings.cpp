#include "physics/schema/settings.hpp"

#include <algorithm>
#include <cmath>

#include "ballpit/error.hpp"
#include "physics/schema/fields.hpp"

namespace ballpit {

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

}  // namespace ballpit
