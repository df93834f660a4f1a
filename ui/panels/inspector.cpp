// The keys of the selected things. Those that most things leave alone are folded into groups.
#include <fmt/format.h>

#include <algorithm>

#include "ballpit/model/region.hpp"
#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ui/draw/ticks.hpp"
#include "ui/panels/panels.hpp"
#include "ui/plots/menus.hpp"
#include "ui/tools/curves.hpp"
#include "ui/widgets/aim.hpp"
#include "ui/widgets/entry.hpp"
#include "ui/widgets/layer_boxes.hpp"

namespace ballpit::ui {
namespace {

void show_totals(const std::vector<Ball>& balls, const Status& status) {
  const auto total = [&](std::string_view measure) {
    double sum = 0;
    for (const Ball& ball : balls)
      sum += find_measure(Kind::ball, measure)->of_ball(ball, status.moment.scene.settings);
    return sum;
  };
  const Scale& scale = status.scale;
  const Vec2 momentum{total("momentum_x"), total("momentum_y")};
  const double kinetic = total("kinetic");
  const double potential = total("potential");
  const char* const whose = balls.size() > 1 ? "Of all these together" : "Its own";
  const auto of_momentum = [&](double value) { return scale.text(value, quantities::momentum); };
  const auto of_energy = [&](double value) { return scale.text(value, quantities::energy); };
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.125F)});
  show_reading("momentum", of_momentum(length(momentum)),
               fmt::format("{}: {} to the right and {} upward.", whose, of_momentum(momentum.x),
                           of_momentum(-momentum.y)));
  show_reading(
      "kinetic", of_energy(kinetic),
      fmt::format("{} energy of motion, spin included.", balls.size() > 1 ? "Their" : "Its"));
  ImGui::PopStyleVar();
  show_reading(
      "energy", of_energy(kinetic + potential),
      fmt::format("Kinetic, and {} of potential energy above the floor.", of_energy(potential)));
}

void show_load(const Link& link, const Status& status) {
  show_reading("tension", status.scale.text(link.tension, quantities::force),
               "The mean over the last frame. It is negative for a push.");
  show_reading("length now", status.scale.text(status.moment.length_of(link), quantities::length),
               "From end to end, over its pulleys.");
}

/// Edits things of one kind together.
class Inspector {
 public:
  /// Kind::wall takes segments and arcs together.
  Inspector(const Scene& selected, Kind kind, PanelContext& context)
      : selected_(selected), context_(context) {
    for_each_kind([&](auto info) {
      if (kind != (IsWall<ThingOf<decltype(info)>> ? Kind::wall : info.kind)) return;
      for (const auto& it : selected.*info.list) members_.push_back({info.kind, it.id, &it});
    });
  }

  void show() {
    if (members_.empty()) return;
    const Member& first = members_[0];
    const std::string name = first.kind == members_.back().kind ? name_of(first.kind) : "wall";
    const std::string title = several() ? fmt::format("{} {}s", members_.size(), name)
                                        : fmt::format("{} {}", name, first.id);
    const auto own_name = std::get<std::string>(shown(schema_of(first.kind).field("name")));
    heading(several() || own_name.empty() ? title : own_name + " (" + title + ")", palette::yellow);
    ImGui::PushID(several() ? name.c_str() : title.c_str());
    if (kind() == Kind::ball) show_marks(selected_.balls, context_);
    show_readings();
    show_fields(fields_in(Group::main));
    show_group(Group::material, "Material", "the world's",
               "Its own values beat the world's. Where both sides have their own, the lower wins.");
    show_group(Group::motion, "Motion", "still",
               "Makes it a piston, a paddle, a shaker or a belt.");
    show_group(Group::forces, "Forces", "none",
               kind() == Kind::field ? "What it does to a ball inside."
                                     : "Its charge, and a steady push.");
    show_group(Group::fluid, "Fluid", "none", "Upthrust and drag, as of air or water.");
    show_group(Group::layers, "Layers",
               kind() == Kind::field   ? "acts on all"
               : kind() == Kind::range ? "senses all"
                                       : "on 1, meets all",
               "Two things meet only if each meets a layer that the other is on.");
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
  [[nodiscard]] bool is_aimed() const { return kind() == Kind::ball || kind() == Kind::emitter; }
  [[nodiscard]] Value shown(const Field& field) const { return field.get(members_[0].thing); }

  [[nodiscard]] bool varies(const Field& field) const {
    const Value first = shown(field);
    return std::ranges::any_of(members_, [&](const Member& each) {
      return (each.kind == kind() ? field : schema_of(each.kind).field(field.name))
                 .get(each.thing) != first;
    });
  }

  [[nodiscard]] std::vector<const Field*> fields_in(Group group) const {
    std::vector<const Field*> fields;
    for (const Field& field : schema_of(kind()).fields) {
      const bool other_kind_of_end =
          (field.name == "anchor" || field.name == "other") && shown(field) == Value{};
      const bool needed_by_pulleys =
          field.name == "slack" &&
          std::ranges::any_of(selected_.links, [](const Link& link) { return !link.over.empty(); });
      // A push goes by its two parts, which can have sliders. A velocity has show_aim().
      const bool has_other_rows =
          field.name == "push" || (field.is_derived && group == Group::main);
      const bool other_shape =
          kind() == Kind::field && group == Group::main && field.name != "name" &&
          (field.type == FieldType::point) == selected_.fields[0].r.has_value();
      if (has_other_rows || other_shape || field.bookkeeping || other_kind_of_end ||
          needed_by_pulleys || (several() && field.is_individual) || field.group != group)
        continue;
      fields.push_back(&field);
    }
    return fields;
  }

  void show_fields(const std::vector<const Field*>& fields) {
    std::string varying;
    for (const Field* field : fields) {
      edit(*field);
      if (field->name == "vy" && is_aimed()) show_aim();
      if (varies(*field)) varying.append(varying.empty() ? "" : ", ").append(shown_name(*field));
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
        used.append(used.empty() ? "" : ", ").append(shown_name(*field));
    }
    if (fold(name, used.empty() ? if_unused : used, help, !used.empty())) show_fields(fields);
  }

  /// A breaking point to start from, at which no selected link snaps at once.
  [[nodiscard]] double safe_load() const {
    const Moment& moment = context_.status.moment;
    double most = 0;
    for (const Link& link : selected_.links) {
      const double weight = moment.ball(link.ball)->mass * moment.scene.settings.gravity;
      most = std::max({most, link.tension, std::abs(weight)});
    }
    const double factor = context_.status.scale.factor(quantities::force);
    return round_step(most > 0 ? 2 * most * factor : 1) / factor;
  }

  /// What holds while the key is not set.
  [[nodiscard]] std::optional<Fallback> fallback_for(const Field& field) const {
    if (field.group == Group::material)
      return worlds_value(field, context_.status.moment.scene.settings);
    if (kind() == Kind::field && field.type == FieldType::point) {
      const Region region(selected_.fields[0], selected_.settings);
      return Fallback{field.name == "from" ? region.low : region.high, "the box's corner"};
    }
    if (field.name == "r_max") return Fallback{selected_.emitters[0].r, "the same as r"};
    if (field.name == "breaks") return Fallback{safe_load(), "never"};
    if (field.name != "pivot") return std::nullopt;
    if (several())
      return Fallback{bounds_of({.segments = selected_.segments, .arcs = selected_.arcs}).centre(),
                      "each its own"};
    if (kind() == Kind::arc) return Fallback{centre_of(selected_.arcs[0]), "its centre"};
    return Fallback{centre_of(selected_.segments[0]), "its middle"};
  }

  [[nodiscard]] Row row_for(const Field& field) const {
    Row row{.fallback = fallback_for(field)};
    // A slider is hard to put at exactly 0.
    if (!row.fallback && (field.group == Group::motion || field.group == Group::forces ||
                          field.group == Group::fluid))
      row.standard = field.initial;
    if (field.name == "x" || (field.name == "vx" && is_aimed())) {
      row.shape = Row::Shape::left;
      row.label = fmt::format("{}, {}", field.name,
                              shown_name(schema_of(kind()).field(field.name == "x" ? "y" : "vy")));
    } else if (field.name == "y" || (field.name == "vy" && is_aimed())) {
      row.shape = Row::Shape::right;
    }
    if (!several() && !field.names_a_ball) {
      offer_as_slider(row, field,
                      fmt::format("{}.{}.{}", schema_of(kind()).name, members_[0].id, field.name),
                      shown(field), context_);
    }
    return row;
  }

  /// A row for each, whose button takes it away.
  void edit_pulleys(Field field) {
    field.type = FieldType::point;
    const Link& rope = selected_.links[0];
    for (std::size_t i = 0; i < rope.over.size(); ++i) {
      const Row row{.label = fmt::format("pulley {}", i + 1),
                    .fallback = Fallback{{}, "no pulley here"}};
      const std::optional<Value> value = edit_row(field, rope.over[i], row);
      if (!value) continue;
      std::vector<Vec2> pulleys = rope.over;
      if (const auto* const point = std::get_if<Vec2>(&*value)) {
        pulleys[i] = *point;
      } else {
        erase_at(pulleys, i);
      }
      change_pulleys(rope, std::move(pulleys), context_.requests);
    }
  }

  /// A wall or a range may reach beyond the box, but nothing may vanish from it.
  [[nodiscard]] bool leaves_box(const Field& field, const Value& value) const {
    if (value == Value{} || field.name == "pivot") return false;
    Scene moved = gather(selected_, {{kind(), members_[0].id}});
    for_each_thing(moved, [&](auto& thing) { field.put(&thing, value); });
    const Area bounds = bounds_of(moved);
    const Vec2 margin{joint_gap, joint_gap};
    const Area box{margin * -1, context_.status.moment.box() + margin};
    return is_aimed() ? !box.holds(bounds.centre()) : !box.meets(bounds);
  }

  [[nodiscard]] std::string outside_the_box() const {
    const Status& status = context_.status;
    return fmt::format("That is outside the box, which is {} wide and {} high.",
                       status.scale.text(status.moment.box().x, quantities::length),
                       status.scale.text(status.moment.box().y, quantities::length));
  }

  void edit(const Field& field) {
    if (field.type == FieldType::points) return edit_pulleys(field);
    std::optional<Value> value;
    if (field.group == Group::layers) {
      const char* const label = field.name == "layer"   ? "is on"
                                : kind() == Kind::field ? "acts on"
                                : kind() == Kind::range ? "senses"
                                                        : "meets";
      value = edit_layers(field, label, static_cast<Layers>(std::get<double>(shown(field))));
    } else {
      value = edit_row(field, shown(field), row_for(field));
    }
    if (!value) return;
    if (field.type == FieldType::point || field.name == "x" || field.name == "y") {
      if (leaves_box(field, *value)) return refuse_entry(outside_the_box());
    }
    for (const Member& each : members_)
      context_.requests.edit(Change{each.kind, each.id, {{std::string(field.name), *value}}});
  }

  void show_aim() {
    const auto velocity_of = [&](const Member& member) {
      const Schema& schema = schema_of(kind());
      return Vec2{std::get<double>(schema.field("vx").get(member.thing)),
                  std::get<double>(schema.field("vy").get(member.thing))};
    };
    const std::optional<Aim> aim = edit_aim(velocity_of(members_[0]));
    if (!aim) return;
    for (const Member& each : members_) {
      const Vec2 velocity = aim->applied_to(velocity_of(each));
      context_.requests.edit(Change{each.kind, each.id, {{"vx", velocity.x}, {"vy", velocity.y}}});
    }
  }

  void show_readings() const {
    const Moment& moment = context_.status.moment;
    if (kind() == Kind::ball) show_totals(selected_.balls, context_.status);
    if (kind() == Kind::link && !several()) show_load(selected_.links[0], context_.status);
    if (kind() != Kind::range || several()) return;
    const Range* const range = find_by_id(moment.scene.ranges, members_[0].id);
    const auto index = static_cast<std::size_t>(range - moment.scene.ranges.data());
    show_reading("balls in it", std::to_string(moment.watches.at(index).count),
                 "How many it senses now.");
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
  show_plot_button(selected, context);
  Inspector(selected, Kind::wall, context).show();
  for_each_kind([&](auto info) { Inspector(selected, info.kind, context).show(); });

  ImGui::Spacing();
  const float width = share_of_row(2);
  if (button("Duplicate", "Ctrl+D", {width}))
    tools.press("Ctrl+D", context.status, context.requests);
  ImGui::SameLine();
  if (button("Remove", "Delete", {width})) tools.press("Delete", context.status, context.requests);
}

}  // namespace ballpit::ui
