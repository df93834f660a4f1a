#include "python/values.hpp"

#include <fmt/format.h>

#include "ballpit/instruments/formula.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit::python {
namespace {

/// NumPy's arrays and numbers, and pandas' columns, become Python's own.
py::object plain(py::handle object) {
  return py::hasattr(object, "tolist") ? object.attr("tolist")()
                                       : py::reinterpret_borrow<py::object>(object);
}

bool is_list(py::handle object) {
  return py::isinstance<py::sequence>(object) && !py::isinstance<py::str>(object) &&
         !py::isinstance<py::bytes>(object);
}

std::string type_of(py::handle object) { return py::str(py::type::of(object).attr("__name__")); }

/// How many lists deep its first value is, up to one more than any key has.
int depth_of(py::object object) {
  int depth = 0;
  for (; depth < 4 && is_list(object); ++depth) {
    if (py::len(object) == 0) return depth + 1;
    object = plain(object[py::int_(0)]);
  }
  return depth;
}

int depth_of(const Field& field) {
  return field.type == FieldType::points ? 2 : field.type == FieldType::point ? 1 : 0;
}

std::string shape_of(const py::array& array) { return py::str(array.attr("shape")); }

Things thing_named(const std::string& name, const World& world) {
  if (const auto found = world.find(name)) return {found->first, {found->second}};
  if (KeyPath::has_name(name + ".name") || name.find('.') == std::string::npos)
    throw Error(nothing_named(name, world.snapshot()));
  const KeyPath path(name + ".name");
  if (!path.kind || !world.has(*path.kind, path.id))
    throw Error(fmt::format("there is no {} {}", path.table->name, path.id));
  return {*path.kind, {path.id}};
}

}  // namespace

py::object to_python(const Value& value, double factor) {
  const auto pair = [&](Vec2 it) { return py::make_tuple(it.x * factor, it.y * factor); };
  if (const auto* const number = std::get_if<double>(&value)) return py::float_(*number * factor);
  if (const auto* const flag = std::get_if<bool>(&value)) return py::bool_(*flag);
  if (const auto* const text = std::get_if<std::string>(&value)) return py::str(*text);
  if (const auto* const point = std::get_if<Vec2>(&value)) return pair(*point);
  const auto* const points = std::get_if<std::vector<Vec2>>(&value);
  if (points == nullptr) return py::none();
  py::list all;
  for (const Vec2 point : *points) all.append(pair(point));
  return all;
}

py::array_t<std::int64_t> to_python(std::span<const Id> ids) {
  py::array_t<std::int64_t> array(std::ssize(ids));
  std::ranges::copy(ids, array.mutable_data());
  return array;
}

std::string doubt_about(std::string_view name) {
  return fmt::format(
      "this scene has [units], so {} could be in SI or in px and frames; give si=True or si=False",
      name);
}

Numbers::Numbers(const SceneFile& file, py::handle si)
    : scale{file.scale().units, py::bool_(py::reinterpret_borrow<py::object>(si))},
      are_in_doubt(si.is_none() && file.demands_units) {}

Numbers numbers_of(const SceneFile& file, const py::dict& keys) {
  return {file, keys.attr("pop")("si", py::none())};
}

Value value_from(py::handle object, const Field& field, const Numbers& numbers) {
  const Units& units = numbers.scale.units;
  const auto refuse = [&](py::handle wrong) {
    const char* const wanted = std::array{"one value", "a pair", "a list of pairs"}.at(
        static_cast<std::size_t>(depth_of(field)));
    return Error(fmt::format("{} takes {} for each thing, and cannot take this {}", field.name,
                             wanted, type_of(wrong)));
  };
  const auto number_from = [&](const py::object& it) {
    if (py::isinstance<py::str>(it)) return Scale{units}.read(field, it.cast<std::string>());
    const double number = PyFloat_AsDouble(it.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) {
      PyErr_Clear();
      throw refuse(it);
    }
    if (field.always_has_unit) refuse_bare(field, number);
    if (numbers.are_in_doubt && needs_unit(field, number))
      throw Error(doubt_about(field.name) +
                  fmt::format(", or text such as '{} {}'", number, field.quantity.si));
    return numbers.scale.si ? numbers.scale.stored(number, field.quantity) : number;
  };
  const auto point_from = [&](const py::object& it) {
    if (!is_list(it) || py::len(it) != 2) throw refuse(it);
    return Vec2{number_from(plain(it[py::int_(0)])), number_from(plain(it[py::int_(1)]))};
  };

  const py::object given = plain(object);
  Value value;
  if (py::isinstance<py::str>(given)) {
    const auto text = given.cast<std::string>();
    value = field.type == FieldType::text
                ? Value(text)
                : read_value(field, text, units, numbers.are_in_doubt || numbers.scale.si);
  } else if (py::isinstance<py::bool_>(given)) {
    value = given.cast<bool>();
  } else if (field.type == FieldType::points && is_list(given)) {
    std::vector<Vec2> points;
    for (const py::handle each : given) points.push_back(point_from(plain(each)));
    value = std::move(points);
  } else if (!given.is_none()) {
    value = field.type == FieldType::point ? Value(point_from(given)) : Value(number_from(given));
  }
  field.check(value);
  return value;
}

KeyColumns::KeyColumns(Kind kind, const py::kwargs& keys, const World& world,
                       const Numbers& numbers)
    : kind_(kind) {
  for (const auto& [word, object] : keys) {
    auto name = word.cast<std::string>();
    if (name == "from_") name = "from";  // which Python keeps for itself
    const Field& field = schema_of(kind).field(name);
    if (field.bookkeeping) throw Error(name + " is kept up by the world, and cannot be set");
    const auto read = [&](py::handle it) -> Value {
      if (!field.names_a_ball || !py::isinstance<py::str>(it))
        return value_from(it, field, numbers);
      const Things named = thing_named(it.cast<std::string>(), world);
      if (named.kind != Kind::ball) throw Error(name + " must name a ball");
      return named.ids[0];
    };
    const py::object given = plain(object);
    std::vector<Value> values;
    const bool is_for_none = depth_of(field) == 1 && is_list(given) && py::len(given) == 0;
    if (depth_of(given) <= depth_of(field) && !is_for_none) {
      values.push_back(read(given));
    } else {
      const std::size_t length = py::len(given);
      if (count_ && length != *count_)
        throw Error(
            fmt::format("{} has {} values, where another key has {}", name, length, *count_));
      check_count(kind, length);
      count_ = length;
      for (const py::handle each : given) values.push_back(read(each));
    }
    // What is at rest has no direction, so its speed goes first.
    columns_.emplace(name == "speed" ? columns_.begin() : columns_.end(), name, std::move(values));
  }
}

std::vector<Assignment> KeyColumns::row(std::size_t index) const {
  std::vector<Assignment> values;
  values.reserve(columns_.size());
  for (const auto& [name, column] : columns_)
    values.push_back({name, column.at(column.size() == 1 ? 0 : index)});
  return values;
}

void KeyColumns::need_required_keys() const {
  for (const Field& field : schema_of(kind_).fields) {
    const auto is_it = [&](const auto& column) { return column.first == field.name; };
    if (field.required && std::ranges::none_of(columns_, is_it))
      throw Error(
          fmt::format("{} needs {}{}", one_of(kind_), field.name, field.name == "from" ? "_" : ""));
  }
}

Things things_from(py::handle object, const World& world) {
  Things things;
  if (py::isinstance<py::str>(object)) {
    things = thing_named(object.cast<std::string>(), world);
  } else if ((py::isinstance<py::list>(object) || py::isinstance<py::tuple>(object)) &&
             py::len(object) > 0 && py::isinstance<py::str>(*object.begin())) {
    for (const py::handle name : object) {
      const Things one = thing_named(py::str(name), world);
      if (!things.ids.empty() && one.kind != things.kind)
        throw Error("these names are of things of more than one kind");
      things.kind = one.kind, things.ids.push_back(one.ids[0]);
    }
  } else {
    const py::array given = py::array::ensure(object);
    const bool is_whole =
        given && (given.size() == 0 || given.dtype().kind() == 'i' || given.dtype().kind() == 'u');
    if (!is_whole || given.ndim() > 1)
      throw Error(
          fmt::format("this {} is not a name, a ball's id or a flat list of either; for a mask, "
                      "give world.ids[mask]",
                      type_of(object)));
    const py::array_t<std::int64_t, py::array::c_style | py::array::forcecast> ids(given);
    things.ids.reserve(static_cast<std::size_t>(ids.size()));
    for (const std::int64_t id : std::span(ids.data(), static_cast<std::size_t>(ids.size()))) {
      if (id < 0 || id >= no_id) throw Error(fmt::format("there is no ball {}", id));
      things.ids.push_back(static_cast<Id>(id));
    }
  }
  return things;
}

std::vector<Vec2> pairs_from(py::handle object, std::size_t count) {
  const auto array = py::array_t<double, py::array::c_style | py::array::forcecast>::ensure(object);
  if (!array) throw Error("the impulses must be numbers");
  if (!std::all_of(array.data(), array.data() + array.size(),
                   [](double it) { return std::isfinite(it); }))
    throw Error("the impulses must be finite, and one is NaN or infinite");
  if (array.ndim() == 1 && array.size() == 2) return {count, Vec2{array.at(0), array.at(1)}};
  if (count == 0 && array.size() == 0) return {};
  if (array.ndim() != 2 || array.shape(1) != 2 ||
      static_cast<std::size_t>(array.shape(0)) != count) {
    throw Error(fmt::format("the impulses must have the shape (2,) or ({}, 2), not {}", count,
                            shape_of(array)));
  }
  std::vector<Vec2> pairs(count);
  for (std::size_t i = 0; i < count; ++i) pairs[i] = {array.data()[2 * i], array.data()[2 * i + 1]};
  return pairs;
}

}  // namespace ballpit::python
