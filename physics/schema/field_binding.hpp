// Ties a Field to a struct member, converting between the member's type and Value.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>

#include "physics/schema/fields.hpp"
#include "physics/support/text.hpp"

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

template <auto Member>
Field bind(Field field) {
  using Split = binding::Split<decltype(Member)>;
  using Owner = typename Split::Owner;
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

}  // namespace ballpit
