#include "ballpit/schema/key_path.hpp"

#include <charconv>
#include <cmath>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

/// Calls `visit(thing, id)`. A thing with no id has the one it will be given.
template <class Info, class Visit>
void for_each_with_id(const Scene& scene, Info info, Visit visit) {
  Id next = 0;
  for (const auto& thing : scene.*info.list) {
    const Id id = thing.id == no_id ? std::max(next, scene.progress.*info.counter) : thing.id;
    visit(thing, id);
    next = id + 1;
  }
}

/// The struct that the path leads to, or null.
const void* holder_in(const Scene& scene, const KeyPath& path) {
  if (path.is_world()) return &scene.settings;
  if (!path.kind) return path.id < scene.fills.size() ? &scene.fills[path.id] : nullptr;
  const void* found = nullptr;
  with_kind(*path.kind, [&](auto info) {
    for_each_with_id(scene, info, [&](const auto& thing, Id id) {
      if (id == path.id) found = &thing;
    });
  });
  return found;
}

std::vector<std::string_view> table_names() {
  std::vector<std::string_view> names{"world", "fill"};
  for_each_kind([&](auto info) { names.push_back(schema_of(info.kind).name); });
  return names;
}

std::string with_id(std::string_view path, const Scene& scene) {
  const std::size_t dot = path.rfind('.');
  if (dot == std::string_view::npos) return std::string(path);
  if (const auto thing = find_named(path.substr(0, dot), scene);
      thing && !path.starts_with("world."))
    return name_of(thing->first) + "." + std::to_string(thing->second) +
           std::string(path.substr(dot));
  if (KeyPath::has_name(path) && std::ranges::count(table_names(), path.substr(0, dot)) == 0)
    throw Error(nothing_named(path.substr(0, dot), scene));
  return std::string(path);
}

std::string_view without_ends(std::string_view text, std::string_view ends) {
  text.remove_prefix(std::min(text.find_first_not_of(ends), text.size()));
  return text.substr(0, text.find_last_not_of(ends) + 1);
}

/// As TOML writes them: 0b101 or 0xff.
std::optional<std::uint64_t> parse_bits(std::string_view text) {
  if (!text.starts_with("0b") && !text.starts_with("0x")) return std::nullopt;
  std::uint64_t bits = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data() + 2, last, bits, text[1] == 'b' ? 2 : 16);
  return end == last && error == std::errc{} ? std::optional(bits) : std::nullopt;
}

/// "[x, y]", whose brackets may be left out. Nothing if it has no comma.
template <class Read>
std::optional<Vec2> parse_point(std::string_view text, Read coordinate) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  return Vec2{coordinate(without_ends(text.substr(0, comma), " [\"")),
              coordinate(without_ends(text.substr(comma + 1), " ]\""))};
}

/// "[[x, y], [x, y]]". Nothing unless it is one point or more.
template <class Read>
std::optional<std::vector<Vec2>> parse_points(std::string_view text, Read coordinate) {
  std::vector<Vec2> points;
  while (!(text = without_ends(text, " ,[]")).empty()) {
    const std::string_view first = text.substr(0, text.find(']'));
    const std::optional<Vec2> point = parse_point(first, coordinate);
    if (!point) return std::nullopt;
    points.push_back(*point);
    text.remove_prefix(first.size());
  }
  return points.empty() ? std::nullopt : std::optional(points);
}

}  // namespace

std::optional<std::pair<Kind, Id>> find_named(std::string_view name, const Scene& scene) {
  std::optional<std::pair<Kind, Id>> found;
  for_each_kind([&](auto info) {
    for_each_with_id(scene, info, [&](const auto& thing, Id id) {
      if (thing.name == name && !name.empty()) found = {info.kind, id};
    });
  });
  return found;
}

std::string nothing_named(std::string_view name, const Scene& scene) {
  std::vector<std::string_view> names;
  for_each_thing(scene, [&](const auto& thing) {
    if (!thing.name.empty() && names.size() < limits::parts) names.push_back(thing.name);
  });
  return "there is nothing named " + quote(name) + "; " +
         (names.empty() ? "give a thing that name" : suggest(name, names));
}

bool KeyPath::has_name(std::string_view path) {
  const std::size_t dot = path.find('.');
  return dot != std::string_view::npos && !path.starts_with("world.") &&
         !parse_number(path.substr(dot + 1, path.find('.', dot + 1) - dot - 1));
}

KeyPath::KeyPath(std::string_view path, const Scene& scene) : KeyPath(with_id(path, scene)) {}

KeyPath::KeyPath(std::string_view path) : table(&schema_of<Settings>()) {
  if (path.starts_with("world.")) path.remove_prefix(6);
  if (const std::size_t dot = path.find('.'); dot != std::string_view::npos) {
    const std::string_view name = path.substr(0, dot);
    table = name == "fill" ? &schema_of<Fill>() : nullptr;
    for_each_kind([&](auto info) {
      if (name == schema_of(info.kind).name) kind = info.kind, table = &schema_of(info.kind);
    });
    if (table == nullptr)
      throw Error("no path starts with " + quote(name) + "; " + suggest(name, table_names()));
    const std::size_t second = path.find('.', dot + 1);
    const double number = parse_number(path.substr(dot + 1, second - dot - 1)).value_or(-1);
    if (second == std::string_view::npos || !(number >= 0 && number < no_id) ||
        number != std::floor(number)) {
      throw Error("say which " + std::string(name) + " and which key, as in " + std::string(name) +
                  ".0." + std::string(table->fields[kind ? 2 : 0].name));
    }
    id = static_cast<Id>(number);
    path.remove_prefix(second + 1);
  }
  field = &table->field(path);
  if (field->bookkeeping) throw Error(std::string(path) + " cannot be changed");
}

std::string KeyPath::text() const {
  return (is_world() ? "" : std::string(table->name) + "." + std::to_string(id) + ".") +
         std::string(field->name);
}

Value read_value(const Field& field, std::string_view text, const Units& units,
                 bool demands_units) {
  text = without_ends(text, " \t");
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"')
    text = text.substr(1, text.size() - 2);
  const Scale scale{units};
  const auto coordinate = [&](std::string_view typed) {
    const double number = scale.read(field, typed);
    if (demands_units && !has_unit(typed)) refuse_bare(field, number);
    return number;
  };
  Value value = std::string(text);
  if (text == "[]") {
    value = {};
  } else if (const auto bits = field.group == Group::layers ? parse_bits(text) : std::nullopt) {
    value = *bits;
  } else if (field.type == FieldType::number || field.type == FieldType::whole) {
    if (const auto number = parse_number(text)) {
      if (demands_units || field.always_has_unit) refuse_bare(field, *number);
      value = *number;
    }
    if (has_unit(text) || field.is_real(text)) value = scale.read(field, text);
  } else if (field.type == FieldType::flag && (text == "true" || text == "false")) {
    value = text == "true";
  } else if (field.type == FieldType::point) {
    if (const auto point = parse_point(text, coordinate)) value = *point;
  } else if (field.type == FieldType::points) {
    if (const auto points = parse_points(text, coordinate)) value = *points;
  }
  field.check(value);
  return value;
}

std::optional<Value> KeyPath::get(const Scene& scene) const {
  const void* const holder = holder_in(scene, *this);
  return holder != nullptr ? std::optional(field->get(holder)) : std::nullopt;
}

bool KeyPath::put(Scene& scene, const Value& value) const {
  const void* const holder = holder_in(scene, *this);
  if (holder != nullptr)
    table->assign(const_cast<void*>(holder), {std::string(field->name), value});
  return holder != nullptr;
}

}  // namespace ballpit
