// The Link tool. A drag makes a whole link, and clicks lead one from a ball over its pulleys.
#include <utility>

#include "ui/tools/drag.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {
namespace {

constexpr double usual_spring = 0.01;

/// Over pulleys it is a taut rope whatever its kind, and elastic if that is a spring.
Scene styled(Link link, const ToolOptions& options, const Moment& moment) {
  if (options.link == LinkStyle::spring) link.spring = usual_spring;
  link.slack = options.link == LinkStyle::rope || !link.over.empty();
  if (link.slack && link.over.empty())
    link.length = tidy(moment.length_of(link) * (1 + options.spare));
  return {.links = {std::move(link)}};
}

Link tied_at_last_pulley(Link loose) {
  loose.anchor = loose.over.back();
  loose.over.pop_back();
  return loose;
}

/// In line with the last corner, and straight above a ball if it is nearly so.
Snap next_pulley(const Link& loose, const ToolContext& context) {
  const Vec2 last =
      loose.over.empty() ? context.status.moment.ends(loose).first : loose.over.back();
  const Snapper snapper = context.snapper();
  Snap snap = snapper.point(context.at(), last);
  if (!context.options.snapping.to_angles || context.pointer.ctrl) return snap;
  const auto aside = [&](const Ball& ball) { return std::abs(ball.x - snap.at.x); };
  const Ball& nearest = *std::ranges::min_element(context.scene().balls, {}, aside);
  if (aside(nearest) < 2 * context.pointer.spot.r) {
    snap.at.x = nearest.x;
    snap = {snap.at, Snap::To::angle, {}, nearest.position()};
  }
  return snap;
}

/// The loose link as a click would leave it: tied to a ball or a spot, or with one more pulley.
Link led_on(Link loose, ToolContext& context) {
  if (const Ball* const ball = ball_at(context.status.moment, context.pointer.spot)) {
    if (ball->id != loose.ball) loose.other = ball->id;
    return loose;
  }
  if (!loose.over.empty() && length(context.at() - loose.over.back()) < 2 * context.pointer.spot.r)
    return tied_at_last_pulley(std::move(loose));
  const Snap snap = next_pulley(loose, context);
  context.preview.snap = snap;
  if (loose.over.size() < limits::pulleys) loose.over.push_back(snap.at);
  return loose;
}

void show_loose_link(const Link& loose, ToolContext& context) {
  Link link = context.pointer.over_box ? led_on(loose, context) : loose;
  const bool is_tied = link.other || link.anchor;
  if (context.pointer.over_box)
    context.preview.reading =
        is_tied ? "Click to tie it here" : "Click for a pulley, or on a ball to tie it";
  if (!is_tied && link.over.empty()) return;
  if (!is_tied) link.anchor = link.over.back();
  context.preview.things = {.links = {std::move(link)}};
}

/// A press while there is a loose link.
class LeadingDrag : public Drag {
 public:
  void carry_on(ToolContext& context) override { hover_linking(context); }

  void finish(ToolContext& context) override {
    std::optional<Link>& loose = context.loose_link;
    if (!loose) return;
    loose = led_on(*loose, context);
    if (!loose->other && !loose->anchor) return;
    add_all(styled(*loose, context.options, context.status.moment), context.requests);
    loose.reset();
  }
};

class LinkingDrag : public Drag {
 public:
  explicit LinkingDrag(const ToolContext& context)
      : start_(context.snapper().on_grid(context.at())), first_ball_(context.picked_ball()) {}

  void carry_on(ToolContext& context) override {
    context.preview.snap = start_;
    if (!context.moved) return;
    context.preview.things = made(context);
    if (context.preview.things.links.empty())
      context.preview.things.segments.push_back({start_.at, context.at()});
  }

  void finish(ToolContext& context) override {
    if (context.moved) return add_all(made(context), context.requests);
    if (first_ball_) context.loose_link = Link{.ball = *first_ball_};
  }

 private:
  Scene made(ToolContext& context) const {
    const Moment& moment = context.status.moment;
    const Ball* const first = moment.ball(first_ball_);
    const Ball* const second = ball_at(moment, context.pointer.spot);
    if (first == second) return {};
    Link link{.ball = (first != nullptr ? first : second)->id};
    if (first == nullptr) {
      link.anchor = start_.at;
    } else if (second != nullptr) {
      link.other = second->id;
    } else {
      link.anchor = context.preview.snap.emplace(context.snapper().point(context.at())).at;
    }
    return styled(link, context.options, moment);
  }

  Snap start_;
  std::optional<Id> first_ball_;
};

}  // namespace

std::unique_ptr<Drag> begin_linking(const ToolContext& context) {
  if (context.loose_link) return std::make_unique<LeadingDrag>();
  return std::make_unique<LinkingDrag>(context);
}

void hover_linking(ToolContext& context) {
  if (context.loose_link) return show_loose_link(*context.loose_link, context);
  if (!context.pointer.over_box) return;
  context.preview.snap = context.snapper().on_grid(context.at());
  if (ball_at(context.status.moment, context.pointer.spot) != nullptr)
    context.preview.reading = "Drag to link it, or click to lead a rope over pulleys";
}

bool press_in_link(const std::string& key, std::optional<Link>& loose, const ToolOptions& options,
                   const Moment& moment, Requests& requests) {
  const bool ties = key == "Return" || key == "Keypad Enter";
  const bool takes_back = key == "Backspace" || key == "Delete" || key == "Ctrl+Z";
  if (!loose || !(ties || takes_back || key == "Escape")) return false;
  if (takes_back && !loose->over.empty()) {
    loose->over.pop_back();
    return true;
  }
  if (ties && !loose->over.empty())
    add_all(styled(tied_at_last_pulley(*loose), options, moment), requests);
  loose.reset();
  return true;
}

}  // namespace ballpit::ui
