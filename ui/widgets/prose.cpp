// ImGui's text box does not wrap, so spaces are swapped for "\n" where a line is full. The text's
// own line breaks are held as "\r\n", which is drawn the same.
#include "ui/widgets/prose.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace ballpit::ui {
namespace {

void wrap_lines(std::span<char> letters, float width) {
  const char* line = letters.data();
  char* gap = nullptr;
  char before = '\0';
  for (char& letter : letters) {
    if (std::exchange(before, letter) == '\r' && letter == '\n') {
      line = &letter + 1;
      gap = nullptr;
    } else if (letter == ' ' || letter == '\n') {
      letter = ' ';
      gap = &letter;
    } else if (gap != nullptr && ImGui::CalcTextSize(line, &letter + 1).x > width) {
      *gap = '\n';
      line = std::exchange(gap, nullptr) + 1;
    }
  }
}

std::string unwrapped(std::string_view letters) {
  std::string words;
  char before = '\0';
  for (const char letter : letters) {
    if (letter != '\r') words += letter == '\n' && before != '\r' ? ' ' : letter;
    before = letter;
  }
  return words;
}

}  // namespace

int Prose::on_input(ImGuiInputTextCallbackData* data) {
  Prose& prose = *static_cast<Prose*>(data->UserData);
  if (data->EventFlag == ImGuiInputTextFlags_CallbackCharFilter) {
    prose.typed_break_ = data->EventChar == '\n';
    return 0;
  }
  if (!prose.has_keyboard_)
    data->CursorPos = data->SelectionStart = data->SelectionEnd = data->BufTextLen;
  if (data->EventFlag != ImGuiInputTextFlags_CallbackEdit) return 0;
  if (std::exchange(prose.typed_break_, false) && data->CursorPos > 0)
    data->InsertChars(data->CursorPos - 1, "\r");
  wrap_lines({data->Buf, static_cast<std::size_t>(data->BufTextLen)}, prose.width_);
  data->BufDirty = true;
  return 0;
}

void Prose::begin_editing(const std::string& words) {
  for (const char letter : words) {
    if (letter == '\n') buffer_.push_back('\r');
    buffer_.push_back(letter);
  }
  wrap_lines(buffer_, width_);
  buffer_.resize(buffer_.size() + 4096);
  has_keyboard_ = false;
}

std::optional<std::string> Prose::show(const std::string& name, const std::string& words,
                                       bool is_title, const char* if_empty,
                                       const std::string& shown) {
  const float padding = ImGui::GetStyle().FramePadding.y;
  if (buffer_.empty()) {
    width_ = ImGui::GetContentRegionAvail().x - em(1.5F);
    const std::string& filled_in = shown.empty() ? words : shown;
    if (words.empty()) {
      note(if_empty);
    } else {
      is_title ? heading(filled_in) : text(filled_in);
    }
    const bool is_pressed =
        offer({.name = "Edit the " + name, .id = ImGui::GetID(name.c_str())}).is_pressed;
    landmark(name);
    tooltip(
        "Click to edit. Ctrl+Enter starts a new line. In instructions, {gravity} or {NAME.mass} "
        "shows that value.");
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
    if (is_pressed || (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                       ImGui::GetIO().MouseDragMaxDistanceSqr[0] < em(1)))
      begin_editing(words);
    return std::nullopt;
  }
  if (!has_keyboard_) ImGui::SetKeyboardFocusHere();
  const auto lines = static_cast<float>(std::ranges::count(buffer_, '\n') + 1);
  ImGui::InputTextMultiline(
      ("##" + name).c_str(), buffer_.data(), buffer_.size(), {-1, em(lines) + 2 * padding + 1},
      ImGuiInputTextFlags_CtrlEnterForNewLine | ImGuiInputTextFlags_CallbackEdit |
          ImGuiInputTextFlags_CallbackAlways | ImGuiInputTextFlags_CallbackCharFilter,
      on_input, this);
  offer({Control::Role::entry, name, words});
  landmark(name);
  has_keyboard_ = has_keyboard_ || ImGui::IsItemActive();
  if (!has_keyboard_ || ImGui::IsItemActive()) return std::nullopt;
  const std::string typed = unwrapped(buffer_.data());
  buffer_.clear();
  return typed != words ? std::optional(typed) : std::nullopt;
}

}  // namespace ballpit::ui
