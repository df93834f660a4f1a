#include "ui/tools/drag.hpp"

namespace ballpit::ui {

std::optional<Id> ToolContext::picked_ball() const {
  const std::optional<Selection> under = thing_at(status.moment, pointer.spot);
  return under && under->kind == Kind::ball ? std::optional(under->id) : std::nullopt;
}

Snapper ToolContext::snapper(const Scene& held) const {
  std::vector<WallEnd> ends = ends_of(scene(), held);
  for (const Vec2 corner : chain) ends.push_back({corner, {}});
  return {options.snapping, pointer, std::move(ends), status.moment.box()};
}

}  // namespace ballpit::ui
