#include "ui/draw/free_body.hpp"

#include <utility>

#include "ui/draw/measuring.hpp"

namespace ballpit::ui {
namespace {

constexpr std::size_t most_diagrams = 8;
constexpr double usual_arrow = 64;     // in units of line width
constexpr double longest_arrow = 2.5;  // times that

std::vector<Id> balls_with_diagrams(const Picture& picture, std::span<const Id> selected) {
  const Moment& moment = picture.moment;
  std::vector<Id> ids(selected.begin(), selected.end());
  if (moment.scene.balls.size() > large_crowd) return {};  // as it runs a copy of the world
  if (picture.shows().forces && has_few_balls(moment)) {
    ids.clear();
    for (const Ball& ball : moment.scene.balls) ids.push_back(ball.id);
  } else if (picture.shows().forces && ids.empty()) {
    for (const Mark& mark : picture.view.marks) ids.push_back(mark.ball);
  }
  std::erase_if(ids, [&](Id id) { return moment.ball(id) == nullptr || moment.ball(id)->pinned; });
  return ids.size() <= most_diagrams ? ids : std::vector<Id>{};
}

std::vector<BallForces> foreseen(const Scene& scene, const std::vector<Id>& balls) {
  std::vector<BallForces> forces(balls.size());
  if (balls.empty()) return forces;
  try {
    World world(scene);
    world.set_threads(1);
    world.report_ball_forces(true);
    world.step();
    for (std::size_t i = 0; i < balls.size(); ++i) {
      if (world.has(Kind::ball, balls[i])) forces[i] = world.forces_on(balls[i]);
    }
  } catch (const Error&) {
    return forces;  // the run itself says why it cannot go on
  }
  return forces;
}

}  // namespace

void FreeBodies::keep_up_with(double largest, std::vector<Id> balls, std::int64_t frame) {
  constexpr int patience = 12;  // frames
  const std::int64_t passed = frame - std::exchange(frame_, frame);
  const bool is_astray = largest > longest_arrow * usual_force_ || largest < usual_force_ / 5;
  const bool plays_on = balls == balls_ && passed > 0 && passed < patience && usual_force_ > 0;
  frames_astray_ = is_astray ? frames_astray_ + 1 : 0;
  if (is_astray && (!plays_on || frames_astray_ > patience) && largest > 0) usual_force_ = largest;
  balls_ = std::move(balls);
}

std::vector<ForceArrow> FreeBodies::arrows(const Picture& picture, std::span<const Id> selected) {
  const std::vector<Id> balls = balls_with_diagrams(picture, selected);
  const std::vector<BallForces> all =
      foreseen((picture.exact != nullptr ? *picture.exact : picture.moment).scene, balls);
  double largest = 0;
  for (const BallForces& forces : all) {
    for (const Vec2 force : forces.by_cause) largest = std::max(largest, length(force));
  }
  keep_up_with(largest, balls, picture.moment.scene.progress.frame);

  const Palette& colors = picture.colors();
  const std::array by_cause{colors.green,  colors.blue, colors.red,    colors.yellow,
                            colors.orange, colors.blue, colors.purple, colors.orange};
  const double unit = picture.density;
  std::vector<ForceArrow> arrows;
  for (std::size_t i = 0; i < balls.size(); ++i) {
    const Circle ball = picture.on_screen(picture.moment.ball(balls[i])->circle());
    const std::size_t first = arrows.size();
    const auto add = [&](std::string_view name, Vec2 force, Color color) {
      const double size = length(force);
      if (!(size > 0.002 * usual_force_)) return;
      // Forces that point the same way stand side by side.
      const auto alongside =
          std::ranges::count_if(std::span(arrows).subspan(first), [&](const ForceArrow& it) {
            return dot(it.force, force) > 0.99 * size * length(it.force);
          });
      const Vec2 aside = perpendicular(force / size) * (9 * unit * static_cast<double>(alongside));
      const double pixels = std::min(size / usual_force_, longest_arrow) * usual_arrow * unit;
      arrows.push_back({name, force, ball.centre + aside, force * (pixels / size), color});
    };
    for (std::size_t cause = 0; cause < cause_names.size(); ++cause)
      add(cause_names[cause], all[i].by_cause[cause], by_cause[cause]);
    if (arrows.size() > first + 1) add("net force", all[i].net, colors.text);
  }
  return arrows;
}

}  // namespace ballpit::ui
