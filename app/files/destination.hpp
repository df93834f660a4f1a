// Where the name of an output really leads.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace ballpit::app {

struct Destination {
  /// Follows symbolic links, even to a file that is not there yet.
  explicit Destination(const std::string& typed);

  /// Whether two outputs would spoil each other. Hard links count as one file.
  [[nodiscard]] bool collides_with(const Destination& other) const;
  /// Whether this is a regular file that `file` also leads to.
  [[nodiscard]] bool is_file(const std::filesystem::path& file) const;

  std::string name;  ///< for messages
  std::filesystem::path path;
  /// For "-", /dev/stderr, /dev/fd/3 and the like: a stream that the caller has opened, to be
  /// written where it stands and never replaced.
  std::optional<int> descriptor;
};

}  // namespace ballpit::app
