// A quick pass over TOML text before the parser sees it.
//
// toml++ recurses on nesting and takes ten times a text's size in memory. So this pass enforces the
// limits first, and cuts a long text at its [[entry]] headers into pieces that are parsed in turn.
#pragma once

#include <string_view>
#include <vector>

#include "ballpit/io/text_file.hpp"

namespace ballpit {

struct TomlPiece {
  std::string_view text;
  int lines_before = 0;
};

/// Throws FileError.
std::vector<TomlPiece> outline_toml(std::string_view text, std::string_view file);

}  // namespace ballpit
