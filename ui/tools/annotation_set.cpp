#include "ui/tools/annotation_set.hpp"

#include "ballpit/schema/kinds.hpp"
#include "ui/tools/things.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {
namespace {

/// Calls `visit(list, places)` for the labels and for the rulers.
void for_both(auto& some, auto visit) {
  visit(&View::labels, some.labels);
  visit(&View::rulers, some.rulers);
}

std::array<Vec2, 2> extent_of(const Label& label) {
  return {{{label.x, label.y}, {label.x, label.y}}};
}
std::array<Vec2, 2> extent_of(const Ruler& ruler) { return {ruler.from, ruler.to}; }

void move_by(Label& label, Vec2 shift) {
  const Vec2 at = fine(Vec2{label.x, label.y} + shift);
  label.x = at.x, label.y = at.y;
}
void move_by(Ruler& ruler, Vec2 shift) {
  ruler = {fine(ruler.from + shift), fine(ruler.to + shift)};
}

}  // namespace

Annotations latest_of(const View& view, const View& added) {
  Annotations some;
  for_both(some, [&](auto list, auto& places) {
    const std::size_t size = (view.*list).size();
    for (std::size_t i = size - std::min(size, (added.*list).size()); i < size; ++i)
      places.insert(i);
  });
  return some;
}

Annotations annotations_in(const View& view, Vec2 corner, Vec2 opposite) {
  const Area area{{std::min(corner.x, opposite.x), std::min(corner.y, opposite.y)},
                  {std::max(corner.x, opposite.x), std::max(corner.y, opposite.y)}};
  Annotations some;
  for_both(some, [&](auto list, auto& places) {
    for (std::size_t i = 0; i < (view.*list).size(); ++i) {
      const auto [from, to] = extent_of((view.*list)[i]);
      if (area.holds(from) && area.holds(to)) places.insert(i);
    }
  });
  return some;
}

View copy_of(const View& view, const Annotations& some, const Scene& things) {
  View copy;
  for_both(some, [&](auto list, const auto& places) {
    for (const std::size_t i : places) (copy.*list).push_back((view.*list).at(i));
  });
  for (const Mark& mark : view.marks) {
    if (find_by_id(things.balls, mark.ball) != nullptr) copy.marks.push_back(mark);
  }
  return copy;
}

View without(View view, const Annotations& some) {
  for_both(some, [&](auto list, const auto& places) {
    for (auto i = places.rbegin(); i != places.rend(); ++i) erase_at(view.*list, *i);
  });
  return view;
}

View shifted(View view, const Annotations& some, Vec2 shift) {
  for_both(some, [&](auto list, const auto& places) {
    for (const std::size_t i : places) move_by((view.*list).at(i), shift);
  });
  return view;
}

std::vector<Vec2> points_of(const View& view) {
  std::vector<Vec2> points;
  for (const Label& label : view.labels) points.push_back({label.x, label.y});
  for (const Ruler& ruler : view.rulers) points.insert(points.end(), {ruler.from, ruler.to});
  return points;
}

}  // namespace ballpit::ui
