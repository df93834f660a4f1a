#include "ui/stage/label_box.hpp"

#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

void LabelBox::open(const Writing& writing, Vec2 at) {
  writing_ = writing;
  at_ = at;
  typed_ = {};
  writing.text.copy(typed_.data(), typed_.size() - 1);
  writing_.text = typed_.data();
  has_keyboard_ = false;
  ImGui::OpenPopup("label");
}

void LabelBox::show(const Status& status, Requests& requests) {
  if (!ImGui::IsPopupOpen("label")) return;
  const double half = em(7.5F);
  const Vec2 room = from_imgui(ImGui::GetIO().DisplaySize) - Vec2{half, em(2)};
  ImGui::SetNextWindowPos(
      to_imgui({std::max(half, std::min(at_.x, room.x)), std::min(at_.y, room.y)}),
      ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.2F), em(0.2F)});
  const bool is_open = ImGui::BeginPopup("label");
  ImGui::PopStyleVar();
  if (!is_open) return;
  if (!has_keyboard_) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(em(14));
  ImGui::InputTextWithHint("##words", writing_.ball ? "Words to follow this ball" : "Type a label",
                           typed_.data(), typed_.size(), ImGuiInputTextFlags_AutoSelectAll);
  offer({Control::Role::entry, "The label's words", typed_.data()});
  landmark("label words");
  has_keyboard_ = has_keyboard_ || ImGui::IsItemActive();
  if (has_keyboard_ && !ImGui::IsItemActive()) {
    if (writing_.text != typed_.data())
      requests.add(ask::SetView{with_words(status.view, writing_, typed_.data())});
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace ballpit::ui
