// The first 600 frames of the gallery's largest scene, against the clock.
#pragma once

#include <optional>
#include <string>

namespace ballpit::bench {

/// With the path of another build of the program, also compares this build with that.
void avalanche_table(const std::optional<std::string>& other_program);

}  // namespace ballpit::bench
