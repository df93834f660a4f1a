// The box that a value is typed in, and what it says when it refuses one.
#pragma once

#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

/// Gives its content once, on Enter or on leaving it. The unit stands after the text until then.
std::optional<std::string> entry(const std::string& name, const std::string& shown, float width,
                                 const std::string& unit = "");
/// Whether both can be read in a box of this width.
bool fits_in_entry(const std::string& shown, const std::string& unit, float width);

/// Says why under the last box, until the next click.
void refuse_entry(std::string why);

}  // namespace ballpit::ui
