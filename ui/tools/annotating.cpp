#include "ui/tools/annotating.hpp"

#include "ballpit/model/surfaces.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {
namespace {

/// Where a ruler is held: by an end, or anywhere else along it if that is null.
struct RulerHold {
  std::size_t index;
  Vec2 Ruler::*end;
};

std::optional<RulerHold> ruler_at(const std::vector<Ruler>& rulers, Circle spot) {
  std::optional<RulerHold> by_middle;
  for (std::size_t i = rulers.size(); i-- > 0;) {
    const Ruler& ruler = rulers[i];
    for (Vec2 Ruler::*end : {&Ruler::to, &Ruler::from}) {
      if (length(ruler.*end - spot.centre) < 1.5 * spot.r) return RulerHold{i, end};
    }
    if (!by_middle && surface_of(ruler.from, ruler.to, spot).gap < 0) by_middle = {i, nullptr};
  }
  return by_middle;
}

std::optional<std::size_t> label_at(const ToolContext& context) {
  const std::optional<std::size_t> label = context.pointer.label;
  return label && *label < context.status.view.labels.size() ? label : std::nullopt;
}

/// As for a wall, but the centres of balls and the anchors of links come first.
Snap ruler_snap(const ToolContext& context, std::optional<Vec2> from) {
  std::vector<WallEnd> centres;
  const Circle reach{context.at(), 2 * context.pointer.spot.r};
  for (const Ball& ball : context.scene().balls) {
    if (overlaps({ball.position(), 0}, reach)) centres.push_back({ball.position(), {}});
  }
  for (const Link& link : context.scene().links) {
    if (link.anchor) centres.push_back({*link.anchor, {}});
  }
  const Snapper snapper(context.options.snapping, context.pointer, std::move(centres), {});
  const std::optional<Snap> centre = snapper.end_near(context.at());
  return centre ? *centre : context.snapper().point(context.at(), from);
}

/// A new ruler is one past the last, held by its far end.
class RulerDrag : public Drag {
 public:
  RulerDrag(RulerHold hold, Ruler original, Vec2 start)
      : hold_(hold), original_(original), sent_(original), start_(start) {}

  void carry_on(ToolContext& context) override {
    if (!context.moved) return;
    Ruler ruler = original_;
    if (hold_.end != nullptr) {
      const Snap snap = ruler_snap(context, hold_.end == &Ruler::to ? ruler.from : ruler.to);
      context.preview.snap = snap;
      ruler.*hold_.end = snap.at;
    } else {
      const Vec2 shift = tidy(context.at() - start_);
      ruler = {fine(ruler.from + shift), fine(ruler.to + shift)};
    }
    if (std::exchange(sent_, ruler) == ruler) return;
    View view = context.status.view;
    view.rulers.resize(std::max(view.rulers.size(), hold_.index + 1));
    view.rulers[hold_.index] = ruler;
    context.requests.add(ask::SetView{std::move(view)});
  }

  void finish(ToolContext& context) override {
    View view = context.status.view;
    if (!context.moved && hold_.index < view.rulers.size()) {
      if (!context.pointer.shift) context.deselect();
      context.annotations.rulers.insert(hold_.index);
    }
    if (!context.moved || hold_.end == nullptr || hold_.index >= view.rulers.size() ||
        length(sent_.to - sent_.from) > context.pointer.spot.r)
      return;
    erase_at(view.rulers, hold_.index);  // it has been shut
    context.requests.add(ask::SetView{std::move(view)});
  }

 private:
  RulerHold hold_;
  Ruler original_;
  Ruler sent_;
  Vec2 start_;
};

/// Moves a label, or on a click asks for words.
class LabelDrag : public Drag {
 public:
  LabelDrag(Writing writing, Vec2 start) : writing_(std::move(writing)), start_(start) {}

  void carry_on(ToolContext& context) override {
    const std::vector<Label>& labels = context.status.view.labels;
    if (!context.moved || !writing_.label || *writing_.label >= labels.size()) return;
    const Vec2 at = tidy(writing_.at + context.at() - start_);
    const Label moved{at.x, at.y, writing_.text};
    if (labels[*writing_.label] == moved) return;
    View view = context.status.view;
    view.labels[*writing_.label] = moved;
    context.requests.add(ask::SetView{std::move(view)});
  }
  void finish(ToolContext& context) override {
    if (!context.moved || !writing_.label) context.preview.writing = writing_;
  }

 private:
  Writing writing_;
  Vec2 start_;
};

Writing writing_at(const ToolContext& context) {
  const View& view = context.status.view;
  if (const std::optional<std::size_t> index = label_at(context)) {
    const Label& label = view.labels[*index];
    return {.at = {label.x, label.y}, .text = label.text, .label = index};
  }
  if (const Ball* const ball = ball_at(context.status.moment, context.pointer.spot))
    return {.at = context.at(), .text = mark_of(view, ball->id).label, .ball = ball->id};
  return {.at = tidy(context.at())};
}

}  // namespace

std::unique_ptr<Drag> begin_annotating(Tool tool, const ToolContext& context) {
  const Circle spot = context.pointer.spot;
  const bool grabs = tool == Tool::grab;
  if (tool == Tool::label || (grabs && label_at(context)))
    return std::make_unique<LabelDrag>(writing_at(context), spot.centre);
  const std::vector<Ruler>& rulers = context.status.view.rulers;
  if (const std::optional<RulerHold> hold = ruler_at(rulers, spot))
    return std::make_unique<RulerDrag>(*hold, rulers[hold->index], spot.centre);
  if (grabs) return nullptr;
  const Vec2 from = ruler_snap(context, {}).at;
  return std::make_unique<RulerDrag>(RulerHold{rulers.size(), &Ruler::to}, Ruler{from, from},
                                     spot.centre);
}

Annotations annotation_at(const ToolContext& context) {
  if (const std::optional<std::size_t> label = label_at(context)) return {.labels = {*label}};
  const std::optional<RulerHold> hold = ruler_at(context.status.view.rulers, context.pointer.spot);
  return hold ? Annotations{.rulers = {hold->index}} : Annotations{};
}

void hover_ruler(ToolContext& context) {
  if (!context.pointer.over_box) return;
  const std::vector<Ruler>& rulers = context.status.view.rulers;
  const std::optional<RulerHold> hold = ruler_at(rulers, context.pointer.spot);
  if (!hold) {
    context.preview.snap = ruler_snap(context, {});
  } else if (hold->end != nullptr) {
    context.preview.handles = {{Handle::Role::to, rulers[hold->index].*hold->end}};
  }
}

void erase_annotation(Circle rubber, ToolContext& context) {
  const std::optional<std::size_t> label = label_at(context);
  const std::optional<RulerHold> ruler = ruler_at(context.status.view.rulers, rubber);
  if (!label && !ruler) return;
  View view = context.status.view;
  label ? erase_at(view.labels, *label) : erase_at(view.rulers, ruler->index);
  context.requests.add(ask::SetView{std::move(view)});
}

View with_words(View view, const Writing& writing, const std::string& words) {
  const bool blank = words.find_first_not_of(' ') == std::string::npos;
  if (writing.ball) {
    change_mark(view, *writing.ball, [&](Mark& mark) { mark.label = blank ? "" : words; });
  } else if (!writing.label || *writing.label >= view.labels.size()) {
    if (!blank) view.labels.push_back({writing.at.x, writing.at.y, words});
  } else if (blank) {
    erase_at(view.labels, *writing.label);
  } else {
    view.labels[*writing.label].text = words;
  }
  return view;
}

Mark mark_of(const View& view, Id ball) {
  const auto found = std::ranges::find(view.marks, ball, &Mark::ball);
  return found != view.marks.end() ? *found : Mark{.ball = ball};
}

void change_mark(View& view, Id ball, const std::function<void(Mark&)>& change) {
  auto mark = std::ranges::find(view.marks, ball, &Mark::ball);
  if (mark == view.marks.end()) mark = view.marks.insert(mark, {.ball = ball});
  change(*mark);
  if (mark->is_blank()) view.marks.erase(mark);
}

}  // namespace ballpit::ui
