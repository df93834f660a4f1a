#include "physics/solver/links/linkage_mover.hpp"

#include <algorithm>
#include <cmath>

#include "physics/solver/links/links.hpp"

namespace ballpit::solver {
namespace {

constexpr double most_swing = 0.04;  // radians, by a tie in one stride
// Tension makes a light body shake from side to side. This is the square of the radians that it may
// do so by in a stride.
constexpr double most_shake = 0.25;
constexpr double shortest_span = 0.05;    // px; one that is shorter asks for no shorter strides
constexpr double shortest_stride = 1e-4;  // of the step, unless a wall ends it
constexpr int most_tries = 60;            // at one stride
constexpr double close_enough = 1e-9;     // px
// In px/frame² of the whole linkage, beyond ten times its weight.
constexpr double reeling_strength = 32;

}  // namespace

/// Kinetic, and in the stretch of the ties.
double LinkageMover::energy() const {
  double sum = 0;
  for (std::size_t i = 0; i < linkage_->members.size(); ++i) {
    const Velocity& vel = state_->bodies[i].vel;
    sum += rule::kinetic_energy(linkage_->members[i].mass, dot(vel.centre, vel.centre), vel.rim);
  }
  for (std::size_t i = 0; i < linkage_->ties.size(); ++i)
    sum += linkage_->ties[i].give * state_->pulls[i].tension * state_->pulls[i].tension / 2;
  return sum;
}

double LinkageMover::longest_stride(double left) const {
  const auto& bodies = state_->bodies;
  double squared_pace = 0;
  for (std::size_t i = 0; i < linkage_->ties.size(); ++i) {
    const Tie& tie = linkage_->ties[i];
    const LinkageState::Pull& pull = state_->pulls[i];
    if (!pull.is_taut) continue;
    for (const Tie::Span& span : tie.spans) {
      if (span.body == nobody) continue;
      const Vec2 along = state_->across(span);
      const Vec2 relative = bodies[span.body].vel.centre -
                            (span.other == nobody ? Vec2{} : bodies[span.other].vel.centre);
      const double per_px = 1 / std::max(length(along), shortest_span);
      const double turning = cross(along, relative) * per_px * per_px / most_swing;
      const double shaking = std::abs(pull.tension) * tie.give * per_px / (rod_give * most_shake);
      squared_pace = std::max({squared_pace, turning * turning, shaking});
    }
  }
  const double pace = std::min(std::sqrt(squared_pace), 1 / (shortest_stride * step_->rule.dt));
  return left / std::max(std::ceil(left * pace), 1.0);
}

void LinkageMover::set_up_stride(double time) {
  solver_.bodies.clear();
  double most_accel = 0;
  for (std::size_t i = 0; i < linkage_->members.size(); ++i) {
    const Linkage::Member& member = linkage_->members[i];
    const LinkageState::Body& body = state_->bodies[i];
    const double driven = body.crushed ? 0 : time;
    const Velocity free{body.vel.centre + member.accel.centre * driven,
                        body.vel.rim + member.accel.rim * driven};
    solver_.bodies.push_back({member.mass, free, {body.vel.centre + body.accel * time, free.rim}});
    most_accel = std::max(most_accel, taxicab(member.accel.centre));
  }
  solver_.rows.clear();
  span_lengths_.clear();
  const double winch = linkage_->mass * (10 * most_accel + reeling_strength) * time;
  for (std::size_t i = 0; i < linkage_->ties.size(); ++i) {
    const Tie& tie = linkage_->ties[i];
    const LinkageState::Pull& pull = state_->pulls[i];
    Row& row = solver_.rows.emplace_back(Row{tie.first(), tie.second(), tie.place});
    row.softness = 2 * tie.give / (time * time);
    if (pull.is_reeling && pull.length > tie.length) row.high = winch;
    if (pull.is_reeling && pull.length < tie.length) row.low = -winch;
    // In its last stride a winch brakes what it was hauling, which would otherwise fly on.
    const bool brakes =
        pull.is_reeling && pull.tension > 0 && pull.length - tie.length < reeling_speed * time;
    if (tie.is_rope && !brakes) row.low = 0;
    if (pull.has_let_go()) row.low = row.high = 0;
    row.impulse = std::clamp(pull.tension * time, row.low, row.high);
    row.state = pull.is_taut || pull.is_reeling ? Row::State::holding : Row::State::at_low;
    span_lengths_.push_back(state_->span_lengths(tie));
  }
  set_up_leans(time);
}

void LinkageMover::renew_ties(double time) {
  // Twice a body's mean velocity.
  const auto sum_of = [&](std::uint32_t body) {
    return body == nobody ? Vec2{}
                          : state_->bodies[body].vel.centre + solver_.bodies[body].now.centre;
  };
  for (std::size_t i = 0; i < linkage_->ties.size(); ++i) {
    const Tie& tie = linkage_->ties[i];
    const LinkageState::Pull& pull = state_->pulls[i];
    Row& row = solver_.rows[i];
    if (pull.has_let_go()) continue;
    double total = 0;
    std::array<Vec2, 2> pulls;
    std::array<double, 2> bends{};
    for (std::size_t end = 0; end < tie.span_count(); ++end) {
      const Tie::Span& span = tie.spans[end];
      const Vec2 before = state_->across(span);
      const Vec2 after = before + (sum_of(span.body) - sum_of(span.other)) * (time / 2);
      const double size = length(after);
      const double per_px = 1 / std::max(span_lengths_[i][end] + size, 1e-6);
      total += tie.sign * size;
      pulls[end] = (before + after) * (-tie.sign * per_px);
      bends[end] = std::max(tie.sign * row.impulse, 0.0) * per_px * (time / 2);
    }
    const bool is_straight = tie.spans[0].other != nobody;
    row.on_first = pulls[0];
    row.on_second = is_straight ? pulls[0] * -1 : pulls[1];
    row.first_bend = bends[0];
    row.second_bend = is_straight ? bends[0] : bends[1];
    row.shared_bend = is_straight ? bends[0] : 0;
    const double reeled = pull.is_reeling ? reeling_speed * time : 0;
    const double wanted = std::clamp(tie.length, pull.length - reeled, pull.length + reeled);
    row.wanted = solver_.speed_of(row) + (total - wanted) * (2 / time);
  }
}

/// What a tie that is being reeled comes to, by the stride that has been solved.
double LinkageMover::reeled_length(std::size_t index, double time) const {
  const Tie& tie = linkage_->ties[index];
  const Row& row = solver_.rows[index];
  const double before = state_->pulls[index].length;
  double after =
      std::clamp(tie.length, before - reeling_speed * time, before + reeling_speed * time);
  if (row.state != Row::State::holding)
    after += (row.wanted - solver_.speed_of(row)) * (time / 2) - tie.give * row.impulse / time;
  return tie.is_rope ? std::max(after, tie.length) : after;
}

/// A winch has a ratchet: one that would give way holds instead, for the rest of the frame.
bool LinkageMover::stall_winches(double time) {
  bool any = false;
  for (std::size_t i = 0; i < linkage_->ties.size(); ++i) {
    LinkageState::Pull& pull = state_->pulls[i];
    const double goal = linkage_->ties[i].length;
    if (!pull.is_reeling || std::abs(reeled_length(i, time) - goal) < std::abs(pull.length - goal))
      continue;
    pull.is_reeling = false;
    any = true;
  }
  return any;
}

/// A solve that ran out of rounds can push a slack rope straight, or pull a ball to a wall.
bool LinkageMover::makes_energy(double time) const {
  double work = 0;
  for (std::size_t i = 0; i < linkage_->ties.size(); ++i) {
    const Row& row = solver_.rows[i];
    if (row.low != 0 || row.impulse >= 0) continue;
    const double spans = linkage_->ties[i].sign * (span_lengths_[i][0] + span_lengths_[i][1]);
    work -= row.impulse / time * std::max(state_->pulls[i].length - spans, 0.0);
  }
  for (const Lean& lean : state_->leans) {
    if (lean.row != nobody)
      work -= std::min(solver_.rows[lean.row].impulse, 0.0) / time * std::max(lean.face.gap, 0.0);
  }
  return work > 0 && work > 1e-3 * energy() + 1e-6 * linkage_->mass;
}

/// Takes the stride and returns 0, or else returns how long a one to try next.
double LinkageMover::try_stride(double time) {
  set_up_stride(time);
  double farthest = 0;  // from the origin, which sets the rounding of a length
  for (const LinkageState::Body& body : state_->bodies)
    farthest = std::max(farthest, taxicab(body.pos));
  const bool solved =
      solver_.solve(linkage_->matrix, (close_enough + 1e-14 * farthest) * 2 / time, [&] {
        renew_ties(time);
        renew_leans(time);
      });
  if (!solved || makes_energy(time)) return time / 2;
  if (stall_winches(time)) return time;
  for (std::size_t i = 0; i < linkage_->ties.size() && time > 2 * shortest_stride * step_->rule.dt;
       ++i) {
    const double shake =
        std::abs(solver_.rows[i].impulse) * time * linkage_->ties[i].give / rod_give;
    if (shake > 4 * most_shake * std::max(span_lengths_[i][0], shortest_span)) return time / 2;
  }
  if (const double allowed = stride_that_walls_allow(time); allowed > 0) return allowed;
  if (snap_the_weakest()) return time;
  take_stride(time);
  return 0;
}

void LinkageMover::take_stride(double time) {
  LinkageState& state = *state_;
  const double before = energy();
  double given = 0;  // by the forces
  bool is_edited = false;
  bool is_lossy = false;
  for (std::size_t i = 0; i < linkage_->ties.size(); ++i) {
    const Tie& tie = linkage_->ties[i];
    const Row& row = solver_.rows[i];
    LinkageState::Pull& pull = state.pulls[i];
    const bool holds = row.state == Row::State::holding;
    if (state.is_fresh && holds && !tie.is_rope) {
      const Vec2 first = state.bodies[row.first].vel.centre;
      const Vec2 second = row.second == nobody ? Vec2{} : state.bodies[row.second].vel.centre;
      const double parting = dot(row.on_first, first) + dot(row.on_second, second);
      is_edited = is_edited || std::abs(parting) > 1e-3 + most_swing * taxicab(first - second);
    }
    is_edited = is_edited || pull.is_reeling;
    is_lossy = is_lossy || (holds && !pull.is_taut);
    pull.is_taut = holds;
    pull.tension = row.impulse / time;
    add_impulse(i);
    if (!pull.is_reeling) continue;
    pull.length = reeled_length(i, time);
    pull.is_reeling = pull.length != tie.length;
  }
  double by_walls = book_leans(time);
  for (std::uint32_t i = 0; i < state.bodies.size(); ++i) {
    LinkageState::Body& body = state.bodies[i];
    const Linkage::Member& member = linkage_->members[i];
    const Velocity& after = solver_.bodies[i].now;
    const Vec2 shift = (body.vel.centre + after.centre) * (time / 2);
    const double rim_shift = (body.vel.rim + after.rim) * (time / 2);
    given += member.mass * (dot(member.accel.centre, shift) + member.accel.rim * rim_shift / 2);
    body.accel = (after.centre - body.vel.centre) / time;
    state.legs.push_back({state.time, body.pos, body.vel.centre, body.accel});
    body.clearance -= (taxicab(body.vel.centre) + taxicab(body.accel) * time) * time;
    body.pos += shift, body.moved += shift, body.rim_moved += rim_shift;
    body.vel = after;
  }
  for (std::size_t i = 0; i < state.leans.size(); ++i) {
    Lean& lean = state.leans[i];
    is_lossy = is_lossy || (lean.forces[0] > 0 && (lean.face.is_rough() || lean.face.gap > 1e-7));
    lean.face = end_faces_[i];
  }
  state.time += time;
  state.is_fresh = false;
  by_walls += stop_straining(time);
  state.books.work += by_walls;

  const double loss = before + given + by_walls - energy();
  if (is_edited) {
    state.books.work -= loss;
  } else if (!state.books.may_bounce && is_at_a_moving_wall()) {
    state.books.work -= std::max(loss, 0.0);  // what it gave by rattling the linkage, it takes back
  } else if (loss > (is_lossy ? 0 : smooth_loss * before)) {
    state.books.lost += loss;  // a gain is left to show as `error`
  }
  crush_the_jammed();
}

/// Takes away what speed is left along the rows that held. Returns the work that the walls do by
/// it.
double LinkageMover::stop_straining(double time) {
  set_up_impact(true);
  // A stride that is short enough to follow a tie's stretching has left no false speed along it.
  const double followed = 2 * rod_give / (time * time);
  for (Row& row : solver_.rows)
    row.softness *= 1 + followed * std::min(followed, 1.0) / impact_give;
  for (Lean& lean : state_->leans) {
    if (lean.states[0] != Row::State::holding) continue;
    const std::span<Row> rows = add_lean_rows(lean, impact_give, true);
    for (std::size_t at = 1; at < rows.size(); ++at) {
      const bool grips = lean.states[at] == Row::State::holding;
      // A stride that ran out of rounds can leave a wall pulling, and that gives no grip.
      rows[at].high = grips ? rows[at].friction * std::max(lean.forces[0], 0.0) * time : 0;
      rows[at].low = -rows[at].high;
    }
  }
  if (!solve_and_snap()) return 0;
  take_velocities();
  return book_impulses();
}

/// For a linkage that no stride can move, which is jammed.
void LinkageMover::stand_still(double time) {
  for (std::size_t i = 0; i < state_->bodies.size(); ++i) {
    LinkageState::Body& body = state_->bodies[i];
    state_->books.lost += rule::kinetic_energy(linkage_->members[i].mass,
                                               dot(body.vel.centre, body.vel.centre), body.vel.rim);
    body.vel = {}, body.accel = {};
    state_->legs.push_back({state_->time, body.pos, {}, {}});
  }
  for (LinkageState::Pull& pull : state_->pulls) pull.impulse += pull.tension * time;
  state_->leans.clear();  // their forces would be a poor guess
  state_->time += time;
}

void LinkageMover::advance(const Step& step, Linkage& linkage, LinkageState& state, double until) {
  step_ = &step, linkage_ = &linkage, state_ = &state;
  double most = endless;
  for (int tries = 0; until - state.time > 1e-12 * step.rule.dt;) {
    const double left = until - state.time;
    double time = std::min(longest_stride(left), most);
    find_faces(time);
    if (bounce_off_walls()) continue;
    for (const Lean& lean : state.leans) {
      time = std::min(time, lean.time_to_hit);
      if (lean.face.wall == nullptr) continue;
      // So that it cannot jump a wall, or slide off its end unseen.
      const double speed =
          taxicab(state.bodies[lean.body].vel.centre) + lean.face.wall->top_speed();
      time = std::min(time, std::max(linkage.members[lean.body].r / (2 * speed),
                                     shortest_stride * step.rule.dt));
    }
    most = try_stride(time);
    tries = most == 0 ? 0 : tries + 1;
    if (most == 0) most = endless;
    if (tries == most_tries) stand_still(left);
  }
  state.time = until;
}

}  // namespace ballpit::solver
