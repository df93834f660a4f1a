#include "ui/widgets/layer_boxes.hpp"

#include <fmt/format.h>

namespace ballpit::ui {
namespace {

constexpr int layers_in_a_row = 8;

}  // namespace

std::optional<Layers> edit_layers(const Field& field, const std::string& label, Layers layers) {
  std::optional<Layers> chosen;
  ImGui::PushID(label.c_str());
  // The rest start hidden while they are all alike.
  const Layers rest = layers >> layers_in_a_row;
  bool& shows_all = *ImGui::GetStateStorage()->GetBoolRef(
      ImGui::GetID("rest"), rest != 0 && rest != all_layers >> layers_in_a_row);
  const int count = shows_all ? 32 : layers_in_a_row;
  const auto small_button = [&](const char* name, std::string_view help) {
    const bool pressed = button(name, help, {em(2.75F)});
    landmark(fmt::format("{} {}", label, name));
    return pressed;
  };
  const ImGuiStyle& style = ImGui::GetStyle();
  const float buttons_from = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                             3 * em(2.75F) - 2 * style.ItemSpacing.x;
  ImGui::AlignTextToFramePadding();
  text(label);
  tooltip(field.help);
  ImGui::SameLine(buttons_from);
  if (small_button("all", "All 32 layers.")) chosen = all_layers;
  ImGui::SameLine();
  if (small_button("none", "No layer.")) chosen = 0;
  ImGui::SameLine();
  if (small_button(shows_all ? "less" : "more", "Shows or hides layers 9 to 32."))
    shows_all = !shows_all;

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.125F), em(0.125F)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, style.FramePadding.y});
  const int in_row = is_compact() ? layers_in_a_row / 2 : layers_in_a_row;
  const float width = share_of_row(in_row);
  for (int index = 0; index < count; ++index) {
    const Layers bit = Layers{1} << index;
    if (index % in_row != 0) ImGui::SameLine();
    if (button(
            std::to_string(index + 1),
            fmt::format("Layer {}. In a scene file it is {:#x} of {}.", index + 1, bit, field.name),
            {.width = width, .lit = (layers & bit) != 0}))
      chosen = layers ^ bit;
    landmark(fmt::format("{} {}", label, index + 1));
  }
  ImGui::PopStyleVar(2);
  ImGui::Spacing();
  ImGui::PopID();
  return chosen;
}

}  // namespace ballpit::ui
