// Every key of every scene table, described once. The file reader and writer, --set, --vary, the
// help text, the panels, validation and the hash all work from these descriptions.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ballpit/edit.hpp"
#include "ballpit/error.hpp"

namespace ballpit {

enum class FieldType : std::uint8_t { number, whole, flag, text, color, point, points, choice };

/// The inspector folds all but the first away.
enum class Group : std::uint8_t { main, material, motion, forces, fluid, layers };

struct Interval {
  double min = 0;
  double max = 0;
};

struct Field {
  std::string_view name;
  std::string_view help;
  Quantity quantity{};
  Interval allowed{};  ///< for numbers and each coordinate of a point
  Interval slider{};   ///< the part worth dragging over; empty for no slider
  bool logarithmic = false;
  bool required = false;
  bool bookkeeping = false;  ///< kept up by the world: saved, but neither shown nor changed
  std::vector<std::string_view> choices{};
  Group group = Group::main;    ///< a whole number among the layers is a set of bits
  bool names_a_ball = false;    ///< by its id
  bool is_individual = false;   ///< no value suits several things at once, as with a place
  std::string_view infinity{};  ///< the word for it, if a number may be infinite
  bool is_derived = false;      ///< another way to set other keys, and so not saved itself
  std::string_view real{};      ///< nature's own value, which "real" stands for
  bool always_has_unit = false;
  bool takes_formula = false;
  bool bears_on_energy = true;  ///< so a change to this key of the world sums all of it again

  // Filled in from the member's own type.
  FieldType type = FieldType::number;
  bool optional = false;
  Value initial{};  ///< the member's default
  Value (*get)(const void* thing) = nullptr;
  void (*put)(void* thing, const Value& value) = nullptr;

  /// A point that is somewhere, as against a force.
  [[nodiscard]] bool is_place() const {
    return (type == FieldType::point || type == FieldType::points) &&
           quantity == quantities::length;
  }
  [[nodiscard]] bool is_real(std::string_view text) const {
    return text == "real" && !real.empty();
  }
  [[nodiscard]] Error::Key key() const { return {std::string(name)}; }
  [[nodiscard]] bool takes_subject() const { return quantity.noun == quantities::of_subject.noun; }
  /// A copy, for a key that takes_subject().
  [[nodiscard]] Field as(const Quantity& subject) const {
    Field copy = *this;
    copy.quantity = subject;
    return copy;
  }
  [[nodiscard]] bool is_infinite(const Value& value) const;  ///< as the word or as the number
  /// Throws Error if the value has the wrong type or is out of range.
  void check(const Value& value) const;
  void check_number(double number) const;  ///< likewise, for one coordinate of a point too
};

/// Keys and lists of keys, laid end to end.
struct Keys : std::vector<Field> {
  Keys() = default;
  Keys(Field field) { push_back(std::move(field)); }
  Keys(std::initializer_list<Keys> lists) {
    for (const Keys& list : lists) insert(end(), list.begin(), list.end());
  }
};

/// A table of a scene file and the struct that it fills.
struct Schema {
  std::string_view name;
  Keys fields;

  /// Throws Error with the nearest spelling.
  [[nodiscard]] const Field& field(std::string_view key) const;
  void assign(void* thing, const Assignment& assignment) const;
  void check(const void* thing) const;
};

Schema describe(const Settings& settings);
Schema describe(const Fill& fill);
Schema describe(const Grip& grip);
Schema describe(const Hand& hand);
Schema describe(const Kick& kick);
Schema describe(const Progress& progress);

template <class Thing>
const Schema& schema_of() {
  static const Schema schema = describe(Thing{});
  return schema;
}

/// A struct whose quantity() is that of its keys that take a subject.
template <class Thing>
concept HasSubject = requires(const Thing& thing) {
  thing.quantity();
};

/// The quantity of such a key.
template <class Thing>
Quantity quantity_of_key(const Thing& thing, const Field& field) {
  if constexpr (requires { thing.below; }) {
    if (field.name == "below") return thing.measured();
  }
  return thing.quantity();
}

/// A thing's own value, or the world's for a material that it leaves unset.
inline Value own_or_worlds(const Field& field, const Value& own, const Settings& world) {
  const bool is_worlds = own == Value{} && field.group == Group::material;
  return is_worlds ? schema_of<Settings>().field(field.name).get(&world) : own;
}

template <class Thing>
void assign(Thing& thing, const std::vector<Assignment>& values) {
  for (const Assignment& value : values) schema_of<Thing>().assign(&thing, value);
}

/// Takes out of `values` the keys that `others` has.
inline void drop_keys(std::vector<Assignment>& values, const std::vector<Assignment>& others) {
  std::erase_if(values, [&](const Assignment& each) {
    return std::ranges::count(others, each.key, &Assignment::key) > 0;
  });
}

template <class Thing>
void check_fields(const Thing& thing) {
  schema_of<Thing>().check(&thing);
}

}  // namespace ballpit
