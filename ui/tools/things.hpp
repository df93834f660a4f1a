// Several things taken as one: a Scene of which only the lists and the box count.
#pragma once

#include "ballpit/model/surfaces.hpp"
#include "ui/request.hpp"
#include "ui/tools/picking.hpp"

namespace ballpit::ui {

template <class Entry>
void erase_at(std::vector<Entry>& list, std::size_t index) {
  list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
}

/// Copies of those that exist, in order of id.
Scene gather(const Scene& scene, const std::vector<Selection>& selection);
std::vector<Selection> all_of(const Scene& things);
std::size_t count_of(const Scene& things);
Area bounds_of(const Scene& things);

/// The point that a DragWall's target is for.
template <class Wall>
Vec2 held_point(const Wall& wall, ask::DragWall::Part part) {
  using Part = ask::DragWall::Part;
  if constexpr (requires { wall.from; }) {
    if (part != Part::whole) return part == Part::from ? wall.from : wall.to;
  }
  return pivot_of(wall);
}

Scene shifted(Scene things, Vec2 shift);
/// Clockwise on screen. Their velocities turn with them.
Scene turned_about(Scene things, Vec2 centre, double degrees);

/// It is cut to be just taut over them, unless it is elastic.
Link with_pulleys(Link rope, std::vector<Vec2> pulleys);
void change_pulleys(const Link& rope, std::vector<Vec2> pulleys, Requests& requests);

/// What can stand alone of the selection, with the links and ranges that belong to its balls.
Scene copy_of(const Scene& scene, const std::vector<Selection>& selection);
/// Numbers any thing whose name the scene has already.
Scene with_free_names(Scene things, const Scene& scene);

void add_all(const Scene& things, Requests& requests);
void remove_all(const Scene& things, Requests& requests);
/// Sets each key in which `wanted` differs from the same thing in `original` or in `last`.
void change_all(const Scene& original, const Scene& last, const Scene& wanted, Requests& requests);

}  // namespace ballpit::ui
