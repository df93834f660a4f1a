// Every key of every scene table, described once. The file reader and writer, --set, --vary, the
// help text, the panels, validation and the hash all work from these descriptions.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ballpit/edit.hpp"
#include "physics/schema/quantities.hpp"

namespace ballpit {

enum class FieldType : std::uint8_t { number, whole, flag, text, color, point, points, choice };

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
  bool is_layers = false;       ///< a whole number that is a set of bits
  std::string_view infinity{};  ///< the word for it, if a number may be infinite

  // Filled in from the member's own type.
  FieldType type = FieldType::number;
  bool optional = false;
  Value initial{};  ///< the member's default
  Value (*get)(const void* thing) = nullptr;
  void (*put)(void* thing, const Value& value) = nullptr;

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

/// A table of a scene file and the struct that it fills.
struct Schema {
  std::string_view name;
  std::vector<Field> fields;

  /// Throws Error with the nearest spelling.
  [[nodiscard]] const Field& field(std::string_view key) const;
  void assign(void* thing, const Assignment& assignment) const;
  void check(const void* thing) const;
};

template <class Thing>
const Schema& schema_of();
template <>
const Schema& schema_of<Settings>();
template <>
const Schema& schema_of<Ball>();
template <>
const Schema& schema_of<Fill>();
template <>
const Schema& schema_of<Segment>();
template <>
const Schema& schema_of<Arc>();
template <>
const Schema& schema_of<Range>();
template <>
const Schema& schema_of<Emitter>();
template <>
const Schema& schema_of<Link>();
template <>
const Schema& schema_of<Grip>();
template <>
const Schema& schema_of<Hand>();
template <>
const Schema& schema_of<Kick>();
template <>
const Schema& schema_of<Progress>();

/// A struct whose quantity() is that of its keys that take a subject.
template <class Thing>
concept HasSubject = requires(const Thing& thing) {
  thing.quantity();
};

template <class Thing>
void assign(Thing& thing, const std::vector<Assignment>& values) {
  for (const Assignment& value : values) schema_of<Thing>().assign(&thing, value);
}

template <class Thing>
void check_fields(const Thing& thing) {
  schema_of<Thing>().check(&thing);
}

}  // namespace ballpit
