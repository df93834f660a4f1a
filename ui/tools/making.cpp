// The tools that add something. The same code makes the outline that shows and the thing itself.
#include "ballpit/support/turning.hpp"
#include "ui/tools/drag.hpp"
#include "ui/tools/readings.hpp"
#include "ui/tools/recipes.hpp"

namespace ballpit::ui {
namespace {

constexpr double aim_frames = 10;  // a ball is aimed at where it would be after this long
constexpr Color peg_color{0x8793a5};

bool makes_walls(Tool tool) {
  return tool == Tool::segment || tool == Tool::box || tool == Tool::arc || tool == Tool::curve;
}

Snap start_for(Tool tool, const ToolContext& context) {
  const Snapper snapper = context.snapper();
  if (!makes_walls(tool)) return snapper.on_grid(context.at());
  return snapper.point(context.at(),
                       context.chain.empty() ? std::nullopt : std::optional(context.chain.back()));
}

class MakingDrag : public Drag {
 public:
  MakingDrag(Tool tool, const ToolContext& context)
      : tool_(tool),
        start_(start_for(tool, context)),
        stroke_{start_.at},
        first_ball_(context.picked_ball()) {}

  void carry_on(ToolContext& context) override {
    if (context.moved && context.at() != stroke_.back()) stroke_.push_back(context.at());
    context.preview.snap = start_;
    context.preview.things = made(context);
    // These have nothing to show for the drag itself.
    const bool aims = tool_ == Tool::ball || tool_ == Tool::emitter;
    if (context.moved && aims) context.preview.things.segments.push_back({start_.at, context.at()});
  }

  void finish(ToolContext& context) override {
    std::vector<Vec2>& chain = context.chain;
    if (tool_ != Tool::segment || (chain.empty() && context.moved))
      return add_all(with_material_of(context.options.wall, made(context)), context.requests);
    const Vec2 corner = start_for(tool_, context).at;
    const bool ends = !chain.empty() && (corner == chain.front() ||
                                         length(corner - chain.back()) < context.pointer.spot.r);
    if (!ends || corner == chain.front()) chain.push_back(corner);
    if (ends) end_chain(chain, context.options, context.requests);
  }

 private:
  Scene made(ToolContext& context) const {
    switch (tool_) {
      case Tool::ball:
      case Tool::peg:
        return {.balls = {ball(context)}};
      case Tool::emitter:
        return {.emitters = {aimed(context.options.emitter, context)}};
      case Tool::range:
        return {.ranges = {range(context)}};
      case Tool::field:
        return {.fields = {field(context)}};
      case Tool::segment:
        return segments(context);
      default:
        break;
    }
    if (!context.moved) return {};
    if (tool_ == Tool::box) return box(context);
    if (tool_ == Tool::wheel) return wheel(context);
    return tool_ == Tool::arc ? arc(context) : curve(context);
  }

  Snap far_end(ToolContext& context, bool is_line = true) const {
    const Snap end =
        context.snapper().point(context.at(), is_line ? std::optional(start_.at) : std::nullopt);
    context.preview.snap = end;
    return end;
  }
  double radius(ToolContext& context) const {
    const double r =
        std::max(1.0, context.snapper().on_grid({length(context.at() - start_.at), 0}).at.x);
    context.preview.reading = "r " + length_reading(r, context.status.scale);
    return r;
  }

  Emitter aimed(Emitter recipe, ToolContext& context) const {
    recipe.x = start_.at.x;
    recipe.y = start_.at.y;
    if (!context.moved || tool_ == Tool::peg) return recipe;
    const Vec2 aim = round_velocity((context.at() - start_.at) / aim_frames, context.status.scale);
    context.preview.reading = velocity_reading(aim, context.status.scale);
    recipe.vx = aim.x;
    recipe.vy = aim.y;
    return recipe;
  }

  Ball ball(ToolContext& context) const {
    const Emitter recipe = aimed(context.options.balls, context);
    Random random = random_at(start_.at, context.scene());
    if (tool_ == Tool::ball) return ball_from(recipe, start_.at, random);
    return {.x = recipe.x, .y = recipe.y, .r = recipe.r, .color = peg_color, .pinned = true};
  }

  Range range(ToolContext& context) const {
    const bool follows =
        !context.options.drain && context.status.moment.ball(first_ball_) != nullptr;
    return {.x = start_.at.x,
            .y = start_.at.y,
            .r = context.moved ? radius(context) : Range{}.r,
            .follow = follows ? first_ball_ : std::nullopt,
            .remove = context.options.drain};
  }

  ForceField field(ToolContext& context) const {
    ForceField field;
    const FieldKind& kind = field_kinds.at(context.options.field_kind);
    field.*kind.key = kind.value;
    if (context.options.round_field) {
      field.x = start_.at.x, field.y = start_.at.y;
      field.r = context.moved ? radius(context) : Range{}.r;
    } else if (context.moved) {
      field.from = start_.at, field.to = far_end(context, false).at;
    }
    return field;
  }

  Scene segments(ToolContext& context) const {
    std::vector<Vec2> corners = context.chain;
    if (corners.empty() && !context.moved) return {};
    if (corners.empty()) corners.push_back(start_.at);
    const Snap end = context.snapper().point(context.at(), corners.back());
    context.preview.snap = end;
    context.preview.reading = line_reading(end.at - corners.back(), context.status.scale);
    corners.push_back(end.at);
    return walls_through(corners);
  }

  Scene box(ToolContext& context) const {
    const Vec2 a = start_.at;
    Vec2 b = far_end(context, false).at;
    if (context.pointer.shift) b.y = fine(a.y + std::copysign(b.x - a.x, b.y - a.y));
    context.preview.reading = length_reading(std::abs(b.x - a.x), context.status.scale) + " × " +
                              length_reading(std::abs(b.y - a.y), context.status.scale);
    if (a.x == b.x || a.y == b.y) return walls_through({a, b});
    return walls_through({a, {b.x, a.y}, b, {a.x, b.y}, a});
  }

  Scene arc(ToolContext& context) const {
    const ToolOptions& options = context.options;
    if (options.ring) return {.arcs = {{.x = start_.at.x, .y = start_.at.y, .r = radius(context)}}};
    const Vec2 to = far_end(context).at;
    // Drawn from left to right it is a bowl.
    const Vec2 own = turned(unit(to - start_.at), direction_at(options.sweep / 720));
    Scene walls;
    run_on({start_.at, options.run_on ? start_.onward.value_or(own) : own}, to, walls);
    for (const Arc& each : walls.arcs)
      context.preview.reading = arc_reading(each, context.status.scale);
    return walls;
  }

  Scene curve(ToolContext& context) const {
    const Snap end = far_end(context, false);
    std::vector<Vec2> stroke = stroke_;
    stroke.back() = end.at;
    const auto direction = [&](const Snap& snap, double sense) {
      return context.options.run_on && snap.onward ? std::optional(*snap.onward * sense)
                                                   : std::nullopt;
    };
    return smooth_curve(stroke, context.options.smoothing, direction(start_, 1),
                        direction(end, -1));
  }

  Scene wheel(ToolContext& context) const {
    const Vec2 paddle = far_end(context).at - start_.at;
    context.preview.reading = "r " + length_reading(length(paddle), context.status.scale);
    Scene walls;
    const int paddles = static_cast<int>(context.options.paddles);
    for (int i = 0; i < paddles && paddle != Vec2{}; ++i) {
      walls.segments.push_back(
          {.from = start_.at,
           .to = tidy(start_.at + turned(paddle, direction_at(1.0 * i / paddles))),
           .spin = context.options.wheel_spin,
           .pivot = start_.at});
    }
    return walls;
  }

  Tool tool_;
  Snap start_;
  std::vector<Vec2> stroke_;
  std::optional<Id> first_ball_;
};

}  // namespace

std::unique_ptr<Drag> begin_making(Tool tool, const ToolContext& context) {
  return std::make_unique<MakingDrag>(tool, context);
}

void hover_making(Tool tool, ToolContext& context) {
  if (context.pointer.over_box) {
    MakingDrag(tool, context).carry_on(context);
  } else {
    context.preview.things = walls_through(context.chain);
  }
}

}  // namespace ballpit::ui
