// A frame is the solver's steps, then drains and emitters. Whatever changes the state by other
// means than a step goes through the Editor, which keeps the ledger and the range events true.
#include "ballpit/world.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/schema/settings.hpp"
#include "physics/solver/links/links.hpp"
#include "physics/solver/sensing/measure.hpp"
#include "physics/world/cast.hpp"
#include "physics/world/editing.hpp"
#include "physics/world/editor.hpp"
#include "physics/world/hash.hpp"
#include "physics/world/spawn.hpp"

namespace ballpit {
namespace {

constexpr std::size_t longest_backlog = 1'000'000;  // events or hits

template <class Thing>
std::vector<Assignment> assignments_of(const Thing& thing) {
  std::vector<Assignment> values;
  for (const Field& field : schema_of<Thing>().fields) {
    if (!field.bookkeeping && !field.is_derived)
      values.push_back({std::string(field.name), field.get(&thing)});
  }
  return values;
}

void need_wall(const World& world, Kind kind, Id id) {
  if (kind != Kind::segment && kind != Kind::arc)
    throw Error("only a segment or an arc has a force on it");
  if (!world.has(kind, id))
    throw Error("there is no " + ballpit::name_of(kind) + " " + std::to_string(id));
}

}  // namespace

struct World::Impl : solver::Solver {
  explicit Impl(Scene scene) : Solver(state_from(std::move(scene))) {
    blame<Settings>(0, [&] { editor.emplace(*this, past_events); });
  }

  std::vector<RangeEvent> past_events;  // `events` holds only those of the frame under way
  std::optional<Editor> editor;
  std::int64_t balls_crushed = 0;

  Progress& progress() { return state.scene.progress; }

  void need_frame_boundary() const {
    if (in_frame()) throw Error("a frame is under way; finish it with step() first");
  }

  std::vector<Id> drained_balls() {
    std::vector<Id> ids;
    for (const RangeEvent& event : events) {
      if (find_by_id(state.scene.ranges, event.range)->remove) ids.push_back(event.ball);
    }
    for (const Range& range : state.scene.ranges) {
      if (!range.remove) continue;
      for_balls_sensed_by(range,
                          [&](solver::Slot slot) { ids.push_back(state.balls.tag(slot).id); });
    }
    return ids;
  }

  /// Does something, and has each range count the balls that came into it meanwhile.
  void counting_entries(auto action) {
    const std::size_t known = past_events.size();
    action();
    for (const RangeEvent& event : std::span(past_events).subspan(known)) {
      Range* const range = find_by_id(state.scene.ranges, event.range);
      if (event.enter && range != nullptr) ++range->entered;
    }
  }

  void keep_events() {
    std::ranges::move(events, std::back_inserter(past_events));
    events.clear();
  }

  void break_links() {
    Remove broken{Kind::link, {}};
    for (const Link& link : state.scene.links) {
      if (link.breaks && link.tension > *link.breaks) broken.ids.push_back(link.id);
    }
    if (!broken.ids.empty()) editor->apply(broken);
  }

  void drain_and_emit(const std::vector<Id>& crushed) {
    std::vector<Id> drained = drained_balls();
    drained.insert(drained.end(), crushed.begin(), crushed.end());
    balls_crushed += std::ssize(crushed);
    keep_events();
    break_links();
    std::vector<Ball> emitted;
    for (Emitter& emitter : state.scene.emitters)
      emit(emitter, state.scene.settings, limits::balls - state.balls.count(), emitted,
           [&](Ball& ball, double age) {
             fly_early(ball, progress().next_ball + static_cast<Id>(emitted.size() - 1), age);
           });
    editor->drain_and_emit(std::move(drained), std::move(emitted));
    try {
      editor->ease_apart({}, 0);
    } catch (const Error& error) {
      throw error.after("an emitter has filled its space at frame " +
                        std::to_string(progress().frame) + ", so lower its limit: ");
    }
  }

  /// `search(visit)` gives the slots.
  template <class Search>
  std::vector<Id> nearest_first(Vec2 centre, Search search) {
    std::vector<std::pair<double, Id>> found;
    search([&](solver::Slot slot) {
      const Vec2 between = state.balls.pos[slot] - centre;
      found.emplace_back(dot(between, between), state.balls.tag(slot).id);
    });
    std::ranges::sort(found);
    std::vector<Id> ids(found.size());
    std::ranges::transform(found, ids.begin(), &std::pair<double, Id>::second);
    return ids;
  }
};

World::World(Scene scene) : impl_(std::make_unique<Impl>(std::move(scene))) {
  Progress& progress = impl_->progress();
  impl_->editor->mark_overlaps(!progress.start_energy);
  if (progress.frame == 0) impl_->editor->report_occupants();
  if (progress.start_energy) return;
  progress.start_energy = energy_of(*impl_);
  for (const RangeEvent& event : impl_->past_events)
    ++find_by_id(impl_->state.scene.ranges, event.range)->entered;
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
      if (world.hits.size() > longest_backlog) world.hits = {};
      world.counting_entries([&] {
        world.editor->ease_apart(world.misplaced_balls(),
                                 solver::softness_of(world.state.scene.settings));
      });
      world.begin_frame();
    }
    if (!world.substep()) return false;
  } catch (...) {
    if (world.in_frame()) world.end_frame();
    world.keep_events();
    throw;
  }
  world.end_frame();
  world.counting_entries([&] { world.drain_and_emit(sorted_once_each(world.next_frame())); });
  return true;
}

void World::set_threads(int count) {
  if (count < 0 || count > 1024) throw Error("threads must be from 0 (every core) to 1,024");
  impl_->need_frame_boundary();
  impl_->set_threads(count);
}

void World::set_method(Method method) {
  if (method > Method::plain) throw Error("unknown method");
  impl_->need_frame_boundary();
  impl_->set_method(method);
}

void World::apply(const Edit& edit) {
  impl_->need_frame_boundary();
  impl_->counting_entries([&] { impl_->editor->apply(edit); });
}

void World::set(const Settings& settings) { apply(Set{assignments_of(checked(settings))}); }
void World::update(const Ball& ball) { apply(Change{Kind::ball, ball.id, assignments_of(ball)}); }
void World::remove(Kind kind, Id id) { apply(Remove{kind, {id}}); }

void World::kick(Id ball, Vec2 impulse) {
  impl_->need_frame_boundary();
  impl_->editor->kick(ball, impulse.x, impulse.y);
}

void World::kick(std::span<const Id> balls, std::span<const Vec2> impulses) {
  impl_->need_frame_boundary();
  impl_->editor->kick(balls, impulses);
}

std::int64_t World::frame() const { return impl_->progress().frame; }
const Scene& World::parts() const { return impl_->state.scene; }
Settings World::settings() const { return impl_->state.scene.settings; }

bool World::has(Kind kind, Id id) const { return has_thing(kind, id, impl_->state); }

std::optional<std::pair<Kind, Id>> World::find(std::string_view name) const {
  return find_named(name, impl_->state);
}

std::string World::name_of(Kind kind, Id id) const {
  std::string name;
  with_kind(kind,
            [&](auto info) { name = existing<ThingOf<decltype(info)>>(id, impl_->state).name; });
  return name;
}

Ball World::ball(Id id) const { return impl_->state.balls.get(impl_->state.balls.slot_of(id)); }
std::vector<Ball> World::balls() const { return impl_->state.balls.by_id(); }
std::vector<Range> World::ranges() const { return impl_->state.scene.ranges; }

BallView::BallView(const solver::Balls& balls)
    : positions(balls.pos), velocities(balls.vel), radii(balls.r), balls_(&balls) {}

Id BallView::id(std::size_t index) const {
  return balls_->tag(static_cast<solver::Slot>(index)).id;
}
Color BallView::color(std::size_t index) const {
  return balls_->tag(static_cast<solver::Slot>(index)).color;
}
Layers BallView::layer(std::size_t index) const {
  return balls_->filter(static_cast<solver::Slot>(index)).layer;
}

BallView World::ball_view() const {
  impl_->neighbours_now();  // or a later query might move the slots under the view
  return BallView(impl_->state.balls);
}

std::vector<Id> World::balls_in(Circle circle) const {
  if (!std::isfinite(circle.centre.x) || !std::isfinite(circle.centre.y) || !(circle.r >= 0)) {
    throw Error("a circle needs a finite centre and a radius of 0 or more");
  }
  return impl_->nearest_first(circle.centre,
                              [&](auto visit) { impl_->for_balls_in(circle, unfiltered, visit); });
}

std::vector<Id> World::balls_in_range(Id range) const {
  const Range* const found = find_by_id(impl_->state.scene.ranges, range);
  if (found == nullptr) throw Error("there is no range " + std::to_string(range));
  return impl_->nearest_first({found->x, found->y},
                              [&](auto visit) { impl_->for_balls_sensed_by(*found, visit); });
}

std::vector<RangeEvent> World::take_events() {
  solver::put_in_order(impl_->past_events);
  return std::exchange(impl_->past_events, {});
}

void World::report_hits(double least_speed) {
  if (!(least_speed >= 0)) throw Error("the least speed of a hit must be 0 or more");
  impl_->need_frame_boundary();
  impl_->least_hit_speed = least_speed;
}

void World::stop_reporting_hits() {
  impl_->need_frame_boundary();
  impl_->least_hit_speed.reset();
}

std::vector<Hit> World::take_hits() {
  solver::put_in_order(impl_->hits);
  return std::exchange(impl_->hits, {});
}

std::optional<Hit> World::cast(Circle circle, Vec2 travel, Layers mask) const {
  return first_touch(*impl_, circle, travel, mask);
}

Measures World::measures() const { return measure(*impl_); }
std::vector<Contact> World::contacts() const { return list_contacts(*impl_); }

void World::report_wall_forces(bool on) { impl_->wants_wall_loads = on; }

Vec2 World::force_on(Kind kind, Id id) const {
  need_wall(*this, kind, id);
  // The impulse of one frame is its mean force.
  return impl_->wall_loads ? impl_->wall_loads->on({kind, id}) : Vec2{};
}

double World::normal_force_on(Kind kind, Id id) const {
  need_wall(*this, kind, id);
  return impl_->wall_loads ? impl_->wall_loads->across({kind, id}) : 0;
}

double World::friction_on(Kind kind, Id id) const {
  need_wall(*this, kind, id);
  return impl_->wall_loads ? impl_->wall_loads->friction({kind, id}) : 0;
}

void World::report_ball_forces(bool on) { impl_->wants_ball_forces = on; }

BallForces World::forces_on(Id ball) const {
  static_cast<void>(impl_->state.balls.slot_of(ball));  // which throws if there is none
  return impl_->ball_forces.of(ball);
}

double World::length_of(Id link) const {
  return solver::length_of(existing<Link>(link, impl_->state), impl_->state.balls);
}

std::int64_t World::balls_crushed() const { return impl_->balls_crushed; }

Scene World::snapshot() const {
  impl_->need_frame_boundary();
  impl_->save_grips();
  return scene_from(impl_->state);
}

std::uint64_t World::hash() const {
  impl_->save_grips();
  return hash_of(impl_->state);
}

const char* simd_target() { return solver::kernel_target(); }

}  // namespace ballpit
