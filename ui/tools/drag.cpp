#include "ui/tools/drag.hpp"

#include "ballpit/schema/kinds.hpp"

namespace ballpit::ui {

std::optional<Id> ToolContext::picked_ball() const {
  const std::optional<Selection> under = thing_at(status.moment, pointer.spot);
  return under && under->kind == Kind::ball ? std::optional(under->id) : std::nullopt;
}

Snapper ToolContext::snapper(const Scene& held) const {
  Scene walls{.segments = scene().segments, .arcs = scene().arcs};
  std::erase_if(walls.segments,
                [&](const Segment& each) { return find_by_id(held.segments, each.id) != nullptr; });
  std::erase_if(walls.arcs,
                [&](const Arc& each) { return find_by_id(held.arcs, each.id) != nullptr; });
  std::vector<WallEnd> ends = ends_of(walls);
  for (const Vec2 corner : chain) ends.push_back({corner, {}});
  return {options.snapping, pointer, std::move(ends), status.moment.box()};
}

}  // namespace ballpit::ui
