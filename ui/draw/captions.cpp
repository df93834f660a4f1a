#include "ui/draw/captions.hpp"

#include "ballpit/model/region.hpp"
#include "ballpit/support/turning.hpp"
#include "ui/draw/field_painter.hpp"
#include "ui/draw/grid.hpp"
#include "ui/draw/key.hpp"
#include "ui/draw/measuring.hpp"

namespace ballpit::ui {
namespace {

using Spots = std::vector<Lettering::Spot>;

class Captions {
 public:
  Captions(const Picture& picture, const Typeface& typeface, Canvas& canvas)
      : picture_(picture),
        em_(typeface.height()),
        size_(canvas.size()),
        lettering_(typeface, colors_, canvas) {}

  void keep_clear_of(const Area& plate) { lettering_.reserve(plate); }

  std::optional<Area> label(const Label& label) {
    const Vec2 middle = picture_.at({label.x, label.y});
    Spots spots{{{middle}}};
    for (int step = 0; step < 8; ++step) {
      for (const double way : {1.0, -1.0})
        spots.push_back({{middle, (0.4 + step) * em_}, {0, way}});
    }
    return lettering_.put(label.text, colors_.text, spots);
  }

  void ruler(const Ruler& ruler) {
    const Vec2 from = picture_.at(ruler.from);
    const Vec2 line = picture_.at(ruler.to) - from;
    Vec2 above = line == Vec2{} ? Vec2{0, -1} : perpendicular(line);
    if (above.y > 0) above = above * -1;
    Spots spots;
    for (const double share : {0.5, 0.7, 0.3, 0.9, 0.1, 1.0, 0.0}) {
      for (const double side : {1.0, -1.0})
        spots.push_back({{from + line * share, em_ / 5}, above * side});
    }
    lettering_.put(ruler_reading(ruler, scale_), colors_.yellow, spots, 0.85);
  }

  /// Outside the box if there is room, and otherwise along the picture's edges.
  void grid_numbers() {
    const Vec2 corner = picture_.at({0, picture_.moment.box().y});
    if (corner.y < 0 || corner.x > size_.x || picture_.at(picture_.moment.box()).x < 0 ||
        picture_.at({}).y > size_.y)
      return;
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
      const bool along_foot = axis == &Vec2::x;
      const bool outside = along_foot ? corner.y + em_ <= size_.y : corner.x >= 2 * em_;
      for (const GridLine& line : grid_lines(picture_, axis, size_.*axis)) {
        if (!line.major || (!along_foot && scale_.si && line.value == 0)) continue;
        Vec2 place{std::max(corner.x, 0.0), std::min(corner.y, size_.y)};
        place.*axis = line.pixel;
        lettering_.put(line.value == 0 ? "0" : scale_.text(line.value, quantities::length, 9),
                       colors_.quiet, {{{place}, along_foot ? Vec2{0, 1} : Vec2{-1, 0}}},
                       outside ? 0 : 0.7);
      }
    }
  }

  void ranges() {
    constexpr std::size_t most_named = 100;
    const Moment& moment = picture_.moment;
    if (moment.scene.ranges.size() > most_named) return;
    for (std::size_t i = 0; i < moment.watches.size(); ++i) {
      const Range& range = moment.scene.ranges[i];
      const Circle circle = picture_.on_screen(range.circle());
      const bool says_nothing = range.remove && range.name == "range " + std::to_string(range.id);
      if (circle.r < em_ || says_nothing) continue;
      // Away from the middle of the box, where the action tends to be.
      const bool below =
          range.y > 0.55 * moment.box().y && range.y + range.r < 0.95 * moment.box().y;
      const Vec2 way{0, below ? 1.0 : -1.0};
      Spots spots;
      for (const double side : {1.0, -1.0}) {
        Vec2 edge = circle.centre + way * (side * circle.r);
        if (Area{{}, size_}.holds(circle.centre)) edge.y = std::clamp(edge.y, 0.0, size_.y);
        for (const double gap : {0.0, 1.1 * em_}) spots.push_back({{edge, gap}, way * side});
      }
      lettering_.put(
          range.remove ? range.name : range.name + ": " + std::to_string(moment.watches[i].count),
          mix(colors_.text, colors_.box, 0.15), spots);
    }
  }

  void field(const ForceField& field) {
    const Region region(field, picture_.moment.scene.settings);
    const Vec2 top{(region.low.x + region.high.x) / 2, region.low.y};
    // The middle is where the action tends to be.
    const Vec2 spot = picture_.at(region.circle ? top : region.low);
    lettering_.put(field_caption(field, scale_), colors_.quiet,
                   around({spot, em_ / 4}, {region.circle ? 0.0 : 1.0, 1}));
  }

  void forces() {
    for (const ForceArrow& arrow : picture_.forces) reserve_along(arrow.from, arrow.shift);
    for (const ForceArrow& arrow : picture_.forces) {
      const double size = length(arrow.force);
      // The engine's unit of force is longer than it is helpful.
      const std::string value = scale_.text(size, scale_.si ? quantities::force : Quantity{}, 3);
      lettering_.put(std::string(arrow.name) + " " + value, arrow.color,
                     around({arrow.from + arrow.shift, 0.4 * em_}, arrow.force));
    }
  }

  /// The balls and their arrows, where they are few.
  void keep_clear_of(const Moment& moment, const std::vector<ArrowKind>& arrows) {
    if (!has_few_balls(moment)) return;
    for (const Ball& ball : moment.scene.balls) {
      if (ball.pinned) continue;
      const Circle circle = picture_.on_screen(ball.circle());
      reserve(circle.centre, 0.7 * circle.r);
      for (const ArrowKind& kind : arrows)
        reserve_along(circle.centre, kind.value_of(ball) * kind.pixels);
    }
  }

  /// `run` names the run, where there are two.
  void mark(const Mark& mark, const Moment& moment, const std::string& run) {
    const Ball* const ball = moment.ball(mark.ball);
    if (ball == nullptr) return;
    const std::string comma = mark.label.empty() || run.empty() ? "" : ", ";
    lettering_.put(mark.label + comma + run, colors_.text,
                   around(picture_.on_screen(ball->circle()), {0, -1}));
  }

  void arrow_values(const Moment& moment, const ArrowKind& kind) {
    const bool is_ghost = &moment != &picture_.moment;
    if (!has_few_balls(moment)) return;
    for (const Ball& ball : moment.scene.balls) {
      const Vec2 shift = kind.value_of(ball) * kind.pixels;
      if (ball.pinned || length(shift) < 1) continue;
      const Circle circle = picture_.on_screen(ball.circle());
      const Ball* const twin = picture_.moment.ball(ball.id);
      if (is_ghost && twin != nullptr &&
          length(picture_.at(twin->position()) - circle.centre) < 3 * em_)
        continue;  // one could not tell whose value is whose
      // Beside the head and not beyond it, where the other arrow or the next ball may be.
      Vec2 side = perpendicular(shift) * (shift.x < 0 ? -1 : 1);
      if (!kind.times_mass) side = side * -1;
      const bool is_short = length(shift) < circle.r + 2 * em_;
      lettering_.put(scale_.text(length(kind.value_of(ball)), kind.quantity, 3),
                     mix(kind.style.color, colors_.box, is_ghost ? 0.3 : 0),
                     around(is_short ? circle : Circle{circle.centre + shift, 0.4 * em_}, side));
    }
  }

 private:
  void reserve(Vec2 middle, double half) {
    lettering_.reserve({middle - Vec2{half, half}, middle + Vec2{half, half}});
  }

  void reserve_along(Vec2 from, Vec2 shift) {
    constexpr int pieces = 12;
    for (int i = 1; i <= pieces; ++i) reserve(from + shift * (1.0 * i / pieces), em_ / 8);
  }

  [[nodiscard]] Spots around(Circle circle, Vec2 best) const {
    Spots spots;
    for (const Vec2 way : {best, best * -1, perpendicular(best), perpendicular(best) * -1}) {
      for (const double gap : {0.0, 1.1 * em_})
        spots.push_back({{circle.centre, circle.r + gap}, way});
    }
    const Vec2 aslant = best + perpendicular(best);
    for (const Vec2 way : {aslant, perpendicular(aslant), aslant * -1, perpendicular(aslant) * -1})
      spots.push_back({circle, way});
    return spots;
  }

  const Picture& picture_;
  const Palette& colors_ = picture_.colors();
  Scale scale_ = picture_.scale();
  double em_;
  Vec2 size_;
  Lettering lettering_;
};

}  // namespace

// What stands still goes first, so that only what moves anyway has to give way.
std::vector<std::optional<Area>> write_captions(const Picture& picture, double top,
                                                const Typeface& typeface, Canvas& canvas) {
  const View& view = picture.view;
  Captions captions(picture, typeface, canvas);
  if (const std::optional<Area> key = draw_key(picture, top, typeface, canvas))
    captions.keep_clear_of(*key);
  std::vector<std::optional<Area>> labels;
  labels.reserve(view.labels.size());
  for (const Label& label : view.labels) labels.push_back(captions.label(label));
  for (const Ruler& ruler : view.rulers) captions.ruler(ruler);
  if (picture.shows().grid) captions.grid_numbers();
  captions.ranges();
  for (const ForceField& field : picture.moment.scene.fields) captions.field(field);

  const std::vector<ArrowKind> arrows = arrow_kinds(picture);
  captions.keep_clear_of(picture.moment, arrows);
  if (picture.ghost != nullptr) captions.keep_clear_of(*picture.ghost, arrows);
  captions.forces();
  for (const Mark& mark : view.marks) {
    captions.mark(mark, picture.moment, picture.ghost != nullptr ? view.display.name : "");
    if (picture.ghost != nullptr && !view.display.ghost_name.empty())
      captions.mark(mark, *picture.ghost, view.display.ghost_name);
  }
  for (const ArrowKind& kind : arrows) {
    captions.arrow_values(picture.moment, kind);
    // A scene's own ghost is there to be compared. That of a rewind often just repeats the run.
    if (picture.ghost != nullptr && !view.display.ghost.empty())
      captions.arrow_values(*picture.ghost, kind);
  }
  return labels;
}

}  // namespace ballpit::ui
