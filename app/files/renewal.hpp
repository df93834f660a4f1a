// An output may take the place of its own input only if it writes back all that the input holds.
#pragma once

#include <string>
#include <string_view>

namespace ballpit::app {

/// Throws FileError unless each cell of the table is in `state`, the CSV of the balls read from it.
void refuse_to_lose_cells(const std::string& table, std::string_view state);
/// Throws FileError if the scene has a comment.
void refuse_to_lose_comments(const std::string& scene);

}  // namespace ballpit::app
