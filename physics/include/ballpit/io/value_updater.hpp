// Rewrites the values of expectations in a scene file, and no other byte of it.
#pragma once

#include <map>
#include <string>

namespace ballpit {

/// In the engine's units, by the expectation's place in the file.
using NewValues = std::map<std::size_t, double>;

struct UpdatedScene {
  struct Change {
    std::string before;
    std::string after;
  };
  std::string bytes;
  std::map<std::size_t, Change> changes;  ///< as the file spells them
};

/// Each value keeps the unit that it was written in, if that can come near enough. Throws
/// FileError.
UpdatedScene with_new_values(const std::string& bytes, const std::string& name,
                             const NewValues& values);

}  // namespace ballpit
