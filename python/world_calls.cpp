#include "python/world_calls.hpp"

#include <fmt/format.h>

#include <chrono>
#include <set>

#include "ballpit/io/scene_warnings.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit::python {
namespace {

void warn(const std::string& text) {
  if (PyErr_WarnEx(PyExc_UserWarning, text.c_str(), 1) != 0) throw py::error_already_set();
}

py::object record(const char* name) { return py::module_::import("ballpit._records").attr(name); }

std::vector<Id> balls_from(const py::object& object, const World& world) {
  Things things = things_from(object, world);
  if (things.kind != Kind::ball) throw Error("that is " + one_of(things.kind) + ", and not a ball");
  return std::move(things.ids);
}

/// The next step would put such a ball inside, and say nothing.
void need_places_in_box(const std::vector<Ball>& balls, const Settings& box) {
  for (const Ball& it : balls) {
    if (it.pinned || (it.x >= 0 && it.x <= box.width && it.y >= 0 && it.y <= box.height)) continue;
    throw Error(fmt::format("({}, {}) is outside the box, which is {} by {} px", it.x, it.y,
                            box.width, box.height));
  }
}

std::int64_t frames_from(const py::object& given, const SceneFile& file) {
  static const Field span{
      .name = "frames", .help = "", .quantity = quantities::time, .allowed = {0, 1e12}};
  const double exact = std::get<double>(value_from(given, span, {file, py::bool_(false)}));
  const double whole = std::round(exact);
  // A loop of short steps would otherwise drift from its own clock.
  if (std::abs(whole - exact) > (py::isinstance<py::str>(given) ? 0.01 * exact : 0)) {
    throw Error(fmt::format(
        "that is {:.4g} frames; give a whole number, or a time such as '2 s'. A frame is {:.4g} s",
        exact, file.scale().units.frame));
  }
  return static_cast<std::int64_t>(whole);
}

/// A key or a measure, of the world or of a kind of thing. A measure wins where there are both.
class Reader {
 public:
  Reader(LiveRun& run, std::optional<Kind> kind, const std::string& name, bool si)
      : run_(run), kind_(kind), name_(name), meter_(run.world()) {
    const Keys& keys = (kind ? schema_of(*kind) : schema_of<Settings>()).fields;
    const Measure* const measure = find_measure(kind, name);
    const auto key = std::ranges::find(keys, name, &Field::name);
    if (measure == nullptr && key == keys.end()) {
      std::set<std::string_view> known;
      for (const Field& each : keys) known.insert(each.name);
      for (const Measure& each : measures_of(kind)) known.insert(each.name);
      throw Error(fmt::format("{} has no key or measure {}; {}", kind ? one_of(*kind) : "the world",
                              quote(name), suggest(name, std::vector(known.begin(), known.end()))));
    }
    if (measure == nullptr) field_ = &*key;
    factor = run.scale(si).factor(field_ != nullptr ? field_->quantity : measure->quantity);
  }

  Value of(Id id) {
    const World& world = run_.world();
    if (kind_ && !world.has(*kind_, id))
      throw Error(fmt::format("there is no {} {}", name_of(*kind_), id));
    if (field_ != nullptr) return key_of(id);
    Signal signal{.measure = name_};
    if (kind_) signal.of = Subject{*kind_, id};
    if (kind_ == Kind::range) signal.of->name = world.name_of(*kind_, id);
    const std::optional<double> value = run_.read(signal, meter_);
    return value ? Value(*value) : Value{};
  }

  double factor = 1;

 private:
  [[nodiscard]] Value key_of(Id id) const {
    const World& world = run_.world();
    const Settings& settings = world.parts().settings;
    if (!kind_) return field_->get(&settings);
    Value value;
    if (kind_ == Kind::ball) {
      const Ball ball = world.ball(id);
      value = field_->get(&ball);
    } else {
      with_kind(*kind_,
                [&](auto info) { value = field_->get(find_by_id(world.parts().*info.list, id)); });
    }
    return own_or_worlds(*field_, value, settings);
  }

  LiveRun& run_;
  std::optional<Kind> kind_;
  std::string name_;
  const Field* field_ = nullptr;
  Meter meter_;
};

}  // namespace

SceneFile with_settings(SceneFile file, const py::dict& settings, py::handle si) {
  std::vector<Assignment> values;
  for (const auto& [key, value] : settings) {
    const std::string path = py::str(key);
    values.push_back(
        {path, value_from(value, *KeyPath(path, file.experiment.scene).field, {file, si})});
  }
  try {
    apply_settings(file, values);
  } catch (const Error& error) {
    throw file.located(error);
  }
  for (const std::string& warning : file.warnings) warn(warning);
  return file;
}

void step(LiveRun& run, const py::object& frames) {
  using Clock = std::chrono::steady_clock;
  constexpr auto between_signals = std::chrono::milliseconds(50);
  std::int64_t left = frames_from(frames, run.file());
  const std::int64_t crushed_before = run.world().balls_crushed();
  while (left > 0) {
    {
      const py::gil_scoped_release lets_others_run;
      for (const auto end = Clock::now() + between_signals; left > 0 && Clock::now() < end; --left)
        run.step();
    }
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
  if (const std::int64_t crushed = run.world().balls_crushed() - crushed_before; crushed > 0)
    warn(crushed_warning(crushed));
}

void set(LiveRun& run, const py::kwargs& keys) {
  const Numbers numbers = numbers_of(run.file(), keys);
  Set edit;
  for (const auto& [word, value] : keys) {
    const auto name = word.cast<std::string>();
    edit.values.push_back({name, value_from(value, schema_of<Settings>().field(name), numbers)});
  }
  run.world().apply(edit);
}

std::vector<Id> add(LiveRun& run, Kind kind, const py::kwargs& keys, bool takes_arrays) {
  World& world = run.world();
  const KeyColumns columns(kind, keys, world, numbers_of(run.file(), keys));
  if (columns.count() && !takes_arrays)
    throw Error("this adds one " + name_of(kind) +
                ", so each key takes one value; for many balls, use add_balls");
  columns.need_required_keys();
  std::vector<Id> ids(columns.count().value_or(1));
  with_kind(kind, [&](auto info) {
    Add<ThingOf<decltype(info)>> edit;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      assign(edit.things.emplace_back(), columns.row(i));
      ids[i] = world.parts().progress.*info.counter + static_cast<Id>(i);
    }
    if constexpr (std::is_same_v<ThingOf<decltype(info)>, Ball>)
      need_places_in_box(edit.things, world.settings());
    world.apply(std::move(edit));
  });
  if (!ids.empty()) run.make_way_for(kind, ids[0], ids.size());
  return ids;
}

void change(LiveRun& run, const py::object& things, const py::kwargs& keys) {
  const auto [kind, ids] = things_from(things, run.world());
  const KeyColumns columns(kind, keys, run.world(), numbers_of(run.file(), keys));
  if (columns.count().value_or(ids.size()) != ids.size())
    throw Error(fmt::format("there are {} values for {} ids", *columns.count(), ids.size()));
  std::vector<Change> changes;
  changes.reserve(ids.size());
  for (const Id id : ids) changes.push_back({kind, id, columns.row(changes.size())});
  for (std::size_t i = 0; kind == Kind::ball && i < ids.size(); ++i) {
    const auto is_place = [](const Assignment& it) { return it.key == "x" || it.key == "y"; };
    if (std::ranges::none_of(changes[i].values, is_place)) break;
    Ball moved = run.world().ball(ids[i]);
    assign(moved, changes[i].values);
    need_places_in_box({moved}, run.world().settings());
  }
  run.change_all(changes);
}

void remove(LiveRun& run, const py::object& things) {
  auto [kind, ids] = things_from(things, run.world());
  run.world().apply(Remove{kind, std::move(ids)});
}

void kick(LiveRun& run, const py::object& balls, const py::object& impulses, const py::object& si) {
  const std::vector<Id> ids = balls_from(balls, run.world());
  const Numbers numbers(run.file(), si);
  if (numbers.are_in_doubt) throw Error(doubt_about("an impulse"));
  std::vector<Vec2> pairs = pairs_from(impulses, ids.size());
  if (numbers.scale.si) {
    const double factor = numbers.scale.factor(quantities::momentum);
    for (Vec2& pair : pairs) pair = pair / factor;
  }
  run.world().kick(ids, pairs);
}

py::array read_only(py::array array) {
  array.attr("setflags")(false);
  return array;
}

Floats by_id(LiveRun& run, std::span<const Vec2> BallView::*list) {
  const std::size_t count = run.ids().size();
  Floats array({count, std::size_t{2}});
  run.copy_by_id(list, {reinterpret_cast<Vec2*>(array.mutable_data()), count});
  return read_only(std::move(array));
}

py::object get(LiveRun& run, const std::string& path, bool si) {
  const auto [thing, name] = split_path(path);
  const Things things =
      thing.empty() ? Things{.ids = {0}} : things_from(py::str(thing), run.world());
  Reader reader(run, thing.empty() ? std::nullopt : std::optional(things.kind), name, si);
  return to_python(reader.of(things.ids[0]), reader.factor);
}

Floats column(LiveRun& run, const std::string& name, const py::object& balls, bool si) {
  const std::vector<Id> ids = balls.is_none() ? run.ids() : balls_from(balls, run.world());
  Reader reader(run, Kind::ball, name, si);
  Floats array(std::ssize(ids));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Value value = reader.of(ids[i]);
    double number = NAN;
    if (const auto* const own = std::get_if<double>(&value)) {
      number = *own * reader.factor;
    } else if (const auto* const flag = std::get_if<bool>(&value)) {
      number = *flag ? 1 : 0;
    } else if (value != Value{}) {
      throw Error(name + " is not a number; read it with get()");
    }
    array.mutable_data()[i] = number;
  }
  return array;
}

py::dict measures(LiveRun& run, bool si) {
  const Measures now = run.world().measures();
  py::dict all;
  for (const Measure& measure : column_measures()) {
    const double factor =
        si && measure.name != "frame" ? run.scale(si).factor(measure.quantity) : 1;
    all[py::str(std::string(measure.name))] = measure.of_sums(now) * factor;
  }
  return all;
}

py::dict probes(LiveRun& run, bool si) {
  LiveRun::History history = run.history();
  py::dict all;
  for (std::size_t i = 0; i < history.size(); ++i) {
    const Probe& probe = run.file().experiment.view.probes[i];
    const double factor = run.scale(si).factor(probe.quantity());
    for (double& value : history[i]) value *= factor;
    all[py::str(probe.title())] = Floats(std::ssize(history[i]), history[i].data());
  }
  return all;
}

py::dict units(LiveRun& run) {
  const Units own = run.scale(true).units;
  py::dict all;
  for (const Field& field : schema_of<Units>().fields)
    all[py::str(std::string(field.name))] = to_python(field.get(&own), 1);
  return all;
}

Id id_of(LiveRun& run, const std::string& name) {
  return balls_from(py::str(name), run.world())[0];
}

py::array balls_in(LiveRun& run, const std::string& range) {
  const Things named = things_from(py::str(range), run.world());
  if (named.kind != Kind::range) throw Error(range + " is not a range");
  return to_python(run.world().balls_in_range(named.ids[0]));
}

py::list take_hits(LiveRun& run, bool si) {
  if (!run.options().least_hit_speed) throw Error("call report_hits() first, before the step");
  const Scale scale = run.scale(si);
  const double time = scale.factor(quantities::time);
  const double size = scale.factor(quantities::length);
  const py::object make = record("Hit");
  py::list all;
  for (const Hit& it : run.world().take_hits()) {
    all.append(make(it.time * time, it.ball, it.kind == Kind::wall ? "wall" : name_of(it.kind),
                    it.other, it.x * size, it.y * size, it.speed * size / time,
                    to_python(it.normal, 1)));
  }
  return all;
}

py::list take_events(LiveRun& run) {
  const py::object make = record("RangeEvent");
  py::list all;
  for (const RangeEvent& it : run.world().take_events())
    all.append(make(it.time, it.enter, it.name, it.ball));
  return all;
}

py::list checks(LiveRun& run) {
  const py::object make = record("Check");
  py::list all;
  for (const Check& it : run.checks())
    all.append(make(it.subject, it.wanted, it.measured, it.passed, it.why));
  return all;
}

}  // namespace ballpit::python
