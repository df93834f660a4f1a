#include "physics/solver/storage/balls.hpp"

#include <algorithm>
#include <bit>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/arithmetic.hpp"

namespace ballpit::solver {

std::vector<Slot>& Balls::slots_by_rank() const {
  if (slot_by_rank_.size() != tags.size()) {
    slot_by_rank_.resize(tags.size());
    for (Slot slot = 0; slot < size(); ++slot) slot_by_rank_[rank[slot]] = slot;
  }
  return slot_by_rank_;
}

/// Or `none`.
std::uint32_t Balls::rank_of(Id id) const {
  if (tags.empty()) return none;
  if (tags.back().id - tags[0].id == tags.size() - 1)  // no id has gone
    return id - tags[0].id < tags.size() ? id - tags[0].id : none;

  // After each removal the table has to be made again, which a few searches would not repay.
  if (hashed_ == 0 && ++searches_ < tags.size() / 64) {
    const Tag* const found = find_by_id(tags, id);
    return found != nullptr ? static_cast<std::uint32_t>(found - tags.data()) : none;
  }
  if (hashed_ == 0 || rank_by_id_.size() < 2 * tags.size()) {
    rank_by_id_.assign(std::bit_ceil(3 * tags.size()), none);
    hashed_ = 0;
  }
  const std::size_t buckets = rank_by_id_.size();
  const auto place_of = [&](Id wanted) -> std::uint32_t& {
    auto at = static_cast<std::size_t>(std::uint64_t{wanted * 0x9e3779b9U} * buckets >> 32);
    while (rank_by_id_[at] != none && tags[rank_by_id_[at]].id != wanted)
      at = (at + 1) & (buckets - 1);
    return rank_by_id_[at];
  };
  for (; hashed_ < tags.size(); ++hashed_) place_of(tags[hashed_].id) = hashed_;
  return place_of(id);
}

std::optional<Slot> Balls::find(Id id) const {
  const auto is_at = [&](std::size_t at) { return at < tags.size() && tags[at].id == id; };
  if (!is_at(last_found_) && !is_at(++last_found_)) {
    last_found_ = rank_of(id);
    if (last_found_ == none) return std::nullopt;
  }
  const Slot slot = slots_by_rank()[last_found_];
  return slot == none ? std::nullopt : std::optional(slot);
}

Slot Balls::slot_of(Id id) const {
  if (const auto slot = find(id)) return *slot;
  throw Error("there is no ball " + std::to_string(id));
}

/// Fills in a default Ball where it stands, as a Ball is slow to copy.
void Balls::read(Slot slot, Ball& ball) const {
  const Tag& own = tag(slot);
  ball.x = pos[slot].x, ball.y = pos[slot].y;
  ball.vx = vel[slot].x, ball.vy = vel[slot].y;
  ball.r = r[slot];
  ball.spin = spin[slot];
  ball.pinned = inv_mass[slot] == 0;
  ball.id = own.id;
  ball.mass = own.mass;
  ball.color = own.color;
  ball.placed = is_placed(slot);
  if (has_layers()) ball.layer = layer[slot], ball.mask = mask[slot];
  if (!charge.empty()) ball.charge = charge[slot], ball.push = push[slot];
  if (const auto name = names.find(own.id); name != names.end()) ball.name = name->second;
  if (materials.empty()) return;
  const auto given = [](double value) {
    return value == Material::none ? std::nullopt : std::optional(value);
  };
  ball.bounce = given(materials[slot].bounce);
  ball.restitution = given(materials[slot].restitution);
  ball.friction = given(materials[slot].friction);
  ball.rolling = given(materials[slot].rolling);
}

Ball Balls::get(Slot slot) const {
  Ball ball;
  read(slot, ball);
  return ball;
}

[[gnu::flatten]] std::vector<Ball> Balls::by_id() const {
  static const Ball blank;  // copied in less time than a Ball is cleared
  std::vector<Ball> all;
  all.reserve(count());
  for (const Slot slot : slots_by_rank()) {
    if (slot != none) read(slot, all.emplace_back(blank));
  }
  return all;
}

void Balls::reserve(std::size_t count) {
  for_each_column([&](auto& column) { column.reserve(count); });
  tags.reserve(count);
}

Slot Balls::new_slot(std::uint32_t for_rank) {
  for_each_column([](auto& column) { column.push_back({}); });
  rank.back() = for_rank;
  return slot_by_rank_[for_rank] = size() - 1;
}

void Balls::vacate(Slot slot) {
  placed.erase(tag(slot).id);
  names.erase(tag(slot).id);
  slot_by_rank_[rank[slot]] = none;
  rank[slot] = none;
  ++vacancies_;
}

void Balls::append(const Ball& ball) {
  slots_by_rank().push_back(none);
  tags.emplace_back();
  put(new_slot(static_cast<std::uint32_t>(tags.size() - 1)), ball);
}

void Balls::retract(Id first) {
  for (; !tags.empty() && tags.back().id >= first; tags.pop_back(), slot_by_rank_.pop_back())
    if (slots_by_rank().back() != none) vacate(slot_by_rank_.back());
  hashed_ = 0;
}

void Balls::replace(const Ball& ball) {
  Slot slot = slot_of(ball.id);
  names.erase(ball.id);
  if (ball.position() != pos[slot] || ball.r != r[slot] || filter_of(ball) != filter(slot)) {
    const std::uint32_t its_rank = rank[slot];
    vacate(slot);
    slot = new_slot(its_rank);
  }
  put(slot, ball);
}

void Balls::remove(Id id) { vacate(slot_of(id)); }

void Balls::stop_meeting(Slot slot) { put_filter(slot, {filter(slot).layer, 0}); }

void Balls::put_filter(Slot slot, Filter own) {
  if (!has_layers() && own == Filter{}) return;
  layer.resize(size(), Filter{}.layer);
  mask.resize(size(), Filter{}.mask);
  layer[slot] = own.layer;
  mask[slot] = own.mask;
}

void Balls::put(Slot slot, const Ball& ball) {
  pos[slot] = ball.position();
  vel[slot] = ball.pinned ? Vec2{} : ball.velocity();
  spin[slot] = ball.pinned ? 0 : ball.spin;
  r[slot] = ball.r;
  clearance[slot] = 0;
  if (const Material own = material_of(ball); !materials.empty() || own != Material{}) {
    materials.resize(size(), Material{});
    damping_ratio.resize(size(), -1);
    materials[slot] = own;
    damping_ratio[slot] = ball.restitution ? ballpit::damping_ratio(*ball.restitution) : -1;
  }
  put_filter(slot, filter_of(ball));
  if (!charge.empty() || ball.charge != 0 || ball.push != Vec2{}) {
    charge.resize(size(), 0), push.resize(size(), {});
    charge[slot] = ball.charge, push[slot] = ball.push;
  }
  if (!ball.name.empty()) names[ball.id] = ball.name;
  if (ball.placed) {
    placed.insert(ball.id);
  } else if (!placed.empty()) {
    placed.erase(ball.id);
  }
  inv_mass[slot] = ball.pinned ? 0 : 1 / ball.mass;
  const auto rgb = static_cast<std::uint32_t>(ball.color.value_or(palette_color(ball.id)));
  tags[rank[slot]] = {ball.id, Color{rgb & 0xffffff}, ball.mass};
}

std::vector<Slot> Balls::close_gaps(Slot settled) {
  std::vector<Slot> refilled;
  for (Slot slot = vacancies_ == 0 ? settled : 0; slot < count(); ++slot) {
    if (slot >= settled || is_vacant(slot)) refilled.push_back(slot);
  }
  if (vacancies_ == 0) return refilled;
  // The last ball fills each gap.
  Slot end = size();
  for (const Slot slot : refilled) {
    while (slot < end && is_vacant(slot)) {
      --end;
      for_each_column([&](auto& column) { column[slot] = column[end]; });
    }
  }
  end = count();
  for_each_column([&](auto& column) { column.resize(end); });
  if (tags.size() != end) {
    std::vector<std::uint32_t>& new_rank = slot_by_rank_;
    std::uint32_t kept = 0;
    for (std::size_t old = 0; old < tags.size(); ++old) {
      if (slot_by_rank_[old] == none) continue;
      tags[kept] = tags[old];
      new_rank[old] = kept++;
    }
    tags.resize(kept);
    hashed_ = searches_ = 0;
    for (std::uint32_t& each : rank) each = new_rank[each];
  }
  vacancies_ = 0;
  slots_moved();
  return refilled;
}

Extremes extremes_of(const Balls& balls) {
  if (balls.size() == 0) return {};
  Extremes all{balls.r[0], balls.r[0], 0, balls.inv_mass[0], balls.inv_mass[0]};
  for (Slot slot = 0; slot < balls.size(); ++slot) {
    all.smallest_r = smaller(all.smallest_r, balls.r[slot]);
    all.largest_r = larger(all.largest_r, balls.r[slot]);
    all.least_inv_mass = smaller(all.least_inv_mass, balls.inv_mass[slot]);
    all.most_inv_mass = larger(all.most_inv_mass, balls.inv_mass[slot]);
  }
  for (const Material& own : balls.materials) {
    if (std::min({own.restitution, own.friction, own.rolling}) == Material::none) continue;
    all.own_materials = true;
    all.least_restitution = smaller(all.least_restitution, own.restitution);
    if (own.friction != Material::none) all.most_friction = larger(all.most_friction, own.friction);
    if (own.rolling != Material::none) all.most_rolling = larger(all.most_rolling, own.rolling);
  }
  double samples = 0;
  for (Slot slot = 0, stride = balls.size() / 1024 | 1; slot < balls.size();
       slot += stride, ++samples)
    all.typical_r += 1 / balls.r[slot];
  all.typical_r = samples / all.typical_r;
  return all;
}

}  // namespace ballpit::solver
