// What to write in place of a line that is not TOML.
#pragma once

#include <string>
#include <string_view>

#include "ballpit/io/text_file.hpp"
#include "physics/io/toml_outline.hpp"

namespace ballpit {

/// For the usual slips: a decimal comma, a unit, word or colour with no quotes, and what comes
/// along with a paste. It is empty for any other. Lines count from 1.
std::string cure_for_line(std::string_view text, int line);

/// With the cure for that line of the piece, or else with the parser's own words.
FileError syntax_error(const TomlPiece& piece, std::string_view file, std::size_t line,
                       std::string_view parsers_words);

}  // namespace ballpit
