// Reads the command line and hands over to a command.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "app/commands/commands.hpp"
#include "app/files/streams.hpp"
#include "app/help.hpp"
#include "app/interrupt.hpp"
#include "ballpit/support/text.hpp"
#include "ballpit/world.hpp"

namespace ballpit::app {
namespace {

// CLI11's own conversion would read 010 as octal, and wrap a negative count round.
template <class Whole>
CLI::Option* add_count(CLI::App& command, const std::string& flag, Whole& target, Interval allowed,
                       const std::string& help) {
  const auto read = [&target, flag, allowed](const std::string& text) {
    const std::optional<double> value = parse_whole(text, allowed);
    if (!value) {
      throw Error(fmt::format("{} must be a whole number from {} to {}, not {}", flag,
                              with_commas(allowed.min), with_commas(allowed.max), quote(text)));
    }
    target = static_cast<Whole>(*value);
  };
  return command.add_option_function<std::string>(flag, read, help)->type_name("N");
}

CLI::Option* add_text(CLI::App& command, const std::string& flag,
                      std::optional<std::string>& target, const std::string& help) {
  return command
      .add_option_function<std::string>(
          flag, [&target](const std::string& text) { target = text; }, help)
      ->type_name("FILE");
}

struct SceneFlags {
  std::vector<std::string> set;
  std::optional<std::string> seed;
  std::optional<std::string> units;
  int threads = 0;
  TableOptions table;

  void add_to(CLI::App& command) {
    const auto keep = [this](const std::vector<std::string>& more) {
      set.insert(set.end(), more.begin(), more.end());
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--set", keep,
            "Change a world key, or any by its path, as in ball.0.vx=3 or cue.vx=3; may be "
            "repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    add_text(command, "--seed", seed, "The same as --set seed=N")->type_name("N");
    add_text(command, "--units", units, "si for metres, seconds and kilograms, or px")
        ->type_name("si|px");
    command
        .add_option("--columns", table.columns,
                    "Name a table's columns in order, as in x,y,-,r; - passes one over")
        ->type_name("NAMES");
    command
        .add_option("--radius", table.radius,
                    "For the balls of a table that have none, as in 5 or 2mm")
        ->type_name("R");
    add_count(command, "--threads", threads, {1, 1024},
              "Threads for one world (default: every core that it may use)");
  }

  [[nodiscard]] SceneOptions options() const {
    if (units && units != "si" && units != "SI" && units != "px")
      throw Error(fmt::format("--units must be si or px, not {}", quote(*units)));
    SceneOptions options{{}, threads, units && units != "px", table};
    const auto add = [&](const std::string& typed, std::string_view text) {
      try {
        const std::size_t equals = text.find('=');
        if (equals == std::string_view::npos) throw Error("write KEY=VALUE, as in gravity=0.2");
        options.settings.push_back(parse_setting(text.substr(0, equals), text.substr(equals + 1)));
      } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", typed, error.what()));
      }
    };
    for (const std::string& text : set) add("--set " + text, text);
    if (seed) add("--seed " + *seed, "seed=" + *seed);
    return options;
  }
};

constexpr const char* scene_help = "A built-in name, a .toml scene, or a table of balls";

CLI::App* add_run(CLI::App& program, RunOptions& options) {
  CLI::App& run =
      *program.add_subcommand("run", "Run a scene with no display. A FILE of - is standard output");
  run.add_option("SCENE", options.scene, scene_help)->required();
  run.add_option("--frames", options.frames, "How many frames to run, or a time, as in 10s")
      ->type_name("N")
      ->required();
  run.add_flag("--json", options.json, "Print the last frame's measures and hash as JSON");
  add_text(run, "--state", options.state, "The balls at the last frame, as CSV");
  add_text(run, "--states", options.states, "The balls of each frame, as CSV");
  add_text(run, "--stats", options.stats, "The measures of each frame, as CSV");
  add_text(run, "--events", options.events, "Balls entering and leaving ranges, as CSV");
  add_text(run, "--hits", options.hits, "Each time a ball starts to touch something, as CSV");
  add_text(run, "--hit-speed", options.hit_speed,
           "Leave slower hits out of --hits, as in 0.5 or 2m/s")
      ->type_name("V");
  add_text(run, "--save", options.save, "A scene that carries on from the last frame");
  add_text(run, "--trajectory", options.trajectory, "The balls of each frame, as extended XYZ");
  add_text(run, "--image", options.image, "The last frame, as a .png");
  add_text(run, "--plot", options.plot, "The scene's plots, as a .png");
  options.plotter = plotter();
  add_text(run, "--video", options.video, "A .gif or .mp4, made by ffmpeg");
  add_count(run, "--every", options.every, {1, 1e9},
            "Write every Nth frame to --stats, --states, --trajectory and --video");
  add_text(run, "--size", options.size, "Of --image and --video (default: the box's)")
      ->type_name("WxH");
  return &run;
}

CLI::App* add_check(CLI::App& program, CheckOptions& options) {
  CLI::App& check = *program.add_subcommand("check", "Run the [[expect]] entries of scenes");
  check.add_option("SCENE", options.scenes, "Scenes, or folders of .toml scenes")->required();
  add_text(check, "--junit", options.junit, "Also write the results as JUnit XML");
  check.add_flag("--update", options.update,
                 "Write what is measured into the value of each failing expectation that has no "
                 "why or formula");
  return &check;
}

CLI::App* add_sweep(CLI::App& program, SweepOptions& options) {
  CLI::App& sweep =
      *program.add_subcommand("sweep", "Run every combination of some values and print CSV");
  sweep.add_option("SCENE", options.scene, scene_help)->required();
  sweep.add_option("--frames", options.frames, "How many frames in each run, or a time, as in 10s")
      ->type_name("N")
      ->required();
  sweep.add_option("--vary", options.vary, "KEY=V1,V2,... or KEY=FROM:TO:COUNT; may be repeated")
      ->required()
      ->allow_extra_args(false);
  add_count(sweep, "--jobs", options.jobs, {1, 1024},
            "Runs at a time (default: every core that it may use)");
  sweep.add_option("--shard", options.shard, "Take only share K of N, counting from 1")
      ->type_name("K/N");
  add_text(sweep, "--plot", options.plot, "Each probe against the first key, as a .png");
  options.plotter = plotter();
  return &sweep;
}

/// Names a wrong flag before CLI11 complains of the right one being missing.
void refuse_leftovers(const CLI::App& program) {
  const std::vector<std::string> leftovers = program.remaining(true);
  if (leftovers.empty() || !leftovers[0].starts_with("--") || leftovers[0] == "--") return;
  const CLI::App& command =
      program.get_subcommands().empty() ? program : *program.get_subcommands()[0];
  std::vector<std::string> flags;
  for (const CLI::Option* option : command.get_options()) {
    if (!option->get_lnames().empty()) flags.push_back("--" + option->get_lnames()[0]);
  }
  throw Error(fmt::format("unknown flag {}; {}", quote(leftovers[0]),
                          suggest(leftovers[0], {flags.begin(), flags.end()})));
}

int run_program(int argc, char** argv) {
  CLI::App program(
      "Ballpit, a bouncing-balls physics sandbox. With no subcommand it opens the window.",
      "ballpit");
  program.set_version_flag("--version",
                           fmt::format("ballpit {} (SIMD: {})", BALLPIT_VERSION, simd_target()));
  const CLI::Option* const man =
      program.add_flag("--man")->description("Print the manual page, for man -l -");
  program.require_subcommand(0, 1);

  WindowOptions window;
  RunOptions run;
  CheckOptions check;
  SweepOptions sweep;
  std::optional<std::string> scene_name;
  SceneFlags flags;
  const CLI::Option* const window_scene = program.add_option("SCENE", window.scene, scene_help);
  program.add_flag("--paused", window.paused, "Open the window paused");
  add_count(program, "--history", window.history_mib, {1, 1e6},
            "MiB of memory for rewinding (default: 256)");
  const std::array commands{&program, add_run(program, run), add_check(program, check),
                            add_sweep(program, sweep)};
  for (CLI::App* command : commands) flags.add_to(*command);
  CLI::App& scenes =
      *program.add_subcommand("scenes", "List the built-in scenes, or print one as TOML");
  add_text(scenes, "NAME", scene_name, "The scene to print")->type_name("TEXT");

  try {
    program.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}\n{}", program.help(), scenes.parsed() ? "" : help_ending());
    return 0;
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return program.exit(error);
    if (window_scene->count() > 0 && argc > 2 && window.scene == argv[1] && argv[2][0] != '-') {
      throw Error(fmt::format("unknown command {}; {}", quote(argv[1]),
                              suggest(argv[1], {"run", "check", "sweep", "scenes"})));
    }
    refuse_leftovers(program);
    throw Error(fmt::format("{}; see ballpit --help", error.what()));
  }
  if (man->count() > 0) {
    fmt::print("{}", manual_page(program, BALLPIT_VERSION));
    return 0;
  }
  if (window_scene->count() > 0 && !program.get_subcommands().empty()) {
    throw Error(fmt::format("the command comes first: ballpit {} {} ...",
                            program.get_subcommands()[0]->get_name(), window.scene));
  }
  if (program.got_subcommand("run")) return run_command(run, flags.options());
  if (program.got_subcommand("check")) return check_command(check, flags.options());
  if (program.got_subcommand("sweep")) return sweep_command(sweep, flags.options());
  if (program.got_subcommand("scenes")) return scenes_command(scene_name);
  return window_command(window, flags.options());
}

}  // namespace
}  // namespace ballpit::app

int main(int argc, char** argv) {
  using namespace ballpit::app;
  reserve_standard_streams();
  try {
    return run_program(argc, argv);
  } catch (const Interrupted&) {
    return interrupted_status();
  } catch (const std::bad_alloc&) {
    tell("ballpit: out of memory; this scene is past the machine's limit\n");
  } catch (const std::exception& error) {
    tell(std::string("ballpit: ") + error.what() + "\n");
  }
  return 2;
}
