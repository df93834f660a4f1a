#include "ballpit/io/scene_file.hpp"

#include <fmt/format.h>

#include <cmath>

#include "ballpit/schema/key_path.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/schema/settings.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

std::string toml_layers(Layers layers) {
  return layers < 256 ? fmt::format("{:#b}", layers) : fmt::format("{:#x}", layers);
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
      quoted += c == '\n' ? "\\n" : fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      quoted.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
    }
  }
  return quoted + '"';
}

/// `spell` writes each number, alone or in a point.
template <class Spell>
std::string toml_value(const Value& value, Spell spell) {
  const auto of_point = [&](Vec2 point) {
    return fmt::format("[{}, {}]", spell(point.x), spell(point.y));
  };
  const auto of_points = [&](const std::vector<Vec2>& points) {
    std::string text;
    for (const Vec2 point : points) text += (text.empty() ? "" : ", ") + of_point(point);
    return "[" + text + "]";
  };
  return std::visit(
      Overloaded{[](std::monostate) { return std::string("[]"); },
                 [&](double number) { return spell(number); },
                 [](bool flag) { return std::string(flag ? "true" : "false"); },
                 [](const std::string& text) { return toml_string(text); }, of_point, of_points},
      value);
}

/// A ghost that dates from before the scene had [units], or from an old file, may lack its unit.
Display display_to_save(const View& view) {
  Display display = view.display;
  try {
    static_cast<void>(view.ghost_setting(view.units.has_value()));
  } catch (const Error&) {
    const Assignment ghost = *view.ghost_setting();
    const std::string_view unit = KeyPath(ghost.key).field->quantity.plain;
    display.ghost = ghost.key + "=" +
                    toml_value(ghost.value, [&](double number) { return with_unit(number, unit); });
  }
  return display;
}

class SceneWriter {
 public:
  SceneWriter(WorldKeys world_keys, const View& view) : world_keys_(world_keys), view_(view) {}

  void write_text(std::string_view key, const std::string& text) {
    if (!text.empty()) text_ += fmt::format("{} = {}\n", key, toml_string(text));
  }

  void write_units(const Units& units) {
    text_ += "\n[units]\n";
    for (const Field& field : schema_of<Units>().fields) {
      if (field.name == "charge" && field.get(&units) == field.initial) continue;
      text_ += fmt::format("{} = \"{}\"\n", field.name,
                           base_unit_text(field, std::get<double>(field.get(&units))));
    }
  }

  template <class Thing>
  void write_table(const Thing& thing, bool in_list) {
    const std::vector<Written> values = values_of(thing);
    if (values.empty() && !in_list) return;
    text_.append(in_list ? "\n[[" : "\n[")
        .append(schema_of<Thing>().name)
        .append(in_list ? "]]\n" : "]\n");
    for (const Written& each : values)
      text_.append(each.key).append(" = ").append(each.value).push_back('\n');
    if constexpr (std::is_same_v<Thing, Reference>) write_points(thing);
  }

  void write_edit(const TimedEdit& edit) {
    const std::string action =
        std::visit([this](const auto& each) { return this->action_of(each); }, edit.edit);
    text_ += fmt::format(
        "\n[[edit]]\nframe = {}\n{}\n",
        spell(schema_of<Progress>().field("frame"), static_cast<double>(edit.frame)), action);
    if (edit.by_hand)
      text_ +=
          fmt::format("by_hand = \"{}\"\n", by_hand_words[static_cast<std::size_t>(edit.move)]);
  }

  std::string finish() && { return std::move(text_); }

 private:
  struct Written {
    std::string_view key;
    std::string value;
  };

  static std::string inline_table(const std::vector<Written>& values) {
    std::string text;
    for (const Written& each : values)
      text += fmt::format("{}{} = {}", text.empty() ? "{ " : ", ", each.key, each.value);
    return text.empty() ? "{}" : text + " }";
  }

  /// As it was typed, or else in SI if the scene has [units] and that is short, or else in the
  /// engine's units. Whichever it is reads back to the same bits.
  [[nodiscard]] std::string spell(const Field& field, double number) const {
    const Scale si{view_.scale().units, true};
    const auto reads_back = [&](const std::string& text) {
      try {
        return toml_number(si.read(field, text)) == toml_number(number);
      } catch (const Error&) {  // it was typed for another table's key of this name
        return false;
      }
    };
    const std::string* const typed = view_.spellings.find(field.name, number);
    if (typed != nullptr && reads_back(*typed)) return toml_string(*typed);
    if (field.always_has_unit) return toml_string(with_unit(number, field.quantity.si));
    if (!view_.units || field.quantity.si.empty() || number == 0) return toml_number(number);
    const std::string in_si = fmt::format(
        "{} {}", to_text(to_digits(number * si.factor(field.quantity), 8)), field.quantity.si);
    if (reads_back(in_si)) return toml_string(in_si);
    return needs_unit(field, number) ? toml_string(with_unit(number, field.quantity.plain))
                                     : toml_number(number);
  }

  Written written(const Field& field, const Value& value) {
    if (field.is_infinite(value)) return {field.name, toml_string(field.infinity)};
    if (field.group == Group::layers && std::holds_alternative<double>(value))
      return {field.name, toml_layers(static_cast<Layers>(std::get<double>(value)))};
    return {field.name, toml_value(value, [&](double number) { return spell(field, number); })};
  }

  std::vector<Written> written(const Schema& schema, const std::vector<Assignment>& values) {
    std::vector<Written> all;
    all.reserve(values.size());
    for (const Assignment& each : values)
      all.push_back(written(schema.field(each.key), each.value));
    return all;
  }

  void write_points(const Reference& reference) {
    if (reference.points.empty()) return;
    const auto [along, up] = view_.axes_of(view_.needed_probe(reference.probe));
    text_ += "points = [\n";
    for (const Vec2 point : reference.points) {
      text_ += fmt::format("  [{}, {}],\n", spell(point_field(along), point.x),
                           spell(point_field(up), point.y));
    }
    text_ += "]\n";
  }

  /// Under [units], a file that left these out would be read with nature's.
  [[nodiscard]] bool is_always_written(const Field& world_key) const {
    return world_keys_ == WorldKeys::all ||
           (view_.units && (world_key.name == "gravity" || world_key.name == "coulomb"));
  }

  /// Leaves out the keys that are at their defaults, but perhaps for the world's.
  template <class Thing>
  std::vector<Written> values_of(const Thing& thing) {
    std::vector<Written> values;
    for (const Field& field : schema_of<Thing>().fields) {
      if (field.is_derived) continue;
      const Value value = field.get(&thing);
      if constexpr (requires { thing.formulas; }) {
        if (const auto formula = thing.formulas.find(field.name); formula != thing.formulas.end()) {
          values.push_back({field.name, toml_string(formula->second)});
          continue;
        }
      }
      if (field.name == "coulomb" && view_.units && value == Value(real_coulomb(*view_.units)))
        continue;
      if (std::is_same_v<Thing, Probe> && value == Value(std::string())) continue;
      const bool is_place =
          std::is_same_v<Thing, Range> && (field.name == "x" || field.name == "y");
      const bool always = field.required || is_place ||
                          (std::is_same_v<Thing, Settings> && is_always_written(field));
      if (!always && value == field.initial &&
          toml_value(value, toml_number) == toml_value(field.initial, toml_number))
        continue;
      if constexpr (HasSubject<Thing>) {
        values.push_back(written(
            field.takes_subject() ? field.as(quantity_of_key(thing, field)) : field, value));
      } else {
        values.push_back(written(field, value));
      }
    }
    return values;
  }

  std::string action_of(const Set& set) {
    return "set = " + inline_table(written(schema_of<Settings>(), set.values));
  }

  std::string action_of(const Hand& hand) { return "hand = " + inline_table(values_of(hand)); }
  std::string action_of(const Kick& kick) { return "kick = " + inline_table(values_of(kick)); }

  template <class Thing>
  std::string action_of(const Add<Thing>& add) {
    const std::string key = "add_" + name_of(PartOf<Thing>::kind) + " = ";
    if (add.things.size() == 1) return key + inline_table(values_of(add.things[0]));
    std::string text = key + "[\n";
    for (const Thing& thing : add.things) text += "  " + inline_table(values_of(thing)) + ",\n";
    return text + "]";
  }

  std::string action_of(const Change& change) {
    std::vector<Assignment> values{{"id", static_cast<double>(change.id)}};
    values.insert(values.end(), change.values.begin(), change.values.end());
    return fmt::format("change_{} = {}", name_of(change.kind),
                       inline_table(written(schema_of(change.kind), values)));
  }

  static std::string action_of(const Remove& remove) {
    std::string ids;
    for (const Id id : remove.ids) ids += (ids.empty() ? "" : ", ") + std::to_string(id);
    return fmt::format("remove_{} = [{}]", name_of(remove.kind), ids);
  }

  WorldKeys world_keys_;
  const View& view_;
  std::string text_ = fmt::format("format = {}\n", scene_format);
};

}  // namespace

std::string toml_number(double number) {
  // As integers, TOML would lose the sign of zero and overflow on the largest.
  const std::string text = to_text(number);
  const bool looks_whole = text.find_first_of(".e") == std::string::npos;
  return looks_whole && (text == "-0" || std::abs(number) >= 1e16) ? text + ".0" : text;
}

std::string experiment_text(const Experiment& experiment, WorldKeys world_keys) {
  const Scene& scene = experiment.scene;
  SceneWriter writer(world_keys, experiment.view);
  writer.write_text("title", experiment.title);
  writer.write_text("about", experiment.about);
  if (experiment.view.units) writer.write_units(*experiment.view.units);
  writer.write_table(world_keys == WorldKeys::all ? checked(scene.settings) : scene.settings,
                     false);
  writer.write_table(display_to_save(experiment.view), false);
  for_each_list(experiment.view, [&](const auto& list) {
    for (const auto& entry : list) writer.write_table(entry, true);
  });
  writer.write_table(scene.progress, false);
  writer.write_table(scene.hand, false);
  for (const Fill& fill : scene.fills) writer.write_table(fill, true);
  for_each_kind([&](auto info) {
    for (const auto& thing : scene.*info.list) writer.write_table(thing, true);
  });
  for (const Grip& grip : scene.grips) writer.write_table(grip, true);
  for (const TimedEdit& edit : experiment.edits) writer.write_edit(edit);
  for (const Expectation& expectation : experiment.expectations)
    writer.write_table(expectation, true);
  return std::move(writer).finish();
}

}  // namespace ballpit
