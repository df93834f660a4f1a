// Impacts. A ball that meets one face bounces off it. One that meets two at once is first brought
// to the nearest velocity that both allow, and each then gives back its `bounce` times the impulse
// that this took. That is Poisson's law, and at bounce 1 it keeps the energy in any wedge.
#include "physics/solver/walls/flight.hpp"

#include <algorithm>
#include <optional>

#include "physics/rule.hpp"

namespace ballpit::solver {
namespace {

// Rebounds at one instant, in a wedge. Elastic ones take as many as its angle goes into a half
// turn.
constexpr int most_rebounds = 4096;
constexpr int most_dying_rebounds = 64;  // lossy ones would go on for ever
constexpr double spent_share = 0.01;     // of its speed, under which such a ball is stopped

/// The least impulses that leave a ball running into no face. Two faces are enough in a plane.
struct Stop {
  std::array<const Face*, 2> faces;
  Vec2 impulses;

  [[nodiscard]] Vec2 change() const {
    return faces[0]->normal * impulses.x + faces[1]->normal * impulses.y;
  }
};

std::optional<Stop> stop_against(std::span<const Face> touching, Vec2 vel) {
  double walls_speed = 0;
  for (const Face& face : touching) walls_speed = std::max(walls_speed, std::abs(face.speed));
  const double noise = 1e-11 * (taxicab(vel) + walls_speed);
  const auto will_do = [&](const Stop& stop) {
    const Vec2 after = vel + stop.change();
    return stop.impulses.x >= 0 && stop.impulses.y >= 0 &&
           length(after) <= length(vel) + hardest_squeeze * walls_speed + noise &&
           std::ranges::all_of(touching,
                               [&](const Face& face) { return face.parting(after) >= -noise; });
  };
  for (const Face& face : touching) {
    if (const Stop stop{{&face, &face}, {-face.parting(vel), 0}}; will_do(stop)) return stop;
  }
  std::optional<Stop> first;
  for_each_corner(touching, [&](const Face& a, const Face& b) {
    const Stop stop{{&a, &b}, amounts_of(a.normal, b.normal, velocity_between(a, b) - vel)};
    if (!first && will_do(stop)) first = stop;
  });
  return first;
}

}  // namespace

Rub rub_against(double slip, double roll, const Material& material, double push) {
  // On a uniform disc, friction changes the slip by 3 times itself and the roll by -2 times.
  // Rolling resistance changes them by -2 and 2 times.
  Rub rub;
  const auto best_sliding = [&] {
    return rule::friction_force((2 * rub.rolling - slip) / 3, material.friction, push);
  };
  if (material.rolling > 0) {
    rub.rolling = rule::friction_force(-slip - 1.5 * roll, material.rolling, push);
    rub.rolling = rule::friction_force(best_sliding() - roll / 2, material.rolling, push);
  }
  rub.sliding = best_sliding();
  return rub;
}

void Flight::rub(const Face& face, double impulse) {
  if (!face.is_rough() || impulse <= 0) return;
  const double slip = face.slip(vel, spin * r);
  const double roll = (spin - face.turning) * r;
  const Rub rub = rub_against(slip, roll, face.material, impulse);
  vel += perpendicular(face.normal) * rub.sliding;
  report(face, 0, rub.sliding);
  spin += rule::spin_acceleration(rub.rolling - rub.sliding, 1.0, r);
  lost -= rub.sliding * (slip + face.slip(vel, spin * r)) / 2 +
          rub.rolling * (roll + (spin - face.turning) * r) / 2;
  work += rub.sliding * face.run + rub.rolling * face.turning * r;
}

void Flight::jam(std::span<const Face> touching) {
  report(touching, vel * -1);
  vel = {};
}

void Flight::crush() {
  work -= dot(vel, vel) / 2;
  vel = {};
  crushed = true;
}

/// With `dead`, nothing is given back. Returns false if the ball has nowhere to go.
bool Flight::bounce_off_all(std::span<const Face> touching, bool dead) {
  const std::optional<Stop> stop = stop_against(touching, vel);
  if (!stop) return false;
  const Vec2 before = vel;
  std::array<double, 2> impulses{stop->impulses.x, stop->impulses.y};
  for (std::size_t i = 0; i < 2; ++i) {
    if (!dead) impulses[i] += rebound_speed(-impulses[i], stop->faces[i]->material);
    vel += stop->faces[i]->normal * impulses[i];
  }
  const bool elastic = stop->faces[0]->material.bounce == 1 && stop->faces[1]->material.bounce == 1;
  const bool bumps = stop->faces[0]->material.bounce > 1 || stop->faces[1]->material.bounce > 1;
  double loss = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    loss -= impulses[i] * stop->faces[i]->parting((before + vel) / 2);
    book(*stop->faces[i], impulses[i], 0);
  }
  // Elastic walls that close on it take back what they gave.
  const bool taken_back = dead && elastic && std::ranges::any_of(touching, &Face::sinks);
  if (bumps || taken_back) {
    work -= loss;
  } else if (!elastic) {
    lost += loss;
  }
  for (std::size_t i = 0; i < 2 && !dead; ++i) rub(*stop->faces[i], impulses[i]);
  return true;
}

void Flight::bounce_off(std::span<const Face> touching) {
  const auto is_hit = [&](const Face& face) { return face.parting(vel) < 0; };
  if (std::ranges::none_of(touching, is_hit)) return;
  const bool any_moves =
      std::ranges::any_of(touching, [](const Face& face) { return face.speed != 0; });
  const double start_speed = taxicab(vel);
  for (int round = 0;; ++round) {
    const auto hit = std::ranges::find_if(touching, is_hit);
    if (hit == touching.end()) return;
    const auto faces_it = [&](const Face& other) {
      return hit->is_parallel_to(other) && dot(hit->normal, other.normal) < 0;
    };
    // Faces at a right angle do not affect each other, and can be taken in turn.
    const auto is_hit_too = [&](const Face& other) {
      return is_hit(other) && !hit->is_parallel_to(other) &&
             std::abs(dot(hit->normal, other.normal)) > 1e-9;
    };
    const bool spent = round >= most_dying_rebounds && taxicab(vel) < spent_share * start_speed;
    if (spent && !any_moves) {
      set_parting_speed(*hit, 0);
      if (std::ranges::none_of(touching, is_hit)) return;
      lost += dot(vel, vel) / 2;
      return jam(touching);
    }
    const bool dead = round == most_rebounds ||
                      (round == most_dying_rebounds && hit->material.bounce < 1 && any_moves) ||
                      std::ranges::any_of(touching, faces_it);
    if (!dead && std::ranges::none_of(touching, is_hit_too)) {
      bounce(*hit);
    } else if (!bounce_off_all(touching, dead)) {
      if (any_moves) return crush();
      lost += dot(vel, vel) / 2;
      jam(touching);
    }
    if (dead) return;
  }
}

}  // namespace ballpit::solver
