// What the inspector shares with the tools' options.
#pragma once

#include "ui/widgets/field_row.hpp"

namespace ballpit::ui {

/// What holds for a key of material that a thing does not set.
Fallback worlds_value(const Field& field, const Settings& world);

}  // namespace ballpit::ui
