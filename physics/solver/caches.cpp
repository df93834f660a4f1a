// Keeps what the Solver has worked out from its State in step with edits.
#include <stdexcept>
#include <utility>

#include "physics/plain_step.hpp"
#include "physics/solver/solver.hpp"

namespace ballpit::solver {
namespace {

/// Whether the world or some wall has friction or rolling resistance.
bool turns_balls(const Scene& scene) {
  const auto is_rough = [](const auto& thing) {
    return thing.friction > 0.0 || thing.rolling > 0.0;
  };
  return is_rough(scene.settings) || std::ranges::any_of(scene.segments, is_rough) ||
         std::ranges::any_of(scene.arcs, is_rough);
}

}  // namespace

Demands Solver::demands_of_parts() const {
  Demands demands;
  for_each_kind([&](auto info) {
    for (const auto& thing : state.scene.*info.list) demands.include(thing);
  });
  for (const auto& law : force_laws)
    law->add_demands(state, {{0, state.balls.size()}, state.scene.links}, demands);
  return demands;
}

/// Works out afresh what the caches should hold. It is slow, and runs only in debug builds.
void Solver::validate() {
  const auto require = [](bool holds, const char* what) {
    if (!holds) throw std::logic_error(std::string("a cache is stale: ") + what);
  };
  const Balls& balls = state.balls;
  const Extremes now = extremes_of(balls);
  require(now.smallest_r == extremes_.smallest_r && now.largest_r == extremes_.largest_r &&
              now.most_inv_mass == extremes_.most_inv_mass,
          "the extremes");
  require(walls_.stand_for(state.scene), "the walls");
  require(forces_.has_spin || !turns_balls(state.scene), "whether balls turn");
  for (const Link& link : state.scene.links) {
    const Slot slot = balls.slot_of(link.ball);
    require(forces_.has_lossy, "whether forces are lossy");
    require(link.spring || balls.inv_mass[slot] == 0 || !linkages_.all().empty(), "the linkages");
  }
  for (Slot slot = 0; slot < balls.size(); ++slot)
    require(balls.find(balls.tag(slot).id) == slot, "the slots by id");

  constexpr Slot most_to_pair_up = 500;
  if (balls.size() > most_to_pair_up) return;
  std::int64_t unlisted = 0;
  find_neighbours(0);
  plain::for_each_overlap(balls, [&](Slot /*a*/, Slot /*b*/) { ++unlisted; });
  for (std::size_t member = 0; member < team_.size(); ++member)
    neighbours_.for_contacts(balls, member, team_.slots(member), [&](Slot, Slot) { --unlisted; });
  require(unlisted == 0, "the neighbour lists");
}

void Solver::settle() {
  if (std::exchange(seen_.anything, state.revisions.anything) == state.revisions.anything) return;
  const Scene& scene = state.scene;
  const Slot count = state.balls.count();
  team_ = Team(count, neighbours_.is_plain() ? 1 : threads_);
  if (state.balls.size() != count || count != settled_slots_) {
    grips_.unload(state.grips, neighbours_);
    neighbours_.mend(state.balls, state.balls.close_gaps(std::exchange(settled_slots_, count)),
                     team_);
  }
  extremes_ = extremes_of(state.balls);
  damping_ratio_ = damping_ratio(std::min(scene.settings.restitution, extremes_.least_restitution));
  Demands demands = demands_of_parts();
  demands.inv_mass = extremes_.most_inv_mass;
  demands.restitution = extremes_.least_restitution;
  planned_steps_ = planned_substeps(scene.settings, demands);

  movers_.resize(team_.size());
  contact_scratch_.resize(team_.size());
  forces_.has_spin =
      turns_balls(scene) || extremes_.most_friction > 0 || extremes_.most_rolling > 0;
  forces_.has_lossy =
      forces_.has_spin || damping_ratio_ > 0 ||
      std::ranges::any_of(force_laws, [&](const auto& law) { return law->is_lossy(scene); });
  forces_.resize(count, scene.settings.spring == solid);
  solidity_.settle(state, extremes_);
  linkages_.rebuild(state);
  walls_now();
  placed_lead_.reset();
  indexed_ = false;
}

const Walls& Solver::walls_now() {
  if (std::exchange(seen_.walls, state.revisions.walls) != state.revisions.walls) {
    walls_.rebuild(state.scene);
    std::ranges::fill(state.balls.clearance, 0);
  }
  return walls_;
}

void Solver::set_threads(int count) {
  threads_ = count > 0 ? count : default_threads();
  neighbours_.forget();
  seen_.anything = 0;
  indexed_ = false;
}

void Solver::set_method(Method method) {
  neighbours_.set_plain(method == Method::plain);
  set_threads(threads_);
}

std::vector<std::pair<Id, Vec2>> Solver::misplaced_balls() {
  std::vector<std::pair<Id, Vec2>> found;
  if (walls_now().empty() && revision_stepped_ == state.revisions.anything) return found;
  const Balls& balls = state.balls;
  NearWalls scratch;
  for (Slot slot = 0; slot < balls.size(); ++slot) {
    if (balls.clearance[slot] > 0 || balls.inv_mass[slot] == 0 || balls.is_vacant(slot)) continue;
    if (const auto place = walls_.place_clear(state.scene.settings, balls.circle(slot),
                                              balls.filter(slot), scratch)) {
      found.emplace_back(balls.tag(slot).id, *place);
    }
  }
  return found;
}

const Neighbours& Solver::neighbours_now() {
  settle();
  find_neighbours(0);
  newcomers_.clear();
  indexed_slots_ = state.balls.size();
  indexed_ = true;
  return neighbours_;
}

}  // namespace ballpit::solver
