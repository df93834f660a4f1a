#include "physics/solver/links/constraints.hpp"

#include <algorithm>
#include <cmath>

#include "ballpit/model/surfaces.hpp"

namespace ballpit::solver {
namespace {

// After so many rounds no row lets go, which ends any cycle. A row that holds when it should not
// can take energy, but gives none.
constexpr int rounds_of_choice = 16;
constexpr int rounds_to_settle = 12;  // with no change of state

}  // namespace

/// Returns whether any has changed.
bool Constraints::choose_states(double tolerance, bool may_let_go) {
  bool changed = false;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row& row = rows[i];
    if (row.push_row != nobody && may_let_go) {
      row.high = row.friction * std::max(rows[row.push_row].impulse, 0.0);
      row.low = -row.high;
    }
    const Row::State was = row.state;
    const double shortfall = shortfalls_[i] =
        row.wanted - speed_of(row) - row.softness * row.impulse;
    if (was == Row::State::holding) {
      const double margin = tolerance * bodies[row.first].mass;
      if (may_let_go && row.impulse < row.low - margin) row.state = Row::State::at_low;
      if (may_let_go && row.impulse > row.high + margin) row.state = Row::State::at_high;
    } else if (row.low == row.high) {
      if (std::abs(shortfall) > tolerance)
        row.state = shortfall > 0 ? Row::State::at_high : Row::State::at_low;
    } else if (was == Row::State::at_low ? shortfall > tolerance : shortfall < -tolerance) {
      row.state = Row::State::holding;
    }
    if (row.state != Row::State::holding)
      row.impulse = row.state == Row::State::at_low ? row.low : row.high;
    changed = changed || (row.state == Row::State::holding) != (was == Row::State::holding);
  }
  return changed;
}

/// Returns the worst, of the rows' speeds and of the bodies' velocities.
double Constraints::find_shortfalls() {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const auto& [mass, free, now] = bodies[i];
    rests_[i] = {
        {(free.centre - now.centre) * mass, (free.rim - now.rim) * (mass / 2)}, mass / 2, {}};
  }
  double worst = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    rests_[row.first].impulse.centre += row.on_first * row.impulse;
    rests_[row.first].impulse.rim += row.on_rim * row.impulse;
    if (row.second != nobody) rests_[row.second].impulse.centre += row.on_second * row.impulse;
    if (row.state == Row::State::holding) worst = larger(worst, std::abs(shortfalls_[i]));
  }
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Velocity& impulse = rests_[i].impulse;
    worst = larger(worst, (taxicab(impulse.centre) + std::abs(impulse.rim)) / bodies[i].mass);
  }
  return worst;
}

// A row that holds acts as a mass of 1 / softness along its own direction.
void Constraints::improve(BlockMatrix& matrix) {
  matrix.clear();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    const double mass = row.state == Row::State::holding ? 1 / row.softness : 0;
    if (mass == 0 && row.first_bend == 0) continue;
    const double impulse = shortfalls_[i] * mass;
    Rest& rest = rests_[row.first];
    rest.impulse.centre += row.on_first * impulse;
    Block& first = matrix.diagonal(row.first);
    first.add(row.on_first * mass, row.on_first);
    first.add_to_diagonal(row.first_bend);
    if (row.second == nobody) {
      rest.impulse.rim += row.on_rim * impulse;
      rest.rim_mass += row.on_rim * row.on_rim * mass;
      rest.rim_coupling += row.on_first * (row.on_rim * mass);
      continue;
    }
    rests_[row.second].impulse.centre += row.on_second * impulse;
    Block& second = matrix.diagonal(row.second);
    second.add(row.on_second * mass, row.on_second);
    second.add_to_diagonal(row.second_bend);
    Block& shared = matrix.at(row.place);
    row.place.flipped ? shared.add(row.on_second * mass, row.on_first)
                      : shared.add(row.on_first * mass, row.on_second);
    shared.add_to_diagonal(-row.shared_bend);
  }
  // A spin touches one body alone, so it is worked out after the rest.
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    const Rest& rest = rests_[i];
    matrix.diagonal(i).add_to_diagonal(bodies[i].mass);
    changes_[i] = rest.impulse.centre;
    if (rest.rim_coupling == Vec2{}) continue;
    const Vec2 share = rest.rim_coupling / rest.rim_mass;
    matrix.diagonal(i).add(share * -1, rest.rim_coupling);
    changes_[i] -= share * rest.impulse.rim;
  }
  matrix.factor();
  matrix.solve(changes_);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    Rest& rest = rests_[i];
    if (rest.impulse.rim != 0 || rest.rim_coupling != Vec2{})
      rest.impulse.rim = (rest.impulse.rim - dot(rest.rim_coupling, changes_[i])) / rest.rim_mass;
    bodies[i].now.centre += changes_[i];
    bodies[i].now.rim += rest.impulse.rim;
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row& row = rows[i];
    if (row.state != Row::State::holding) continue;
    const double gained = dot(row.on_first, changes_[row.first]) +
                          (row.second == nobody ? row.on_rim * rests_[row.first].impulse.rim
                                                : dot(row.on_second, changes_[row.second]));
    row.impulse += (shortfalls_[i] - gained) / row.softness;
  }
}

bool Constraints::solve(BlockMatrix& matrix, double tolerance, const std::function<void()>& renew) {
  rests_.resize(bodies.size());
  changes_.resize(bodies.size());
  shortfalls_.resize(rows.size());
  for (int round = 0, last_change = rounds_of_choice; round <= last_change + rounds_to_settle;
       ++round) {
    if (renew) renew();
    const bool changed = choose_states(tolerance, round < rounds_of_choice);
    if (changed) last_change = std::max(last_change, round);
    const double worst = find_shortfalls();
    if (worst <= tolerance) {
      // So that momentum is kept exactly.
      for (std::size_t i = 0; i < bodies.size(); ++i)
        bodies[i].now.centre += rests_[i].impulse.centre / bodies[i].mass;
      return true;
    }
    if (!(worst < endless)) return false;
    improve(matrix);
  }
  return false;
}

}  // namespace ballpit::solver
