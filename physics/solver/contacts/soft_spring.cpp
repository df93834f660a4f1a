#include "physics/solver/contacts/soft_spring.hpp"

#include <algorithm>
#include <cmath>

#include "physics/rule.hpp"

namespace ballpit::solver {
namespace {

constexpr std::size_t most_suspects = 64;  // the fastest few tell the story

struct Meeting {
  double time;
  double speed;  ///< along the line of centres
};

std::optional<Meeting> meeting_of(const Balls& balls, Slot a, Slot b) {
  const Vec2 between = balls.pos[b] - balls.pos[a];
  const Vec2 closing = balls.vel[a] - balls.vel[b];
  const double reach = balls.r[a] + balls.r[b];
  const double clearance = dot(between, between) - reach * reach;
  const double toward = dot(between, closing);
  const double discriminant = toward * toward - dot(closing, closing) * clearance;
  if (clearance < 0 || toward <= 0 || discriminant <= 0) return std::nullopt;
  const double root = std::sqrt(discriminant);
  return Meeting{clearance / (toward + root), root / reach};
}

bool wall_in_the_way(const Walls& walls, Circle ball, Filter filter, Vec2 shift) {
  NearWalls near;
  walls.find(ball, filter, length(shift), 0, 0, near);
  return std::ranges::any_of(near, [&](const Wall* wall) {
    const Surface surface = wall->nearest(ball, 0);
    return surface.gap + dot(shift, surface.normal) < -1e-6;
  });
}

}  // namespace

double spring_for_coming_collisions(const State& state, const Extremes& extremes,
                                    double damping_ratio, const Neighbours& neighbours,
                                    const Walls& walls, double top_speed) {
  const Balls& balls = state.balls;
  const double help = 1 + 1.5 * damping_ratio;  // a damper stops a faster ball in the same depth
  const double spring = state.scene.settings.spring * help * help;
  // The faster ball of a pair has at least half of the approach speed.
  const auto safe_squared_speed = [&](double r, double inv_mass) {
    return spring /
           rule::spring_to_stop(2.0, r + extremes.smallest_r, inv_mass + extremes.least_inv_mass);
  };
  const double safe_for_all = safe_squared_speed(extremes.smallest_r, extremes.least_inv_mass);
  if (top_speed * top_speed <= safe_for_all) return 0;

  std::vector<std::pair<double, Slot>> suspects;
  for (Slot slot = 0; slot < balls.size(); ++slot) {
    const double squared = dot(balls.vel[slot], balls.vel[slot]);
    if (squared > safe_for_all && squared > safe_squared_speed(balls.r[slot], balls.inv_mass[slot]))
      suspects.emplace_back(-squared, slot);
  }
  if (suspects.size() > most_suspects) {
    std::ranges::nth_element(suspects, suspects.begin() + most_suspects);
    suspects.resize(most_suspects);
  }

  double needed = 0;
  for (const auto& suspect : suspects) {
    const Slot a = suspect.second;
    neighbours.for_slots_near({balls.pos[a], balls.r[a] + 2.5 * length(balls.vel[a])}, [&](Slot b) {
      const auto meeting = meeting_of(balls, a, b);
      if (!meeting || meeting->time > 1 || !balls.meet(a, b)) return;
      const double least = rule::spring_to_stop(meeting->speed, balls.r[a] + balls.r[b],
                                                balls.inv_mass[a] + balls.inv_mass[b]);
      if (least > spring &&
          !wall_in_the_way(walls, balls.circle(a), balls.filter(a), balls.vel[a] * meeting->time)) {
        needed = std::max(needed, 4 * least);
      }
    });
  }
  return needed;
}

}  // namespace ballpit::solver
