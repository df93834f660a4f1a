#include "ui/tools/things.hpp"

#include <set>

#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {
namespace {

/// Puts every point of every thing where `place` says.
template <class Place>
void move_points(Scene& things, Place place) {
  for_each_kind([&]<class Info>(Info /*info*/) {
    for (const Field& field : schema_of(Info::kind).fields) {
      if (!field.is_place()) continue;
      for (auto& thing : things.*Info::list) {
        Value value = field.get(&thing);
        if (auto* const point = std::get_if<Vec2>(&value)) *point = fine(place(*point));
        if (auto* const points = std::get_if<std::vector<Vec2>>(&value))
          for (Vec2& point : *points) point = fine(place(point));
        field.put(&thing, value);
      }
    }
    if constexpr (HasCentre<ThingOf<Info>>) {
      for (auto& thing : things.*Info::list) {
        const Vec2 centre = fine(place(Vec2{thing.x, thing.y}));
        thing.x = centre.x, thing.y = centre.y;
      }
    }
  });
  for (ForceField& field : things.fields) {
    if (!field.x || !field.y) continue;
    const Vec2 centre = fine(place(Vec2{*field.x, *field.y}));
    field.x = centre.x, field.y = centre.y;
  }
}

}  // namespace

Scene gather(const Scene& scene, const std::vector<Selection>& selection) {
  Scene things{scene.settings};
  for_each_kind([&](auto info) {
    auto& list = things.*info.list;
    for (const Selection each : selection) {
      if (each.kind != info.kind) continue;
      if (const auto* thing = find_by_id(scene.*info.list, each.id)) list.push_back(*thing);
    }
    std::ranges::sort(list, {}, &ThingOf<decltype(info)>::id);
  });
  for (Ball& ball : things.balls) ball.placed = false;
  return things;
}

std::vector<Selection> all_of(const Scene& things) {
  std::vector<Selection> all;
  for_each_thing(things, [&](const auto& thing) { all.push_back(selection_of(thing)); });
  return all;
}

std::size_t count_of(const Scene& things) {
  std::size_t count = 0;
  for_each_kind([&](auto info) { count += (things.*info.list).size(); });
  return count;
}

Area bounds_of(const Scene& things) {
  std::optional<Area> bounds;
  const auto include = [&](Vec2 at, double r) {
    const Area old = bounds.value_or(Area{at, at});
    bounds = {{std::min(old.from.x, at.x - r), std::min(old.from.y, at.y - r)},
              {std::max(old.to.x, at.x + r), std::max(old.to.y, at.y + r)}};
  };
  for_each_thing(things, [&]<class Thing>(const Thing& thing) {
    if constexpr (IsWall<Thing>) {
      for (const Vec2 point : path_of(thing)) include(point, 0);
    } else if constexpr (HasCentre<Thing>) {
      include({thing.x, thing.y}, thing.r);
    } else if constexpr (std::is_same_v<Thing, ForceField>) {
      for (const Vec2 point : path_of(thing, things.settings)) include(point, 0);
    } else {
      if (thing.anchor) include(*thing.anchor, 0);
      for (const Vec2 pulley : thing.over) include(pulley, 0);
    }
  });
  return bounds.value_or(Area{});
}

Scene shifted(Scene things, Vec2 shift) {
  move_points(things, [&](Vec2 point) { return point + shift; });
  return things;
}

Scene turned_about(Scene things, Vec2 centre, double degrees) {
  const Vec2 by = direction_at(degrees / 360);
  move_points(things, [&](Vec2 point) { return centre + turned(point - centre, by); });
  for_each_thing(things, [&](auto& thing) {
    if constexpr (requires { thing.vx; }) {
      const Vec2 velocity = fine(turned({thing.vx, thing.vy}, by));
      thing.vx = velocity.x, thing.vy = velocity.y;
    }
  });
  for (Arc& arc : things.arcs) arc.start = fine_angle(std::fmod(arc.start + degrees + 360, 360));
  return things;
}

Link with_pulleys(Link rope, std::vector<Vec2> pulleys) {
  rope.over = std::move(pulleys);
  if (!rope.spring) rope.length.reset();
  return rope;
}

void change_pulleys(const Link& rope, std::vector<Vec2> pulleys, Requests& requests) {
  const Scene was{.links = {rope}};
  change_all(was, was, {.links = {with_pulleys(rope, std::move(pulleys))}}, requests);
}

Scene copy_of(const Scene& scene, const std::vector<Selection>& selection) {
  Scene things = gather(scene, selection);
  const auto is_copied = [&](std::optional<Id> ball) {
    return ball && find_by_id(things.balls, *ball) != nullptr;
  };
  things.links.clear();
  for (const Link& link : scene.links) {
    if (is_copied(link.ball) && (link.anchor || is_copied(link.other)))
      things.links.emplace_back(link).unload();
  }
  std::erase_if(things.ranges, [&](const Range& range) { return is_copied(range.follow); });
  for (Range& range : things.ranges) range.follow.reset();
  for (const Range& range : scene.ranges) {
    if (is_copied(range.follow)) things.ranges.push_back(range);
  }
  return things;
}

Scene with_free_names(Scene things, const Scene& scene) {
  std::set<std::string> taken;
  for_each_thing(scene, [&](const auto& thing) {
    if (!thing.name.empty()) taken.insert(thing.name);
  });
  for_each_thing(things, [&](auto& thing) {
    const std::string stem = thing.name.substr(0, thing.name.find_last_not_of("0123456789 ") + 1);
    for (int number = 2; !thing.name.empty() && !taken.insert(thing.name).second; ++number)
      thing.name = stem + " " + std::to_string(number);
  });
  return things;
}

void add_all(const Scene& things, Requests& requests) {
  for_each_kind([&](auto info) {
    if (!(things.*info.list).empty())
      requests.edit(Add<ThingOf<decltype(info)>>{things.*info.list});
  });
}

void remove_all(const Scene& things, Requests& requests) {
  std::vector<Remove> removals;
  for_each_kind([&](auto info) {
    Remove& remove = removals.emplace_back(Remove{info.kind, {}});
    for (const auto& thing : things.*info.list) remove.ids.push_back(thing.id);
  });
  // Balls last, as each takes its links with it.
  for (auto remove = removals.rbegin(); remove != removals.rend(); ++remove) {
    if (!remove->ids.empty()) requests.edit(std::move(*remove));
  }
}

void change_all(const Scene& original, const Scene& last, const Scene& wanted, Requests& requests) {
  for_each_kind([&](auto info) {
    for (const auto& thing : wanted.*info.list) {
      const auto* const first = find_by_id(original.*info.list, thing.id);
      const auto* const latest = find_by_id(last.*info.list, thing.id);
      if (first == nullptr || latest == nullptr) continue;
      Change change{info.kind, thing.id, {}};
      for (const Field& field : schema_of(info.kind).fields) {
        const Value value = field.get(&thing);
        if (!field.is_derived && (value != field.get(first) || value != field.get(latest)))
          change.values.push_back({std::string(field.name), value});
      }
      if (!change.values.empty()) requests.edit(std::move(change));
    }
  });
}

}  // namespace ballpit::ui
