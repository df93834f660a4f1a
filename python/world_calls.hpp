// What the calls of ballpit.World do. Each throws Error.
#pragma once

#include "python/live_run.hpp"
#include "python/values.hpp"

namespace ballpit::python {

using Floats = py::array_t<double>;

/// With `settings` as for --set. Its warnings become Python's.
SceneFile with_settings(SceneFile file, const py::dict& settings, py::handle si);

void step(LiveRun& run, const py::object& frames);
void set(LiveRun& run, const py::kwargs& keys);
/// Gives their ids.
std::vector<Id> add(LiveRun& run, Kind kind, const py::kwargs& keys, bool takes_arrays);
void change(LiveRun& run, const py::object& things, const py::kwargs& keys);
void remove(LiveRun& run, const py::object& things);
void kick(LiveRun& run, const py::object& balls, const py::object& impulses, const py::object& si);

/// So that nobody takes it for the world's own.
py::array read_only(py::array array);
Floats by_id(LiveRun& run, std::span<const Vec2> BallView::*list);
py::object get(LiveRun& run, const std::string& path, bool si);
Floats column(LiveRun& run, const std::string& name, const py::object& balls, bool si);
py::dict measures(LiveRun& run, bool si);
py::dict probes(LiveRun& run, bool si);
py::dict units(LiveRun& run);
Id id_of(LiveRun& run, const std::string& name);
py::array balls_in(LiveRun& run, const std::string& range);
// Lists of the tuples in ballpit/_records.py.
py::list take_hits(LiveRun& run, bool si);
py::list take_events(LiveRun& run);
py::list checks(LiveRun& run);

}  // namespace ballpit::python
