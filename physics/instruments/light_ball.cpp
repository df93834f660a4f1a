#include "physics/instruments/light_ball.hpp"

#include <algorithm>
#include <cmath>

#include "physics/solver/pace.hpp"
#include "physics/support/text.hpp"

namespace ballpit {
namespace {

constexpr std::size_t most_light_balls = 10;
constexpr double least_slowdown = 4;
constexpr double cheap_frame = 100'000;  // balls times steps: a millisecond or two

}  // namespace

std::string LightBall::complaint() const {
  return std::to_string(id) +
         (others > 0 ? " and " + std::to_string(others) + " more are" : " is") +
         " so light that all the balls take " + with_commas(to_digits(std::round(slowdown), 2)) +
         " times as many steps";
}

std::string LightBall::usual_mass_text(const Scale& scale) const {
  return scale.si ? scale.text(usual_mass, quantities::mass) : to_text(to_digits(usual_mass, 4));
}

void LightBallSearch::add(const Ball& ball) {
  restitution_ = std::min(restitution_, ball.restitution.value_or(1));
  if (ball.pinned) return;
  ++free_balls_;
  const std::pair entry(ball.mass, ball.id);
  if (lightest_.size() > most_light_balls) {
    if (entry > lightest_.back()) return;
    lightest_.pop_back();
  }
  lightest_.insert(std::ranges::upper_bound(lightest_, entry), entry);
}

std::optional<LightBall> LightBallSearch::result(const Scene& parts) const {
  const std::size_t few = std::clamp<std::size_t>(free_balls_ / 100, 1, most_light_balls);
  if (lightest_.size() <= few) return std::nullopt;
  // Links' springs are left out: what they ask for grows with the lightest ball too.
  solver::Demands demands{.restitution = restitution_};
  demands.rods = std::ranges::any_of(parts.links, [](const Link& link) { return !link.spring; });
  demands.include_all_walls(parts);
  const auto steps_at = [&](double mass) -> double {
    demands.inv_mass = 1 / mass;
    return solver::planned_substeps(parts.settings, demands);
  };
  const auto [mass, id] = lightest_[0];
  const double usual_mass = lightest_[few].first;
  const double steps = steps_at(mass);
  const double usual_steps = steps_at(usual_mass);
  if (steps < least_slowdown * usual_steps ||
      steps * static_cast<double>(free_balls_) < cheap_frame)
    return std::nullopt;
  LightBall found{id, 0, usual_mass, steps / usual_steps};
  for (std::size_t i = 1; i < few; ++i) {
    if (steps_at(lightest_[i].first) >= least_slowdown * usual_steps) ++found.others;
  }
  return found;
}

}  // namespace ballpit
