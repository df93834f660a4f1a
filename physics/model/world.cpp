// A frame is the solver's steps, then drains and emitters. Whatever changes the state by other
// means than a step goes through intervene(), which keeps the ledger and the range events true.
#include "ballpit/world.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/model/editing.hpp"
#include "physics/model/spawn.hpp"
#include "physics/schema/kinds.hpp"
#include "physics/solver/sensing/measure.hpp"

namespace ballpit {
namespace {

constexpr std::size_t longest_backlog = 1'000'000;  // events

template <class Thing>
std::vector<Assignment> assignments_of(const Thing& thing) {
  std::vector<Assignment> values;
  for (const Field& field : schema_of<Thing>().fields) {
    if (!field.bookkeeping) values.push_back({std::string(field.name), field.get(&thing)});
  }
  return values;
}

template <class Thing>
Id add_one(World& world, const Thing& thing, const Progress& progress) {
  world.apply(Add<Thing>{{thing}});
  return progress.*KindOf<Thing>::counter - 1;
}

}  // namespace

struct World::Impl : solver::Solver {
  std::vector<RangeEvent> past_events;  // `events` holds only those of the frame under way

  Progress& progress() { return state.scene.progress; }
  std::vector<solver::Occupants> occupants() {
    return occupants_of_ranges(state, neighbours_now());
  }

  template <class Action>
  void intervene(Action action) {
    const double energy = measure(*this).energy;
    const auto before = occupants();
    action();
    state_changed();
    const auto after = occupants();
    progress().work += measure(*this).energy - energy;
    report_changes(before, after, static_cast<double>(progress().frame), past_events);
  }

  void need_frame_boundary() const {
    if (in_frame()) throw Error("a frame is under way; finish it with step() first");
  }

  void put_balls_inside() {
    const auto misplaced = misplaced_balls();
    if (misplaced.empty()) return;
    intervene([&] {
      for (const auto& [id, place] : misplaced) state.balls.pos[state.balls.slot_of(id)] = place;
    });
  }

  std::vector<Id> drained_balls() {
    std::vector<Id> ids;
    for (const RangeEvent& event : events) {
      if (find_by_id(state.scene.ranges, event.range)->remove) ids.push_back(event.ball);
    }
    for (const Range& range : state.scene.ranges) {
      if (!range.remove) continue;
      for (const solver::Slot slot :
           slots_in(range.circle(), range.follow, state.balls, neighbours_now())) {
        ids.push_back(state.balls.tag(slot).id);
      }
    }
    return ids;
  }

  void keep_events() {
    std::ranges::move(events, std::back_inserter(past_events));
    events.clear();
  }

  void drain_and_emit() {
    const Remove drained{Kind::ball, drained_balls()};
    keep_events();
    Add<Ball> emitted;
    for (Emitter& emitter : state.scene.emitters) {
      emit(emitter, state.scene.settings.seed, limits::balls - state.balls.size(), emitted.things);
    }
    if (drained.ids.empty() && emitted.things.empty()) return;
    intervene([&] {
      if (!drained.ids.empty()) carry_out(drained, state);
      carry_out(emitted, state);
    });
  }

  std::vector<Id> nearest_first(Circle circle, std::optional<Id> except) {
    std::vector<std::pair<double, Id>> found;
    for (const solver::Slot slot : slots_in(circle, except, state.balls, neighbours_now())) {
      const Vec2 between = state.balls.pos[slot] - circle.centre;
      found.emplace_back(dot(between, between), state.balls.tag(slot).id);
    }
    std::ranges::sort(found);
    std::vector<Id> ids(found.size());
    std::ranges::transform(found, ids.begin(), &std::pair<double, Id>::second);
    return ids;
  }
};

World::World(Scene scene) : impl_(std::make_unique<Impl>()) {
  impl_->state = state_from(std::move(scene));
  blame<Settings>(0, [&] { impl_->state_changed(); });
  Progress& progress = impl_->progress();
  if (!progress.start_energy) progress.start_energy = measures().energy;
  if (progress.frame == 0) report_changes({}, impl_->occupants(), 0, impl_->past_events);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::step() {
  while (!substep()) {
  }
}

bool World::substep() {
  Impl& world = *impl_;
  try {
    if (!world.in_frame()) {
      if (world.past_events.size() > longest_backlog) world.past_events = {};
      world.put_balls_inside();
      world.begin_frame();
    }
    if (!world.substep()) return false;
  } catch (...) {
    world.end_frame();
    world.keep_events();
    throw;
  }
  world.end_frame();
  ++world.progress().frame;
  world.drain_and_emit();
  return true;
}

void World::set_threads(int count) {
  if (count < 0 || count > 1024) throw Error("threads must be from 0 (every core) to 1,024");
  impl_->need_frame_boundary();
  impl_->set_threads(count);
}

void World::apply(const Edit& edit) {
  Impl& world = *impl_;
  world.need_frame_boundary();
  if (std::holds_alternative<Hand>(edit)) return carry_out(edit, world.state);  // moves nothing yet

  solver::State backup = world.state;
  const double spring = world.state.scene.settings.spring;
  try {
    world.intervene([&] { carry_out(edit, world.state); });
  } catch (...) {
    world.state = std::move(backup);
    world.state_changed();
    throw;
  }
  if (world.state.scene.settings.spring != spring) world.spring_needed = 0;
}

Id World::add(const Ball& ball) { return add_one(*this, ball, impl_->progress()); }
Id World::add(const Segment& segment) { return add_one(*this, segment, impl_->progress()); }
Id World::add(const Range& range) { return add_one(*this, range, impl_->progress()); }
Id World::add(const Emitter& emitter) { return add_one(*this, emitter, impl_->progress()); }
Id World::add(const Link& link) { return add_one(*this, link, impl_->progress()); }
void World::set(const Settings& settings) { apply(Set{assignments_of(settings)}); }
void World::update(const Ball& ball) { apply(Change{Kind::ball, ball.id, assignments_of(ball)}); }
void World::remove(Kind kind, Id id) { apply(Remove{kind, {id}}); }

std::int64_t World::frame() const { return impl_->progress().frame; }
const Scene& World::parts() const { return impl_->state.scene; }
Settings World::settings() const { return impl_->state.scene.settings; }

bool World::has(Kind kind, Id id) const {
  bool found = kind == Kind::ball && impl_->state.balls.has(id);
  with_kind(kind, [&](auto info) {
    found = found || find_by_id(impl_->state.scene.*info.list, id) != nullptr;
  });
  return found;
}

Ball World::ball(Id id) const { return impl_->state.balls.get(impl_->state.balls.slot_of(id)); }
std::vector<Ball> World::balls() const { return impl_->state.balls.by_id(); }
std::vector<Range> World::ranges() const { return impl_->state.scene.ranges; }

std::vector<Id> World::balls_in(Circle circle) const {
  if (!std::isfinite(circle.centre.x) || !std::isfinite(circle.centre.y) || !(circle.r >= 0)) {
    throw Error("a circle needs a finite centre and a radius of 0 or more");
  }
  return impl_->nearest_first(circle, std::nullopt);
}

std::vector<Id> World::balls_in_range(Id range) const {
  const Range* const found = find_by_id(impl_->state.scene.ranges, range);
  if (found == nullptr) throw Error("there is no range " + std::to_string(range));
  return impl_->nearest_first(found->circle(), found->follow);
}

std::vector<RangeEvent> World::take_events() {
  solver::put_in_order(impl_->past_events);
  return std::exchange(impl_->past_events, {});
}

Measures World::measures() const { return measure(*impl_); }
std::vector<Contact> World::contacts() const { return list_contacts(*impl_); }

std::optional<double> World::spring_that_would_hold() const {
  return impl_->spring_needed > 0 ? std::optional(impl_->spring_needed) : std::nullopt;
}

Scene World::snapshot() const {
  impl_->need_frame_boundary();
  Scene scene = impl_->state.scene;
  scene.balls = balls();
  return scene;
}

std::uint64_t World::hash() const { return hash_of(impl_->state); }

const char* simd_target() { return solver::kernel_target(); }

}  // namespace ballpit
