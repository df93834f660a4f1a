// The faces that a linkage's bodies are near: when one will be hit, and the rows of those that are
// leant on.
#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/solver/links/linkage_mover.hpp"
#include "physics/solver/links/links.hpp"
#include "physics/solver/walls/coinciding.hpp"
#include "physics/solver/walls/pinch.hpp"

namespace ballpit::solver {
namespace {

/// In px/frame² of the whole linkage. A moving wall that has to push harder goes into the ball.
constexpr double hardest_push = 1e4;
/// Over the ball's inverse mass. In a short stride a wall that gave as a rod does would be sunk
/// into.
constexpr double softest_wall = 1e-3;
constexpr double covered_depth = 1e-7;    // px, by which a covered face lies under the top one
constexpr double same_face_cosine = 0.9;  // between its normals in one stride and the next

}  // namespace

Vec2 LinkageMover::place_after(std::uint32_t body, double time) const {
  const LinkageState::Body& start = state_->bodies[body];
  return start.pos + (start.vel.centre + solver_.bodies[body].now.centre) * (time / 2);
}

void LinkageMover::find_faces(double time) {
  old_leans_.swap(state_->leans);
  state_->leans.clear();
  reaches_.resize(state_->bodies.size());
  auto old = old_leans_.begin();
  for (std::uint32_t i = 0; i < state_->bodies.size(); ++i) {
    LinkageState::Body& body = state_->bodies[i];
    const Linkage::Member& member = linkage_->members[i];
    // The ties may yet speed it up.
    Flight flight({body.pos, member.r}, body.vel.centre);
    flight.accel = {(taxicab(body.vel.centre) + 4 * leaning_gap / time) / time +
                        2 * (taxicab(body.accel) + taxicab(member.accel.centre)),
                    0};
    reaches_[i] = body.crushed ? endless : flight.reach(time);
    if (body.crushed || body.clearance > reaches_[i] + 1e-6) continue;

    const Slot slot = member.thrust.slot;
    flight.material = step_->state.balls.material(slot);
    flight.filter = step_->state.balls.filter(slot);
    bouncer_.look_around(flight, time, step_->around.later(state_->time), true);
    body.clearance = bouncer_.gap_around(flight.circle(), step_->around.later(state_->time));
    while (old != old_leans_.end() && old->body < i) ++old;
    const Settings& settings = step_->around.settings;
    const std::span<const Face> near = bouncer_.faces_near(flight, now(), time, settings);
    const auto touches = [](const Face& face) { return face.gap <= leaning_gap; };
    faces_.clear();
    std::ranges::copy_if(near, std::back_inserter(faces_), touches);
    merge_coinciding(faces_, member.r, settings.rule);
    if (give_way(faces_, member.r) != endless) state_->books.may_bounce = false;
    slip_in_nips(faces_);
    for (const Face& face : near) {
      const auto top = std::ranges::find_if(faces_, [&](const Face& each) {
        return each.wall == face.wall && each.normal == face.normal;
      });
      Lean& lean = state_->leans.emplace_back(Lean{i, top == faces_.end() ? face : *top});
      lean.is_covered = touches(face) && top == faces_.end();
      if (!lean.is_covered) lean.time_to_hit = time_to_hit(lean);
      for (auto each = old; each != old_leans_.end() && each->body == i; ++each) {
        if (each->face.wall == face.wall && dot(each->face.normal, face.normal) > same_face_cosine)
          lean.forces = each->forces, lean.states = each->states;
      }
    }
  }
}

/// A slower touch is a landing, and does not bounce.
double LinkageMover::gentlest_hit(std::uint32_t body) const {
  return taxicab(linkage_->members[body].accel.centre) * step_->rule.dt +
         1e-3 * (1 + taxicab(state_->bodies[body].vel.centre));
}

double LinkageMover::time_to_hit(const Lean& lean) const {
  const Face& face = lean.face;
  const LinkageState::Body& body = state_->bodies[lean.body];
  const double closing = -face.parting(body.vel.centre);
  const double gentlest = gentlest_hit(lean.body);
  if (closing <= gentlest || !state_->books.may_bounce) return endless;
  if (face.gap <= leaning_gap) return 0;
  const double gap = face.gap - leaning_gap / 2;
  if (!face.end) {
    const double squared = closing * closing + 2 * face.pressing(body.accel) * gap;
    return squared > gentlest * gentlest ? 2 * gap / (closing + std::sqrt(squared)) : endless;
  }
  // A tip is a point, which it may well miss.
  const double distance = linkage_->members[lean.body].r + face.gap;
  const double sliding = face.slip(body.vel.centre, 0);
  const double ahead = distance * closing;
  const double apart = gap * (2 * distance - gap);
  const double squared = ahead * ahead - (closing * closing + sliding * sliding) * apart;
  const double least = gentlest * linkage_->members[lean.body].r;
  // That is the speed at half the touching gap, and so at least what a graze would have there.
  return squared > least * least + sliding * sliding * leaning_gap * distance
             ? apart / (ahead + std::sqrt(squared))
             : endless;
}

/// As the body would meet it at the end of the stride, by the solver's present guess.
Face LinkageMover::face_after(const Lean& lean, double time) {
  const Vec2 place = place_after(lean.body, time);
  Face face = lean.face;
  if (face.wall == nullptr) {
    face.gap += dot(place - state_->bodies[lean.body].pos, face.normal);
    return face;
  }
  faces_.clear();
  face.wall->add_faces({place, linkage_->members[lean.body].r},
                       solver_.bodies[lean.body].now.centre, now() + time, faces_);
  face = *std::ranges::max_element(
      faces_, {}, [&](const Face& each) { return dot(each.normal, lean.face.normal); });
  face.material = lean.face.material;
  if (lean.face.idle_run == 0) face.run += std::exchange(face.idle_run, 0);  // it may be a joint
  if (lean.face.sinks) face.sinks = true, face.speed = lean.face.speed;
  return face;
}

std::span<Row> LinkageMover::rows_of(const Lean& lean) {
  return std::span(solver_.rows).subspan(lean.row, lean.row_count);
}

/// With no bounds, and for the face as it now is.
std::span<Row> LinkageMover::add_lean_rows(Lean& lean, double give, bool with_friction) {
  lean.row = static_cast<std::uint32_t>(solver_.rows.size());
  lean.row_count = with_friction && lean.face.is_rough() ? 3 : 1;
  const double softness = give / linkage_->members[lean.body].mass;
  for (std::size_t i = 0; i < lean.row_count; ++i) {
    Row& row = solver_.rows.emplace_back();
    row.first = lean.body, row.softness = softness;
  }
  const std::span<Row> rows = rows_of(lean);
  rows[0].on_first = lean.face.normal;
  rows[0].wanted = lean.face.speed;
  aim_friction(lean, lean.face);
  return rows;
}

/// Halfway between the lean's face and this one.
void LinkageMover::aim_friction(const Lean& lean, const Face& later) {
  const Face& face = lean.face;
  if (lean.row_count == 1) return;
  Row& sliding = solver_.rows[lean.row + 1];
  sliding.on_first = perpendicular(face.normal + later.normal) / 2;
  sliding.on_rim = -1;
  sliding.friction = face.material.friction;
  sliding.wanted = (face.run + later.run) / 2;
  Row& rolling = solver_.rows[lean.row + 2];
  rolling.on_rim = 1;
  rolling.friction = face.material.rolling;
  rolling.wanted = (face.turning + later.turning) / 2 * linkage_->members[lean.body].r;
}

bool LinkageMover::is_at_a_moving_wall() const {
  return std::ranges::any_of(state_->leans, [&](const Lean& lean) {
    return moves(lean.face) && lean.face.gap < linkage_->members[lean.body].r / 2;
  });
}

void LinkageMover::set_up_leans(double time) {
  end_faces_.clear();
  for (Lean& lean : state_->leans) {
    end_faces_.push_back(lean.face);
    lean.row = nobody;
    if (lean.time_to_hit != endless) continue;
    const bool may_jam = moves(lean.face);
    const double give = std::clamp(2 * rod_give / (time * time), impact_give, softest_wall);
    const std::span<Row> rows = add_lean_rows(lean, give, true);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      Row& row = rows[i];
      row.impulse = lean.forces[i] * time;
      row.state = lean.states[i];
      row.low = 0;
      row.high = may_jam ? hardest_push * linkage_->mass * time : endless;
      if (row.state == Row::State::at_high && i == 0 && !may_jam) row.state = Row::State::holding;
      if (i > 0) row.push_row = lean.row;
    }
  }
}

void LinkageMover::renew_leans(double time) {
  for (std::size_t i = 0; i < state_->leans.size(); ++i) {
    const Lean& lean = state_->leans[i];
    const Face& after = end_faces_[i] = face_after(lean, time);
    if (lean.row == nobody) continue;
    const std::span<Row> rows = rows_of(lean);
    rows[0].on_first = (lean.face.normal + after.normal) / 2;
    // It is never pushed out, which would give it energy.
    rows[0].wanted =
        solver_.speed_of(rows[0]) + (std::min(lean.face.gap, 0.0) - after.gap) * (2 / time);
    const Velocity& start = state_->bodies[lean.body].vel;
    if (lean.is_covered) rows[0].wanted -= covered_depth * (2 / time);
    if (after.sinks) rows[0].wanted = 2 * after.speed - dot(rows[0].on_first, start.centre);
    aim_friction(lean, after);
    for (std::size_t at = 0; at < rows.size(); ++at) {
      Row& row = rows[at];
      // Friction answers the mean slip, and a steady force makes no row give.
      if (at > 0)
        row.wanted = 2 * row.wanted - dot(row.on_first, start.centre) - row.on_rim * start.rim;
      row.wanted += row.softness * lean.forces[at] * time;
    }
  }
}

/// Returns 0 if the stride that has been solved can stand, and otherwise how long a one to try.
double LinkageMover::stride_that_walls_allow(double time) {
  double allowed = endless;
  for (std::uint32_t i = 0; i < state_->bodies.size(); ++i) {
    LinkageState::Body& body = state_->bodies[i];
    const Vec2 change = solver_.bodies[i].now.centre - body.vel.centre;
    if ((taxicab(body.vel.centre) + taxicab(change) / 2) * time <= reaches_[i]) continue;
    body.accel = change / time;  // so that it looks farther
    allowed = time;
  }
  for (std::size_t i = 0; i < state_->leans.size(); ++i) {
    const Lean& lean = state_->leans[i];
    const double gap = lean.face.gap;
    if (lean.row == nobody) {
      const double after = end_faces_[i].gap;
      if (after < 0) allowed = std::min(allowed, time * (gap - leaning_gap / 2) / (gap - after));
    } else if (solver_.rows[lean.row].impulse > 0 && state_->books.may_bounce &&
               gap > leaning_gap + 4 * gentlest_hit(lean.body) * time) {
      allowed = std::min(allowed, time / 2);  // that was no landing
    }
  }
  return allowed == endless ? 0 : allowed;
}

void LinkageMover::report(std::uint32_t body, const Face& face, double push, double sliding) {
  if (face.box) state_->books.box_impulse += push;
  if (!step_->wants.wall_loads) return;
  const Id ball = step_->wants.ball_forces ? linkage_->members[body].id : no_id;
  state_->books.reports.loads.about(ball)->add(face, push, sliding);
}

/// Notes the forces of the stride that has been solved, and returns the work that the walls did.
double LinkageMover::book_leans(double time) {
  double work = 0;
  for (std::size_t i = 0; i < state_->leans.size(); ++i) {
    Lean& lean = state_->leans[i];
    lean.forces = {}, lean.states = {};
    if (lean.row == nobody) continue;
    const std::span<const Row> rows = rows_of(lean);
    for (std::size_t at = 0; at < rows.size(); ++at)
      lean.forces[at] = rows[at].impulse / time, lean.states[at] = rows[at].state;
    Face halfway = lean.face;
    halfway.normal = rows[0].on_first;
    report(lean.body, halfway, lean.forces[0] * time, lean.forces[1] * time);

    const Face& face = lean.face;
    const Face& after = end_faces_[i];
    const Vec2 shift = place_after(lean.body, time) - state_->bodies[lean.body].pos;
    const bool is_driven = moves(face) || rows[0].state == Row::State::at_high;
    if (is_driven)
      work += lean.forces[0] * (dot(rows[0].on_first, shift) + std::max(face.gap, 0.0));
    work += (lean.forces[1] * (face.run + after.run) +
             lean.forces[2] * (face.turning + after.turning) * linkage_->members[lean.body].r) *
            (time / 2);
  }
  return work;
}

/// A ball that a wall has gone into, past its give, stops and lets go of its ties.
void LinkageMover::crush_the_jammed() {
  for (const Lean& lean : state_->leans) {
    if ((lean.states[0] != Row::State::at_high && !lean.face.sinks) ||
        lean.face.gap > -rule::give_share * linkage_->members[lean.body].r)
      continue;
    const double before = energy();
    LinkageState::Body& body = state_->bodies[lean.body];
    body.crushed = true;
    body.vel = {}, body.accel = {};
    for (std::size_t i = 0; i < linkage_->ties.size(); ++i) {
      if (linkage_->ties[i].first() == lean.body || linkage_->ties[i].second() == lean.body)
        state_->pulls[i].let_go();
    }
    state_->books.work += energy() - before;
    return;
  }
}

}  // namespace ballpit::solver
