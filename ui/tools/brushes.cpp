// Paint, Erase and Push.
#include "ballpit/model/surfaces.hpp"
#include "ui/tools/annotating.hpp"
#include "ui/tools/recipes.hpp"

namespace ballpit::ui {
namespace {

Circle brush_of(Tool tool, const ToolContext& context) {
  const ToolOptions& options = context.options;
  if (tool == Tool::erase) return {tidy(context.at()), options.eraser_radius};
  return {tidy(context.at()), (tool == Tool::push ? 2 : 1) * options.brush_radius};
}

void erase_under(Circle rubber, const Moment& moment, Requests& requests) {
  Remove balls{Kind::ball, {}};
  for (const Ball& ball : moment.scene.balls) {
    if (overlaps(ball.circle(), rubber)) balls.ids.push_back(ball.id);
  }
  if (!balls.ids.empty()) return requests.edit(balls);
  if (const auto thing = thing_at(moment, rubber)) requests.edit(Remove{thing->kind, {thing->id}});
}

void paint_under(Circle brush, const Emitter& recipe, const Moment& moment, Requests& requests) {
  std::vector<Circle> taken;
  for (const Ball& ball : moment.scene.balls) {
    if (overlaps(ball.circle(), {brush.centre, brush.r + recipe.r})) taken.push_back(ball.circle());
  }
  Random random = random_at(brush.centre, moment.scene);
  constexpr int attempts = 40;
  Add<Ball> add;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Vec2 offset{random.either_way(brush.r), random.either_way(brush.r)};
    const Circle spot{tidy(brush.centre + offset), recipe.r};
    const auto in_the_way = [&](Circle other) { return overlaps(other, spot); };
    if (length(offset) > brush.r || clamp_into(moment.scene.settings, spot) != spot.centre ||
        std::ranges::any_of(taken, in_the_way) || wall_at(moment, spot))
      continue;
    taken.push_back(spot);
    add.things.push_back(ball_from(recipe, spot.centre, random));
  }
  if (!add.things.empty()) requests.edit(add);
}

/// It decides by what it sees, so it waits to see what it last did.
class BrushDrag : public Drag {
 public:
  explicit BrushDrag(Tool tool) : tool_(tool) {}

  void carry_on(ToolContext& context) override {
    const Circle brush = brush_of(tool_, context);
    context.preview.brush = brush;
    const Status& status = context.status;
    if (acted_on_ == status.moment_serial) return;
    const std::size_t before = context.requests.size();
    if (tool_ == Tool::paint)
      paint_under(brush, context.options.balls, status.moment, context.requests);
    if (tool_ == Tool::erase) erase_under(brush, status.moment, context.requests);
    if (context.requests.size() > before) acted_on_ = status.moment_serial;
  }
  // Rulers and labels lie over what is being erased, so they take a click that hits nothing else.
  void finish(ToolContext& context) override {
    if (tool_ == Tool::erase && acted_on_ == 0 && !context.moved)
      erase_annotation(brush_of(tool_, context), context);
  }

 private:
  Tool tool_;
  std::uint64_t acted_on_ = 0;
};

class PushDrag : public Drag {
 public:
  void carry_on(ToolContext& context) override {
    const Circle brush = brush_of(Tool::push, context);
    context.preview.brush = brush;
    if (std::exchange(last_, brush.centre) == brush.centre) return;
    context.requests.edit(Hand{.x = brush.centre.x,
                               .y = brush.centre.y,
                               .r = brush.r,
                               .push = context.options.pull ? -1.0 : 1.0});
  }
  void finish(ToolContext& context) override { context.requests.edit(Hand{}); }

 private:
  std::optional<Vec2> last_;
};

}  // namespace

std::unique_ptr<Drag> begin_brush(Tool tool) {
  if (tool == Tool::push) return std::make_unique<PushDrag>();
  return std::make_unique<BrushDrag>(tool);
}

void hover_brush(Tool tool, ToolContext& context) {
  if (context.pointer.over_box) context.preview.brush = brush_of(tool, context);
}

}  // namespace ballpit::ui
