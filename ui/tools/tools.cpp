#include "ui/tools/tools.hpp"

#include <algorithm>

#include "ui/tools/annotating.hpp"
#include "ui/tools/curves.hpp"
#include "ui/tools/recipes.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {
namespace {

bool is_brush(Tool tool) {
  return tool == Tool::paint || tool == Tool::erase || tool == Tool::push;
}

std::unique_ptr<Drag> begin_drag(Tool tool, const ToolContext& context) {
  if (tool == Tool::grab) {
    std::unique_ptr<Drag> shot = begin_cue(context);
    return shot ? std::move(shot) : begin_grab(context);
  }
  if (tool == Tool::link) return begin_linking(context);
  if (tool == Tool::ruler || tool == Tool::label) return begin_annotating(tool, context);
  return is_brush(tool) ? begin_brush(tool) : begin_making(tool, context);
}

void hover(Tool tool, ToolContext& context) {
  if (tool == Tool::grab) return hover_grab(context);
  if (tool == Tool::ruler) return hover_ruler(context);
  if (tool == Tool::link) return hover_linking(context);
  if (tool == Tool::label) return;
  is_brush(tool) ? hover_brush(tool, context) : hover_making(tool, context);
}

}  // namespace

void Tools::follow_selection(const Status& status) {
  if (std::exchange(run_serial_, status.run_serial) != status.run_serial)
    loose_link_.reset();  // its ball may have another id
  const std::array counts{status.view.labels.size(), status.view.rulers.size()};
  if (std::exchange(annotation_counts_, counts) != counts) annotations = {};  // places have moved
  const bool is_insertion =
      std::exchange(inserted_serial_, status.inserted_serial) != status.inserted_serial;
  if (is_insertion) {
    selection.clear();
    for (const auto& [kind, id] : status.inserted) selection.push_back({kind, id});
    annotations = latest_of(status.view, inserted_annotations_);
  }
  if (selection != followed_) {
    origins_.clear();
    for (const Selection each : selection)
      origins_.push_back(status.births->origin_of(each.kind, each.id));
  }
  selection.clear();
  std::erase_if(origins_, [&](const Origin& origin) {
    const Selection now{origin.kind, status.births->id_of(origin).value_or(no_id)};
    const bool is_there = exists(status.moment, now);
    if (is_there) selection.push_back(now);
    return !is_there && !status.seeking;  // a seek may pass before its birth
  });
  followed_ = selection;
  if (is_insertion && duplication_) duplication_->copies = {origins_, annotations};
}

void Tools::update(const Pointer& pointer, const Status& status, Requests& requests) {
  pointer_ = pointer;
  preview_ = {};
  if (std::exchange(opening_, status.opening) != status.opening) chain_.clear();
  if (tool != Tool::segment) end_chain(chain_, options, requests);
  if (loose_link_ && (tool != Tool::link || status.moment.ball(loose_link_->ball) == nullptr))
    loose_link_.reset();
  ToolContext context{pointer,     status, options,     requests, selection,
                      annotations, chain_, loose_link_, preview_};
  if (pointer.down && !drag_) {
    drag_ = begin_drag(tool, context);
    pressed_at_ = context.at();
    moved_ = false;
  }
  if (!drag_) return hover(tool, context);
  context.moved = moved_ = moved_ || length(context.at() - pressed_at_) > pointer.spot.r;
  if (pointer.down) return drag_->carry_on(context);
  std::exchange(drag_, nullptr)->finish(context);
  follow_selection(status);
}

void Tools::call_off_shot() {
  struct Spent : Drag {
    void carry_on(ToolContext& /*context*/) override {}
  };
  if (preview_.shot) drag_ = std::make_unique<Spent>();
}

void Tools::finish_chain(Requests& requests) { end_chain(chain_, options, requests); }

bool Tools::press_in_chain(const std::string& key, Requests& requests) {
  if (chain_.empty()) return false;
  if (key == "Return" || key == "Keypad Enter" || key == "Escape") {
    end_chain(chain_, options, requests);
  } else if (key == "Backspace" || key == "Delete" || key == "Ctrl+Z") {
    chain_.pop_back();
  } else {
    return false;
  }
  return true;
}

Clipping Tools::copy_selected(const Status& status) const {
  Clipping copy{copy_of(status.moment.scene, selection), {}};
  copy.annotations = copy_of(status.view, annotations, copy.things);
  return copy;
}

void Tools::insert(const Clipping& copy, const Status& status, Requests& requests) {
  if (copy.is_empty()) return;
  tool = Tool::grab;
  inserted_annotations_ = copy.annotations;
  requests.add(ask::Insert{with_free_names(copy.things, status.moment.scene), 0, copy.annotations});
}

void Tools::remove(const Scene& things, const Status& status, Requests& requests) {
  // First, while the ids in the view are still those of the frame on show.
  if (annotations.size() > 0)
    requests.add(ask::SetView{without(status.view, std::exchange(annotations, {}))});
  remove_all(things, requests);
}

void Tools::paste(const Status& status, Requests& requests) {
  // At the pointer, but a step aside each time that it has not moved, so that no copy hides
  // another.
  const Vec2 box = status.moment.box();
  Vec2 shift = clipboard_.step_aside(box, options.snapping.pitch);
  if (pointer_.over_box &&
      std::exchange(pasted_at_, pointer_.spot.centre) != pointer_.spot.centre) {
    const Snapper snapper(options.snapping, {pointer_.spot}, {}, box);
    shift = clipboard_.shift_within(box,
                                    snapper.on_grid(pointer_.spot.centre - clipboard_.centre()).at);
  }
  clipboard_.move_by(shift);
  duplication_.reset();
  insert(clipboard_, status, requests);
}

// A copy of the last copy goes as far on again, so moving the first sets the pitch of a row.
void Tools::duplicate(const Status& status, Requests& requests) {
  Clipping copy = copy_selected(status);
  const Vec2 box = status.moment.box();
  const std::int64_t frame = status.measures.frame;
  Vec2 shift = copy.step_aside(box, options.snapping.pitch);
  if (duplication_ && duplication_->copies == std::pair(origins_, annotations) &&
      (duplication_->frame == frame || std::ranges::all_of(copy.things.balls, &Ball::pinned))) {
    shift = fine(copy.centre() - duplication_->from);
    if (length(copy.shift_within(box, shift) - shift) > joint_gap)
      return requests.add(ask::Tell{"The next copy in this row would be outside the box.", false});
  }
  duplication_ = {copy.centre(), frame};
  copy.move_by(shift);
  insert(copy, status, requests);
}

bool Tools::press(const std::string& key, const Status& status, Requests& requests) {
  if (press_in_chain(key, requests) ||
      press_in_link(key, loose_link_, options, status.moment, requests))
    return true;
  const Scene& scene = status.moment.scene;
  const auto info =
      std::ranges::find_if(tool_list, [&](const ToolInfo& each) { return key == each.key; });
  if (info != tool_list.end()) {
    tool = info->tool;
  } else if (key == "G") {
    options.snapping.to_grid = !options.snapping.to_grid;
  } else if (key == "Escape" || key == "Ctrl+A") {
    tool = Tool::grab;
    selection = key == "Escape" ? std::vector<Selection>{} : all_of(scene);
    annotations = key == "Escape" ? Annotations{} : latest_of(status.view, status.view);
  } else if (key == "Delete" || key == "Backspace") {
    remove(gather(scene, selection), status, requests);
  } else if (key == "Ctrl+C" || key == "Ctrl+X") {
    Clipping copy = copy_selected(status);
    if (copy.is_empty()) return true;
    clipboard_ = std::move(copy);
    pasted_at_.reset();
    if (key == "Ctrl+C") return true;
    Scene cut = gather(scene, selection);
    cut.ranges = clipboard_.things.ranges;
    remove(cut, status, requests);
  } else if (key == "Ctrl+V") {
    paste(status, requests);
  } else if (key == "Ctrl+D") {
    duplicate(status, requests);
  } else {
    return false;
  }
  return true;
}

}  // namespace ballpit::ui
