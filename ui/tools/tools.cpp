#include "ui/tools/tools.hpp"

#include <algorithm>
#include <cmath>

#include "physics/model/surfaces.hpp"
#include "physics/schema/kinds.hpp"
#include "physics/support/random.hpp"
#include "ui/draw/wall_shapes.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {
namespace {

constexpr double aim_frames = 10;  // a ball is aimed at where it would be after this long

std::vector<Assignment> place_at(Vec2 centre) {
  return {{"x", tidy(centre.x)}, {"y", tidy(centre.y)}};
}

/// The values that move the one thing in `original`, which was taken hold of at `grip`.
std::vector<Assignment> moved_by(const Scene& original, Vec2 shift) {
  for (const Ball& ball : original.balls) return place_at(ball.position() + shift);
  for (const Emitter& emitter : original.emitters)
    return place_at(Vec2{emitter.x, emitter.y} + shift);
  for (const Range& range : original.ranges) {
    if (!range.follow) return place_at(range.circle().centre + shift);
  }
  for (const Link& link : original.links) {
    if (link.anchor) return {{"anchor", tidy(*link.anchor + shift)}};
  }
  return {};
}

/// The same for a wall, which only the run itself can move smoothly.
std::optional<ask::DragWall> wall_moved_by(const Scene& original, Circle grip, Vec2 shift) {
  using Part = ask::DragWall::Part;
  for (const Segment& segment : original.segments) {
    const auto by = [&](Part part, Vec2 point) {
      return ask::DragWall{Kind::segment, segment.id, part, point + shift};
    };
    if (overlaps({segment.from, grip.r}, grip)) return by(Part::from, segment.from);
    if (overlaps({segment.to, grip.r}, grip)) return by(Part::to, segment.to);
    return by(Part::whole, pivot_of(segment));
  }
  for (const Arc& arc : original.arcs)
    return ask::DragWall{Kind::arc, arc.id, Part::whole, pivot_of(arc) + shift};
  return std::nullopt;
}

void erase(Circle rubber, const Moment& moment, Requests& requests) {
  Remove balls{Kind::ball, {}};
  for (const Ball& ball : moment.scene.balls) {
    if (overlaps(ball.circle(), rubber)) balls.ids.push_back(ball.id);
  }
  if (!balls.ids.empty()) return requests.edit(balls);
  if (const auto thing = thing_at(moment, rubber)) requests.edit(Remove{thing->kind, {thing->id}});
}

}  // namespace

void Tools::follow_selection(const Status& status) {
  if (selection != followed_) {
    selected_origin_ = selection
                           ? std::optional(status.births->origin_of(selection->kind, selection->id))
                           : std::nullopt;
  }
  selection.reset();
  if (selected_origin_) {
    const Selection now{selected_origin_->kind,
                        status.births->id_of(*selected_origin_).value_or(no_id)};
    if (exists(status.moment, now)) selection = now;
  }
  if (!selection && !status.seeking) selected_origin_.reset();  // a seek may pass before its birth
  followed_ = selection;
}

bool Tools::update(const Pointer& pointer, const Status& status, Requests& requests) {
  if (pointer.down && !drag_) begin(pointer, status.moment);
  if (!drag_) return false;
  Drag& drag = *drag_;
  if (drag.target && !exists(status.moment, *drag.target)) drag.target.reset();
  drag.moved = drag.moved || length(pointer.spot.centre - drag.start) > pointer.spot.r;
  if (pointer.down) {
    carry_on(drag, pointer, status, requests);
    return false;
  }
  finish(drag, pointer.spot, status.moment, requests);
  const bool clicked = drag.tool == Tool::grab && !drag.moved && !drag.uses_hand;
  if (clicked) {
    selection = drag.target;
    follow_selection(status);
  }
  drag_.reset();
  return clicked && selection;
}

void Tools::begin(const Pointer& pointer, const Moment& moment) {
  Drag drag{tool, pointer.spot.centre, thing_at(moment, pointer.spot)};
  if (drag.target) {
    with_kind(drag.target->kind, [&](auto info) {
      (drag.original.*info.list).push_back(*find_by_id(moment.scene.*info.list, drag.target->id));
    });
  }
  drag_ = std::move(drag);
}

void Tools::carry_on(Drag& drag, const Pointer& pointer, const Status& status,
                     Requests& requests) const {
  const Vec2 at = tidy(pointer.spot.centre);
  // A brush decides by what it sees, so it waits to see what it last did.
  if (drag.tool == Tool::paint || drag.tool == Tool::erase) {
    const bool seen = drag.moment_serial != status.moment_serial;
    const auto before = requests.size();
    if (seen && drag.tool == Tool::paint) paint(at, status.moment, requests);
    if (seen && drag.tool == Tool::erase) erase({at, ball_radius}, status.moment, requests);
    if (requests.size() > before) drag.moment_serial = status.moment_serial;
    return;
  }
  if (drag.last == at) return;
  if (drag.tool == Tool::push) {
    requests.edit(Hand{.x = at.x, .y = at.y, .r = 2 * brush_radius, .push = pull ? -1.0 : 1.0});
    drag.uses_hand = true;
  } else if (drag.tool == Tool::grab && drag.target) {
    const Ball* const ball = drag.original.balls.empty() ? nullptr : drag.original.balls.data();
    const bool throwing = ball != nullptr && !ball->pinned && (!status.paused || drag.uses_hand);
    if (!drag.moved && !(throwing && pointer.held > 0.25)) return;  // so far it is a click
    if (throwing) {
      const Vec2 target = tidy(ball->position() + at - drag.start);
      requests.edit(Hand{.x = target.x, .y = target.y, .ball = ball->id});
      drag.uses_hand = true;
    } else if (const auto wall =
                   wall_moved_by(drag.original, {drag.start, pointer.spot.r}, at - drag.start)) {
      requests.add(*wall);
      drag.holds_wall = true;
    } else if (auto values = moved_by(drag.original, at - drag.start); !values.empty()) {
      requests.edit(Change{drag.target->kind, drag.target->id, std::move(values)});
    }
  }
  drag.last = at;
}

void Tools::finish(const Drag& drag, Circle end, const Moment& moment, Requests& requests) const {
  if (drag.uses_hand) return requests.edit(Hand{});
  if (drag.holds_wall) return requests.add(ask::DropWall{});
  const Vec2 start = tidy(drag.start);
  const Vec2 aim = drag.moved ? tidy((end.centre - start) / aim_frames) : Vec2{};
  const std::optional<Id> first = drag.target && drag.target->kind == Kind::ball
                                      ? std::optional(drag.target->id)
                                      : std::nullopt;
  if (drag.tool == Tool::ball || drag.tool == Tool::peg) {
    const bool peg = drag.tool == Tool::peg;
    requests.edit(Add<Ball>{{{.x = start.x,
                              .y = start.y,
                              .r = ball_radius,
                              .vx = peg ? 0 : aim.x,
                              .vy = peg ? 0 : aim.y,
                              .color = peg ? std::optional(Color{0x8793a5}) : std::nullopt,
                              .pinned = peg}}});
  } else if (drag.tool == Tool::emitter) {
    requests.edit(Add<Emitter>{{{.x = start.x,
                                 .y = start.y,
                                 .rate = 0.05,
                                 .r = ball_radius,
                                 .vx = aim.x,
                                 .vy = aim.y,
                                 .spread = 0.2}}});
  } else if (drag.tool == Tool::range) {
    requests.edit(Add<Range>{{{.x = start.x,
                               .y = start.y,
                               .r = drag.moved ? tidy(length(end.centre - start)) : 100,
                               .follow = first}}});
  } else if (drag.tool == Tool::segment && drag.moved) {
    requests.edit(Add<Segment>{{{start, tidy(end.centre)}}});
  } else if (drag.tool == Tool::link) {
    const Ball* const second = ball_at(moment, end);
    if (second == nullptr ? !first : first == second->id) return;
    Link link{.ball = first ? *first : second->id,
              .spring = springy_links ? std::optional(0.01) : std::nullopt};
    if (first && second != nullptr) {
      link.other = second->id;
    } else {
      link.anchor = first ? tidy(end.centre) : start;
    }
    requests.edit(Add<Link>{{link}});
  }
}

void Tools::paint(Vec2 centre, const Moment& moment, Requests& requests) const {
  std::vector<Circle> taken;
  for (const Ball& ball : moment.scene.balls) {
    if (overlaps(ball.circle(), {centre, brush_radius + ball_radius}))
      taken.push_back(ball.circle());
  }
  Random random(moment.scene.progress.next_ball, std::hash<double>{}(centre.x + 1e4 * centre.y));
  Add<Ball> add;
  for (int attempt = 0; attempt < 40; ++attempt) {
    const Vec2 offset{random.either_way(brush_radius), random.either_way(brush_radius)};
    const Circle spot{tidy(centre + offset), ball_radius};
    const auto in_the_way = [&](Circle other) { return overlaps(other, spot); };
    if (length(offset) > brush_radius || clamp_into(moment.scene.settings, spot) != spot.centre ||
        std::ranges::any_of(taken, in_the_way) || wall_at(moment, spot))
      continue;
    taken.push_back(spot);
    add.things.push_back({.x = spot.centre.x, .y = spot.centre.y, .r = spot.r});
  }
  if (!add.things.empty()) requests.edit(add);
}

Preview Tools::preview(Vec2 pointer) const {
  const Vec2 start = drag_ ? drag_->start : pointer;
  const auto line = drag_ && drag_->moved ? std::optional(std::pair(start, pointer)) : std::nullopt;
  switch (drag_ ? drag_->tool : tool) {
    case Tool::ball:
    case Tool::emitter:
      return {Circle{start, ball_radius}, line};
    case Tool::peg:
      return {Circle{start, ball_radius}};
    case Tool::erase:
      return {Circle{pointer, ball_radius}};
    case Tool::paint:
      return {Circle{pointer, brush_radius}};
    case Tool::push:
      return {Circle{pointer, 2 * brush_radius}};
    case Tool::range:
      return {Circle{start, line ? length(pointer - start) : 100}};
    case Tool::segment:
    case Tool::link:
      return {std::nullopt, line};
    default:
      return {};
  }
}

}  // namespace ballpit::ui
