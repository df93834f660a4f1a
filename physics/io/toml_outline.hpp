// A quick pass over TOML text before the parser sees it.
//
// toml++ recurses on nesting and takes ten times a text's size in memory. So this pass enforces the
// limits first, and cuts a long text at its [[entry]] headers into pieces that are parsed in turn.
#pragma once

#include <string_view>
#include <vector>

namespace ballpit {

struct TomlPiece {
  std::string_view text;
  int lines_before = 0;
};

/// The last character of the string that opens here.
std::size_t end_of_string(std::string_view text, std::size_t at);

/// Throws FileError.
std::vector<TomlPiece> outline_toml(std::string_view text, std::string_view file);

}  // namespace ballpit
