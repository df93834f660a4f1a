#include "app/files/scene_writer.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/files/scene_reader.hpp"
#include "physics/kinds.hpp"
#include "physics/text.hpp"

namespace ballpit::app {
namespace {

std::string toml_number(double number) {
  // As integers, TOML would lose the sign of zero and overflow on the largest.
  const std::string text = to_text(number);
  const bool looks_whole = text.find_first_of(".e") == std::string::npos;
  return looks_whole && (text == "-0" || std::abs(number) >= 1e16) ? text + ".0" : text;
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

std::string toml_value(const Value& value) {
  return std::visit(Overloaded{[](std::monostate) { return std::string("[]"); },
                               [](double number) { return toml_number(number); },
                               [](bool flag) { return std::string(flag ? "true" : "false"); },
                               [](const std::string& text) { return toml_string(text); },
                               [](Vec2 point) {
                                 return fmt::format("[{}, {}]", toml_number(point.x),
                                                    toml_number(point.y));
                               }},
                    value);
}

/// Leaves out the keys that are at their defaults, but for the world's, which a reader wants to
/// see.
template <class Thing>
std::vector<Assignment> values_of(const Thing& thing) {
  static const Thing defaults{};
  std::vector<Assignment> values;
  for (const Field& field : schema_of<Thing>().fields) {
    Value value = field.get(&thing);
    const bool is_place = std::is_same_v<Thing, Range> && (field.name == "x" || field.name == "y");
    const bool always = field.required || is_place || std::is_same_v<Thing, Settings>;
    if (always || value != field.get(&defaults) ||
        toml_value(value) != toml_value(field.get(&defaults))) {
      values.push_back({std::string(field.name), std::move(value)});
    }
  }
  return values;
}

std::string inline_table(const std::vector<Assignment>& values) {
  std::string text;
  for (const Assignment& each : values)
    text += fmt::format("{}{} = {}", text.empty() ? "{ " : ", ", each.key, toml_value(each.value));
  return text.empty() ? "{}" : text + " }";
}

template <class Thing>
void write_table(std::string& text, const Thing& thing, bool in_list) {
  const std::vector<Assignment> values = values_of(thing);
  if (values.empty() && !in_list) return;
  text.append(in_list ? "\n[[" : "\n[")
      .append(schema_of<Thing>().name)
      .append(in_list ? "]]\n" : "]\n");
  for (const Assignment& each : values)
    text.append(each.key).append(" = ").append(toml_value(each.value)).push_back('\n');
}

std::string action_of(const Edit& edit) {
  return std::visit(
      Overloaded{[](const Set& set) { return "set = " + inline_table(set.values); },
                 [](const Hand& hand) { return "hand = " + inline_table(values_of(hand)); },
                 []<class Thing>(const Add<Thing>& add) {
                   const std::string key = "add_" + KindOf<Thing>::name() + " = ";
                   if (add.things.size() == 1) return key + inline_table(values_of(add.things[0]));
                   std::string text = key + "[\n";
                   for (const Thing& thing : add.things)
                     text += "  " + inline_table(values_of(thing)) + ",\n";
                   return text + "]";
                 },
                 [](const Change& change) {
                   std::vector<Assignment> values{{"id", static_cast<double>(change.id)}};
                   values.insert(values.end(), change.values.begin(), change.values.end());
                   return fmt::format("change_{} = {}", name_of(change.kind), inline_table(values));
                 },
                 [](const Remove& remove) {
                   std::string ids;
                   for (const Id id : remove.ids)
                     ids += (ids.empty() ? "" : ", ") + std::to_string(id);
                   return fmt::format("remove_{} = [{}]", name_of(remove.kind), ids);
                 }},
      edit);
}

}  // namespace

std::string scene_text(const Experiment& experiment) {
  const Scene& scene = experiment.scene;
  std::string text = fmt::format("format = {}\n", scene_format);
  if (!experiment.title.empty()) text += "title = " + toml_string(experiment.title) + "\n";
  if (!experiment.about.empty()) text += "about = " + toml_string(experiment.about) + "\n";
  write_table(text, scene.settings, false);
  write_table(text, scene.progress, false);
  write_table(text, scene.hand, false);
  for (const Fill& fill : scene.fills) write_table(text, fill, true);
  for_each_kind([&](auto info) {
    for (const auto& thing : scene.*info.list) write_table(text, thing, true);
  });
  for (const TimedEdit& edit : experiment.edits)
    text += fmt::format("\n[[edit]]\nframe = {}\n{}\n", edit.frame, action_of(edit.edit));
  for (const Expectation& expectation : experiment.expectations)
    write_table(text, expectation, true);
  return text;
}

}  // namespace ballpit::app
