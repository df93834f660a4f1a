#include "physics/solver/walls/pinch.hpp"

#include <algorithm>
#include <initializer_list>

#include "physics/rule.hpp"
#include "physics/solver/walls/flight.hpp"

namespace ballpit::solver {
namespace {

constexpr double last_give = 1e-6;      // px; with less left, it is used up
constexpr double least_run = 1e-9;      // px/frame; anything slower is rounding
constexpr double rattling_play = 0.5;   // in radii
constexpr double rattling_rate = 16;    // crossings of the play in a frame
constexpr double rattling_speed = 10;   // times that of the walls, which a lossy ball stays under
constexpr double facing_cosine = -0.9;  // between the normals of walls that it rattles between
// As shares of the friction that would lock a ball in a wedge:
constexpr double nipping_share = 0.95;
constexpr double slipping_share = 0.5;

/// The normals of a pinch, each times its weight, cancel. The largest weight is 1.
struct Jaw {
  Face* face;
  double weight;
};

double sum_over(std::initializer_list<Jaw> jaws, double Face::*member) {
  double sum = 0;
  for (const Jaw& jaw : jaws) sum += jaw.weight * jaw.face->*member;
  return sum;
}

double give_to(std::initializer_list<Jaw> jaws, double r) {
  double moving = 0;
  for (const Jaw& jaw : jaws) moving += moves(*jaw.face) ? jaw.weight : 0;
  const double give_left = rule::give_share * r + sum_over(jaws, &Face::gap);
  const double speed = sum_over(jaws, &Face::speed);
  const double rise = sum_over(jaws, &Face::rise);
  if (moving == 0) return endless;
  if (give_left < last_give && speed > least_run) return 0;
  for (const Jaw& jaw : jaws) {
    if (!moves(*jaw.face)) continue;
    jaw.face->speed -= std::max(speed, 0.0) / moving;
    jaw.face->rise -= std::max(rise, 0.0) / moving;
    jaw.face->sinks = true;
  }
  return time_to_touch(std::max(give_left, last_give), -speed, -rise);
}

bool leave_no_way_out(const Face& a, const Face& b) {
  if (dot(a.normal, b.normal) >= 0) return false;
  return are_jaws(a, b) || length(velocity_between(a, b)) >
                               hardest_squeeze * std::max(std::abs(a.speed), std::abs(b.speed));
}

/// If they surround the ball.
double give_to_three(Face& a, Face& b, Face& c, double r) {
  const double of_a = cross(b.normal, c.normal);
  const double of_b = cross(c.normal, a.normal);
  const double of_c = cross(a.normal, b.normal);
  const auto [least, most] = std::minmax({of_a, of_b, of_c});
  if (least * most <= 0) return endless;
  const double largest = most > 0 ? most : least;
  return give_to({{&a, of_a / largest}, {&b, of_b / largest}, {&c, of_c / largest}}, r);
}

void slip_if_nipped(Face& a, Face& b) {
  if (dot(a.normal, b.normal) >= 0) return;
  const Vec2 held = velocity_between(a, b);
  const double turn = cross(a.normal, b.normal);
  const double inward_run = (a.slip(held, 0) - b.slip(held, 0)) * (turn > 0 ? 1 : -1);
  if (inward_run < least_run) return;
  // The ball spins up until the two frictions differ by no more than its rolling resistance.
  const auto [weaker, stronger] = std::minmax({a.material.friction, b.material.friction});
  const double grip =
      (weaker + std::min(stronger, weaker + a.material.rolling + b.material.rolling)) / 2;
  const double locking = std::abs(turn) / (1 - dot(a.normal, b.normal));  // tan of half the wedge
  if (grip < nipping_share * locking) return;
  for (Material* material : {&a.material, &b.material}) {
    material->friction = std::min(material->friction, slipping_share * locking);
    material->bounce = 0;
  }
}

}  // namespace

double give_way(std::span<Face> touching, double r) {
  double lasts = endless;
  for (auto a = touching.begin(); a != touching.end(); ++a) {
    for (auto b = a + 1; b != touching.end(); ++b) {
      if (leave_no_way_out(*a, *b)) lasts = std::min(lasts, give_to({{&*a, 1}, {&*b, 1}}, r));
      for (auto c = b + 1; c != touching.end(); ++c)
        lasts = std::min(lasts, give_to_three(*a, *b, *c, r));
    }
  }
  return lasts;
}

bool rattles_in_a_press(std::span<const Face> near, Vec2 velocity, double r) {
  return std::ranges::any_of(near, [&](const Face& face) {
    const double speed = length(Vec2{face.parting(velocity), face.slip(velocity, 0)});
    const double most_play = std::min(rattling_play * r, speed / rattling_rate);
    return face.gap <= touch_gap && face.parting(velocity) < 0 &&
           std::ranges::any_of(near, [&](const Face& other) {
             const double closing = face.speed + other.speed;
             return other.gap < most_play && dot(face.normal, other.normal) < facing_cosine &&
                    closing > least_run && speed > rattling_speed * closing;
           });
  });
}

void slip_in_nips(std::span<Face> touching) { for_each_corner(touching, slip_if_nipped); }

}  // namespace ballpit::solver
