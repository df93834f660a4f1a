#include "ui/tools/tools.hpp"

#include <algorithm>

#include "ui/tools/annotating.hpp"
#include "ui/tools/recipes.hpp"

namespace ballpit::ui {
namespace {

bool is_brush(Tool tool) {
  return tool == Tool::paint || tool == Tool::erase || tool == Tool::push;
}

std::unique_ptr<Drag> begin_drag(Tool tool, const ToolContext& context) {
  if (tool == Tool::grab) return begin_grab(context);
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

void insert_copy(Scene things, Vec2 shift, const Status& status, Requests& requests) {
  if (count_of(things) > 0)
    requests.add(
        ask::Insert{with_free_names(shifted(std::move(things), shift), status.moment.scene)});
}

}  // namespace

void Tools::follow_selection(const Status& status) {
  if (std::exchange(run_serial_, status.run_serial) != status.run_serial)
    loose_link_.reset();  // its ball may have another id
  if (std::exchange(inserted_serial_, status.inserted_serial) != status.inserted_serial) {
    selection.clear();
    for (const auto& [kind, id] : status.inserted) selection.push_back({kind, id});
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
}

void Tools::update(const Pointer& pointer, const Status& status, Requests& requests) {
  pointer_ = pointer;
  preview_ = {};
  if (std::exchange(opening_, status.opening) != status.opening) chain_.clear();
  if (tool != Tool::segment) end_chain(chain_, options, requests);
  if (loose_link_ && (tool != Tool::link || status.moment.ball(loose_link_->ball) == nullptr))
    loose_link_.reset();
  ToolContext context{pointer, status, options, requests, selection, chain_, loose_link_, preview_};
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

void Tools::paste(const Status& status, Requests& requests) {
  // At the pointer, but a step aside each time that it has not moved, so that no copy hides
  // another.
  const double pitch = options.snapping.pitch;
  Vec2 shift{pitch, pitch};
  if (pointer_.over_box &&
      std::exchange(pasted_at_, pointer_.spot.centre) != pointer_.spot.centre) {
    const Snapper snapper(options.snapping, {pointer_.spot}, {}, status.moment.box());
    shift = snapper.on_grid(pointer_.spot.centre - bounds_of(clipboard_).centre()).at;
  }
  insert_copy(clipboard_, shift, status, requests);
  clipboard_ = shifted(std::move(clipboard_), shift);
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
  } else if (key == "Delete" || key == "Backspace") {
    remove_all(gather(scene, selection), requests);
  } else if (key == "Ctrl+C" || key == "Ctrl+X") {
    Scene copy = copy_of(scene, selection);
    if (count_of(copy) == 0) return true;
    clipboard_ = std::move(copy);
    pasted_at_.reset();
    if (key == "Ctrl+C") return true;
    Scene cut = gather(scene, selection);
    cut.ranges = clipboard_.ranges;
    remove_all(cut, requests);
  } else if (key == "Ctrl+V") {
    tool = Tool::grab;
    paste(status, requests);
  } else if (key == "Ctrl+D") {
    tool = Tool::grab;
    insert_copy(copy_of(scene, selection), Vec2{1, 1} * options.snapping.pitch, status, requests);
  } else {
    return false;
  }
  return true;
}

}  // namespace ballpit::ui
