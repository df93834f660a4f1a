// A labelled row that edits one key, in the units on show.
#pragma once

#include <functional>

#include "ballpit/schema/units.hpp"
#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

/// Like ImGui's style, it holds for every row that follows. `floor` is the y of the box's floor.
void set_units_of_rows(const Scale& scale, double floor);
/// What a row calls this key: in SI, y is height and vy is v_up.
std::string shown_name(const Field& field);

struct Spelling {
  std::string key;
  double value;
  std::string text;
};
/// Reads text as if it had been typed in this key's row. Throws Error.
double read_as_typed(const Field& field, const std::string& text);
/// The values that have been typed with a unit since the last call.
std::vector<Spelling> take_spellings();

/// What holds while an optional key is not set.
struct Fallback {
  Value value;
  std::string words;
};

struct Row {
  enum class Shape : std::uint8_t {
    line,
    tall,  ///< with its label above it
    left,  ///< two boxes with no sliders share a line, and the left one's label
    right,
  };

  Shape shape = Shape::line;
  std::string label{};              ///< if not the key's name
  std::string saved_as{};           ///< the key that its value is written under, if not this one
  std::optional<Value> standard{};  ///< adds a button that goes back to it
  /// While the key is not set, the row is a button that says so, and that sets it to this.
  std::optional<Fallback> fallback{};
  std::optional<Interval> ends{};   ///< of the slider, in the engine's units
  bool slides_to_infinity = false;  ///< past its right end
  bool is_plain = false;  ///< leaves out a unit of the engine's, which a newcomer has no use for
  /// Makes the label open a menu. This draws its items, and returns any value that is chosen.
  std::function<std::optional<Value>()> presets{};
  std::function<void()> menu{};  ///< draws what a right click opens
  std::string_view menu_hint{};
};

/// Returns the new value when there is one. One that the field does not allow is refused in place.
std::optional<Value> edit_row(const Field& field, const Value& value, const Row& row = {});

}  // namespace ballpit::ui
