// Refuses the outputs that would lose a file.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "app/files/destination.hpp"

namespace ballpit::app {

enum class Content : std::uint8_t { scene, table_of_balls, other };

/// Show it all of a command's outputs before opening any.
class OutputGuard {
 public:
  /// Takes the scenes that the command reads, named as for load_scene_file().
  explicit OutputGuard(std::vector<std::string> inputs);

  /// Throws Error if the output would spoil an earlier one, would replace an input with content of
  /// another kind, or would put anything but a scene over a scene. `writer` names it, as "--stats".
  void admit(const std::string& writer, const std::string& name, Content content = Content::other);
  [[nodiscard]] bool is_input(const Destination& output) const;

 private:
  std::vector<std::string> inputs_;
  std::vector<std::pair<std::string, Destination>> outputs_;
};

}  // namespace ballpit::app
