// The drags of the Grab tool.
#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ui/tools/annotating.hpp"
#include "ui/tools/clipping.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {
namespace {

using Part = ask::DragWall::Part;

constexpr double longest_click = 0.25;  // seconds; a ball that is held longer is picked up

void select_also(std::vector<Selection>& selection, const std::vector<Selection>& more) {
  selection.insert(selection.end(), more.begin(), more.end());
  std::ranges::sort(selection, {}, [](Selection each) { return std::pair(each.kind, each.id); });
  selection.erase(std::unique(selection.begin(), selection.end()), selection.end());
}

std::vector<Handle> handles_on(const Scene& things, const ToolContext& context) {
  const Moment& moment = context.status.moment;
  if (count_of(things) == 1 && !things.links.empty()) return handles_of(things.links[0], moment);
  return handles_of(things, moment.box(), context.pointer.spot.r);
}

class BandDrag : public Drag {
 public:
  explicit BandDrag(Vec2 start) : start_(start) {}

  void carry_on(ToolContext& context) override {
    if (!context.moved) return;
    context.preview.band = {start_, context.at()};
    context.preview.things =
        gather(context.scene(), things_in(context.status.moment, start_, context.at()));
  }
  void finish(ToolContext& context) override {
    if (!context.pointer.shift) context.deselect();
    if (!context.moved) return;
    select_also(context.selection, things_in(context.status.moment, start_, context.at()));
    Annotations more = annotations_in(context.status.view, start_, context.at());
    context.annotations.labels.merge(more.labels);
    context.annotations.rulers.merge(more.rulers);
  }

 private:
  Vec2 start_;
};

/// Takes things from what they were at the press to what the pointer makes of them.
class Reshaper {
 public:
  explicit Reshaper(Scene original) : original_(std::move(original)), sent_(original_) {}

  [[nodiscard]] const Scene& original() const { return original_; }

  /// `part` is given if only walls are held, by that part. The run can then drive them against
  /// balls.
  void aim(Scene wanted, std::optional<Part> part, ToolContext& context) {
    const bool is_new = std::exchange(last_pointer_, context.at()) != context.at();
    if (part && count_of(wanted) <= most_moved_live && (drives_wall_ || !context.status.paused)) {
      drives_wall_ = true;
      if (is_new) drive(wanted, *part, context.requests);
    } else if (count_of(wanted) > most_moved_live) {
      context.preview.things = wanted;
      unsent_ = std::move(wanted);
    } else if (is_new) {
      send(wanted, context);
    }
  }
  void finish(ToolContext& context) {
    if (drives_wall_) context.requests.add(ask::DropWall{});
    if (unsent_) send(*unsent_, context);
  }

 private:
  // Each thing is an edit at each move, so a crowd goes in outline until it is let go.
  static constexpr std::size_t most_moved_live = 40;

  static void drive(const Scene& wanted, Part part, Requests& requests) {
    for_each_wall(wanted, [&](const auto& wall) {
      requests.add(ask::DragWall{selection_of(wall).kind, wall.id, part, held_point(wall, part)});
    });
  }
  void send(const Scene& wanted, ToolContext& context) {
    // A drain may have taken some of them since the press.
    sent_ = gather(sent_, all_of(gather(context.scene(), all_of(wanted))));
    change_all(original_, sent_, wanted, context.requests);
    sent_ = wanted;
  }

  Scene original_;
  Scene sent_;
  std::optional<Scene> unsent_;
  std::optional<Vec2> last_pointer_;
  bool drives_wall_ = false;
};

void click_on(Selection target, bool twice, ToolContext& context) {
  std::vector<Selection>& selection = context.selection;
  if (!context.pointer.shift) context.deselect();
  if (twice) return select_also(selection, joined_to(context.scene(), target));
  if (!context.pointer.shift) return select_also(selection, whole_of(context.scene(), target));
  if (std::erase(selection, target) == 0) select_also(selection, {target});
}

class HandleDrag : public Drag {
 public:
  HandleDrag(const Handle& handle, Scene things, const ToolContext& context)
      : handle_(handle),
        offset_(handle.at - context.at()),
        twice_(context.pointer.twice),
        under_(thing_at(context.status.moment, context.pointer.spot)),
        reshaper_(std::move(things)) {}

  void carry_on(ToolContext& context) override {
    context.preview.handles = {handle_};
    if (!context.moved) return;
    const Scene& original = reshaper_.original();
    // A pivot may go on its own wall's end.
    const bool is_pivot = handle_.role == Handle::Role::pivot;
    Pulled pulled =
        pull(original, handle_, {context.at() + offset_, context.pointer.spot.r},
             is_pivot ? context.snapper() : context.snapper(original), context.status.scale);
    context.preview.handles[0].at = pulled.snap.at;
    context.preview.snap = pulled.snap;
    context.preview.reading = pulled.reading;
    std::optional<Part> part;
    if (!original.segments.empty() && handle_.role == Handle::Role::from) part = Part::from;
    if (!original.segments.empty() && handle_.role == Handle::Role::to) part = Part::to;
    reshaper_.aim(std::move(pulled.things), part, context);
  }
  void finish(ToolContext& context) override {
    reshaper_.finish(context);
    if (context.moved) return;
    if (twice_ && handle_.role == Handle::Role::pulley) return remove_pulley(context);
    if (under_) click_on(*under_, twice_, context);
  }

 private:
  void remove_pulley(ToolContext& context) const {
    const Link& rope = reshaper_.original().links[0];
    if (!exists(context.status.moment, {Kind::link, rope.id})) return;
    std::vector<Vec2> pulleys = rope.over;
    erase_at(pulleys, handle_.pulley);
    change_pulleys(rope, std::move(pulleys), context.requests);
  }

  Handle handle_;
  Vec2 offset_;
  bool twice_;
  std::optional<Selection> under_;
  Reshaper reshaper_;
};

/// A press on a thing, or on a ruler or label of the selection: a click, a throw or a move.
class ThingDrag : public Drag {
 public:
  ThingDrag(std::optional<Selection> target, Scene things, Annotations annotations,
            const ToolContext& context)
      : target_(target),
        start_(context.at()),
        twice_(context.pointer.twice),
        held_{things, copy_of(context.status.view, annotations, {})},
        reshaper_(std::move(things)),
        annotations_(std::move(annotations)),
        view_(context.status.view) {}

  void carry_on(ToolContext& context) override {
    const Scene& things = reshaper_.original();
    const bool alone = count_of(things) == 1 && annotations_.size() == 0;
    if (alone && !exists(context.status.moment, *target_)) return;
    if (alone && target_->kind == Kind::ball && !things.balls[0].pinned &&
        (!context.status.paused || hand_)) {
      if (context.moved || context.pointer.held > longest_click)
        throw_ball(things.balls[0], context);
    } else if (context.moved) {
      const Vec2 shift = held_.shift_within(context.status.moment.box(), snapped_shift(context));
      move_annotations(shift, context);
      const bool are_walls = count_of(things) == things.segments.size() + things.arcs.size();
      reshaper_.aim(shifted(things, shift), are_walls ? std::optional(Part::whole) : std::nullopt,
                    context);
    }
  }
  void finish(ToolContext& context) override {
    reshaper_.finish(context);
    if (hand_) return context.requests.edit(Hand{});
    if (context.moved) return;
    target_ ? click_on(*target_, twice_, context) : context.deselect();
  }

 private:
  void move_annotations(Vec2 shift, ToolContext& context) const {
    if (annotations_.size() == 0) return;
    const View moved = shifted(view_, annotations_, shift);
    View view = context.status.view;
    view.labels = moved.labels, view.rulers = moved.rulers;
    if (view != context.status.view) context.requests.add(ask::SetView{std::move(view)});
  }

  void throw_ball(const Ball& ball, ToolContext& context) {
    const Vec2 to = tidy(ball.position() + context.at() - start_);
    if (std::exchange(hand_, to) != to)
      context.requests.edit(Hand{.x = to.x, .y = to.y, .ball = ball.id});
  }

  Vec2 snapped_shift(ToolContext& context) const {
    const Scene& things = reshaper_.original();
    const Snapper snapper = context.snapper(things);
    Vec2 shift = context.at() - start_;
    if (const auto angle = snapper.round_angle(degrees_of(shift)); angle && context.pointer.shift)
      shift = direction_at(*angle / 360) * dot(shift, direction_at(*angle / 360));
    for (const WallEnd& end : ends_of(things)) {
      context.preview.snap = snapper.end_near(end.at + shift);
      if (context.preview.snap) return context.preview.snap->at - end.at;
    }
    if (!target_) return tidy(shift);
    const Scene held = gather(things, {*target_});
    const std::vector<WallEnd> ends = ends_of(held);
    const Vec2 mark = ends.empty() ? bounds_of(held).centre() : ends[0].at;
    const Snap snap = snapper.on_grid(mark + shift);
    if (snap.to == Snap::To::nothing) return tidy(shift);
    context.preview.snap = snap;
    return snap.at - mark;
  }

  std::optional<Selection> target_;
  Vec2 start_;
  bool twice_;
  Clipping held_;
  Reshaper reshaper_;
  Annotations annotations_;
  View view_;  // as at the press
  std::optional<Vec2> hand_;
};

}  // namespace

std::unique_ptr<Drag> begin_grab(const ToolContext& context) {
  const Circle spot = context.pointer.spot;
  Scene selected = gather(context.scene(), context.selection);
  const std::vector<Handle> handles = handles_on(selected, context);
  if (const Handle* const handle = handle_at(handles, spot))
    return std::make_unique<HandleDrag>(*handle, std::move(selected), context);
  const std::optional<Selection> target = thing_at(context.status.moment, spot);
  if (!target) {
    const Annotations under = annotation_at(context);
    const Annotations& chosen = context.annotations;
    if (under.size() > 0 && chosen.size() + context.selection.size() > 1 &&
        std::ranges::includes(chosen.labels, under.labels) &&
        std::ranges::includes(chosen.rulers, under.rulers))
      return std::make_unique<ThingDrag>(std::nullopt, std::move(selected), chosen, context);
    if (std::unique_ptr<Drag> drag = begin_annotating(Tool::grab, context)) return drag;
    return std::make_unique<BandDrag>(spot.centre);
  }

  const bool is_selected = std::ranges::count(context.selection, *target) > 0;
  Scene things =
      gather(context.scene(), is_selected ? context.selection : whole_of(context.scene(), *target));
  // A segment's ends and a rope's pulleys need no selecting.
  if (count_of(things) == 1 && (target->kind == Kind::segment || target->kind == Kind::link)) {
    const std::vector<Handle> own = handles_on(things, context);
    const Handle* const end = handle_at(own, spot);
    if (end != nullptr && (end->role == Handle::Role::from || end->role == Handle::Role::to ||
                           end->role == Handle::Role::pulley))
      return std::make_unique<HandleDrag>(*end, std::move(things), context);
  }
  return std::make_unique<ThingDrag>(target, std::move(things),
                                     is_selected ? context.annotations : Annotations{}, context);
}

void hover_grab(ToolContext& context) {
  context.preview.handles = handles_on(gather(context.scene(), context.selection), context);
  if (const Handle* const handle = handle_at(context.preview.handles, context.pointer.spot);
      handle != nullptr && context.pointer.over_box)
    context.preview.reading = help_for(handle->role);
}

}  // namespace ballpit::ui
