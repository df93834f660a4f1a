#include "physics/history/places.hpp"

#include <map>

#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"

namespace ballpit {
namespace {

bool is_place(const Field& field) { return field.group == Group::main || field.name == "pivot"; }

class Places {
 public:
  Places(const World& world, std::set<std::pair<Kind, Id>>& known) : world_(world), known_(known) {}

  void add_tied_to(Id first) {
    if (!known_.emplace(Kind::ball, first).second) return;
    std::multimap<Id, Id> ties;
    for (const Link& link : world_.parts().links) {
      if (link.other) ties.insert({{link.ball, *link.other}, {*link.other, link.ball}});
    }
    for (std::vector<Id> waiting{first}; !waiting.empty();) {
      const Ball ball = world_.ball(waiting.back());
      waiting.pop_back();
      changes.push_back({Kind::ball, ball.id, {{"x", ball.x}, {"y", ball.y}}});
      for (auto [tie, end] = ties.equal_range(ball.id); tie != end; ++tie) {
        if (known_.emplace(Kind::ball, tie->second).second) waiting.push_back(tie->second);
      }
    }
  }

  void add_ends_of(const Link& link) {
    add_tied_to(link.ball);
    if (link.other) add_tied_to(*link.other);
  }

  void add_wheel_of(const auto& held) {
    for_each_wall(world_.parts(), [&]<class Wall>(const Wall& wall) {
      const bool is_part = static_cast<const void*>(&wall) == &held || turn_as_one(wall, held);
      if (!is_part || !known_.emplace(PartOf<Wall>::kind, wall.id).second) return;
      Change& change = changes.emplace_back(Change{PartOf<Wall>::kind, wall.id, {}});
      for (const Field& field : schema_of<Wall>().fields) {
        if (is_place(field) && !field.bookkeeping)
          change.values.push_back({std::string(field.name), field.get(&wall)});
      }
    });
  }

  std::vector<Change> changes;

 private:
  const World& world_;
  std::set<std::pair<Kind, Id>>& known_;
};

bool sets_any(const Change& change, auto matters) {
  return std::ranges::any_of(change.values, [&](const Assignment& each) {
    return matters(schema_of(change.kind).field(each.key), each.value);
  });
}

bool places_ball(const Field& field, const Value& /*value*/) {
  return field.name == "x" || field.name == "y" || field.name == "pinned";
}

bool reties(const Field& field, const Value& value) {
  return field.names_a_ball || field.name == "anchor" || field.name == "over" ||
         (field.name == "length" && value == Value{});
}

}  // namespace

bool moves_a_wall(const Change& change) {
  return (change.kind == Kind::segment || change.kind == Kind::arc) &&
         sets_any(change, [](const Field& field, const Value& /*value*/) {
           return is_place(field) || field.group == Group::motion;
         });
}

std::vector<Change> places_after(const Edit& edit, const World& world,
                                 std::set<std::pair<Kind, Id>>& known) {
  Places places(world, known);
  if (const auto* const add = std::get_if<Add<Link>>(&edit)) {
    for (const Link& link : add->things) places.add_ends_of(link);
  }
  const auto* const change = std::get_if<Change>(&edit);
  if (change == nullptr) return std::move(places.changes);
  if (change->kind == Kind::ball && sets_any(*change, places_ball)) places.add_tied_to(change->id);
  if (change->kind == Kind::link && sets_any(*change, reties))
    places.add_ends_of(*find_by_id(world.parts().links, change->id));
  for_each_wall(world.parts(), [&]<class Wall>(const Wall& wall) {
    if (PartOf<Wall>::kind != change->kind || wall.id != change->id || !moves_a_wall(*change))
      return;
    // A piston that is only given another speed still starts from its start.
    const bool is_still = wall.vx == 0 && wall.vy == 0 && wall.spin == 0;
    if (is_still || sets_any(*change, [](auto& field, auto&) { return is_place(field); }))
      places.add_wheel_of(wall);
  });
  return std::move(places.changes);
}

}  // namespace ballpit
