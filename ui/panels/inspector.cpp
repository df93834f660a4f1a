// The keys of the selected thing. Those that most things leave alone are folded into groups.
#include <fmt/format.h>

#include <algorithm>

#include "physics/schema/kinds.hpp"
#include "ui/draw/wall_shapes.hpp"
#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

enum class Group : std::uint8_t { main, material, motion };

template <class Thing>
constexpr bool is_wall = requires(Thing thing) {
  thing.belt;
};

template <class Thing>
Group group_of(const Field& field) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, field.name) > 0;
  };
  if (is_one_of({"bounce", "restitution", "friction", "rolling"})) return Group::material;
  if (is_wall<Thing> && is_one_of({"vx", "vy", "spin", "pivot", "period", "belt"}))
    return Group::motion;
  return Group::main;
}

template <class Thing>
class Inspector {
 public:
  Inspector(const Thing& thing, PanelContext& context) : thing_(thing), context_(context) {}

  void show() {
    ImGui::Separator();
    ImGui::AlignTextToFramePadding();
    const std::string title = fmt::format("{} {}", KindOf<Thing>::name(), thing_.id);
    text(title, palette::yellow);
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - em(5));
    if (button("Remove", "Delete", {em(5)})) context_.requests.edit(Remove{kind, {thing_.id}});
    ImGui::PushID(title.c_str());
    for (const Field* field : fields_in(Group::main)) edit(*field);
    show_group(Group::material, "Material", "the world's",
               "Its own values beat the world's. Where both sides have their own, the lower wins.");
    show_group(Group::motion, "Motion", "still",
               "Makes it a piston, a paddle, a shaker or a belt.");
    ImGui::PopID();
  }

 private:
  static constexpr Kind kind = KindOf<Thing>::kind;

  [[nodiscard]] std::vector<const Field*> fields_in(Group group) const {
    std::vector<const Field*> fields;
    for (const Field& field : schema_of<Thing>().fields) {
      const bool other_kind_of_end =
          (field.name == "anchor" || field.name == "other") && field.get(&thing_) == Value{};
      if (field.bookkeeping || other_kind_of_end || group_of<Thing>(field) != group) continue;
      const auto after =
          field.name == "r_max" ? std::ranges::find(fields, "r", &Field::name) + 1 : fields.end();
      fields.insert(after, &field);
    }
    return fields;
  }

  void show_group(Group group, const std::string& name, const char* if_unused, const char* help) {
    const std::vector<const Field*> fields = fields_in(group);
    if (fields.empty()) return;
    std::string used;
    for (const Field* field : fields) {
      if (field->get(&thing_) != field->initial)
        used.append(used.empty() ? "" : ", ").append(field->name);
    }
    if (!fold(name, used.empty() ? if_unused : used, help, !used.empty())) return;
    for (const Field* field : fields) edit(*field);
  }

  /// What holds while the key is not set.
  [[nodiscard]] std::optional<Fallback> fallback_for(const Field& field) const {
    if (group_of<Thing>(field) == Group::material) {
      const Value value =
          schema_of<Settings>().field(field.name).get(&context_.status.moment.scene.settings);
      return Fallback{value, fmt::format("the world's ({})", brief(std::get<double>(value), 3))};
    }
    if constexpr (is_wall<Thing>) {
      if (field.name == "pivot")
        return Fallback{centre_of(thing_), kind == Kind::arc ? "its centre" : "its middle"};
    }
    if constexpr (kind == Kind::emitter) {
      if (field.name == "r_max") return Fallback{thing_.r, "the same as r"};
    }
    return std::nullopt;
  }

  void edit(const Field& field) {
    const Value now = field.get(&thing_);
    std::optional<Value> value;
    if (const std::optional<Fallback> fallback = fallback_for(field)) {
      value = edit_optional(field, now, *fallback);
    } else if (group_of<Thing>(field) == Group::motion) {
      value = edit_field(field, now, field.initial);  // a slider is hard to put at exactly 0
    } else {
      value = edit_field(field, now);
    }
    if (value) context_.requests.edit(Change{kind, thing_.id, {{std::string(field.name), *value}}});
  }

  const Thing& thing_;
  PanelContext& context_;
};

}  // namespace

void show_inspector(PanelContext& context) {
  const std::optional<Selection> selection = context.stage.tools.selection;
  if (!selection) return;
  with_kind(selection->kind, [&](auto info) {
    if (const auto* thing = find_by_id(context.status.moment.scene.*info.list, selection->id))
      Inspector<ThingOf<decltype(info)>>(*thing, context).show();
  });
}

}  // namespace ballpit::ui
