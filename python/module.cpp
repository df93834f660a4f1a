// The names and docstrings of the package ballpit. Its types are in ballpit/_core.pyi.
#include <fmt/format.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <atomic>

#include "ballpit/io/builtin_scenes.hpp"
#include "ballpit/schema/kinds.hpp"
#include "python/world_calls.hpp"

namespace ballpit::python {
namespace {

using namespace pybind11::literals;

/// A run that only one call at a time may use, as `step` lets other threads in.
struct GuardedRun {
  GuardedRun(SceneFile file, LiveRun::History past) : run(std::move(file), std::move(past)) {}

  LiveRun run;
  std::atomic<bool> is_busy = false;
};

template <class Result, class... Arguments>
auto guarded(Result (*call)(LiveRun&, Arguments...)) {
  return [call](py::handle world, Arguments... arguments) -> Result {
    // pybind11 would hand over the bare memory that __new__ leaves.
    if (!py::isinstance<GuardedRun>(world) || !py::detail::is_holder_constructed(world.ptr()))
      throw Error("this is not a world that World() or load() has made");
    auto& self = world.cast<GuardedRun&>();
    if (self.is_busy.exchange(true))
      throw Error("another thread is using this world; give each thread its own, with copy()");
    const std::unique_ptr<GuardedRun, void (*)(GuardedRun*)> release(
        &self, [](GuardedRun* it) { it->is_busy = false; });
    return call(self.run, arguments...);
  };
}

std::unique_ptr<GuardedRun> start(SceneFile file, const LiveRun::Options& options = {},
                                  LiveRun::History past = {}) {
  auto world = std::make_unique<GuardedRun>(std::move(file), std::move(past));
  world->run.set_options(options);
  return world;
}

std::unique_ptr<GuardedRun> copy(LiveRun& run) {
  return start({.name = run.file().name,
                .experiment = run.remainder(),
                .demands_units = run.file().demands_units},
               run.options(), run.history());
}

std::string text(LiveRun& run) { return experiment_text(run.remainder()); }

py::tuple pickled(LiveRun& run) {
  const LiveRun::Options& it = run.options();
  return py::make_tuple(
      py::module_::import("ballpit._core").attr("_unpickled"),
      py::make_tuple(text(run), it.threads, it.reports_forces, it.least_hit_speed, run.history()));
}

std::unique_ptr<GuardedRun> unpickled(const std::string& scene, int threads, bool reports_forces,
                                      std::optional<double> least_hit_speed,
                                      LiveRun::History past) {
  return start(parse_scene_file(scene, "the pickled world"),
               {threads, reports_forces, least_hit_speed}, std::move(past));
}

template <auto Option, class Given>
void set_option(LiveRun& run, Given given) {
  LiveRun::Options options = run.options();
  options.*Option = given;
  run.set_options(options);
}

/// A bare number always means a ball, so any other thing is given as its path.
template <Kind Which>
py::object add_one(LiveRun& run, const py::kwargs& keys) {
  const Id id = add(run, Which, keys, false)[0];
  return Which == Kind::ball ? py::cast(id) : py::cast(fmt::format("{}.{}", name_of(Which), id));
}

std::string keys_of(const Schema& schema) {
  std::string words = "\n\nKeys:\n";
  for (const Field& field : schema.fields) {
    if (field.bookkeeping) continue;
    words += fmt::format("  {}{}{}: {}\n", field.name, field.name == "from" ? "_" : "",
                         field.required ? " (required)" : "", field.help);
  }
  return words;
}

void define_changes(py::class_<GuardedRun>& world) {
  world
      .def("step", guarded(step), "frames"_a = 1,
           "Runs so many frames, or a time such as '2 s'. Other threads run meanwhile, and Ctrl+C "
           "stops it between two frames.")
      .def("set", guarded(set), "Changes keys of the world, as World() takes them.")
      .def("add_balls", guarded(+[](LiveRun& run, const py::kwargs& keys) {
             return to_python(add(run, Kind::ball, keys, true));
           }),
           "Adds balls, and gives their ids. Each key of add_ball() is one value or an array.")
      .def("change", guarded(change), "things"_a, py::pos_only(),
           "Sets keys of a thing, by its name or as in 'segment.2', or of balls, by their ids. "
           "Each key is one value or an array.")
      .def("remove", guarded(remove), "things"_a, py::pos_only(),
           "Removes things, named as for change().")
      .def("kick", guarded(kick), "balls"_a, "impulses"_a, "si"_a = py::none(),
           "Gives balls an impulse: one pair for all, or a pair each. It adds impulse / mass to a "
           "velocity.")
      .def("set_threads", guarded(set_option<&LiveRun::Options::threads, int>), "count"_a,
           "0, the default, uses every core. The result is the same.")
      .def("report_hits", guarded(set_option<&LiveRun::Options::least_hit_speed, double>),
           "least_speed"_a = 0, "Starts to note hits, for take_hits().")
      .def("report_forces",
           guarded(+[](LiveRun& run) { set_option<&LiveRun::Options::reports_forces>(run, true); }),
           "Starts to measure forces, such as a ball's `normal`. A crowd then takes up to twice as "
           "long.");
  for_each_kind([&](auto info) {
    const std::string help =
        fmt::format("Adds {}, and gives its {}.{}", one_of(info.kind),
                    info.kind == Kind::ball ? "id" : "path, which stands for it as a name does",
                    keys_of(schema_of(info.kind)));
    world.def(("add_" + name_of(info.kind)).c_str(), guarded(add_one<decltype(info)::kind>),
              help.c_str());
  });
}

void define_readings(py::class_<GuardedRun>& world) {
  const auto property = [&](const char* name, auto* read, const char* help) {
    world.def_property_readonly(name, guarded(read), help);
  };
  property(
      "frame", +[](LiveRun& run) { return run.world().frame(); }, "How many frames have run.");
  property(
      "time",
      +[](LiveRun& run) {
        return run.scale(true).seconds(static_cast<double>(run.world().frame()));
      },
      "How many seconds have run.");
  property(
      "hash", +[](LiveRun& run) { return fmt::format("{:016x}", run.world().hash()); },
      "Of the whole state, as the program prints it.");
  property("units", units, "What a pixel, a frame, a mass and a charge of 1 are in SI.");
  property(
      "ids", +[](LiveRun& run) { return to_python(run.ids()); }, "Of the balls, in order.");
  property(
      "positions", +[](LiveRun& run) { return by_id(run, &BallView::positions); },
      "A read-only copy in px, with a row of x and y for each of `ids`. To move balls, use "
      "change().");
  property(
      "velocities", +[](LiveRun& run) { return by_id(run, &BallView::velocities); },
      "A read-only copy in px a frame, with a row for each of `ids`.");
  world.def("id_of", guarded(id_of), "name"_a, "The id of the ball that has this name.")
      .def("get", guarded(get), "path"_a, "si"_a = false,
           "A key or a measure, as in 'gravity', 'temperature', 'cue.speed' or 'link.0.tension'.")
      .def("column", guarded(column), "name"_a, "balls"_a = py::none(), "si"_a = false,
           "A key or a measure of these balls, or of all in order of id.")
      .def("measures", guarded(measures), "si"_a = false, "The world's sums, by name.")
      .def("balls_in", guarded(balls_in), "range"_a,
           "The ids of the balls in this range, nearest first.")
      .def("take_hits", guarded(take_hits), "si"_a = false,
           "Each Hit since the last call, in order of time.")
      .def("take_events", guarded(take_events),
           "Each RangeEvent since the last call, in order of time.")
      .def("probes", guarded(probes), "si"_a = false,
           "The scene's probes by name, each with a value for every frame.")
      .def("checks", guarded(checks), "A Check for each of the scene's expectations.")
      .def("text", guarded(text), "A scene file that goes on from here.");
}

void define_module(py::module_& module) {
  module.attr("__version__") = BALLPIT_VERSION;
  py::register_exception<Error>(module, "Error").attr("__module__") = "ballpit";

  const std::string help = "A box of balls. It starts empty." + keys_of(schema_of<Settings>());
  py::class_<GuardedRun> world(module, "World", help.c_str(), py::is_final());
  world
      .def(py::init([](const py::kwargs& keys) {
        const py::object si = keys.attr("pop")("si", py::none());
        return start(with_settings({"World"}, keys, si));
      }))
      .def("copy", guarded(copy),
           "A world that goes on from here with the same hash. Hits and events that have yet to be "
           "taken stay with this one.")
      .def("__copy__", guarded(copy))
      .def("__deepcopy__",
           guarded(+[](LiveRun& run, const py::dict& /*memo*/) { return copy(run); }))
      .def("__reduce__", guarded(pickled))
      .def("__repr__", guarded(+[](LiveRun& run) {
             return fmt::format("<ballpit.World of {} balls at frame {}>", run.ids().size(),
                                run.world().frame());
           }));
  define_changes(world);
  define_readings(world);

  module.def("_unpickled", unpickled);
  module.def(
      "load",
      [](const std::filesystem::path& scene, const py::dict& settings, const py::object& si,
         const std::string& columns, const py::object& radius) {
        return start(with_settings(load_scene_file(scene.string(), {columns, py::str(radius)}),
                                   settings, si));
      },
      "scene"_a, "set"_a = py::dict(), "si"_a = py::none(), "columns"_a = "", "radius"_a = "",
      "Opens a scene file, a table of balls or a built-in scene. `set` changes its start, as in "
      "{'gravity': '1.62 m/s2', 'cue.vx': 3}. Its timed edits play as it steps. `columns`, such as "
      "'x,y,r', and `radius` are for a table that lacks them.");
  module.def(
      "parse",
      [](const std::string& scene, const py::dict& settings, const py::object& si) {
        return start(with_settings(parse_scene_file(scene, "the text"), settings, si));
      },
      "text"_a, "set"_a = py::dict(), "si"_a = py::none(),
      "As load(), for the text of a scene file.");
  module.def(
      "scenes",
      [] {
        std::vector<std::string_view> names;
        for (const BuiltinScene& scene : builtin_scenes()) names.push_back(scene.name);
        return names;
      },
      "The names of the built-in scenes.");
}

}  // namespace
}  // namespace ballpit::python

PYBIND11_MODULE(_core, module) { ballpit::python::define_module(module); }
