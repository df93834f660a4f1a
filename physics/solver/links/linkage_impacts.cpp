// What changes a linkage's velocities in an instant.
//
// At walls the law is the same as for a ball in a wedge: find the least impulses that stop the
// linkage running into any, and give back `bounce` times each. Friction follows, as far as those
// allow.
#include <algorithm>
#include <cmath>

#include "physics/solver/links/linkage_mover.hpp"
#include "physics/solver/links/links.hpp"

namespace ballpit::solver {
namespace {

// Of the impacts of one linkage in one step, later ones are taken together if they are this close,
// and then are left to the strides. So a long chain that lands takes a bounded time.
constexpr int exact_impacts = 16;
constexpr double together = 1.0 / 32;  // of the step
constexpr int most_impacts = 300;
/// A linkage is jammed if an impact would need this many times its whole momentum.
constexpr double jamming_impulse = 1000;

}  // namespace

/// Starts from the present velocities, with a row for each tie. With `both_ways`, just the ties
/// that held in the last stride do so, and may push.
void LinkageMover::set_up_impact(bool both_ways) {
  solver_.bodies.clear();
  for (std::size_t i = 0; i < linkage_->members.size(); ++i)
    solver_.bodies.push_back(
        {linkage_->members[i].mass, state_->bodies[i].vel, state_->bodies[i].vel});
  solver_.rows.clear();
  for (Lean& lean : state_->leans) lean.row = nobody;
  for (std::size_t i = 0; i < linkage_->ties.size(); ++i) {
    const Tie& tie = linkage_->ties[i];
    const LinkageState::Pull& pull = state_->pulls[i];
    Row& row = solver_.rows.emplace_back(Row{tie.first(), tie.second(), tie.place});
    row.softness = tie.give * (impact_give / rod_give);
    double total = 0;
    for (std::size_t end = 0; end < tie.span_count(); ++end) {
      const Vec2 along = state_->across(tie.spans[end]);
      const double size = length(along);
      total += tie.sign * size;
      (end == 0 ? row.on_first : row.on_second) = along * (-tie.sign / std::max(size, 1e-6));
    }
    if (tie.spans[0].other != nobody) row.on_second = row.on_first * -1;
    if (tie.is_rope && !both_ways) row.low = 0;
    if (both_ways && pull.is_reeling)
      row.wanted = std::copysign(reeling_speed, pull.length - tie.length);
    const bool is_loose = tie.is_rope ? total < pull.length - 1e-6 : pull.has_let_go();
    if (both_ways ? !pull.is_taut : is_loose) row.low = row.high = 0;
  }
}

bool LinkageMover::solve_impulses() {
  double fastest = 0;
  for (const Constraints::Body& body : solver_.bodies)
    fastest = std::max(fastest, taxicab(body.free.centre) + std::abs(body.free.rim));
  for (Row& row : solver_.rows) {
    if (row.low == row.high) row.state = Row::State::at_low;
    fastest = std::max(fastest, std::abs(row.wanted));
  }
  return solver_.solve(linkage_->matrix, 1e-7 * fastest + 1e-12);
}

bool LinkageMover::snap_the_weakest() {
  return linkage_->snap_the_weakest(*state_,
                                    [&](std::size_t tie) { return solver_.rows[tie].impulse; });
}

bool LinkageMover::solve_and_snap() {
  while (solve_impulses()) {
    if (!snap_the_weakest()) return true;
    for (std::size_t i = 0; i < linkage_->ties.size(); ++i) {
      if (state_->pulls[i].has_let_go()) solver_.rows[i].low = solver_.rows[i].high = 0;
    }
  }
  return false;
}

void LinkageMover::take_velocities() {
  for (std::size_t i = 0; i < solver_.bodies.size(); ++i)
    state_->bodies[i].vel = solver_.bodies[i].now;
  for (std::size_t i = 0; i < linkage_->ties.size(); ++i) add_impulse(i);
}

/// Books what a tie's row has given. A stop's push is no part of its ball's tension.
void LinkageMover::add_impulse(std::size_t tie) {
  const Row& row = solver_.rows[tie];
  state_->pulls[tie].impulse += row.impulse;
  if (linkage_->ties[tie].sign < 0 && step_->wants.ball_forces)
    state_->books.reports.loads.on_balls.push_back(
        {linkage_->members[row.first].id, row.on_first * row.impulse, {}});
}

/// Gives each lean that takes part a row, and its push. Returns false if the linkage is jammed.
bool LinkageMover::stop_at_walls(double soon, std::vector<double>& pushes) {
  set_up_impact();
  double closing = 0;
  for (Lean& lean : state_->leans) {
    if (lean.is_covered || (lean.face.gap > leaning_gap && lean.time_to_hit > soon)) continue;
    add_lean_rows(lean, impact_give, false)[0].low = 0;
    closing = std::max(closing, -lean.face.parting(state_->bodies[lean.body].vel.centre));
  }
  if (!solve_and_snap()) return false;
  for (const Lean& lean : state_->leans)
    pushes.push_back(lean.row == nobody ? 0 : std::max(solver_.rows[lean.row].impulse, 0.0));
  return std::ranges::max(pushes) < jamming_impulse * linkage_->mass * closing;
}

/// Adds to the pushes. Unless a wall is a bumper, no more than `spare_energy` comes back.
void LinkageMover::rebound(std::vector<double>& pushes, double spare_energy) {
  set_up_impact();
  std::vector<double> more(pushes.size());
  for (std::size_t i = 0; i < pushes.size(); ++i) {
    const Lean& lean = state_->leans[i];
    Constraints::Body& body = solver_.bodies[lean.body];
    more[i] = rebound_speed(-pushes[i] / linkage_->mass, lean.face.material) * linkage_->mass;
    body.free.centre += lean.face.normal * (more[i] / body.mass);
    if (pushes[i] > 0 && lean.face.material.bounce > 1) spare_energy = endless;
  }
  if (!solve_impulses()) return;
  // Pushes that opposed each other, and come back in unequal shares, could give more than they
  // took.
  double returned = 0;
  for (std::size_t i = 0; i < solver_.bodies.size(); ++i) {
    const Vec2 change = solver_.bodies[i].now.centre - state_->bodies[i].vel.centre;
    returned += solver_.bodies[i].mass * dot(change, change) / 2;
  }
  const double share = returned > spare_energy ? std::sqrt(spare_energy / returned) : 1;
  for (std::size_t i = 0; i < solver_.bodies.size(); ++i) {
    const Vec2 stopped = state_->bodies[i].vel.centre;
    solver_.bodies[i].now.centre = stopped + (solver_.bodies[i].now.centre - stopped) * share;
  }
  for (Row& row : solver_.rows) row.impulse *= share;
  for (std::size_t i = 0; i < pushes.size(); ++i) pushes[i] += more[i] * share;
  take_velocities();
}

/// Returns the work that the walls do by it.
double LinkageMover::rub_walls(std::span<const double> pushes) {
  set_up_impact();
  bool is_rough = false;
  for (std::size_t i = 0; i < pushes.size(); ++i) {
    if (pushes[i] == 0) continue;
    const std::span<Row> rows = add_lean_rows(state_->leans[i], impact_give, true);
    rows[0].low = 0;
    for (Row& row : rows.subspan(1)) row.high = row.friction * pushes[i], row.low = -row.high;
    is_rough = is_rough || rows.size() > 1;
  }
  if (!is_rough || !solve_impulses()) return 0;
  take_velocities();
  return book_impulses();
}

/// Reports what the leans' rows have just given, and returns the work that the walls did by it.
double LinkageMover::book_impulses() {
  double work = 0;
  for (const Lean& lean : state_->leans) {
    if (lean.row == nobody) continue;
    const std::span<const Row> rows = rows_of(lean);
    report(lean.body, lean.face, rows[0].impulse, lean.face.is_rough() ? rows[1].impulse : 0);
    // By the ball's speed, which falls short of the wall's only if the two are jammed.
    if (rows[0].wanted != 0) work += rows[0].impulse * solver_.speed_of(rows[0]);
    for (const Row& row : rows.subspan(1)) work += row.impulse * row.wanted;
  }
  return work;
}

/// Returns false if no body is running into a wall.
bool LinkageMover::bounce_off_walls() {
  LinkageState::Books& books = state_->books;
  const double soon = books.impacts >= exact_impacts ? together * step_->rule.dt : 0;
  const auto is_hit = [&](const Lean& lean) { return lean.time_to_hit <= soon; };
  if (std::ranges::none_of(state_->leans, is_hit)) return false;
  std::vector<double> pushes;
  if (++books.impacts > most_impacts || !stop_at_walls(soon, pushes)) {
    books.may_bounce = false;
    return true;
  }
  for (const Lean& lean : state_->leans) {
    if (!step_->wants.hits || !is_hit(lean)) continue;
    const Linkage::Member& member = linkage_->members[lean.body];
    const LinkageState::Body& body = state_->bodies[lean.body];
    books.reports.hits.about(member.id, member.accel.centre)
        ->note(lean.face, {body.pos, member.r}, body.vel.centre, now());
  }

  const double before = energy();
  double work = 0;
  const auto count_work = [&] {
    work = 0;
    for (std::size_t i = 0; i < pushes.size(); ++i) work += pushes[i] * state_->leans[i].face.speed;
  };
  take_velocities();
  count_work();
  rebound(pushes, std::max(before + work - energy(), 0.0));
  count_work();
  bool bumps = false;
  bool is_lossy = std::ranges::any_of(linkage_->ties, &Tie::is_rope);
  for (std::size_t i = 0; i < pushes.size(); ++i) {
    const Face& face = state_->leans[i].face;
    report(state_->leans[i].body, face, pushes[i], 0);
    if (pushes[i] == 0) continue;
    bumps = bumps || face.material.bounce > 1;
    is_lossy = is_lossy || face.material.bounce != 1 || face.is_rough();
  }
  if (bumps) work = energy() - before;
  work += rub_walls(pushes);
  books.work += work;
  const double loss = before + work - energy();
  if (is_lossy && loss > smooth_loss * before) {
    books.lost += loss;
  } else if (std::ranges::any_of(state_->pulls, &LinkageState::Pull::is_reeling) ||
             (state_->is_fresh && loss > smooth_loss * before)) {
    books.work -= loss;  // a winch's own speed is stopped, or what an edit gave along a rod
  }
  for (LinkageState::Body& body : state_->bodies) body.accel = {};
  return true;
}

void LinkageMover::set_up_hit(Linkage& linkage) {
  linkage_ = &linkage, state_ = &linkage.now;
  set_up_impact();
  for (std::size_t i = 0; i < solver_.rows.size(); ++i) {
    // A winch is too weak to hit with.
    if (state_->pulls[i].is_reeling) solver_.rows[i].low = solver_.rows[i].high = 0;
  }
}

void LinkageMover::brace(Linkage& linkage) {
  set_up_hit(linkage);
  const double before = energy();
  if (!solve_and_snap()) return;
  take_velocities();
  if (const double loss = before - energy(); loss > smooth_loss * before)
    state_->books.lost += loss;
}

void LinkageMover::respond(Linkage& linkage, std::span<const Nudge> nudges, Response& response,
                           const Response* like) {
  set_up_hit(linkage);
  for (std::size_t i = 0; i < solver_.rows.size(); ++i) {
    Row& row = solver_.rows[i];
    if (!linkage.ties[i].is_rope) continue;
    // A rope that is going slack has no part in it.
    if (solver_.speed_of(row) > 1e-6 || (like != nullptr && like->tie_impulses[i] == 0))
      row.high = 0;
    if (like != nullptr) row.low = -row.high;
  }
  for (Constraints::Body& body : solver_.bodies) body.free = body.now = {};
  for (const auto& [body, direction] : nudges)
    solver_.bodies[body].free.centre += direction / solver_.bodies[body].mass;
  const bool solved = solve_impulses();
  response.velocities.clear(), response.tie_impulses.clear();
  for (const Constraints::Body& body : solver_.bodies)
    response.velocities.push_back((solved ? body.now : body.free).centre);
  for (const Row& row : solver_.rows) response.tie_impulses.push_back(solved ? row.impulse : 0);
}

}  // namespace ballpit::solver
