// An output may take the place of its own input only if it writes back all that the input holds.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ballpit::app {

/// Starts the one comment that Ballpit writes itself.
inline constexpr std::string_view hash_comment = "# Saved at frame ";

/// The line of the first comment that a person wrote in this scene file.
std::optional<std::size_t> line_of_comment(const std::string& scene);

/// Throws FileError unless each cell of the table is in `state`, the CSV of the balls read from it.
void refuse_to_lose_cells(const std::string& table, std::string_view state);
/// Throws FileError if the scene has a comment.
void refuse_to_lose_comments(const std::string& scene);

}  // namespace ballpit::app
