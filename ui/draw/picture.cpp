#include "ui/draw/picture.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/threads.hpp"
#include "ui/draw/backdrop.hpp"
#include "ui/draw/field_painter.hpp"
#include "ui/draw/link_painter.hpp"
#include "ui/draw/measuring.hpp"
#include "ui/draw/ticks.hpp"
#include "ui/draw/wall_painter.hpp"

namespace ballpit::ui {
namespace {

constexpr std::size_t most_with_rims = 5000;

/// What the colour scale shows for each ball; empty if it is not in use.
std::vector<double> shades_of(const Moment& moment, Coloring coloring) {
  if (coloring == Coloring::own) return {};
  const std::vector<Ball>& balls = moment.scene.balls;
  std::vector<double> shades(balls.size());
  if (coloring == Coloring::speed) {
    std::ranges::transform(balls, shades.begin(),
                           [](const Ball& ball) { return length(ball.velocity()); });
    return shades;
  }
  for (const Contact& contact : moment.contacts) {
    for (const Ball* ball : {moment.ball(contact.a), moment.ball(contact.b)}) {
      shades[static_cast<std::size_t>(ball - balls.data())] +=
          contact.force / (2 * std::numbers::pi * ball->r);
    }
  }
  return shades;
}

/// It is round in the units on show. One outlier does not darken the rest.
double top_of_scale(const std::vector<double>& shades, const Picture& picture) {
  const double factor = picture.scale().factor(picture.shaded_quantity());
  const double high = seldom_exceeded(shades);
  return round_step((high > 0 ? std::max(high, 1e-4) : 1) * factor) / factor;
}

class Painter {
 public:
  Painter(const Picture& picture, Brush brush)
      : picture_(picture), moment_(picture.moment), brush_(brush) {}

  void paint(const std::vector<double>& shades, double top) {
    if (picture_.backdrop != nullptr) {
      brush_.copy(*picture_.backdrop);
    } else {
      draw_empty_box(picture_, brush_);
    }
    draw_fields(picture_, brush_);
    for (std::size_t i = 0; i < moment_.watches.size(); ++i)
      range_area(moment_.scene.ranges[i], moment_.watches[i]);
    if (picture_.shows().trails && picture_.trails != nullptr) trails();
    draw_links(picture_, brush_);
    balls(shades, top);
    if (picture_.trails != nullptr) spokes();
    if (picture_.shows().force_chains) force_chains();
    if (picture_.ghost != nullptr) ghosts(*picture_.ghost);
    draw_walls(picture_, brush_);
    for (const Emitter& each : moment_.scene.emitters) emitter(each);
    for (std::size_t i = 0; i < moment_.watches.size(); ++i)
      range_edge(moment_.scene.ranges[i], moment_.watches[i]);
    draw_measuring(picture_, brush_);
  }

 private:
  [[nodiscard]] Circle on_screen(Circle world) const { return picture_.on_screen(world); }
  [[nodiscard]] double units(double count) const { return count * picture_.density; }

  [[nodiscard]] Color color_of(const Ball& ball) const { return picture_.color_of(ball); }

  void stroke(Vec2 from, Vec2 to, double width, Color color, double opacity = 1) {
    brush_.line(picture_.at(from), picture_.at(to), units(width), color, opacity);
  }

  void balls(const std::vector<double>& shades, double top) {
    const std::vector<Ball>& all = moment_.scene.balls;
    for (std::size_t i = 0; i < all.size(); ++i) {
      Circle circle = on_screen(all[i].circle());
      circle.r = std::max(circle.r, picture_.least_radius);
      if (!brush_.reaches(circle)) continue;
      Color color = shades.empty() ? color_of(all[i]) : palette::scale(shades[i] / top);
      if (picture_.shows().force_chains) color = mix(color, colors_.box, 0.5);
      brush_.disc(circle, color);
      if (circle.r >= units(3)) draw_ball_signs(picture_, all[i], circle, brush_);
      if (circle.r < units(6)) continue;
      // A darker rim tells overlapping balls of one colour apart.
      if (all.size() <= most_with_rims)
        brush_.ring({circle.centre, circle.r - units(0.75)}, units(1), colors_.box, 0.22);
      if (all[i].pinned) brush_.disc({circle.centre, units(2)}, colors_.box, 0.7);
    }
  }

  void trails() {
    for (const Trails::Mark& mark : picture_.trails->marks) {
      const Ball* const ball = moment_.ball(mark.id);
      for (std::size_t i = 1; ball != nullptr && i < mark.trail.size(); ++i) {
        const double freshness = static_cast<double>(i) / static_cast<double>(mark.trail.size());
        stroke(mark.trail[i - 1], mark.trail[i], 1.5, color_of(*ball), 0.7 * freshness);
      }
    }
  }

  void spokes() {
    for (const Trails::Mark& mark : picture_.trails->marks) {
      const Ball* const ball = moment_.ball(mark.id);
      if (ball == nullptr || on_screen(ball->circle()).r < units(3)) continue;
      const Vec2 spoke = Vec2{std::cos(mark.angle), std::sin(mark.angle)} * ball->r;
      if (picture_.shows().spin) {
        stroke(ball->position(), ball->position() + spoke * 0.85, 2, colors_.box, 0.8);
      } else if (mark.angle != 0 && moment_.scene.balls.size() < Trails::most_balls) {
        brush_.disc(on_screen({ball->position() + spoke * 0.55, 0.2 * ball->r}), colors_.box, 0.45);
      }
    }
  }

  void force_chains() {
    double total = 0;
    for (const Contact& contact : moment_.contacts) total += contact.force;
    if (total == 0) return;
    for (const Contact& contact : moment_.contacts) {
      const double load =
          std::min(contact.force * static_cast<double>(moment_.contacts.size()) / total / 3, 1.0);
      const Ball& a = *moment_.ball(contact.a);
      const double widest = std::clamp(on_screen(a.circle()).r / units(2), 1.0, 6.0);
      stroke(a.position(), moment_.ball(contact.b)->position(), std::max(widest * load, 0.8),
             colors_.text, 0.15 + 0.85 * load);
    }
  }

  void ghosts(const Moment& ghost) {
    const bool few = ghost.scene.balls.size() <= 20;
    for (const Ball& ball : ghost.scene.balls) {
      Circle circle = on_screen(ball.circle());
      if (few) circle.r = std::max(circle.r, units(4));
      // An outline alone is easy to miss when it is small.
      if (circle.r < units(few ? 16 : 2)) brush_.disc(circle, color_of(ball), 0.35);
      if (circle.r >= units(2)) brush_.ring(circle, units(few ? 2.25 : 1.75), color_of(ball), 0.85);
    }
  }

  void emitter(const Emitter& emitter) {
    const Color color = emitter.emitted < emitter.limit ? colors_.green : colors_.quiet;
    const Circle mouth = on_screen({{emitter.x, emitter.y}, emitter.r});
    brush_.ring({mouth.centre, mouth.r + units(4)}, units(2), color);
    draw_arrow(brush_, mouth.centre, Vec2{emitter.vx, emitter.vy} * (10 * picture_.camera.zoom),
               {units(1.5), color});
  }

  [[nodiscard]] Color color_of(const Range& range, const Moment::Watch& watch) const {
    if (range.remove) return colors_.purple;
    return watch.count > 0 ? colors_.orange : colors_.blue;
  }

  /// A range that a probe counts in is drawn faintly, lest it be taken for a wall.
  [[nodiscard]] bool is_counter(const Range& range) const {
    return !range.follow && !range.remove &&
           std::ranges::any_of(picture_.view.probes, [&](const Probe& probe) {
             return probe.of && probe.of->name == range.name;
           });
  }

  void range_area(const Range& range, const Moment::Watch& watch) {
    if (range.remove) return brush_.disc(on_screen(range.circle()), palette::dark.outside, 0.75);
    if (is_counter(range)) return brush_.disc(on_screen(range.circle()), colors_.quiet, 0.08);
    brush_.disc(on_screen(range.circle()), color_of(range, watch), watch.count > 0 ? 0.16 : 0.05);
  }

  void range_edge(const Range& range, const Moment::Watch& watch) {
    if (is_counter(range))
      return brush_.ring(on_screen(range.circle()), units(1), colors_.quiet, 0.25);
    const Color color = color_of(range, watch);
    brush_.ring(on_screen(range.circle()), units(2), color, watch.count > 0 ? 1 : 0.6);
    if (const Ball* const target = moment_.ball(watch.nearest)) {
      const Circle circle = on_screen(target->circle());
      stroke(range.circle().centre, target->position(), 1.5, color);
      brush_.ring({circle.centre, circle.r + units(4)}, units(2), color);
    }
  }

  const Picture& picture_;
  const Palette& colors_ = picture_.colors();
  const Moment& moment_;
  Brush brush_;
};

}  // namespace

// A pale ball would vanish in the light theme's white box, so there it is shaded.
Color Picture::color_of(const Ball& ball) const {
  if (!ball.color) return light ? colors().quiet : colors().text;
  const bool pale = (static_cast<std::uint32_t>(*ball.color) & 0x808080) == 0x808080 &&
                    (static_cast<std::uint32_t>(*ball.color) & 0xff00) > 0xd000;
  return light && pale ? mix(*ball.color, colors().text, 0.25) : *ball.color;
}

bool Trails::shows_turning(const Moment& moment) const {
  const std::vector<Ball>& balls = moment.scene.balls;
  return !marks.empty() ||
         (balls.size() < most_balls &&
          std::ranges::any_of(balls, [](const Ball& ball) { return ball.spin != 0; }));
}

void Trails::follow(const Moment& moment) {
  constexpr std::size_t trail_length = 40;
  constexpr std::int64_t longest_gap = 30;  // frames; any more is a seek
  const std::int64_t passed = moment.scene.progress.frame - frame;
  frame = moment.scene.progress.frame;
  if (passed < 0 || passed > longest_gap) marks.clear();
  std::vector<Mark> next;
  const std::vector<Ball>& balls = moment.scene.balls;
  for (std::size_t i = 0; i < balls.size(); i += balls.size() / most_balls + 1) {
    Mark* const old = find_by_id(marks, balls[i].id);
    Mark& mark = next.emplace_back(old != nullptr ? std::move(*old) : Mark{balls[i].id, {}});
    if (old != nullptr && passed == 0) continue;
    mark.angle += old != nullptr ? balls[i].spin * static_cast<double>(passed) : 0;
    mark.trail.push_back(balls[i].position());
    if (mark.trail.size() > trail_length) mark.trail.pop_front();
  }
  marks = std::move(next);
}

double draw(const Picture& picture, Canvas& canvas) {
  const std::vector<double> shades = shades_of(picture.moment, picture.shows().coloring);
  const double top = picture.shows().coloring == Coloring::own ? 0 : top_of_scale(shades, picture);
  if (canvas.pixels.empty()) return top;

  // Threads take bands of rows with equal shares of the balls, which often lie at the bottom.
  const std::vector<Ball>& balls = picture.moment.scene.balls;
  const std::size_t bands = threads_worth_using(balls.size(), default_threads());
  std::vector<double> heights;
  for (std::size_t i = 0; bands > 1 && i < balls.size(); i += balls.size() / 256 + 1) {
    heights.push_back(std::clamp<double>(picture.at(balls[i].position()).y, 0, canvas.height));
  }
  std::ranges::sort(heights);
  const auto border = [&](std::size_t band) {
    if (band == 0) return 0;
    return band == bands ? canvas.height : static_cast<int>(heights[heights.size() * band / bands]);
  };
  in_parallel(bands, [&](std::size_t band) {
    Painter(picture, Brush(canvas, border(band), border(band + 1))).paint(shades, top);
  });
  return top;
}

}  // namespace ballpit::ui
