#include "ui/tools/handles.hpp"

#include <fmt/format.h>

#include "ballpit/model/region.hpp"
#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ui/tools/readings.hpp"
#include "ui/tools/things.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {
namespace {

using Role = Handle::Role;

// Velocity and spin share a dial beside the walls. Lengths are in the pointer's reach.
constexpr double dial_radius = 4.5;
constexpr double arrow_per_speed = 6;
constexpr double spin_per_turn = 0.2;  // rad/frame for once round the dial
constexpr double least_turns = 0.015;  // of the dial; any less stops the spin

/// The pivot that all of the walls have, or else the middle of everything.
Vec2 shared_pivot(const Scene& things) {
  std::vector<Vec2> pivots;
  for_each_wall(things, [&](const auto& wall) { pivots.push_back(pivot_of(wall)); });
  const auto is_first = [&](Vec2 pivot) { return length(pivot - pivots[0]) < 0.01; };
  return pivots.size() == count_of(things) && std::ranges::all_of(pivots, is_first)
             ? pivots[0]
             : fine(bounds_of(things).centre());
}

void add_shape_handles(const Scene& one, std::vector<Handle>& handles) {
  const auto add_radius = [&](Vec2 centre, double r) {
    handles.push_back({Role::radius, centre + Vec2{r, 0}, centre});
  };
  for (const Segment& segment : one.segments) {
    handles.push_back({Role::from, segment.from, segment.to});
    handles.push_back({Role::to, segment.to, segment.from});
  }
  for_each_thing(one, [&]<class Thing>(const Thing& thing) {
    if constexpr (IsArea<Thing>) add_radius({thing.x, thing.y}, thing.r);
  });
  for (const ForceField& field : one.fields) {
    const Region region(field, one.settings);
    if (region.circle) return add_radius(region.circle->centre, region.circle->r);
    const Vec2 from = field.from.value_or(Vec2{});
    const Vec2 to = region.low + region.high - from;
    handles.push_back({Role::from, from, to});
    handles.push_back({Role::to, to, from});
  }
  for (const Arc& arc : one.arcs) {
    if (is_ring(arc)) return add_radius(centre_of(arc), arc.r);
    handles.push_back({Role::from, point_on(arc, 0), point_on(arc, 1)});
    handles.push_back({Role::to, point_on(arc, 1), point_on(arc, 0)});
    handles.push_back({Role::bend, point_on(arc, 0.5)});
  }
}

void add_motion_handles(const Scene& walls, Vec2 dial, double reach, std::vector<Handle>& handles) {
  const auto add = [&](const auto& wall) {
    handles.push_back(
        {Role::spin,
         dial + direction_at(std::clamp(wall.spin / spin_per_turn, -0.5, 0.5) - 0.25) *
                    (dial_radius * reach),
         dial});
    handles.push_back(
        {Role::velocity, dial + Vec2{wall.vx, wall.vy} * (arrow_per_speed * reach), dial});
    if (wall.spin != 0 || wall.pivot) handles.push_back({Role::pivot, shared_pivot(walls)});
  };
  walls.segments.empty() ? add(walls.arcs[0]) : add(walls.segments[0]);
}

/// An end keeps the arc's sweep, and the middle keeps its ends.
void reshape(Arc& arc, Role role, Vec2 to) {
  const Vec2 first = role == Role::from ? to : point_on(arc, 0);
  const Vec2 last = role == Role::to ? to : point_on(arc, 1);
  const Vec2 middle = (first + last) / 2 - perpendicular(last - first) *
                                               (std::tan(arc.sweep * std::numbers::pi / 720) / 2);
  if (const std::optional<Arc> shape = arc_through(first, role == Role::bend ? to : middle, last)) {
    for (double Arc::*key : {&Arc::x, &Arc::y, &Arc::r, &Arc::start, &Arc::sweep})
      arc.*key = (*shape).*key;
  }
}

/// A handle that is pulled `to` the pointer. Each function gives the things away.
struct Pull {
  Scene things;
  const Handle& handle;
  Vec2 to;
  double reach;
  const Snapper& snapper;
  const Scale& scale;

  Pulled shape() {
    const Snap snap =
        handle.role == Role::bend ? snapper.on_grid(to) : snapper.point(to, handle.origin);
    std::string reading = line_reading(snap.at - handle.origin, scale);
    for (Segment& segment : things.segments)
      (handle.role == Role::from ? segment.from : segment.to) = snap.at;
    for (ForceField& field : things.fields)
      (handle.role == Role::from ? field.from : field.to) = snap.at;
    for (Arc& arc : things.arcs) {
      reshape(arc, handle.role, snap.at);
      reading = arc_reading(arc, scale);
    }
    return {std::move(things), snap, reading};
  }

  Pulled radius() {
    const double r = std::max(1.0, snapper.on_grid({length(to - handle.origin), 0}).at.x);
    for (Arc& arc : things.arcs) arc.r = r;
    for (ForceField& field : things.fields) field.r = r;
    for_each_thing(things, [&]<class Thing>(Thing& thing) {
      if constexpr (IsArea<Thing>) thing.r = r;
    });
    return {std::move(things),
            {handle.origin + unit(to - handle.origin) * r},
            "r " + scale.text(r, quantities::length, 5)};
  }

  Pulled turn() {
    const Vec2 arm = handle.at - handle.origin;
    // A lone segment snaps to a round slope, and anything else to a round turn.
    const bool lone = count_of(things) == 1 && !things.segments.empty();
    const double slope = lone ? degrees_of(things.segments[0].to - things.segments[0].from) : 0;
    const double free = std::remainder(degrees_of(to - handle.origin) - degrees_of(arm), 360);
    const std::optional<double> round = snapper.round_angle(slope + free);
    const double degrees = round ? *round - slope : std::round(free * 10) / 10;
    return {
        turned_about(std::move(things), handle.origin, degrees),
        {handle.origin + turned(arm, direction_at(degrees / 360)),
         round ? Snap::To::angle : Snap::To::nothing,
         {},
         handle.origin},
        fmt::format("{:.1f}°", std::abs(lone ? std::remainder(slope + degrees, 180) : degrees))};
  }

  Pulled velocity() {
    Vec2 arrow = to - handle.origin;
    if (const auto angle = snapper.round_angle(degrees_of(arrow)))
      arrow = direction_at(*angle / 360) * length(arrow);
    if (length(arrow) < reach) arrow = {};
    const Vec2 wanted = round_velocity(arrow / (arrow_per_speed * reach), scale);
    for_each_wall(things, [&](auto& wall) {
      wall.vx = wanted.x;
      wall.vy = wanted.y;
    });
    return {std::move(things), {handle.origin + arrow}, velocity_reading(wanted, scale)};
  }

  Pulled dial() {
    double turns = degrees_of(perpendicular(to - handle.origin)) / 360;
    if (std::abs(turns) < least_turns) turns = 0;
    double spin = std::round(turns * spin_per_turn * 1000) / 1000 + 0.0;
    if (scale.si) spin = round_as_shown(spin, quantities::spin, scale);
    const Vec2 hub = shared_pivot(things);
    const bool as_one = count_of(things) > 1 && spin != 0;
    for_each_wall(things, [&](auto& wall) {
      wall.spin = spin;
      if (as_one) wall.pivot = hub;
    });
    return {std::move(things),
            {handle.origin + direction_at(turns - 0.25) * (dial_radius * reach)},
            scale.text(spin, quantities::spin, 3)};
  }

  Pulled pivot() {
    const Snap snap = snapper.point(to);
    for_each_wall(things, [&](auto& wall) { wall.pivot = snap.at; });
    return {std::move(things), snap};
  }

  Pulled pulley() {
    const Link& rope = things.links[0];
    const Snap snap = snapper.point(to, handle.origin);
    std::vector<Vec2> pulleys = rope.over;
    if (handle.role == Role::pulley) {
      pulleys[handle.pulley] = snap.at;
    } else {
      pulleys.insert(pulleys.begin() + static_cast<std::ptrdiff_t>(handle.pulley), snap.at);
    }
    return {{.links = {with_pulleys(rope, std::move(pulleys))}}, snap};
  }
};

struct RoleInfo {
  const char* help;
  Pulled (Pull::*pull)();
};
/// In the order of Role.
constexpr std::array<RoleInfo, 10> roles{{
    {"End", &Pull::shape},
    {"End", &Pull::shape},
    {"Bend", &Pull::shape},
    {"Radius", &Pull::radius},
    {"Turn", &Pull::turn},
    {"Velocity: pull it out", &Pull::velocity},
    {"Spin: slide it round", &Pull::dial},
    {"Pivot", &Pull::pivot},
    {"Pulley: drag it, or double click to remove it", &Pull::pulley},
    {"Pull out a pulley", &Pull::pulley},
}};

}  // namespace

std::vector<Handle> handles_of(const Scene& things, Vec2 box, double reach) {
  std::vector<Handle> handles;
  const std::size_t count = count_of(things);
  const std::size_t walls = things.segments.size() + things.arcs.size();
  if (count == 1) add_shape_handles(things, handles);
  if (count == things.links.size() || (count == 1 && walls == 0 && things.emitters.empty()))
    return handles;

  // Turning goes on one side and the dial on the other, clear of the things and inside the box.
  const Area bounds = bounds_of(things);
  Vec2 up{0, -1};
  double clearance = bounds.size().y / 2;
  if (count == 1 && !things.segments.empty()) {
    up = perpendicular(unit(things.segments[0].to - things.segments[0].from));
    if (up.y > 0) up = up * -1;
    clearance = 0;
  }
  const auto beside = [&](double side, double gap, double margin) {
    return clamp_into({.width = box.x, .height = box.y},
                      {bounds.centre() + up * (side * (clearance + gap * reach)), margin * reach});
  };
  const bool has_hub = walls == count && count > 1;
  handles.push_back(
      {Role::turn, beside(1, 6, 2), has_hub ? shared_pivot(things) : fine(bounds.centre())});
  if (walls == count)
    add_motion_handles(things, beside(-1, dial_radius + 5, dial_radius + 2), reach, handles);
  return handles;
}

std::vector<Handle> handles_of(const Link& link, const Moment& moment) {
  if (!link.slack) return {};
  std::vector<Handle> handles;
  const std::vector<Vec2> corners = moment.corners(link);
  const std::size_t count = link.over.size();
  for (std::size_t i = 0; i < count; ++i) {
    // The last lines up with the far end, so that both ends can hang straight.
    const Vec2 origin = i > 0 && i + 1 == count ? corners.back() : corners[i];
    handles.push_back({Role::pulley, link.over[i], origin, i});
  }
  const std::vector<Vec2> middles = moment.middles(link);
  for (std::size_t i = 0; i <= count && count < limits::pulleys; ++i)
    handles.push_back({Role::new_pulley, middles[i], corners[i], i});
  return handles;
}

const Handle* handle_at(const std::vector<Handle>& handles, Circle pointer) {
  const auto distance = [&](const Handle& handle) { return length(handle.at - pointer.centre); };
  const auto nearest = std::ranges::min_element(handles, {}, distance);
  return nearest != handles.end() && distance(*nearest) < 1.6 * pointer.r ? &*nearest : nullptr;
}

const char* help_for(Role role) { return roles.at(static_cast<std::size_t>(role)).help; }

Pulled pull(Scene things, const Handle& handle, Circle pointer, const Snapper& snapper,
            const Scale& scale) {
  Pull pull{std::move(things), handle, pointer.centre, pointer.r, snapper, scale};
  return (pull.*roles.at(static_cast<std::size_t>(handle.role)).pull)();
}

}  // namespace ballpit::ui
