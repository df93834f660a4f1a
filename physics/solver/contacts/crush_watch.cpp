#include "physics/solver/contacts/crush_watch.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "physics/rule.hpp"
#include "physics/schema/kinds.hpp"
#include "physics/solver/links/links.hpp"

namespace ballpit::solver {
namespace {

// Overlaps, as shares of the smaller ball's diameter.
constexpr double suspect_share = 0.5;
constexpr double crushed_share = 0.75;

constexpr std::size_t most_followed = 8;  // weighing the load on one takes a pass over the balls
constexpr int frames_between_searches = 4;
constexpr int frames_after_a_warning = 30;

struct Load {
  double force = 0;
  double blow = 0;  ///< the most energy that one ball can bring down on the pair
};

/// The weight of the heavier ball, and of all that is straight above the pair.
Load weight_on(const State& state, Slot a, Slot b) {
  const Balls& balls = state.balls;
  const double gravity = state.scene.settings.gravity;
  if (gravity == 0) return {};
  if (gravity * (balls.pos[a].y - balls.pos[b].y) < 0) std::swap(a, b);
  const Circle lower = balls.circle(a);
  Load load;
  double own_mass = 0;
  for (Slot slot = 0; slot < balls.size(); ++slot) {
    const double r = balls.r[slot];
    const double fall = gravity * (lower.centre.y - balls.pos[slot].y);
    const double width_above = std::min(lower.r + r - std::abs(balls.pos[slot].x - lower.centre.x),
                                        2 * std::min(lower.r, r));
    if (fall < 0 || width_above <= 0 || balls.inv_mass[slot] == 0) continue;
    if (!balls.meet(slot, a) && !balls.meet(slot, b)) continue;
    const double mass = balls.tag(slot).mass;
    if (slot == a || slot == b) {
      own_mass = std::max(own_mass, mass);
    } else {
      load.force += mass * std::abs(gravity) * width_above / (2 * r);
    }
    load.blow = std::max(load.blow, mass * (fall + dot(balls.vel[slot], balls.vel[slot]) / 2));
  }
  load.force += own_mass * std::abs(gravity);
  return load;
}

/// How hard a ball's spring links drew it in some direction when it was `back` px farther back.
double pull_on(const State& state, Id ball, Vec2 direction, double back) {
  const auto ids = state.links_of.find(ball);
  if (ids == state.links_of.end()) return 0;
  double pull = 0;
  for (const Id id : ids->second) {
    const Link& link = *find_by_id(state.scene.links, id);
    const Vec2 span = span_of(link, state.balls) * (link.ball == ball ? 1 : -1) + direction * back;
    const double stretch = length(span) - link.length.value_or(0);
    if (span == Vec2{} || (link.slack && stretch < 0)) continue;
    pull +=
        rule::spring_force(link.spring.value_or(0), stretch) * dot(span, direction) / length(span);
  }
  return std::max(pull, 0.0);
}

}  // namespace

CrushWatch::Suspect CrushWatch::suspect_of(const Balls& balls, Slot a, Slot b) {
  if (balls.rank[a] > balls.rank[b]) std::swap(a, b);
  const Vec2 between = balls.pos[b] - balls.pos[a];
  const double distance = length(between);
  const Vec2 normal = distance > 0 ? between / distance : balls.parting_direction(a, b);
  const double overlap = balls.r[a] + balls.r[b] - distance;
  return {.a = balls.tag(a).id,
          .b = balls.tag(b).id,
          .normal = normal,
          .overlap = overlap,
          .closing = dot(balls.vel[a] - balls.vel[b], normal),
          .share = overlap / (2 * std::min(balls.r[a], balls.r[b]))};
}

void CrushWatch::find_suspects(const Balls& balls, const Neighbours& neighbours, const Team& team) {
  const auto deepest_first = [](const Suspect& each) {
    return std::tuple(-each.share, each.a, each.b);
  };
  const auto keep = [&](const Suspect& found, std::vector<Suspect>& kept) {
    kept.insert(std::ranges::upper_bound(kept, deepest_first(found), {}, deepest_first), found);
    if (kept.size() > most_followed) kept.pop_back();
  };
  std::vector<std::vector<Suspect>> shares(team.size());
  team.run([&](std::size_t member, Slots own) {
    neighbours.for_contacts(balls, member, own, [&](Slot a, Slot b) {
      const double depth = 2 * suspect_share * std::min(balls.r[a], balls.r[b]);
      if (!overlaps(balls.circle(a), {balls.pos[b], balls.r[b] - depth})) return;
      if (balls.inv_mass[a] + balls.inv_mass[b] != 0) keep(suspect_of(balls, a, b), shares[member]);
    });
  });
  suspects_.clear();
  for (const std::vector<Suspect>& share : shares) {
    for (const Suspect& found : share) keep(found, suspects_);
  }
}

double CrushWatch::follow_suspects(const State& state) {
  const Balls& balls = state.balls;
  const double spring = state.scene.settings.spring;
  double needed = 0;
  for (const Suspect& was : std::exchange(suspects_, {})) {
    const std::optional<Slot> a = balls.find(was.a);
    const std::optional<Slot> b = balls.find(was.b);
    if (!a || !b || !balls.meet(*a, *b)) continue;
    const Suspect now = suspect_of(balls, *a, *b);
    const bool through = dot(now.normal, was.normal) < 0;
    const double push = rule::spring_force(spring, (was.overlap + now.overlap) / 2);
    const double slowing_if_free = push * (balls.inv_mass[*a] + balls.inv_mass[*b]);
    const double slowing = was.closing - dot(balls.vel[*a] - balls.vel[*b], was.normal);
    if (slowing > slowing_if_free / 2 || (!through && now.share < crushed_share)) {
      if (now.share > suspect_share && now.closing > 0) suspects_.push_back(now);
      continue;
    }

    Load load = weight_on(state, *a, *b);
    load.force += std::max(pull_on(state, was.a, was.normal, now.overlap),
                           pull_on(state, was.b, was.normal * -1, now.overlap));
    // A load that comes on at once drives a spring twice as deep as it holds it.
    const double r = std::min(balls.r[*a], balls.r[*b]);
    if (2 * load.force < rule::spring_force(spring, crushed_share * 2 * r)) continue;
    // The spring that takes up all that energy within one radius.
    const double energy = load.force * r + load.blow + rule::spring_energy(spring, 2 * r);
    needed = std::max(needed, energy / rule::spring_energy(1.0, r));
  }
  return needed;
}

double CrushWatch::look(const State& state, const Extremes& extremes, const Neighbours& neighbours,
                        const Team& team, double deepest) {
  const double needed = suspects_.empty() ? 0 : follow_suspects(state);
  if (needed > 0) {
    suspects_.clear();
    rest_ = frames_after_a_warning;
  } else if (rest_ > 0) {
    --rest_;
  } else if (deepest > suspect_share * 2 * extremes.smallest_r) {
    find_suspects(state.balls, neighbours, team);
    rest_ = frames_between_searches - 1;
  }
  return needed;
}

}  // namespace ballpit::solver
