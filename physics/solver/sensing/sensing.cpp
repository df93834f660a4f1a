#include "physics/solver/sensing/sensing.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"
#include "physics/solver/sensing/crossings.hpp"

namespace ballpit::solver {
namespace {

/// Looks at the paths that come near the edge of a range. Each thread needs its own.
struct RangeSensor {
  const Step& step;
  const Paths& paths;
  std::vector<RangeEvent> events{};
  std::vector<Slot> on_edge{};
  std::vector<Leg> ball_path{};
  std::vector<Leg> range_path{};

  void sense(const Range& range, std::optional<Slot> carrier) {
    const Balls& balls = step.state.balls;
    const Circle before = range.circle();
    const Circle after{carrier ? balls.pos[*carrier] : before.centre, range.r};
    range_path.assign(1, {0, before.centre, {}, {}});
    if (carrier) paths.trace(step, *carrier, range_path);

    find_balls_on_edge(after, (carrier ? 2 : 1) * paths.travel + 1e-6);
    for (const Slot slot : on_edge) {
      if (slot == carrier || !balls.filter(slot).is_in(range.mask)) continue;
      const Circle ball = balls.circle(slot);
      const auto note = [&](double moment, bool enters) {
        // Rounding must not carry an event past the start of the next step.
        const double time = std::min(step.around.time + std::min(moment, step.rule.dt), 1.0);
        events.push_back({static_cast<double>(step.state.scene.progress.frame) + time, enters,
                          range.id, range.name, balls.tag(slot).id});
      };
      paths.trace(step, slot, ball_path);
      find_crossings(ball_path, range_path, step.rule.dt, range.r + ball.r,
                     overlaps(before, {paths.start_pos[slot], ball.r}), overlaps(after, ball),
                     note);
      check_occupant_count(events.size());
    }
  }

  /// Those that are within `stray` of entering or leaving the circle.
  void find_balls_on_edge(Circle circle, double stray) {
    const Balls& balls = step.state.balls;
    const Circle outer{circle.centre, circle.r + stray};
    const Circle inner{circle.centre, circle.r - stray};
    const auto test = [&, outer, inner](Slot slot) {
      const Circle ball = balls.circle(slot);
      // One test and not two, as only their difference can be predicted.
      if (overlaps(outer, ball) != (inner.r > 0 && overlaps(inner, ball))) on_edge.push_back(slot);
    };
    on_edge.clear();
    step.neighbours.for_slots_near({outer.centre, outer.r + paths.travel}, unfiltered, test);
  }
};

void report_missing(const std::vector<Occupants>& from, const std::vector<Occupants>& in,
                    bool enter, double time, std::vector<RangeEvent>& events) {
  for (const Occupants& range : from) {
    const Occupants* const other = find_by_id(in, range.id);
    // To a reader of events, a renamed range is a new one.
    const bool same = other != nullptr && other->name == range.name;
    for (const Id ball : range.balls) {
      if (same && std::ranges::binary_search(other->balls, ball)) continue;
      events.push_back({time, enter, range.id, range.name, ball});
    }
  }
}

}  // namespace

void Paths::trace(const Step& step, Slot slot, std::vector<Leg>& path) const {
  const Balls& balls = step.state.balls;
  path.clear();
  for (auto each = std::ranges::lower_bound(deflected, slot, {}, &Mover::DeflectedLeg::slot);
       each != deflected.end() && each->slot == slot; ++each) {
    path.push_back(each->leg);
  }
  if (!path.empty()) return;
  const Vec2 pos = start_pos[slot];
  const Vec2 vel = start_vel[slot];
  path.push_back(step.rule.classic ? Leg{0, pos, (balls.pos[slot] - pos) / step.rule.dt, {}}
                                   : Leg{0, pos, vel, (balls.vel[slot] - vel) / step.rule.dt});
}

void sense_step(const Step& step, const Paths& paths, std::vector<Range>& ranges,
                std::vector<RangeEvent>& events) {
  const Balls& balls = step.state.balls;
  std::vector<std::optional<Slot>> carriers(ranges.size());
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (const auto ball = ranges[i].follow) carriers[i] = balls.slot_of(*ball);
  }
  std::vector<std::vector<RangeEvent>> found(step.team.size());
  step.team.run([&](std::size_t member, Slots) {
    RangeSensor sensor{step, paths};
    for (std::size_t i = member; i < ranges.size(); i += step.team.size())
      sensor.sense(ranges[i], carriers[i]);
    found[member] = std::move(sensor.events);
  });
  for (auto& some : found) std::ranges::move(some, std::back_inserter(events));
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (const auto slot = carriers[i])
      ranges[i].x = balls.pos[*slot].x, ranges[i].y = balls.pos[*slot].y;
  }
}

void check_occupant_count(std::size_t count) {
  if (count <= limits::pairs) return;
  throw Error("too many balls are in ranges; the limit over all ranges is " +
              with_commas(limits::pairs));
}

void report_changes(const std::vector<Occupants>& before, const std::vector<Occupants>& after,
                    double time, std::vector<RangeEvent>& events) {
  report_missing(before, after, false, time, events);
  report_missing(after, before, true, time, events);
}

void put_in_order(std::vector<RangeEvent>& events) {
  std::ranges::stable_sort(events, {}, [](const RangeEvent& event) {
    return std::tuple(event.time, event.range, event.ball);
  });
}

}  // namespace ballpit::solver
