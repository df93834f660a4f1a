// Rulers and labels as part of a selection.
#pragma once

#include <set>

#include "ballpit/instruments/view.hpp"
#include "ui/draw/canvas.hpp"

namespace ballpit::ui {

/// Some of a view's, by their places in its lists.
struct Annotations {
  std::set<std::size_t> labels{};
  std::set<std::size_t> rulers{};

  [[nodiscard]] std::size_t size() const { return labels.size() + rulers.size(); }
  friend bool operator==(const Annotations&, const Annotations&) = default;
};

/// The last ones of the view, as many as `added` has.
Annotations latest_of(const View& view, const View& added);
/// Those that lie wholly in the rectangle with these corners.
Annotations annotations_in(const View& view, Vec2 corner, Vec2 opposite);
/// A view with only these, and with the marks of the balls among the `things`.
View copy_of(const View& view, const Annotations& some, const Scene& things);
View without(View view, const Annotations& some);
View shifted(View view, const Annotations& some, Vec2 shift);
/// Each label's place, and each ruler's ends.
std::vector<Vec2> points_of(const View& view);

}  // namespace ballpit::ui
