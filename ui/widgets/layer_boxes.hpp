// A set of layers as numbered buttons.
#pragma once

#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

/// For a field of Group::layers. Returns the new set when a button is pressed.
std::optional<Layers> edit_layers(const Field& field, const std::string& label, Layers layers);

}  // namespace ballpit::ui
