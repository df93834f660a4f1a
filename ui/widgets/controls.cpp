#include "ui/widgets/controls.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

namespace ballpit::ui {
namespace {

constexpr int frames_to_settle = 3;  // a new popup or size takes ImGui this long to lay out

Controls* listening = nullptr;

std::size_t popup_depth() { return static_cast<std::size_t>(GImGui->BeginPopupStack.Size); }

void draw_focus_ring() {
  ImRect ring = GImGui->LastItemData.Rect;
  ring.Expand(em(0.125F));
  ring.ClipWith(ImGui::GetCurrentWindow()->OuterRectClipped);
  ring.ClipWith({ImVec2(1, 1), to_imgui(from_imgui(ImGui::GetIO().DisplaySize) - Vec2{1, 1})});
  if (!ImGui::IsItemVisible()) return;
  ImGui::GetForegroundDrawList()->AddRect(ring.Min, ring.Max, ink(palette::text),
                                          ImGui::GetStyle().FrameRounding, 0, em(0.125F));
}

void press_next_frame(const Control& control) {
  if (!control.enabled) return;
  GImGui->NavNextActivateId = control.id;
  GImGui->NavNextActivateFlags = control.role == Control::Role::entry
                                     ? ImGuiActivateFlags_PreferInput
                                     : ImGuiActivateFlags_None;
}

int steps_for(const std::string& key) {
  if (key == "Right" || key == "Up") return 1;
  if (key == "Left" || key == "Down") return -1;
  if (key == "PageUp" || key == "PageDown") return (key == "PageUp" ? 1 : -1) * slider_steps / 5;
  if (key == "End" || key == "Home") return (key == "End" ? 1 : -1) * slider_steps;
  return 0;
}

}  // namespace

Use offer(Control control) {
  if (listening == nullptr || ImGui::GetCurrentWindow()->SkipItems) return {};
  Controls& all = *listening;
  if (control.id == 0 && control.role < Control::Role::heading) control.id = ImGui::GetItemID();
  // ImGui hides the rest of a label.
  if (control.role == Control::Role::button)
    control.name = control.name.substr(0, control.name.find("##"));
  control.area = {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())};
  const std::size_t depth = popup_depth();
  const bool is_in_reach = depth + 1 == all.focus_.size();
  const bool is_typed_in = control.role == Control::Role::entry && ImGui::IsItemActive();
  if (is_in_reach && is_typed_in) all.focus_.back() = control.id;

  all.last_ = {};
  if (is_in_reach && control.id != 0 && control.id == all.focus_.back()) {
    if (all.frames_to_scroll_ > 0) ImGui::ScrollToItem();
    if (all.uses_keys_) draw_focus_ring();
    if (ImGui::IsItemVisible() && std::exchange(all.wants_press_, false)) press_next_frame(control);
    all.last_ = std::exchange(all.asked_, {});
    all.last_.has_focus = all.uses_keys_;
    all.last_.wants_tip = all.uses_keys_ && all.has_just_come_;
    all.last_.is_pressed = GImGui->NavActivateId == control.id;
  }
  all.offered_.resize(std::max(all.offered_.size(), depth + 1));
  all.offered_[depth].push_back(std::move(control));
  return all.last_;
}

Use last_use() { return listening != nullptr ? listening->last_ : Use{}; }

void explain_last(std::string_view help) {
  if (listening == nullptr || listening->offered_.size() <= popup_depth()) return;
  std::vector<Control>& controls = listening->offered_[popup_depth()];
  const Area item{from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())};
  // A row is several controls with one line of help.
  for (auto it = controls.rbegin(); it != controls.rend() && item.holds(it->area.centre()); ++it) {
    if (it->help.empty()) it->help = help;
  }
}

void Controls::begin() {
  listening = this;
  offered_.assign(1, {});
  put_off_ = 0;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) uses_keys_ = false;
  if (!uses_keys_ && !ImGui::IsAnyItemActive()) focus_.back() = 0;
  // As when an on-screen keyboard has come up.
  const Vec2 display = from_imgui(ImGui::GetIO().DisplaySize);
  if (std::exchange(display_, display) != display) frames_to_scroll_ = frames_to_settle;
  for (const Command command : std::exchange(commands_, {})) carry_out(command);
}

void Controls::put_off() { put_off_ = offered_[0].size(); }

void Controls::end() {
  listening = nullptr;
  asked_ = {};
  frames_to_scroll_ = std::max(frames_to_scroll_ - 1, 0);
  std::vector<Control>& all = offered_[0];
  std::rotate(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(put_off_), all.end());

  const auto first_of = [](const std::vector<Control>& controls) {
    return std::ranges::find_if(controls, &Control::takes_focus);
  };
  const bool is_same_list =
      focused() != nullptr && first_of(in_reach_) != in_reach_.end() &&
      std::ranges::count(offered_.back(), first_of(in_reach_)->id, &Control::id) > 0;
  const std::ptrdiff_t place = is_same_list ? focused() - in_reach_.data() : 0;
  focus_.resize(offered_.size());
  in_reach_ = std::move(offered_.back());
  if (!uses_keys_ || focused() != nullptr || (focus_.back() == 0 && !are_in_popup())) return;
  // What had the focus has gone, or a popup has opened. The next one along takes it.
  auto heir = std::find_if(in_reach_.begin() + std::min(place, std::ssize(in_reach_)),
                           in_reach_.end(), [](const Control& it) { return it.takes_focus(); });
  if (heir == in_reach_.end()) heir = std::ranges::find_if(in_reach_, &Control::takes_focus);
  if (heir != in_reach_.end()) carry_out({heir->id});
}

const Control* Controls::focused() const {
  const auto found = std::ranges::find(in_reach_, focus_.back(), &Control::id);
  return focus_.back() != 0 && found != in_reach_.end() ? &*found : nullptr;
}

void Controls::carry_out(Command command) {
  uses_keys_ = true;
  frames_to_scroll_ = frames_to_settle;
  asked_.steps += command.steps;
  has_just_come_ = focus_.back() != command.id && !command.presses && command.steps == 0;
  if (std::exchange(focus_.back(), command.id) != command.id) {
    if (ImGui::GetIO().WantTextInput) ImGui::ClearActiveID();  // which keeps what was typed
    wants_press_ = focused() != nullptr && focused()->role == Control::Role::entry;
  }
  wants_press_ = wants_press_ || command.presses;
}

void Controls::move_focus(int by, const Control* column) {
  const auto count = std::ssize(in_reach_);
  std::ptrdiff_t place = by > 0 ? -1 : 0;
  if (focused() != nullptr) place = focused() - in_reach_.data();
  const auto aside = [&](const Control& it) {
    return std::abs(it.area.from.x - column->area.from.x);
  };
  const Control* best = nullptr;
  for (std::ptrdiff_t tried = 0; tried < count; ++tried) {
    place = (place + by + count) % count;
    const Control& next = in_reach_[static_cast<std::size_t>(place)];
    if (!next.takes_focus() || (column != nullptr && next.area.from.y == column->area.from.y))
      continue;
    if (best != nullptr && (column == nullptr || next.area.from.y != best->area.from.y)) break;
    if (best == nullptr || aside(next) < aside(*best)) best = &next;
  }
  if (best != nullptr) carry_out({best->id});
}

bool Controls::press_on(const Control& control, const std::string& key) {
  const bool is_enter = key == "Return" || key == "Keypad Enter";
  if (control.role == Control::Role::stage) return false;
  if (key == "Shift+Return" || key == "Application") {
    asked_.wants_menu = true;
  } else if (control.role == Control::Role::slider) {
    if (steps_for(key) == 0) return false;
    carry_out({.id = control.id, .steps = steps_for(key)});
  } else if (is_enter || (key == "Space" && control.role != Control::Role::entry)) {
    carry_out({.id = control.id, .presses = true});
  } else if (key == "Left" || key == "Right") {
    move_focus(key == "Right" ? 1 : -1);
  } else if (key == "Up" || key == "Down") {
    move_focus(key == "Down" ? 1 : -1, &control);
  } else {
    return false;
  }
  return true;
}

bool Controls::press(const std::string& key) {
  const bool is_typing = ImGui::GetIO().WantTextInput;
  if (!is_typing && uses_keys_ && focused() != nullptr && press_on(*focused(), key)) return true;
  const bool enters_menu = !is_typing && are_in_popup() && (key == "Down" || key == "Up");
  if (key == "Tab" || key == "Shift+Tab" || enters_menu) {
    move_focus(key == "Tab" || key == "Down" ? 1 : -1);
    return true;
  }
  // A dialog that a shortcut opens starts with the focus in it.
  if (!is_typing && (key.starts_with("Ctrl+") || key == "F1")) uses_keys_ = true;
  return false;
}

}  // namespace ballpit::ui
