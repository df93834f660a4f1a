#include "physics/solver/walls/coinciding.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "physics/solver/walls/wall.hpp"

namespace ballpit::solver {
namespace {

constexpr double largest_hair_radius = 5;  // px; a larger ball is given the same angle
constexpr double hair_share = 1e-3;        // of a surface's run, which a hair's tilt turns to speed
constexpr double rounding_share = 1e-9;

/// A ball touches a tip or a curve a little early, so where one runs on from another wall the two
/// faces differ by a hair. That is no wedge.
bool coincide(const Face& a, const Face& b, double r, Rule rule) {
  if (dot(a.normal, b.normal) <= 0) return false;
  if (is_simple(a) && is_simple(b)) {
    if (rule == Rule::classic) return false;
    if (!a.end && !b.end) return a.is_parallel_to(b);
  }
  const double angle = cross(a.normal, b.normal);
  return angle * angle * std::min(r, largest_hair_radius) < 10 * touch_gap;
}

/// The higher lies on top. Nothing in it depends on the order of creation.
auto height_of(const Face& face) {
  const bool is_wall = face.wall != nullptr;
  const Material own = is_wall ? face.wall->material() : Material{};
  const Material& material = face.material;
  return std::tuple(is_wall, is_wall && face.wall->is_driven(), own.friction != Material::none,
                    material.friction, own.rolling != Material::none, material.rolling,
                    own.bounce != Material::none, material.bounce, std::abs(face.run), face.run,
                    face.run_accel, is_wall ? -face.wall->radius() : 0, -face.gap, face.normal.x,
                    face.normal.y);
}

bool covers(const Face& a, const Face& b, Rule rule) {
  if (std::abs(a.speed - b.speed) > hair_share * (std::abs(a.run) + std::abs(b.run)) + 1e-9)
    return a.speed > b.speed;
  if (rule == Rule::classic || std::abs(a.rise - b.rise) > rounding_share * (1 + std::abs(a.rise)))
    return a.rise > b.rise;
  // The tip has not quite been reached, or has been passed.
  if (a.end != b.end && !a.is_parallel_to(b)) return b.end;
  return height_of(a) > height_of(b);
}

/// A belt runs on through a tip that is a joint.
void join_belt(Face& face, const Face& other) {
  if (other.end || face.is_parallel_to(other)) face.run += std::exchange(face.idle_run, 0);
}

}  // namespace

void merge_coinciding(std::vector<Face>& touching, double r, Rule rule) {
  auto kept = touching.begin();
  for (Face& face : touching) {
    const auto twin = std::find_if(
        touching.begin(), kept, [&](const Face& other) { return coincide(face, other, r, rule); });
    if (twin == kept) {
      *kept++ = face;
      continue;
    }
    if (rule != Rule::classic) join_belt(face, *twin), join_belt(*twin, face);
    if (covers(face, *twin, rule)) *twin = face;
  }
  touching.erase(kept, touching.end());
}

}  // namespace ballpit::solver
