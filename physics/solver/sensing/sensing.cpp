#include "physics/solver/sensing/sensing.hpp"

#include <algorithm>
#include <tuple>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"
#include "physics/solver/sensing/crossings.hpp"

namespace ballpit::solver {
namespace {

void centre_ranges_on_their_balls(State& state) {
  for (Range& range : state.scene.ranges) {
    if (!range.follow) continue;
    const Vec2 centre = state.balls.pos[state.balls.slot_of(*range.follow)];
    range.x = centre.x;
    range.y = centre.y;
  }
}

class StepSensor {
 public:
  StepSensor(const Balls& balls, const Paths& paths, const StepRule& rule)
      : balls_(balls), paths_(paths), rule_(rule) {}

  void sense(const Range& range, std::optional<Slot> carrier, const Neighbours& neighbours,
             double time, std::vector<RangeEvent>& events) {
    const Circle before = range.circle();
    const Circle after{carrier ? balls_.pos[*carrier] : before.centre, range.r};
    range_path_.assign(1, {0, before.centre, {}, {}});
    if (carrier) paths_.trace(balls_, *carrier, rule_.classic, range_path_);

    const double stray = (carrier ? 2 : 1) * paths_.travel + 1e-6;
    find_balls_on_edge(after, stray, neighbours);
    for (const Slot slot : on_edge_) {
      if (slot == carrier || !balls_.filter(slot).is_in(range.mask)) continue;
      const Circle ball = balls_.circle(slot);
      bool inside = overlaps(before, {paths_.start_pos[slot], ball.r});
      paths_.trace(balls_, slot, rule_.classic, ball_path_);
      times_.clear();
      find_crossings(ball_path_, range_path_, rule_.dt, range.r + ball.r, inside,
                     overlaps(after, ball), times_);
      for (const double moment : times_) {
        inside = !inside;
        events.push_back({time + moment, inside, range.id, range.name, balls_.tag(slot).id});
      }
      check_occupant_count(events.size());
    }
  }

 private:
  /// Those that are within `stray` of entering or leaving the circle.
  void find_balls_on_edge(Circle circle, double stray, const Neighbours& neighbours) {
    const Circle outer{circle.centre, circle.r + stray};
    const Circle inner{circle.centre, circle.r - stray};
    on_edge_.clear();
    neighbours.for_slots_near({outer.centre, outer.r + paths_.travel}, unfiltered,
                              [&, outer, inner](Slot slot) {
                                const Circle ball = balls_.circle(slot);
                                // One test and not two, as only their difference can be predicted.
                                if (overlaps(outer, ball) != (inner.r > 0 && overlaps(inner, ball)))
                                  on_edge_.push_back(slot);
                              });
  }

  const Balls& balls_;
  const Paths& paths_;
  const StepRule& rule_;
  std::vector<Slot> on_edge_;
  std::vector<Leg> ball_path_;
  std::vector<Leg> range_path_;
  std::vector<double> times_;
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

void Paths::trace(const Balls& balls, Slot slot, bool classic, std::vector<Leg>& path) const {
  path.clear();
  for (auto each = std::ranges::lower_bound(deflected, slot, {}, &Mover::DeflectedLeg::slot);
       each != deflected.end() && each->slot == slot; ++each) {
    path.push_back(each->leg);
  }
  if (!path.empty()) return;
  const Vec2 pos = start_pos[slot];
  const Vec2 vel = start_vel[slot];
  path.push_back(classic ? Leg{0, pos, (balls.pos[slot] - pos) / dt, {}}
                         : Leg{0, pos, vel, (balls.vel[slot] - vel) / dt});
}

void sense_step(State& state, const Neighbours& neighbours, const Paths& paths,
                const StepRule& rule, double frame, double time, const Team& team,
                std::vector<RangeEvent>& events) {
  const std::vector<Range>& ranges = state.scene.ranges;
  std::vector<std::optional<Slot>> carriers(ranges.size());
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (const auto ball = ranges[i].follow) carriers[i] = state.balls.slot_of(*ball);
  }
  std::vector<std::vector<RangeEvent>> found(team.size());
  team.run([&](std::size_t member, Slots) {
    StepSensor sensor(state.balls, paths, rule);
    for (std::size_t i = member; i < ranges.size(); i += team.size()) {
      sensor.sense(ranges[i], carriers[i], neighbours, time, found[member]);
    }
  });
  for (auto& some : found) {
    for (RangeEvent& event : some) {
      // Rounding must not carry an event past the start of the next step.
      event.time = frame + std::min({event.time, time + rule.dt, 1.0});
      events.push_back(std::move(event));
    }
  }
  centre_ranges_on_their_balls(state);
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
