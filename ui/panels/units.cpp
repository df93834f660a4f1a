// The switch to SI, what the engine's units stand for, and keeping the units that are typed.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ballpit/error.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/entry.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/numbers.hpp"

namespace ballpit::ui {
namespace {

void set_units(const std::optional<Units>& units, bool si, PanelContext& context) {
  View view = context.status.view;
  view.units = units;
  view.display.si = si == units.has_value() ? std::nullopt : std::optional(si);
  name_for_gravity(view, context.status.moment.scene.settings.gravity, context.status);
  context.requests.add(ask::SetView{std::move(view)});
}

void edit_base_unit(const char* label, const Field& field, PanelContext& context) {
  Units units = context.status.scale.units;
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label);
  ImGui::SameLine(em(7.5F));
  const auto typed = entry("unit " + std::string(field.name),
                           base_unit_text(field, std::get<double>(field.get(&units))), em(7));
  tooltip(field.help);
  if (!typed) return;
  try {
    field.put(&units, read_base_unit(field, plain_digits(*typed, field)));
    set_units(units, true, context);
  } catch (const Error& error) {
    refuse_entry(error.what());
  }
}

void show_base_units(PanelContext& context) {
  const Schema& schema = schema_of<Units>();
  heading("The scene's [units]");
  edit_base_unit("One pixel is", schema.field("pixel"), context);
  edit_base_unit("One frame is", schema.field("frame"), context);
  edit_base_unit("A mass of 1 is", schema.field("mass"), context);
  note(
      "The run stays as it is, and its figures in SI change. So set these before you type values.");
}

void paint_down_arrow(ImDrawList& list, Area area, ImU32 color) {
  const Vec2 tip = area.centre() + Vec2{0, em(0.2F)};
  list.AddTriangleFilled(to_imgui(tip), to_imgui(tip + Vec2{-0.3, -0.36} * em(1)),
                         to_imgui(tip + Vec2{0.3, -0.36} * em(1)), color);
}

}  // namespace

void show_units_switch(float width, PanelContext& context) {
  const bool si = context.status.scale.si;
  const float arrow = is_compact() ? std::floor(width / 2) : em(1.3F);
  ImGui::BeginGroup();
  if (button("SI",
             si ? "Units are metres, seconds and kilograms. Click for pixels and frames."
                : "Show metres, seconds and kilograms, with height upward.",
             {width - arrow, si}))
    set_units(context.status.view.units, !si, context);
  ImGui::SameLine(0, 0);
  if (icon_button("Units", paint_down_arrow, "What a pixel, a frame and a mass of 1 stand for.",
                  {arrow}))
    ImGui::OpenPopup("units");
  ImGui::EndGroup();
  if (!begin_menu_below("units")) return;
  show_base_units(context);
  end_menu();
}

std::string frame_length(const Scale& scale) {
  return base_unit_text(schema_of<Units>().field("frame"), scale.units.frame);
}

std::string in_seconds(double frames, const Scale& scale, int more) {
  const auto [unit, frame] = scale.clock();
  const int decimals = static_cast<int>(std::ceil(-std::log10(frame) - 1e-6)) + more;
  if (std::abs(decimals) > 5) return fmt::format("{:.3g} {}", frames * frame, unit);
  return fmt::format("{:.{}f} {}", frames * frame, std::max(decimals, 0), unit);
}

void keep_spellings(const Status& status, Requests& requests) {
  const std::vector<Spelling> spellings = take_spellings();
  if (spellings.empty()) return;
  std::vector<Request> all = requests.take();
  // First, while the ids in the view are still those of the frame on show.
  all.insert(all.begin(), ask::SetView{status.view});
  for (Request& request : all) {
    if (auto* const set = std::get_if<ask::SetView>(&request)) {
      for (const Spelling& each : spellings)
        set->view.spellings.note(each.key, each.value, each.text);
    }
    requests.add(std::move(request));
  }
}

}  // namespace ballpit::ui
