// The window command of a build with BALLPIT_GUI off.
#include "app/commands/commands.hpp"

namespace ballpit::app {

Plotter plotter() { return {}; }

int window_command(const WindowOptions& options, const SceneOptions& /*scene_options*/) {
  throw Error("this build has no window. To run a scene without one: ballpit run " + options.scene +
              " --frames 600");
}

}  // namespace ballpit::app
