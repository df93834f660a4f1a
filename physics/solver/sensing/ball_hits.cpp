#include "physics/solver/sensing/ball_hits.hpp"

#include <algorithm>
#include <tuple>

#include "physics/rule.hpp"
#include "physics/solver/sensing/crossings.hpp"

namespace ballpit::solver {
namespace {

/// A ball as it starts to touch.
struct Party {
  Slot slot;
  Vec2 pos;
  Vec2 vel;
  Vec2 earlier_vel;  ///< at the start of the step, or after its last bounce
};

Party party_at(Slot slot, std::span<const Leg> path, double time) {
  while (path.size() > 1 && path[1].start <= time) path = path.subspan(1);
  const Leg& leg = path[0];
  const double since = time - leg.start;
  return {slot, leg.pos + rule::exact_move(leg.vel, leg.accel, since),
          rule::velocity_after(leg.vel, leg.accel, since), leg.vel};
}

/// `a` has the lower id.
Hit hit_of(const Balls& balls, const Party& a, const Party& b, double time) {
  const Vec2 between = b.pos - a.pos;
  const double distance = length(between);
  const Vec2 normal = distance > 0 ? between / distance : balls.parting_direction(a.slot, b.slot);
  const Vec2 place = a.pos + between * (balls.r[a.slot] / (balls.r[a.slot] + balls.r[b.slot]));
  // A force holds for a whole step, so their own damper may have slowed them before they touch.
  const double speed =
      std::max({0.0, dot(a.vel - b.vel, normal), dot(a.earlier_vel - b.earlier_vel, normal)});
  return {time, balls.tag(a.slot).id, Kind::ball, balls.tag(b.slot).id, place.x, place.y, speed};
}

/// Looks at the paths of two balls. Each thread needs its own.
struct PairSensor {
  const Balls& balls;
  const Paths& paths;
  const Column<double>& bulge;
  bool classic;
  double time;
  std::vector<Hit> hits{};
  std::vector<Leg> a_path{};
  std::vector<Leg> b_path{};
  std::vector<double> times{};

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
    paths.trace(balls, a, classic, a_path);
    paths.trace(balls, b, classic, b_path);
    bool inside = touches({paths.start_pos[a], balls.r[a]}, {paths.start_pos[b], balls.r[b]});
    times.clear();
    find_crossings(a_path, b_path, paths.dt, balls.r[a] + balls.r[b] - least_overlap, inside,
                   touches(balls.circle(a), balls.circle(b)), times);
    for (const double moment : times) {
      inside = !inside;
      if (!inside) continue;
      hits.push_back(
          hit_of(balls, party_at(a, a_path, moment), party_at(b, b_path, moment), time + moment));
    }
  }

  void look_at(Slot a, Slot b) {
    if (may_hit(a, b)) follow(a, b);
  }
};

void find_bulges(const Balls& balls, const Paths& paths, bool classic, Slots own,
                 Column<double>& bulge) {
  for (Slot slot = own.begin; slot < own.end; ++slot)
    bulge[slot] = classic ? 0 : taxicab(balls.vel[slot] - paths.start_vel[slot]) * (paths.dt / 8);
  for (const auto& [slot, leg] : paths.deflected) {
    if (!own.holds(slot)) continue;
    const Vec2 start = paths.start_pos[slot];
    const double time = paths.dt - leg.start;
    const double farthest =
        taxicab(leg.pos - start) + (taxicab(leg.vel) + taxicab(leg.accel) * time / 2) * time;
    bulge[slot] = std::max(bulge[slot], farthest + taxicab(balls.pos[slot] - start));
  }
}

}  // namespace

Hit hit_between(const Balls& balls, Slot a, Slot b, double time) {
  if (balls.rank[a] > balls.rank[b]) std::swap(a, b);
  const auto party = [&](Slot slot) {
    return Party{slot, balls.pos[slot], balls.vel[slot], balls.vel[slot]};
  };
  return hit_of(balls, party(a), party(b), time);
}

// The lists hold every pair whose balls both stay within half the skin of their places in the grid.
// They promise that only of the midpoints, so a ball that strays farther asks the grid itself.
void BallHits::find(const Balls& balls, const Neighbours& neighbours, const Paths& paths,
                    bool classic, double time, const Team& team, std::vector<Hit>& hits) {
  if (balls.size() < 2) return;
  const Grid& grid = neighbours.grid();
  const auto anchor = [&](Slot slot) { return Vec2{grid.anchor_x[slot], grid.anchor_y[slot]}; };
  bulge_.resize(balls.size());
  stray_.resize(balls.size());
  team.run([&](std::size_t, Slots own) {
    find_bulges(balls, paths, classic, own, bulge_);
    for (Slot slot = own.begin; slot < own.end && !neighbours.is_plain(); ++slot) {
      const Vec2 start = paths.start_pos[slot] - anchor(slot);
      const Vec2 end = balls.pos[slot] - anchor(slot);
      stray_[slot] = std::sqrt(larger(dot(start, start), dot(end, end))) + bulge_[slot];
    }
  });

  std::vector<std::vector<Hit>> found(team.size());
  team.run([&](std::size_t member, Slots own) {
    PairSensor sensor{balls, paths, bulge_, classic, time};
    if (neighbours.is_plain()) {
      for (Slot a = own.begin; a < own.end; ++a) {
        for (Slot b = a + 1; b < balls.size(); ++b) {
          if (balls.meet(a, b)) sensor.follow(a, b);
        }
      }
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
        grid.for_slots_near({anchor(a), balls.r[a] + 2 * stray_[a]}, balls.filter(a), [&](Slot b) {
          if (std::pair(stray_[b], b) < std::pair(stray_[a], a) && balls.meet(a, b))
            sensor.look_at(a, b);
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
