// What px, frames and masses stand for, and numbers that carry a unit. None of it affects a run.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "ballpit/schema/fields.hpp"

namespace ballpit {

struct Units {
  double pixel = 0.01;      ///< m
  double frame = 1.0 / 60;  ///< s
  double mass = 1;          ///< kg
  double charge = 1;        ///< C

  friend bool operator==(const Units&, const Units&) = default;
};
Schema describe(const Units& units);

/// Reads a number with a unit, such as "9.81 m/s2" or "1/60 s", and gives it in the engine's units.
/// A bare number is left as it is. Throws Error, which calls the value `name`.
double read_quantity(std::string_view text, const Quantity& quantity, const Units& units,
                     std::string_view name);
/// The product, or the short decimal that it misses only by rounding: 0.07 m is exactly 7 cm.
double converted(double value, double factor);
/// Whether it is a unit with no number, such as "km/h".
bool is_unit(std::string_view text);
/// The one that has this unit, or else one of its own, which borrows the text.
Quantity quantity_in(std::string_view unit);
/// 1 for a word that is no unit.
double size_in_si(std::string_view unit);
/// What `coulomb` is in a scene with [units] that does not give it.
double real_coulomb(const Units& units);
/// Those that suit the least radius and mass, and the longest side and top speed, given in the
/// default units.
Units units_for(double radius, double side, double mass, double speed);
/// Whether it is a number and then something more.
bool has_unit(std::string_view text);
/// The decimal or fraction that it starts with, without spaces.
std::string_view number_part(std::string_view text);
/// "9.81 m/s2": all of the number's digits, and the unit as a keyboard has it.
std::string with_unit(double number, std::string_view unit);

/// Whether a bare number could be taken for SI or for the engine's units. Zero, an angle and a
/// count of frames cannot.
bool needs_unit(const Field& field, double number);
/// If it needs_unit(), throws Error with both of its spellings.
void refuse_bare(const Field& field, double number);

/// A key of [units], in SI, from text such as "1 cm".
double read_base_unit(const Field& field, std::string_view text);
std::string base_unit_text(const Field& field, double value);

/// How each value that carried a unit was typed, so that saving can write it so again.
class Spellings {
 public:
  void note(std::string_view key, double value, std::string text) {
    texts_.insert_or_assign({std::string(key), value}, std::move(text));
  }
  [[nodiscard]] const std::string* find(std::string_view key, double value) const {
    const auto found = texts_.find({std::string(key), value});
    return found == texts_.end() ? nullptr : &found->second;
  }
  /// Of the sizes of a key's values, other than 0.
  [[nodiscard]] std::optional<Interval> extremes(const std::string& key) const;
  [[nodiscard]] bool empty() const { return texts_.empty(); }
  friend bool operator==(const Spellings&, const Spellings&) = default;

 private:
  std::map<std::pair<std::string, double>, std::string> texts_;
};

/// How numbers are put to the user: in SI, or in the engine's own units.
struct Scale {
  Units units{};
  bool si = false;

  /// What a value in the engine's units is multiplied by. It parses, so keep it out of loops.
  [[nodiscard]] double factor(const Quantity& quantity) const;
  /// Without the noise that the conversion leaves in the last digits.
  [[nodiscard]] double shown(double value, const Quantity& quantity) const;
  /// The reverse.
  [[nodiscard]] double stored(double shown, const Quantity& quantity) const;
  [[nodiscard]] std::string_view unit(const Quantity& quantity) const {
    return si ? quantity.si : quantity.plain;
  }
  /// "9.81 m/s²"
  [[nodiscard]] std::string text(double value, const Quantity& quantity, int digits = 4) const;
  /// "x (m)" in SI, and otherwise the name alone.
  [[nodiscard]] std::string heading(std::string_view name, const Quantity& quantity) const;
  /// The error in the unit that was typed, or else in these, and with `key` for its key's name.
  /// For a misfit it advises [units], which suit the rest of what was `typed` too.
  [[nodiscard]] Error told(const Error& error, std::string key = {},
                           const Spellings& typed = {}) const;
  [[nodiscard]] double seconds(double frames) const { return frames * units.frame; }
  /// The unit that a time axis or a clock suits, and how many of it a frame is.
  [[nodiscard]] std::pair<std::string_view, double> clock() const {
    return units.frame >= 3600 ? std::pair("days", units.frame / 86'400)
                               : std::pair("s", units.frame);
  }

  /// A number for this key, where a bare one is in the units on show. A time is rounded to a whole
  /// frame if the key needs that. Throws Error, in the typed unit if it is out of range.
  [[nodiscard]] double read(const Field& field, std::string_view text) const;

  friend bool operator==(const Scale&, const Scale&) = default;
};

}  // namespace ballpit
