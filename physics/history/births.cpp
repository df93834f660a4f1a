#include "ballpit/history/births.hpp"

#include "ballpit/schema/kinds.hpp"

namespace ballpit {
namespace {

Origin sibling(Origin origin, Id later_by) {
  origin.index += later_by;
  return origin;
}

/// The last entry of a map at or before the key, or null.
template <class Map>
auto* entry_up_to(Map& map, const typename Map::key_type& key) {
  const auto after = map.upper_bound(key);
  return after == map.begin() ? nullptr : &*std::prev(after);
}

}  // namespace

std::vector<int> emitted_counts_of(const Scene& parts) {
  std::vector<int> counts(parts.emitters.size());
  std::ranges::transform(parts.emitters, counts.begin(), &Emitter::emitted);
  return counts;
}

Births::Births(const Scene& parts) {
  for_each_kind([&](auto info) { record(0, {.kind = info.kind}, parts.progress.*info.counter); });
}

void Births::record(Id id, Origin origin, Id count) {
  const auto is_known = [&](Id i) { return origin_of(origin.kind, id + i) == sibling(origin, i); };
  if (count == 0 || (is_known(0) && is_known(count - 1))) return;
  forget_from(origin.kind, id);
  auto* const last = entry_up_to(batches_, {origin.kind, id});
  if (last != nullptr && last->first.second + last->second.count == id &&
      sibling(last->second.first, last->second.count) == origin) {
    last->second.count += count;
  } else {
    batches_[{origin.kind, id}] = {origin, count};
    first_ids_[origin] = id;
  }
}

void Births::record_emissions(const std::vector<int>& before, const Scene& parts) {
  const auto count = [&](std::size_t i) {
    return static_cast<Id>(parts.emitters[i].emitted - before[i]);
  };
  Id id = parts.progress.next_ball;
  for (std::size_t i = 0; i < before.size(); ++i) id -= count(i);
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (count(i) == 0) continue;
    const Origin emitter = origin_of(Kind::emitter, parts.emitters[i].id);
    record(id, {Kind::ball, emitter.maker, emitter.index, static_cast<Id>(before[i])}, count(i));
    id += count(i);
  }
}

void Births::forget_future(const Scene& parts) {
  for_each_kind([&](auto info) { forget_from(info.kind, parts.progress.*info.counter); });
}

void Births::forget_from(Kind kind, Id id) {
  auto batch = batches_.lower_bound({kind, id});
  while (batch != batches_.end() && batch->first.first == kind) {
    first_ids_.erase(batch->second.first);
    batch = batches_.erase(batch);
  }
  auto* const last = entry_up_to(batches_, {kind, id});
  if (last != nullptr && last->first.first == kind)
    last->second.count = std::min(last->second.count, id - last->first.second);
}

Origin Births::origin_of(Kind kind, Id id) const {
  const auto* const found = entry_up_to(batches_, {kind, id});
  if (found == nullptr || found->first.first != kind ||
      id - found->first.second >= found->second.count) {
    return {.kind = kind, .maker = Origin::untraced, .index = id};
  }
  return sibling(found->second.first, id - found->first.second);
}

std::optional<Id> Births::id_of(Origin origin) const {
  if (origin.maker == Origin::untraced) return origin.index;
  const auto* const found = entry_up_to(first_ids_, origin);
  if (found == nullptr) return std::nullopt;
  const Id id = found->second + (origin.index - found->first.index);
  return origin_of(origin.kind, id) == origin ? std::optional(id) : std::nullopt;
}

std::size_t Births::bytes() const {
  constexpr std::size_t per_batch = 160;  // a node in each map
  return batches_.size() * per_batch;
}

}  // namespace ballpit
