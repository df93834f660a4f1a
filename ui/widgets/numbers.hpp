// A key's number as the user sees it and types it. It knows nothing of ImGui.
#pragma once

#include "ballpit/schema/units.hpp"

namespace ballpit::ui {

/// In SI, up is positive: y is put as a height above the floor, and vy as v_up.
class ShownNumber {
 public:
  /// `floor` is the y of the box's floor. A point's second coordinate `is_y`.
  ShownNumber(const Field& field, const Scale& scale, double floor, bool is_y = false);

  /// The key that the user sees, still in the engine's units.
  [[nodiscard]] const Field& field() const { return field_; }
  [[nodiscard]] bool is_flipped() const { return zero_.has_value(); }
  [[nodiscard]] std::string unit() const;

  [[nodiscard]] double shown(double stored) const;
  [[nodiscard]] std::string digits(double stored, int count) const;
  /// What to store for this text. Throws Error.
  [[nodiscard]] double read(std::string_view text) const;

  /// The slider's ends in the units on show: those `given`, or round ones about the key's own.
  [[nodiscard]] Interval ends(const std::optional<Interval>& given) const;
  /// How far along a slider with these ends a stored value is, from 0 to 1.
  [[nodiscard]] double share_of(double stored, Interval ends) const;
  /// The reverse, which gives a value that is round in the units on show.
  [[nodiscard]] double at_share(double share, Interval ends) const;
  /// The share that is so many round steps on from a value, where about `count` span the slider.
  [[nodiscard]] double share_after(double stored, int steps, int count, Interval ends) const;

 private:
  [[nodiscard]] double flipped(double value) const;
  [[nodiscard]] bool is_logarithmic(Interval ends) const;

  Field field_;
  Scale scale_;
  std::optional<double> zero_;  // the stored value that a flipped one is measured from
};

/// Takes a decimal comma, and the spaces or commas between thousands.
std::string plain_digits(std::string typed, const Field& field);

}  // namespace ballpit::ui
