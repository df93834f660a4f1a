#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/files/output_file.hpp"
#include "app/files/output_guard.hpp"
#include "ballpit/io/builtin_scenes.hpp"

namespace ballpit::app {

int scenes_command(const std::optional<std::string>& name) {
  OutputGuard(std::vector<std::string>())
      .admit("standard output", "-", name ? Content::scene : Content::other);
  if (name) {
    write_file("-", builtin_text(*name));
    return 0;
  }
  for (const BuiltinScene& scene : builtin_scenes()) {
    write_file("-", fmt::format("{:<12}{}\n", scene.name,
                                load_builtin_scene(std::string(scene.name)).experiment.title));
  }
  return 0;
}

}  // namespace ballpit::app
