#include "ui/draw/glide.hpp"

#include <cmath>

#include "ballpit/schema/kinds.hpp"

namespace ballpit::ui {
namespace {

constexpr std::int64_t longest_gap = 8;  // frames; any more is a seek

template <class Thing, class Move>
void move_back(std::vector<Thing>& things, const std::vector<Thing>& before, Move move) {
  for (Thing& thing : things) {
    if (const Thing* const old = find_by_id(before, thing.id)) move(thing, *old);
  }
}

}  // namespace

const Moment& Glide::behind(const Moment& now, double lag) {
  if (now.scene.balls.size() > large_crowd) return now;
  if (now.scene.progress.frame != latest_.progress.frame) before_ = std::move(latest_);
  latest_ = now.scene;
  if (lag <= 0) before_ = latest_;  // in a pause, things may be put elsewhere
  const std::int64_t gap = latest_.progress.frame - before_.progress.frame;
  if (gap <= 0 || gap > longest_gap) return now;

  const double share = lag / static_cast<double>(gap);
  const auto centre = [&](auto& thing, const auto& old) {
    thing.x = std::lerp(thing.x, old.x, share);
    thing.y = std::lerp(thing.y, old.y, share);
  };
  between_ = now;
  Scene& scene = between_.scene;
  move_back(scene.balls, before_.balls, centre);
  move_back(scene.ranges, before_.ranges, centre);
  move_back(scene.arcs, before_.arcs, [&](Arc& arc, const Arc& old) {
    centre(arc, old);
    arc.start += share * std::remainder(old.start - arc.start, 360);
  });
  move_back(scene.segments, before_.segments, [&](Segment& segment, const Segment& old) {
    segment.from += (old.from - segment.from) * share;
    segment.to += (old.to - segment.to) * share;
  });
  return between_;
}

}  // namespace ballpit::ui
