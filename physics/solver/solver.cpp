#include "physics/solver/solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ballpit/error.hpp"
#include "physics/plain_step.hpp"
#include "physics/rule.hpp"

namespace ballpit::solver {
namespace {

/// Goes through the slots in chunks that stay in the first-level cache from one loop to the next.
template <class Work>
void in_chunks(Slots slots, Work work) {
  constexpr Slot size = 256;
  for (Slot begin = slots.begin; begin < slots.end; begin += size)
    work(Slots{begin, std::min(begin + size, slots.end)});
}

constexpr double spare_crowd_pace = 1.2;  // so that the next contact does not raise it again
constexpr double most_pace_for_forces = 0.9 * limits::substeps;

#if defined(NDEBUG) && !defined(BALLPIT_VALIDATE)
constexpr bool validates = false;
#else
constexpr bool validates = true;
#endif

}  // namespace

bool Solver::substep() {
  indexed_ = false;
  while (!try_step()) {
  }
  grips_.commit(state.grips);
  if (wants_.ball_forces) ball_forces.add_step(this_step());
  move_balls();
  for (const auto& law : force_laws) law->book(state, rule_.dt);
  book_links();
  for (Mover& mover : std::span(movers_).first(wants_.ball_forces ? movers_.size() : 0))
    ball_forces.take(mover.reports.loads);
  sense();

  time_ += rule_.dt;
  ++steps_taken_;
  --steps_left_;
  if (double& pace = state.scene.progress.pace; !rule_.classic) {
    const std::optional<double> next = solidity_.next_pace(pace, rule_.dt, steps_left_);
    if (next) pace = *next;
    if (next && in_frame()) change_pace(std::max<double>(pace, planned_steps_));
  }
  return !in_frame();
}

/// Finds the forces and the hits, and moves nothing. Returns false if it has to be done again.
bool Solver::try_step() {
  find_neighbours(midpoint_lead());
  push_balls_apart();
  if (slow_down_for_crowding()) return false;
  const Step step = this_step();
  std::optional<Setback> setback;
  if (!rule_.classic) setback = solidity_.press(step, grips_, contact_scratch_, forces_);
  if (!setback) setback = add_other_forces(step);
  if (!setback) {
    linkages_.foresee(step);
    if (!rule_.classic) setback = solidity_.plan_hits(step);
  }
  if (!setback) return true;
  if (setback->crushed) crush(*setback->crushed);
  if (setback->pace > 0) change_pace(state.scene.progress.pace = setback->pace);
  law_.core.least_hit = solidity_.least_hit();
  return false;
}

std::optional<Setback> Solver::add_other_forces(const Step& step) {
  ball_forces.sort_contacts(step, forces_);
  forces_.pace = 0;
  for (const auto& law : force_laws) law->add_forces(step, solidity_.squeeze(), forces_);
  for (const auto& law : force_laws) law->add_reactions(step, forces_);
  if (forces_.pace == 0) return std::nullopt;
  // One that is too strong for that is followed less exactly, which the ledger shows.
  return solidity_.require(step, std::min(forces_.pace, most_pace_for_forces));
}

/// It lets go at once, and is removed at the end of the frame.
void Solver::crush(Slot slot) {
  Balls& balls = state.balls;
  for (Slot other = 0; other < balls.size(); ++other) {
    const double depth = depth_of(balls, slot, other);
    if (other != slot && depth > 0 && balls.meet(slot, other))
      movers_[0].books.work.add(-compression_of(state, slot, other, depth).energy);
  }
  movers_[0].crushed.push_back(balls.tag(slot).id);
  balls.stop_meeting(slot);
  neighbours_.forget();
  drift_checked_ = false;
}

void Solver::begin_frame() {
  settle();
  indexed_ = false;
  solidity_.begin_frame();
  for (Link& link : state.scene.links) link.tension = 0;
  double& pace = state.scene.progress.pace;
  if (state.scene.settings.rule == Rule::classic) pace = 0;
  set_pace(1, std::max(planned_steps_, static_cast<int>(std::ceil(pace))));
  time_ = 0;
  steps_taken_ = 0;
  const bool wants_hits = least_hit_speed || wants_ball_forces;
  wants_ = {.paths = !state.scene.ranges.empty() || wants_hits,
            .wall_loads = wants_wall_loads || wants_ball_forces,
            .hits = wants_hits,
            .ball_forces = wants_ball_forces};
  ball_forces.begin_frame(state.balls, wants_ball_forces);
  for (Mover& mover : movers_) mover.reports = {};
  linkages_.begin_frame(state);
  paths_.start_pos.resize(wants_.paths ? state.balls.size() : 0);
  paths_.start_vel.resize(paths_.start_pos.size());
  neighbours_.let_grid_lag(!wants_hits);  // hits are looked for in the grid itself
  const bool was_edited = std::exchange(revision_stepped_, seen_.anything) != seen_.anything;
  if (validates && was_edited) validate();
}

void Solver::end_frame() {
  const Settings& settings = state.scene.settings;
  if (forces_.has_lossy || rule_.medium.drag > 0) {
    team_.run([&](std::size_t member, Slots own) {
      for (Slot slot = own.begin; slot < own.end; ++slot)
        movers_[member].books.lost.add(std::exchange(state.balls.lost[slot], 0));
    });
  }
  linkages_.end_frame(state);
  ball_forces.end_frame(state.balls, linkages_);
  Mover& all = movers_[0];
  for (Mover& mover : std::span(movers_).subspan(1)) {
    all.books.take(mover.books);
    all.reports.take(mover.reports);
  }
  wall_loads.reset();
  if (std::exchange(wants_.wall_loads, false)) wall_loads = std::exchange(all.reports.loads, {});
  Progress& progress = state.scene.progress;
  // All of friction's work has been counted as lost, but what the grips now hold is not.
  all.books.lost.add(-grip_energy(settings, grips_.end_frame(state.grips, neighbours_, team_)));
  progress.dissipated += all.books.lost.take_value();
  progress.work += all.books.work.take_value();
  progress.pressure = all.books.box_impulse.take_value() / (2 * (settings.width + settings.height));
  progress.substeps = steps_taken_;
  steps_left_ = 0;
}

std::vector<Id> Solver::next_frame() {
  ++state.scene.progress.frame;
  walls_.advance(state.scene);
  if (walls_.top_speed() > 0)
    team_.run([&](std::size_t, Slots own) { walls_.close_in_on(state.balls, own); });
  std::vector<Id> crushed;
  for (Mover& mover : movers_) {
    crushed.insert(crushed.end(), mover.crushed.begin(), mover.crushed.end());
    mover.crushed.clear();
  }
  return crushed;
}

void Solver::fly_early(Ball& ball, Id id, double age) {
  const Settings& settings = state.scene.settings;
  Flight flight({clamp_into(settings, ball.circle()), ball.r}, ball.velocity());
  flight.accel = rule::acceleration(Vec2{}, 1 / ball.mass, rule_.medium.gravity);
  flight.material = material_of(ball);
  flight.filter = filter_of(ball);
  flight.can_spin = true;
  if (wall_loads) flight.loads = wall_loads->about(no_id), flight.mass = ball.mass;
  WallHits early;
  if (least_hit_speed) flight.hits = early.about(id, flight.accel);
  WallBouncer bouncer;
  bouncer.look_around(flight, age, around(-age));
  bouncer.fly(flight, age, around(-age));
  ball.x = flight.pos.x, ball.y = flight.pos.y;
  ball.vx = flight.vel.x, ball.vy = flight.vel.y;
  ball.spin = flight.spin;
  for (Hit& hit : early.hits) {
    hit.time += static_cast<double>(state.scene.progress.frame);
    report(hit);
  }
}

void Solver::set_pace(double time, int steps) {
  steps_left_ = steps;
  const double dt = time / steps;
  rule_ = {dt, state.scene.settings.rule == Rule::classic, {}};
  for (const auto& law : force_laws) law->add_to_medium(state.scene.settings, dt, rule_.medium);
  law_ = ContactLaw(state, extremes_, damping_ratio_, dt, solidity_.least_hit());
}

/// For the rest of the frame, in steps a frame.
void Solver::change_pace(double pace) {
  const double time_left = steps_left_ * rule_.dt;
  set_pace(time_left, static_cast<int>(std::ceil(time_left * pace)));
}

void Solver::place_midpoints(Mover& mover, Slots slots, double lead, double time) {
  const auto place = [&](Slots some, const Grid* anchors) {
    if (some.begin < some.end)
      mover.place_midpoints(state.balls, some, lead, forces_.has_spin, around(time), anchors);
  };
  // Neighbours measures the drift of the fast balls itself.
  const Slot end_of_drifters = neighbours_.valid() ? neighbours_.grid().fast_slots().begin : 0;
  const Slot split = std::clamp(end_of_drifters, slots.begin, slots.end);
  place({slots.begin, split}, &neighbours_.grid());
  place({split, slots.end}, nullptr);
}

void Solver::find_neighbours(double lead) {
  const bool was_kicked =
      std::exchange(seen_.kicks, state.revisions.kicks) != state.revisions.kicks;
  if (placed_lead_ != lead || (was_kicked && lead != 0)) {
    team_.run([&](std::size_t member, Slots own) {
      movers_[member].squared_drift = 0;
      in_chunks(own, [&](Slots chunk) { place_midpoints(movers_[member], chunk, lead, time_); });
    });
    placed_lead_ = lead;
    drift_checked_ = false;
  }
  if (drift_checked_ && (neighbours_.valid() || neighbours_.is_plain())) return;
  const double drift =
      std::sqrt(std::ranges::max_element(movers_, {}, &Mover::squared_drift)->squared_drift);
  neighbours_.keep_spare(law_.is_solid ? 2 * paths_.travel : 0);
  if (neighbours_.are_stale(state.balls, drift, paths_.travel, extremes_, team_)) {
    grips_.unload(state.grips, neighbours_);
    neighbours_.rebuild(state.balls, extremes_, paths_.travel, rule_.dt, team_);
  }
  drift_checked_ = true;
}

void Solver::push_balls_apart() {
  grips_.prepare(state, neighbours_, law_, team_);
  const bool all_clear = std::exchange(forces_.all_clear, false);
  if (law_.is_solid && all_clear) return;
  team_.run([&](std::size_t member, Slots own) {
    ContactScratch& scratch = contact_scratch_[member];
    if (!all_clear) forces_.clear(own);
    if (law_.is_solid) return;
    if (neighbours_.is_plain()) {
      plain::push_apart(state, law_, forces_, grips_.plain_after());
    } else {
      push_apart({state, neighbours_.share(member), grips_.share(member), law_, forces_, scratch});
    }
    scratch.crowding = crowding_of(state.balls, forces_, own);
  });
}

bool Solver::slow_down_for_crowding() {
  if (law_.is_solid) return false;
  Crowding worst;
  for (const ContactScratch& scratch : contact_scratch_) {
    worst = {std::max(worst.spring, scratch.crowding.spring),
             std::max(worst.damper, scratch.crowding.damper)};
  }
  const double needed = substeps_for_crowd(state.scene.settings, extremes_, damping_ratio_, worst);
  if (needed * rule_.dt <= 1 + 1e-9) return false;
  change_pace(std::min<double>(spare_crowd_pace * needed, limits::substeps));
  return true;
}

void Solver::move_balls() {
  Balls& balls = state.balls;
  const Step step = this_step();
  HitPlanner& planner = solidity_.planner;
  movers_[0].books.take(planner.books);
  movers_[0].reports.take(planner.reports);
  for (const HeadStart& start : planner.head_starts.all()) {
    if (start.hits > 0) balls.clearance[start.slot] = 0;
  }
  for (const Linkage& linkage : linkages_.all()) {
    for (const Linkage::Member& member : linkage.members) balls.clearance[member.thrust.slot] = 0;
  }
  // The formulas of moving walls hold for one frame, so the next has to place its own midpoints.
  if (steps_left_ == 1 && walls_.any_driven()) placed_lead_.reset();
  team_.run([&](std::size_t member, Slots own) {
    Mover& mover = movers_[member];
    mover.travel = mover.squared_drift = 0;
    mover.deflected.clear();
    const bool trials_will_do =
        !rule_.classic && !wants_.paths && !wants_.wall_loads && !neighbours_.is_plain();
    mover.flown = trials_will_do ? solidity_.search.flown(member) : std::span<const Mover::Flown>{};
    mover.head_starts = &planner.head_starts;
    in_chunks(own, [&](Slots chunk) {
      if (wants_.paths) {
        std::copy_n(&balls.pos[chunk.begin], chunk.end - chunk.begin,
                    &paths_.start_pos[chunk.begin]);
        std::copy_n(&balls.vel[chunk.begin], chunk.end - chunk.begin,
                    &paths_.start_vel[chunk.begin]);
      }
      mover.move(balls, step, chunk);
      // For the next step, while the chunk is at hand.
      forces_.clear(chunk);
      if (placed_lead_) place_midpoints(mover, chunk, midpoint_lead(), time_ + rule_.dt);
    });
  });
  forces_.all_clear = true;
  drift_checked_ = false;
  paths_.travel = std::ranges::max_element(movers_, {}, &Mover::travel)->travel;
}

void Solver::book_links() {
  Mover& all = movers_[0];
  for (Linkage& linkage : linkages_.all()) {
    LinkageState::Books& books = linkage.end.books;
    all.books.lost.add(books.lost), all.books.work.add(books.work),
        all.books.box_impulse.add(books.box_impulse);
    all.reports.take(books.reports);
    for (std::size_t i = 0; i < linkage.members.size(); ++i) {
      if (linkage.end.bodies[i].crushed && !linkage.start.bodies[i].crushed)
        crush(linkage.members[i].thrust.slot);
    }
  }
  linkages_.commit();
}

void Solver::sense_hits() {
  std::vector<Hit> found;
  ball_hits_.find(this_step(), paths_, found);
  // Balls that hit only just touch, which their paths may or may not show.
  std::vector<Hit>& solid_hits = solidity_.planner.hits;
  const auto ids = [](const Hit& hit) { return std::pair(hit.ball, hit.other); };
  std::ranges::sort(solid_hits, {}, ids);
  std::erase_if(found, [&](const Hit& hit) {
    return std::ranges::binary_search(solid_hits, ids(hit), {}, ids);
  });
  found.insert(found.end(), solid_hits.begin(), solid_hits.end());
  for (Mover& mover : movers_) {
    std::vector<Hit>& on_walls = mover.reports.hits.hits;
    found.insert(found.end(), on_walls.begin(), on_walls.end());
    on_walls.clear();
  }
  for (Hit& hit : found) {
    // Neither rounding nor a linkage's foresight may carry a hit out of its frame.
    hit.time = static_cast<double>(state.scene.progress.frame) + std::clamp(hit.time, 0.0, 1.0);
    ball_forces.count(hit);
    report(hit);
  }
}

void Solver::sense() {
  if (!wants_.paths) return;
  std::vector<Mover::DeflectedLeg>& legs = paths_.deflected = solidity_.planner.legs;
  for (const Mover& mover : movers_)
    legs.insert(legs.end(), mover.deflected.begin(), mover.deflected.end());
  std::ranges::inplace_merge(legs, legs.begin() + std::ssize(solidity_.planner.legs), {},
                             &Mover::DeflectedLeg::slot);
  if (wants_.hits) sense_hits();
  if (!state.scene.ranges.empty()) sense_step(this_step(), paths_, state.scene.ranges, events);
}

}  // namespace ballpit::solver
