// The scene's own sliders: moving them, and making, changing and removing them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ballpit/schema/key_path.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/numbers.hpp"

namespace ballpit::ui {
namespace {

std::string label_of(const Slider& slider, const KeyPath& path, const Scene& scene) {
  if (!slider.name.empty()) return slider.name;
  const std::string key = shown_name(*path.field);
  std::string thing;
  if (path.kind) {
    with_kind(*path.kind, [&](auto info) {
      if (const auto* const found = find_by_id(scene.*info.list, path.id)) thing = found->name;
    });
  }
  if (!thing.empty()) return thing + " " + key;
  return path.is_world() ? key : fmt::format("{} {} {}", path.table->name, path.id, key);
}

/// With ends that take in the present value, where the key's usual ones do not.
Slider new_slider(const std::string& key, const Field& field, double value, Vec2 box) {
  if (field.is_infinite(value)) return {.key = key};
  Interval ends = field.slider;
  const bool is_place = field.name == "x" || field.name == "y";
  if (is_place) ends = {0, field.name == "x" ? box.x : box.y};
  if (ends.min < ends.max && value >= ends.min && value <= ends.max && !is_place)
    return {.key = key};
  if (ends.min == ends.max) ends = value > 0 ? Interval{value / 2, 2 * value} : Interval{0, 10};
  if (value < ends.min) ends.min = value - std::abs(value) / 2;
  if (value > ends.max) ends.max = 2 * value;
  if (field.type == FieldType::whole) ends = {std::floor(ends.min), std::ceil(ends.max)};
  return {.key = key,
          .min = std::max(ends.min, field.allowed.min),
          .max = std::min(ends.max, field.allowed.max)};
}

void edit_ends(Slider& slider, const Field& key, const Status& status) {
  Field field = key;
  field.slider = {};
  field.optional = false;
  field.infinity = {};
  const ShownNumber number(key, status.scale, status.moment.box().y);
  for (const bool is_left : {true, false}) {
    const bool is_min = is_left != number.is_flipped();
    std::optional<double>& end = is_min ? slider.min : slider.max;
    const auto value =
        edit_row(field, end.value_or(is_min ? key.slider.min : key.slider.max),
                 {.label = is_left ? "left end" : "right end", .saved_as = is_min ? "min" : "max"});
    if (value) end = std::get<double>(*value);
  }
}

void show_slider_menu(std::size_t index, const KeyPath& path, PanelContext& context) {
  static const Field name{.name = "name", .help = "Its label.", .type = FieldType::text};
  View view = context.status.view;
  Slider& slider = view.sliders[index];
  ImGui::TextDisabled("Slider for %s", slider.key.c_str());
  ImGui::SameLine(em(16));
  ImGui::Dummy({});  // rows take the width that there is, and a menu has none of its own
  if (const auto value =
          edit_row(name, label_of(slider, path, context.status.moment.scene), {.label = "called"}))
    slider.name = std::get<std::string>(*value);
  edit_ends(slider, *path.field, context.status);
  if (menu_item("Remove the slider", "", "The key keeps its value.")) erase_at(view.sliders, index);
  if (view != context.status.view) context.requests.add(ask::SetView{std::move(view)});
}

void show_own_slider(std::size_t index, PanelContext& context) {
  const Status& status = context.status;
  const Slider& slider = status.view.sliders[index];
  const KeyPath path(slider.key);
  const Field& field = *path.field;
  Row row{.shape = Row::Shape::tall,
          .label = label_of(slider, path, context.status.moment.scene),
          .slides_to_infinity = can_be_infinite(field, status.moment.scene.settings),
          .menu = [&] { show_slider_menu(index, path, context); },
          .menu_hint = "Right-click to rename this slider, set its ends or remove it."};
  if (slider.min || slider.max)
    row.ends = {slider.min.value_or(field.slider.min), slider.max.value_or(field.slider.max)};

  std::optional<Value> now =
      index < status.slider_values.size() ? status.slider_values[index] : std::nullopt;
  if (!now) {
    note(fmt::format("{}: its {} is gone", row.label, path.table->name));
    const Use use = offer({.name = row.label, .id = ImGui::GetID("gone")});
    landmark(row.label + " gone");
    tooltip(row.menu_hint);
    if (!begin_context_menu("gone", use.is_pressed || use.wants_menu)) return;
    row.menu();
    return end_menu();
  }
  now = own_or_worlds(field, *now, status.moment.scene.settings);
  if (const auto value = edit_with_presets(field, *now, row, context))
    context.requests.add(ask::Slide{index, *value});
}

}  // namespace

void show_own_sliders(PanelContext& context) {
  for (std::size_t i = 0; i < context.status.view.sliders.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    show_own_slider(i, context);
    ImGui::PopID();
  }
}

void offer_as_slider(Row& row, const Field& field, std::string path, const Value& value,
                     PanelContext& context) {
  if (field.type != FieldType::number && field.type != FieldType::whole) return;
  const auto* const number = std::get_if<double>(&value);
  row.menu_hint = "Right-click to make it one of the scene's own sliders.";
  row.menu = [&field, &context, path = std::move(path),
              now = number != nullptr ? *number : field.slider.min] {
    const std::vector<Slider>& sliders = context.status.view.sliders;
    const bool is_one = std::ranges::count(sliders, path, &Slider::key) > 0;
    const bool has_room = sliders.size() < View::most_sliders;
    if (!menu_item("Slider of the scene", "",
                   is_one || has_room
                       ? "It stands at the top of the panel, and is saved with the scene."
                       : "The scene has as many sliders as it can hold.",
                   is_one, is_one || has_room))
      return;
    View view = context.status.view;
    std::erase_if(view.sliders, [&](const Slider& each) { return each.key == path; });
    if (!is_one) view.sliders.push_back(new_slider(path, field, now, context.status.moment.box()));
    context.requests.add(ask::SetView{std::move(view)});
  };
}

}  // namespace ballpit::ui
