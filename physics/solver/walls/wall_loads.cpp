#include "physics/solver/walls/wall_loads.hpp"

#include <algorithm>
#include <utility>

namespace ballpit::solver {

void WallLoads::add(const Face& face, double push, double sliding) {
  const Vec2 friction = perpendicular(face.normal) * sliding;
  if (ball_ != no_id) on_balls.push_back({ball_, face.normal * push, friction});
  if (face.wall == nullptr) return;
  const Vec2 impulse = face.normal * push + friction;
  Sum& sum = sums_[face.wall->name()];
  sum.x.add(-impulse.x);
  sum.y.add(-impulse.y);
  sum.friction_x.add(friction.x);
  sum.friction_y.add(friction.y);
  sum.across.add(push * face.wall->share_across(face));
}

double WallLoads::share_out(std::span<const Face> faces, Vec2 impulse, WallLoads* loads) {
  if (faces.empty()) return 0;
  // Walls do not pull, so that is avoided first.
  const auto cost_of = [](Vec2 pushes) {
    return std::pair(-std::min({pushes.x, pushes.y, 0.0}), taxicab(pushes));
  };
  const auto along = [&](const Face& face) { return dot(impulse, face.normal); };
  const Face* first = &*std::ranges::max_element(faces, {}, along);
  const Face* second = nullptr;
  Vec2 best{along(*first), 0};
  for_each_corner(faces, [&](const Face& a, const Face& b) {
    const Vec2 pushes = amounts_of(a.normal, b.normal, impulse);
    if (second == nullptr || cost_of(pushes) < cost_of(best))
      first = &a, second = &b, best = pushes;
  });
  const auto give = [&](const Face* face, double push) {
    if (face != nullptr && loads != nullptr) loads->add(*face, push, 0);
    return face != nullptr && face->box ? push : 0;
  };
  return give(first, best.x) + give(second, best.y);
}

void WallLoads::take(WallLoads& other) {
  sums_.merge(other.sums_);  // which leaves behind those that both have
  for (const auto& [wall, sum] : other.sums_) {
    for (const auto part : {&Sum::x, &Sum::y, &Sum::across, &Sum::friction_x, &Sum::friction_y})
      (sums_[wall].*part).add(sum.*part);
  }
  on_balls.insert(on_balls.end(), other.on_balls.begin(), other.on_balls.end());
  other.clear();
}

Vec2 WallLoads::on(WallName wall) const {
  const auto found = sums_.find(wall);
  return found == sums_.end() ? Vec2{} : Vec2{found->second.x.value(), found->second.y.value()};
}

double WallLoads::across(WallName wall) const {
  const auto found = sums_.find(wall);
  return found == sums_.end() ? 0 : std::abs(found->second.across.value());
}

double WallLoads::friction(WallName wall) const {
  const auto found = sums_.find(wall);
  if (found == sums_.end()) return 0;
  return length({found->second.friction_x.value(), found->second.friction_y.value()});
}

}  // namespace ballpit::solver
