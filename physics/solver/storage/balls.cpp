#include "physics/solver/storage/balls.hpp"

#include <algorithm>

#include "physics/model/spawn.hpp"
#include "physics/schema/kinds.hpp"

namespace ballpit::solver {

bool Balls::has(Id id) const { return find_by_id(tags, id) != nullptr; }

Slot Balls::slot_of(Id id) const {
  const Tag* const found = find_by_id(tags, id);
  if (found == nullptr) throw Error("there is no ball " + std::to_string(id));
  if (slot_by_rank_.size() != size()) {
    slot_by_rank_.resize(size());
    for (Slot slot = 0; slot < size(); ++slot) slot_by_rank_[rank[slot]] = slot;
  }
  return slot_by_rank_[static_cast<std::size_t>(found - tags.data())];
}

Ball Balls::get(Slot slot) const {
  return {.x = pos[slot].x,
          .y = pos[slot].y,
          .r = r[slot],
          .vx = vel[slot].x,
          .vy = vel[slot].y,
          .mass = tag(slot).mass,
          .spin = spin[slot],
          .color = tag(slot).color,
          .pinned = inv_mass[slot] == 0,
          .id = tag(slot).id};
}

std::vector<Ball> Balls::by_id() const {
  std::vector<Ball> all(size());
  for (Slot slot = 0; slot < size(); ++slot) all[rank[slot]] = get(slot);
  return all;
}

void Balls::reserve(std::size_t count) {
  for_each_column([&](auto& column) { column.reserve(count); });
  tags.reserve(count);
}

void Balls::append(const Ball& ball) {
  const Slot slot = size();
  for_each_column([](auto& column) { column.push_back({}); });
  rank[slot] = slot;
  tags.emplace_back();
  put(slot, ball);
}

void Balls::put(Slot slot, const Ball& ball) {
  pos[slot] = ball.position();
  vel[slot] = ball.pinned ? Vec2{} : ball.velocity();
  spin[slot] = ball.pinned ? 0 : ball.spin;
  r[slot] = ball.r;
  inv_mass[slot] = ball.pinned ? 0 : 1 / ball.mass;
  const auto rgb = static_cast<std::uint32_t>(ball.color.value_or(palette_color(ball.id)));
  tags[rank[slot]] = {ball.id, Color{rgb & 0xffffff}, ball.mass};
}

void Balls::erase(const std::vector<Id>& ids) {
  std::vector<bool> gone(size());
  std::vector<std::uint32_t> new_rank(size());
  for (const Id id : ids) gone[slot_of(id)] = true;
  for (Slot slot = 0; slot < size(); ++slot) {
    if (gone[slot]) tags[rank[slot]].id = no_id;
  }
  for (std::uint32_t old = 0, next = 0; old < size(); ++old) {
    new_rank[old] = next;
    if (tags[old].id != no_id) ++next;
  }
  std::erase_if(tags, [](const Tag& each) { return each.id == no_id; });
  for_each_column([&](auto& column) {
    std::size_t kept = 0;
    for (std::size_t slot = 0; slot < gone.size(); ++slot) {
      if (!gone[slot]) column[kept++] = column[slot];
    }
    column.resize(kept);
  });
  for (std::uint32_t& each : rank) each = new_rank[each];
  slots_moved();
}

Extremes extremes_of(const Balls& balls) {
  if (balls.size() == 0) return {};
  const auto radii = std::ranges::minmax(balls.r);
  const auto inv_masses = std::ranges::minmax(balls.inv_mass);
  double inverse_radii = 0;
  for (const double r : balls.r) inverse_radii += 1 / r;
  return {radii.min, radii.max, balls.size() / inverse_radii, inv_masses.min, inv_masses.max};
}

}  // namespace ballpit::solver
