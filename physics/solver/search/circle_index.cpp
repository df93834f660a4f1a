#include "physics/solver/search/circle_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace ballpit::solver {

void CircleIndex::Level::link(std::uint32_t at) {
  entries[at].next = std::exchange(heads[bucket_of(cell_of(entries[at].circle.centre))], at);
}

void CircleIndex::clear() { levels_.clear(); }

void CircleIndex::enter(Circle circle, Filter filter, std::uint32_t name) {
  const double side = std::ldexp(4, std::ilogb(circle.r));
  auto level = std::ranges::find_if(levels_, [&](const Level& each) {
    return each.side == side && each.group == filter.group();
  });
  if (level == levels_.end()) level = levels_.insert(level, {side, filter.group()});
  level->filter = level->filter.with(filter);
  level->entries.push_back({circle, name, end});
  const auto count = static_cast<std::uint32_t>(level->entries.size());
  if (count <= level->heads.size()) return level->link(count - 1);
  level->heads.assign(std::bit_ceil(2 * count + 8), end);
  for (std::uint32_t at = 0; at < count; ++at) level->link(at);
}

}  // namespace ballpit::solver
