// The keys of the selected things. Those that most things leave alone are folded into groups.
#include "ui/panels/inspector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "physics/schema/kinds.hpp"
#include "ui/draw/wall_shapes.hpp"
#include "ui/panels/annotations.hpp"
#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

enum class Group : std::uint8_t { main, material, motion };

bool is_named(const Field& field, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, field.name) > 0;
}

/// Edits things of one kind together. Segments and arcs count as one kind: walls.
class Inspector {
 public:
  Inspector(const Scene& selected, std::initializer_list<Kind> kinds, PanelContext& context)
      : selected_(selected), context_(context) {
    for (const Kind kind : kinds) {
      with_kind(kind, [&](auto info) {
        for (const auto& thing : selected.*info.list) members_.push_back({kind, thing.id, &thing});
      });
    }
  }

  void show() {
    if (members_.empty()) return;
    const Member& first = members_[0];
    const std::string name = first.kind == members_.back().kind ? name_of(first.kind) : "wall";
    const std::string title = several() ? fmt::format("{} {}s", members_.size(), name)
                                        : fmt::format("{} {}", name, first.id);
    text(title, palette::yellow);
    ImGui::PushID(several() ? name.c_str() : title.c_str());
    if (kind() == Kind::ball) show_marks(selected_.balls, context_);
    show_fields(fields_in(Group::main));
    show_group(Group::material, "Material", "the world's",
               "Its own values beat the world's. Where both sides have their own, the lower wins.");
    show_group(Group::motion, "Motion", "still",
               "Makes it a piston, a paddle, a shaker or a belt.");
    ImGui::PopID();
  }

 private:
  struct Member {
    Kind kind;
    Id id;
    const void* thing;
  };

  [[nodiscard]] bool several() const { return members_.size() > 1; }
  [[nodiscard]] Kind kind() const { return members_[0].kind; }
  [[nodiscard]] Value shown(const Field& field) const { return field.get(members_[0].thing); }

  [[nodiscard]] bool varies(const Field& field) const {
    const Value first = shown(field);
    return std::ranges::any_of(members_, [&](const Member& each) {
      return (each.kind == kind() ? field : schema_of(each.kind).field(field.name))
                 .get(each.thing) != first;
    });
  }

  [[nodiscard]] Group group_of(const Field& field) const {
    if (is_named(field, {"bounce", "restitution", "friction", "rolling"})) return Group::material;
    const bool is_wall = kind() == Kind::segment || kind() == Kind::arc;
    return is_wall && is_named(field, {"vx", "vy", "spin", "pivot", "period", "belt"})
               ? Group::motion
               : Group::main;
  }

  [[nodiscard]] std::vector<const Field*> fields_in(Group group) const {
    std::vector<const Field*> fields;
    for (const Field& field : schema_of(kind()).fields) {
      const bool other_kind_of_end =
          is_named(field, {"anchor", "other"}) && shown(field) == Value{};
      // One value for all would put them in one place.
      const bool each_its_own =
          several() &&
          (is_named(field, {"x", "y", "from", "to", "name", "follow", "ball", "other", "anchor"}) ||
           (kind() == Kind::arc && group == Group::main));
      if (field.bookkeeping || other_kind_of_end || each_its_own || group_of(field) != group)
        continue;
      const auto after =
          field.name == "r_max" ? std::ranges::find(fields, "r", &Field::name) + 1 : fields.end();
      fields.insert(after, &field);
    }
    return fields;
  }

  void show_fields(const std::vector<const Field*>& fields) {
    std::string varying;
    for (const Field* field : fields) {
      edit(*field);
      if (varies(*field)) varying.append(varying.empty() ? "" : ", ").append(field->name);
    }
    if (!varying.empty())
      note(fmt::format("They differ in {}. The first one's is shown.", varying));
  }

  void show_group(Group group, const std::string& name, const char* if_unused, const char* help) {
    const std::vector<const Field*> fields = fields_in(group);
    if (fields.empty()) return;
    std::string used;
    for (const Field* field : fields) {
      if (shown(*field) != field->initial || varies(*field))
        used.append(used.empty() ? "" : ", ").append(field->name);
    }
    if (fold(name, used.empty() ? if_unused : used, help, !used.empty())) show_fields(fields);
  }

  /// What holds while the key is not set.
  [[nodiscard]] std::optional<Fallback> fallback_for(const Field& field) const {
    if (group_of(field) == Group::material)
      return worlds_value(field, context_.status.moment.scene.settings);
    if (field.name == "r_max") return Fallback{selected_.emitters[0].r, "the same as r"};
    if (field.name != "pivot") return std::nullopt;
    if (several())
      return Fallback{bounds_of({.segments = selected_.segments, .arcs = selected_.arcs}).centre(),
                      "each its own"};
    if (kind() == Kind::arc) return Fallback{centre_of(selected_.arcs[0]), "its centre"};
    return Fallback{centre_of(selected_.segments[0]), "its middle"};
  }

  void edit(const Field& field) {
    std::optional<Value> value;
    if (const std::optional<Fallback> fallback = fallback_for(field)) {
      value = edit_optional(field, shown(field), *fallback);
    } else if (group_of(field) == Group::motion) {
      value =
          edit_field(field, shown(field), field.initial);  // a slider is hard to put at exactly 0
    } else {
      value = edit_field(field, shown(field));
    }
    if (!value) return;
    for (const Member& each : members_)
      context_.requests.edit(Change{each.kind, each.id, {{std::string(field.name), *value}}});
  }

  const Scene& selected_;
  PanelContext& context_;
  std::vector<Member> members_;
};

}  // namespace

Fallback worlds_value(const Field& field, const Settings& world) {
  const Value value = schema_of<Settings>().field(field.name).get(&world);
  return {value, fmt::format("the world's ({})", brief(std::get<double>(value), 3))};
}

void show_inspector(PanelContext& context) {
  Tools& tools = context.stage.tools;
  const Scene selected = gather(context.status.moment.scene, tools.selection);
  if (count_of(selected) == 0) return;
  Inspector(selected, {Kind::segment, Kind::arc}, context).show();
  for (const Kind kind : {Kind::ball, Kind::emitter, Kind::range, Kind::link})
    Inspector(selected, {kind}, context).show();
  ImGui::Spacing();
  const float width = share_of_row(2);
  if (button("Duplicate", "Ctrl+D", {width}))
    tools.press("Ctrl+D", context.status, context.requests);
  ImGui::SameLine();
  if (button("Remove", "Delete", {width})) remove_all(selected, context.requests);
}

}  // namespace ballpit::ui
