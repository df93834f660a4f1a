#include "app/files/data_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "ballpit/history/experiment.hpp"
#include "ballpit/io/numbers.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"
#include "ui/draw/canvas.hpp"

namespace ballpit::app {
namespace {

/// Calls `visit(heading, cell)` for each column of the measures.
template <class Visit>
void for_each_measure(const Measures& measures, const Scale& scale, Visit visit) {
  if (scale.si)
    visit("time (s)", number_text(static_cast<double>(measures.frame), scale.units.frame));
  for (const Measure& each : column_measures())
    visit(scale.heading(each.name, each.quantity),
          number_text(each.of_sums(measures), scale.factor(each.quantity)));
}

std::string cell_text(const Value& value, double factor) {
  if (const auto* const number = std::get_if<double>(&value)) return number_text(*number, factor);
  if (const auto* const flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  const auto* const text = std::get_if<std::string>(&value);
  return text != nullptr ? csv_text(*text) : "";
}

constexpr std::array<std::string_view, 9> usual_keys{"id", "x",    "y",    "vx",   "vy",
                                                     "r",  "mass", "spin", "color"};

/// Those that any ball uses. A table needs both its layers or neither.
std::vector<const Field*> other_keys_used(const std::vector<Ball>& balls) {
  const Schema& schema = schema_of<Ball>();
  const auto is_used = [&](const Field& field) {
    return std::ranges::any_of(balls,
                               [&](const Ball& it) { return field.get(&it) != field.initial; });
  };
  const bool has_layers = is_used(schema.field("layer")) || is_used(schema.field("mask"));
  std::vector<const Field*> used;
  for (const Field& field : schema.fields) {
    const bool has_column = field.group == Group::forces
                                ? field.type == FieldType::number
                                : !field.is_derived && field.name != "name";
    if (has_column && !field.bookkeeping && std::ranges::count(usual_keys, field.name) == 0 &&
        (field.group == Group::layers ? has_layers : is_used(field)))
      used.push_back(&field);
  }
  return used;
}

/// XYZ has no empty cells.
std::string xyz_cell(const Value& value) {
  if (const auto* const flag = std::get_if<bool>(&value)) return *flag ? "T" : "F";
  const auto* const number = std::get_if<double>(&value);
  return number != nullptr ? to_text(*number) : "nan";
}

}  // namespace

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string csv_text(std::string_view text) {
  const std::string_view start = trimmed(text).substr(0, 1);
  const bool formula = start.find_first_of("=+-@\r\n") == 0 || text.starts_with('\t');
  const bool plain = !formula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos &&
                     trimmed(text) == text;
  if (plain) return std::string(text);
  std::string cell = formula ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string number_text(double value, double factor) { return to_text(converted(value, factor)); }

std::string key_text(const Field& field, const Value& value, const Scale& scale) {
  return field.is_infinite(value) ? std::string(field.infinity)
                                  : cell_text(value, scale.factor(field.quantity));
}

std::string measures_header(const Scale& scale) {
  std::string row;
  for_each_measure({}, scale,
                   [&](const std::string& heading, const std::string&) { row += "," + heading; });
  return row.substr(1);
}

std::string measures_row(const Measures& measures, const Scale& scale) {
  std::string row;
  for_each_measure(measures, scale,
                   [&](const std::string&, const std::string& cell) { row += "," + cell; });
  return row.substr(1);
}

std::string state_csv(const std::vector<Ball>& balls, const Scale& scale) {
  std::vector<const Field*> columns;
  columns.reserve(usual_keys.size());
  for (const std::string_view key : usual_keys) columns.push_back(&schema_of<Ball>().field(key));
  for (const Field* const field : other_keys_used(balls)) columns.push_back(field);
  std::string text;
  std::vector<double> factors;
  for (const Field* const field : columns) {
    text += scale.heading(field->name, field->quantity) + ',';
    factors.push_back(scale.factor(field->quantity));
  }
  for (const Ball& ball : balls) {
    text.back() = '\n';
    for (std::size_t i = 0; i < columns.size(); ++i)
      text += cell_text(columns[i]->get(&ball), factors[i]) + ',';
  }
  text.back() = '\n';
  return text;
}

std::string states_header(const Scale& scale) {
  return (scale.si ? "time (s),frame," : "frame,") + state_csv({}, scale);
}

std::string states_rows(const World& world, const Scale& scale) {
  const auto frame = static_cast<double>(world.frame());
  const std::string start =
      (scale.si ? number_text(frame, scale.units.frame) + "," : "") + std::to_string(world.frame());
  std::vector<std::pair<const Field*, double>> columns;
  for (const std::string_view key : usual_keys) {
    const Field& field = schema_of<Ball>().field(key);
    columns.emplace_back(&field, scale.factor(field.quantity));
  }
  std::string text;
  for (const Ball& ball : world.balls()) {
    text += start;
    for (const auto& [field, factor] : columns) text += ',' + cell_text(field->get(&ball), factor);
    text += '\n';
  }
  return text;
}

std::string events_header(const Scale& scale) {
  return scale.heading("time", quantities::time) + ",event,range,ball\n";
}

std::string event_row(const RangeEvent& event, const Scale& scale) {
  return fmt::format("{},{},{},{}\n", number_text(event.time, scale.factor(quantities::time)),
                     event.enter ? "enter" : "leave", csv_text(event.name), event.ball);
}

std::string hits_header(const Scale& scale) {
  return fmt::format("{},ball,kind,other,{},{},{}\n", scale.heading("time", quantities::time),
                     scale.heading("x", quantities::length), scale.heading("y", quantities::length),
                     scale.heading("speed", quantities::speed));
}

std::string hit_rows(const std::vector<Hit>& hits, const Scale& scale) {
  constexpr std::array side_names{"left", "right", "top", "bottom"};
  std::string text;
  if (hits.empty()) return text;
  const double frame = scale.factor(quantities::time);
  const double px = scale.factor(quantities::length);
  const double pace = scale.factor(quantities::speed);
  for (const Hit& hit : hits) {
    const bool on_box = hit.kind == Kind::wall;
    text +=
        fmt::format("{},{},{},{},{},{},{}\n", number_text(hit.time, frame), hit.ball,
                    on_box ? "wall" : name_of(hit.kind),
                    on_box ? side_names.at(hit.other) : std::to_string(hit.other),
                    number_text(hit.x, px), number_text(hit.y, px), number_text(hit.speed, pace));
  }
  return text;
}

std::string result_json(const Measures& measures, std::uint64_t hash, double step_ms,
                        const Scale& scale) {
  std::string text = "{";
  for_each_measure(measures, scale, [&](const std::string& name, const std::string& value) {
    text += fmt::format("\"{}\": {}, ", name, value);
  });
  return text +
         fmt::format("\"hash\": \"{}\", \"step_ms\": {}}}\n", hash_text(hash), to_text(step_ms));
}

std::string xyz_frame(const World& world, const Scale& scale) {
  const double px = scale.factor(quantities::length);
  const double frame = scale.factor(quantities::time);
  const double mass = scale.factor(quantities::mass);
  std::vector<Ball> balls = world.balls();
  for (Ball& ball : balls) {
    ball.x *= px, ball.y *= px, ball.r *= px, ball.vx *= px / frame, ball.vy *= px / frame;
    ball.mass *= mass, ball.spin /= frame;
  }
  const std::vector<const Field*> others = other_keys_used(balls);
  std::string other_properties;
  for (const Field* const field : others)  // a mask is too large for a reader's whole numbers
    other_properties +=
        fmt::format(":{}:{}:1", field->name, field->type == FieldType::flag ? 'L' : 'R');
  const Settings box = world.settings();
  std::string text = fmt::format(
      "{}\nLattice=\"{} 0 0 0 {} 0 0 0 1\" "
      "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:spin:R:1:color:R:3:id:I:1"
      ":masses:R:1:momenta:R:3{} "  // ASE knows mass and velocity only by these names
      "Time={} frame={} pbc=\"F F F\"{}\n",
      balls.size(), number_text(box.width, px), number_text(box.height, px), other_properties,
      number_text(static_cast<double>(world.frame()), frame), world.frame(),
      scale.si ? " units=SI" : "");
  for (const Ball& ball : balls) {
    const auto [red, green, blue] = ui::channels_of(ball.color.value_or(Color{}));
    text += fmt::format("X {} {} 0 {} {} 0 {} {} {} {:.3f} {:.3f} {:.3f} {} {} {} {} 0", ball.x,
                        ball.y, ball.vx, ball.vy, ball.r, ball.mass, ball.spin, red, green, blue,
                        ball.id, ball.mass, ball.mass * ball.vx, ball.mass * ball.vy);
    for (const Field* const field : others) text += ' ' + xyz_cell(field->get(&ball));
    text += '\n';
  }
  return text;
}

}  // namespace ballpit::app
