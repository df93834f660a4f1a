// Reads a text file however it was saved.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "ballpit/error.hpp"

namespace ballpit::app {

/// An Error that starts "file:line: ". A line of 0 is left out.
class FileError : public Error {
 public:
  FileError(std::string_view file, std::size_t line, std::string_view message);
};

/// The bytes of a file or pipe. Throws past the size limit.
std::string read_bytes(const std::filesystem::path& path);

/// UTF-8 with "\n" line ends, from UTF-8, UTF-16 or Windows-1252 with any line ends.
std::string decode_text(std::string bytes, std::string_view file);

std::string lowercase(std::string_view text);

}  // namespace ballpit::app
