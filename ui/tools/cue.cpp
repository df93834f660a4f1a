// Shooting a ball: draw back from anywhere, and let go.
#include "ui/tools/annotating.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {
namespace {

constexpr double longest_pull = 0.22;  // of the box's width

class CueDrag : public Drag {
 public:
  CueDrag(Mark mark, Vec2 start) : mark_(std::move(mark)), start_(start) {}

  void carry_on(ToolContext& context) override {
    const Ball* const ball = context.status.moment.ball(mark_.ball);
    if (ball == nullptr || pull(context) == Vec2{}) return;
    Shot& shot = context.preview.shot.emplace(Shot{ball->circle(), pull(context), {}});
    shot.end = ball->position() + shot.pull;
    context.preview.reading =
        context.status.scale.text(length(velocity(context)), quantities::speed, 2);
    if (context.scene().balls.size() > large_crowd) return;  // as it takes a copy of the world
    const Vec2 travel = unit(shot.pull) * length(context.status.moment.box());
    const std::optional<Hit> hit = World(context.scene()).cast(ball->circle(), travel, ball->mask);
    if (!hit) return;
    shot.end = ball->position() + travel * hit->time;
    if (hit->kind == Kind::ball) shot.struck = context.status.moment.ball(hit->other)->circle();
  }

  void finish(ToolContext& context) override {
    const Ball* const ball = context.status.moment.ball(mark_.ball);
    if (ball == nullptr || pull(context) == Vec2{}) return;
    if (context.status.paused) context.requests.add(ask::Pause{false});
    const Vec2 impulse = (fine(velocity(context)) - ball->velocity()) * ball->mass;
    context.requests.edit(Kick{ball->id, impulse.x, impulse.y});
  }

 private:
  static double full_pull(const ToolContext& context) {
    return longest_pull * context.status.moment.box().x;
  }

  /// Going back to the start calls the shot off.
  [[nodiscard]] Vec2 pull(const ToolContext& context) const {
    const Vec2 back = start_ - context.at();
    if (length(back) <= context.pointer.spot.r) return {};
    return back * std::min(full_pull(context) / length(back), 1.0);
  }

  [[nodiscard]] Vec2 velocity(const ToolContext& context) const {
    return pull(context) * (mark_.cue / full_pull(context));
  }

  Mark mark_;
  Vec2 start_;
};

}  // namespace

std::unique_ptr<Drag> begin_cue(const ToolContext& context) {
  const Status& status = context.status;
  if (!status.view.has_cue() || context.pointer.shift) return nullptr;
  const std::optional<Selection> under = thing_at(status.moment, context.pointer.spot);
  const bool edits = under || !context.selection.empty() || annotation_at(context).size() > 0;
  if (status.paused && edits) return nullptr;
  const Mark* chosen = nullptr;
  for (const Mark& mark : status.view.marks) {
    if (mark.cue == 0 || status.moment.ball(mark.ball) == nullptr) continue;
    if (chosen == nullptr || under == Selection{Kind::ball, mark.ball}) chosen = &mark;
  }
  return chosen != nullptr ? std::make_unique<CueDrag>(*chosen, context.at()) : nullptr;
}

}  // namespace ballpit::ui
