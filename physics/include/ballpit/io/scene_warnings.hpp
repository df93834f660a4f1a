// What a file asks for and will not get: things outside the box, and keys that can have no effect.
#pragma once

#include "ballpit/io/scene_file.hpp"

namespace ballpit {

/// One for each kind of fault, with the line of the first entry that has it. Keys are not judged if
/// the `text` that the file was read from is just as Ballpit saves it, since nobody wrote them.
std::vector<std::string> scene_warnings(const SceneFile& file, std::string_view text);

/// override_settings(), which also brings those warnings up to date.
void apply_settings(SceneFile& file, const std::vector<Assignment>& settings);

}  // namespace ballpit
