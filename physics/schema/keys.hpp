// What describe() is written with: key() ties a Field to a member, and the keys that many things
// share are here once.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>

#include "ballpit/schema/fields.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace binding {

template <class T>
struct Unwrap {
  using Type = T;
};
template <class T>
struct Unwrap<std::optional<T>> {
  using Type = T;
};

template <class Member>
struct Split;
template <class T, class Struct>
struct Split<T Struct::*> {
  using Owner = Struct;
  using Declared = T;
  using Plain = typename Unwrap<T>::Type;
};

/// An enum's names in the order of its values. A private enum has its own beside it.
inline std::vector<std::string_view> names_of(Rule /*unused*/) { return {"accurate", "classic"}; }
inline std::vector<std::string_view> names_of(Layout /*unused*/) {
  return {"random", "grid", "staggered"};
}

template <class T>
constexpr FieldType type_of() {
  if (std::is_same_v<T, bool>) return FieldType::flag;
  if (std::is_same_v<T, Color>) return FieldType::color;
  if (std::is_same_v<T, Vec2>) return FieldType::point;
  if (std::is_same_v<T, std::vector<Vec2>>) return FieldType::points;
  if (std::is_same_v<T, std::string>) return FieldType::text;
  if (std::is_enum_v<T>) return FieldType::choice;
  return std::is_integral_v<T> ? FieldType::whole : FieldType::number;
}

template <class T>
Value to_value(const T& member) {
  if constexpr (type_of<T>() == FieldType::color) {
    return to_text(member);
  } else if constexpr (type_of<T>() == FieldType::choice) {
    const auto names = names_of(member);
    const auto index = static_cast<std::size_t>(member);
    return std::string(index < names.size() ? names[index] : "?");
  } else if constexpr (type_of<T>() == FieldType::whole) {
    return static_cast<double>(member);
  } else if constexpr (type_of<T>() == FieldType::points) {
    return member.empty() ? Value{} : Value(member);  // as a file's [] is read
  } else {
    return member;
  }
}

template <class T>
Value to_value(const std::optional<T>& member) {
  return member ? to_value(*member) : Value{};
}

template <class T>
T from_value(const Value& value) {
  if constexpr (type_of<T>() == FieldType::color) {
    return parse_color(std::get<std::string>(value));
  } else if constexpr (type_of<T>() == FieldType::choice) {
    const auto names = names_of(T{});
    std::size_t index = 0;
    while (names.at(index) != std::get<std::string>(value)) ++index;
    return static_cast<T>(index);
  } else if constexpr (type_of<T>() == FieldType::whole) {
    return static_cast<T>(std::get<double>(value));
  } else {
    return std::get<T>(value);
  }
}

}  // namespace binding

/// A kind of number: what it measures, its limits, and the part of those worth a slider.
struct Number {
  Quantity quantity{};
  Interval allowed{};
  Interval slider{};
  bool logarithmic = false;
};

namespace numbers {
inline constexpr Number coordinate{quantities::length, {-limits::coordinate, limits::coordinate}};
inline constexpr Number duration{quantities::time, {0, 1e9}, {0, 600}};
inline constexpr Number share{{}, {0, 1}, {0, 1}};
inline constexpr Number friction{{}, {0, 10}, {0, 1}};
inline constexpr Number rolling{{}, {0, 1}, {0, 0.3}};
inline constexpr Number layers{{}, {0, all_layers}};
inline constexpr Number id{{}, {0, no_id - 1}};
inline constexpr Number counter{{}, {0, no_id}};
inline constexpr Number finite{{}, {-1.7e308, 1.7e308}};
inline constexpr Number of_subject{quantities::of_subject, {-1e300, 1e300}};
}  // namespace numbers

/// `Owner` has to be named only for a member of its base class.
template <auto Member, class Owner = typename binding::Split<decltype(Member)>::Owner>
Field key(std::string_view name, std::string_view help, Number number = {}) {
  Field field{name, help, number.quantity, number.allowed, number.slider, number.logarithmic};
  using Split = binding::Split<decltype(Member)>;
  using Plain = typename Split::Plain;
  field.type = binding::type_of<Plain>();
  field.optional =
      !std::is_same_v<Plain, typename Split::Declared> || field.type == FieldType::points;
  if constexpr (binding::type_of<Plain>() == FieldType::choice) {
    using binding::names_of;
    field.choices = names_of(Plain{});
  }
  field.get = [](const void* thing) {
    return binding::to_value(static_cast<const Owner*>(thing)->*Member);
  };
  const Owner defaults{};
  field.initial = field.get(&defaults);
  field.put = [](void* thing, const Value& value) {
    auto& member = static_cast<Owner*>(thing)->*Member;
    if (std::holds_alternative<std::monostate>(value)) {
      member = typename Split::Declared{};
    } else {
      member = binding::from_value<Plain>(value);
    }
  };
  return field;
}

inline Field needed(Field field) { return field.required = true, field; }
inline Field individual(Field field) { return field.is_individual = true, field; }
inline Field or_formula(Field field) { return field.takes_formula = true, field; }
inline Field or_real(std::string_view value, Field field) { return field.real = value, field; }
inline Keys in_group(Group group, Keys keys) {
  for (Field& field : keys) field.group = group;
  return keys;
}

template <auto Member>
Field kept(std::string_view name, Number number) {
  Field field = key<Member>(name, "", number);
  return field.bookkeeping = true, field;
}

template <auto Member>
Field ball_key(std::string_view name, std::string_view help) {
  Field field = individual(key<Member>(name, help, numbers::id));
  return field.names_a_ball = true, field;
}

template <auto Member>
Field place_key(std::string_view name, std::string_view help) {
  return individual(key<Member>(name, help, numbers::coordinate));
}

template <class Thing>
Field id_key() {
  return kept<&Thing::id>("id", numbers::counter);
}

template <class Thing>
Field name_key() {
  return individual(key<&Thing::name>("name", "What paths, formulas and plots call it."));
}

template <class Thing>
Keys centre_keys(bool required = true) {
  Keys keys{place_key<&Thing::x>("x", "Distance of the centre from the left wall."),
            place_key<&Thing::y>("y", "Distance of the centre from the ceiling.")};
  for (Field& field : keys) field.required = required;
  return keys;
}

/// The default is far above any sensible input, so that whatever a run reaches can be read again.
template <class Thing>
Keys velocity_keys(Interval allowed = {-1e12, 1e12}) {
  const Number speed{quantities::speed, allowed, {-20, 20}};
  return {key<&Thing::vx>("vx", "Speed to the right.", speed),
          key<&Thing::vy>("vy", "Speed downward.", speed)};
}

template <class Thing>
Field mask_key(std::string_view help) {
  return in_group(Group::layers, key<&Thing::mask>("mask", help, numbers::layers))[0];
}

/// Its own material, and its layers.
template <class Thing>
Keys contact_keys() {
  Keys bouncing;
  if constexpr (requires(Thing ball) { ball.restitution; }) {
    bouncing = {
        key<&Thing::bounce>("bounce", "Its own share of speed kept at a wall.", numbers::share),
        key<&Thing::restitution>(
            "restitution", "Its own share of approach speed kept against a ball.", numbers::share)};
  } else {
    bouncing = key<&Thing::bounce>(
        "bounce", "Its own share of speed that a ball keeps. Above 1 it is a bumper.",
        {{}, {0, 2}, {0, 2}});
  }
  return {in_group(
              Group::material,
              {bouncing,
               key<&Thing::friction>("friction", "Its own Coulomb coefficient.", numbers::friction),
               key<&Thing::rolling>("rolling", "Its own rolling resistance.", numbers::rolling)}),
          in_group(Group::layers,
                   {key<&Thing::layer>("layer", "The layers that it is on.", numbers::layers),
                    key<&Thing::mask>("mask", "The layers that it meets. The box stops everything.",
                                      numbers::layers)})};
}

}  // namespace ballpit
