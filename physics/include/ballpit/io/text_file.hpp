// Turns files into text.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "ballpit/error.hpp"

namespace ballpit {

/// An Error that starts "file:line: ". A line of 0 is left out.
class FileError : public Error {
 public:
  FileError(std::string_view file, std::size_t line, const std::string& message)
      : Error({.pieces = {message}, .file = std::string(file), .line = line}, Wording{}) {}
};

/// The bytes of a file or pipe. Throws past the size limit.
std::string read_bytes(const std::filesystem::path& path);

/// UTF-8 with "\n" line ends, from UTF-8, or UTF-16 with its mark, and with any line ends.
std::string decode_text(std::string bytes, std::string_view file);
/// What that puts for bytes that are neither. No text has it, as Unicode keeps it unused.
inline constexpr std::string_view undecodable = "\U0010ffff";
/// Throws Error if the text has it.
void need_decoded(std::string_view text);

/// A part of a decoded text, which starts and ends with printable ASCII, and the ASCII to put
/// there.
struct Replacement {
  std::size_t start = 0;
  std::size_t size = 0;
  std::string ascii;
};

/// Makes replacements, given in order, in the `bytes` that `text` was decoded from. Every other
/// byte stays as it is.
std::string replace_in_bytes(std::string_view bytes, std::string_view text,
                             const std::vector<Replacement>& replacements);

std::string lowercase(std::string_view text);

/// The last character of the TOML string that opens here.
std::size_t end_of_string(std::string_view text, std::size_t at);

}  // namespace ballpit
