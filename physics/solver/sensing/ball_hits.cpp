#include "physics/solver/sensing/ball_hits.hpp"

#include <algorithm>
#include <tuple>

#include "physics/plain_step.hpp"
#include "physics/solver/sensing/crossings.hpp"

namespace ballpit::solver {
namespace {

/// Of two balls that touch at a `moment` of these legs, in a step that began at `start`. `a` has
/// the lower id.
Hit hit_of(const Balls& balls, Slot a, Slot b, const Leg& a_leg, const Leg& b_leg, double start,
           double moment) {
  const Leg first = from_time(a_leg, moment);
  const Leg second = from_time(b_leg, moment);
  const Vec2 between = second.pos - first.pos;
  const double distance = length(between);
  const Vec2 normal = distance > 0 ? between / distance : balls.parting_direction(a, b);
  const Vec2 place = first.pos + between * (balls.r[a] / (balls.r[a] + balls.r[b]));
  // A force holds for a whole step, so their own damper may have slowed them before they touch.
  const double speed =
      std::max({0.0, dot(first.vel - second.vel, normal), dot(a_leg.vel - b_leg.vel, normal)});
  return {start + moment, balls.tag(a).id, Kind::ball, balls.tag(b).id,
          place.x,        place.y,         speed,      normal * -1};
}

/// Looks at the paths of two balls. Each thread needs its own.
struct PairSensor {
  const Step& step;
  const Paths& paths;
  const Column<double>& bulge;
  const Balls& balls = step.state.balls;
  std::vector<Hit> hits{};
  std::vector<Leg> a_path{};
  std::vector<Leg> b_path{};

  /// False for nearly all pairs, which stay well apart or well together.
  [[nodiscard]] bool may_hit(Slot a, Slot b) const {
    const Vec2 before = paths.start_pos[b] - paths.start_pos[a];
    const double change = taxicab(balls.pos[b] - balls.pos[a] - before) + bulge[a] + bulge[b];
    const double reach = balls.r[a] + balls.r[b];
    const double slack = change + 2 * least_overlap;
    return std::abs(dot(before, before) - reach * reach) <= (2 * reach + slack) * slack;
  }

  [[gnu::noinline]] void follow(Slot a, Slot b) {
    if (balls.rank[a] > balls.rank[b]) std::swap(a, b);
    paths.trace(step, a, a_path);
    paths.trace(step, b, b_path);
    const auto note = [&](double moment, bool enters) {
      if (!enters) return;
      hits.push_back(hit_of(balls, a, b, legs_from(a_path, moment)[0], legs_from(b_path, moment)[0],
                            step.around.time, moment));
    };
    find_crossings(a_path, b_path, step.rule.dt, balls.r[a] + balls.r[b] - least_overlap,
                   touches({paths.start_pos[a], balls.r[a]}, {paths.start_pos[b], balls.r[b]}),
                   touches(balls.circle(a), balls.circle(b)), note);
  }
};

void find_bulges(const Step& step, const Paths& paths, Slots own, Column<double>& bulge) {
  const Balls& balls = step.state.balls;
  const double share = step.rule.classic ? 0 : step.rule.dt / 8;
  for (Slot slot = own.begin; slot < own.end; ++slot)
    bulge[slot] = taxicab(balls.vel[slot] - paths.start_vel[slot]) * share;
  for (const auto& [slot, leg] : paths.deflected) {
    if (!own.holds(slot)) continue;
    const Vec2 start = paths.start_pos[slot];
    const double time = step.rule.dt - leg.start;
    const double farthest =
        taxicab(leg.pos - start) + (taxicab(leg.vel) + taxicab(leg.accel) * time / 2) * time;
    bulge[slot] = std::max(bulge[slot], farthest + taxicab(balls.pos[slot] - start));
  }
}

}  // namespace

Hit hit_between(const Balls& balls, Slot a, Slot b, double time) {
  if (balls.rank[a] > balls.rank[b]) std::swap(a, b);
  const auto leg = [&](Slot slot) { return Leg{0, balls.pos[slot], balls.vel[slot], {}}; };
  return hit_of(balls, a, b, leg(a), leg(b), time, 0);
}

// The lists hold every pair whose balls both stay within half the skin of their places in the grid.
// They promise that only of the midpoints, so a ball that strays farther asks the grid itself.
void BallHits::find(const Step& step, const Paths& paths, std::vector<Hit>& hits) {
  const Balls& balls = step.state.balls;
  const Neighbours& neighbours = step.neighbours;
  const Grid& grid = neighbours.grid();
  if (balls.size() < 2) return;
  bulge_.resize(balls.size());
  stray_.resize(balls.size());
  step.team.run([&](std::size_t, Slots own) {
    find_bulges(step, paths, own, bulge_);
    for (Slot slot = own.begin; slot < own.end && !neighbours.is_plain(); ++slot) {
      const Vec2 start = paths.start_pos[slot] - grid.anchor_of(slot);
      const Vec2 end = balls.pos[slot] - grid.anchor_of(slot);
      stray_[slot] = std::sqrt(larger(dot(start, start), dot(end, end))) + bulge_[slot];
    }
  });

  std::vector<std::vector<Hit>> found(step.team.size());
  step.team.run([&](std::size_t member, Slots own) {
    PairSensor sensor{step, paths, bulge_};
    if (neighbours.is_plain()) {
      plain::for_each_pair(balls, [&](Slot a, Slot b) { sensor.follow(a, b); });  // on one thread
    } else {
      const double allowed = neighbours.skin() / 2;
      const Neighbours::Share& share = neighbours.share(member);
      for (const PairList* list : {&share.inner, &share.border}) {
        for (const Pair pair : std::span(list->pairs).first(list->size)) {
          const Slot a = first_of(pair);
          const Slot b = second_of(pair);
          if (sensor.may_hit(a, b) && own.holds(a) && larger(stray_[a], stray_[b]) <= allowed)
            sensor.follow(a, b);
        }
      }
      for (Slot a = own.begin; a < own.end; ++a) {
        if (stray_[a] <= allowed) continue;
        // Of two, the one that strays farther does the looking.
        grid.for_slots_near({grid.anchor_of(a), balls.r[a] + 2 * stray_[a]}, balls.filter(a),
                            [&](Slot b) {
                              if (std::pair(stray_[b], b) < std::pair(stray_[a], a) &&
                                  balls.meet(a, b) && sensor.may_hit(a, b))
                                sensor.follow(a, b);
                            });
      }
    }
    found[member] = std::move(sensor.hits);
  });
  for (const std::vector<Hit>& some : found) hits.insert(hits.end(), some.begin(), some.end());
}

void put_in_order(std::vector<Hit>& hits) {
  std::ranges::sort(hits, {}, [](const Hit& hit) {
    return std::tie(hit.time, hit.ball, hit.kind, hit.other, hit.speed, hit.x, hit.y);
  });
}

}  // namespace ballpit::solver
