#include "python/live_run.hpp"

#include <set>
#include <utility>

#include "ballpit/schema/kinds.hpp"

namespace ballpit::python {
namespace {

World world_of(SceneFile& file) {
  try {
    return World(std::exchange(file.experiment.scene, {}));
  } catch (const Error& error) {
    throw file.located(error);
  }
}

/// The box with just the balls that these change.
Scene only_changed(const World& world, const std::vector<Change>& changes) {
  std::set<Id> ids;
  for (const Change& change : changes) ids.insert(change.id);
  Scene scene{world.settings()};
  for (const Id id : ids) scene.balls.push_back(world.ball(id));
  return scene;
}

}  // namespace

LiveRun::LiveRun(SceneFile file, History past)
    : file_(std::move(file)),
      keys_(file_.experiment),
      playback_{world_of(file_)},
      first_frame_(world().frame()),
      past_(std::move(past)),
      probes_(file_.experiment.view, first_frame_, true),
      readings_(file_.experiment.expectations) {
  past_.resize(file_.experiment.view.probes.size());
  set_options({});
  play_edits();
}

void LiveRun::set_options(const Options& options) {
  options.least_hit_speed ? world().report_hits(*options.least_hit_speed)
                          : world().stop_reporting_hits();
  world().set_threads(options.threads);
  options_ = options;
  reports_ = options.reports_forces ? Reports::balls : reports_for(file_.experiment);
  ask_for(reports_, world());
}

void LiveRun::play_edits() {
  std::exception_ptr first_failure;
  for (bool is_done = false; !is_done;) {
    try {
      playback_.catch_up(file_.experiment.edits);
      is_done = true;
    } catch (const Error& error) {
      if (!first_failure) first_failure = std::make_exception_ptr(file_.located(error));
      ++playback_.next_edit;
    }
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

template <class Instrument>
Instrument LiveRun::up_to_now(Instrument copy) const {
  Meter meter(playback_.world);
  copy.observe(meter);
  return copy;
}

void LiveRun::step() {
  Meter meter(world());
  probes_.observe(meter);
  readings_.observe(meter);
  world().step();
  last_reported_ = reports_;
  play_edits();
}

// They are tried elsewhere first, as a world can take back only the edit that fails.
void LiveRun::change_all(const std::vector<Change>& changes) {
  if (changes.size() > 1) {
    // Only these have a limit that the other balls bear on.
    const bool needs_all = std::ranges::any_of(changes[0].values, [](const Assignment& it) {
      return it.key == "name" || it.key == "charge";
    });
    World trial(needs_all ? world().snapshot() : only_changed(world(), changes));
    for (const Change& change : changes) trial.apply(change);
  }
  for (const Change& change : changes) world().apply(change);
}

void LiveRun::make_way_for(Kind kind, Id first, std::size_t count) {
  const auto moved = [&](Kind its, Id id, std::size_t /*part*/ = 0) {
    return its == kind && id >= first && id != no_id ? id + static_cast<Id>(count) : id;
  };
  const auto move_subjects = [&](auto& signals) {
    for (Signal& it : signals) {
      if (it.of) it.of->id = moved(it.of->kind, it.of->id);
    }
  };
  Experiment& experiment = file_.experiment;
  for (TimedEdit& timed : std::span(experiment.edits).subspan(playback_.next_edit))
    convert_ids(timed.edit, moved);
  move_subjects(experiment.view.probes), move_subjects(experiment.expectations);
  readings_.take_subjects(experiment.expectations);
}

LiveRun::History LiveRun::history() const {
  History all = past_;
  const std::vector<Trace> traces = up_to_now(probes_).traces();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!all[i].empty()) all[i].pop_back();  // the frame that the two runs share
    for (std::int64_t frame = first_frame_; frame <= playback_.world.frame(); ++frame)
      all[i].push_back(traces[i].at(frame));
  }
  return all;
}

std::optional<double> LiveRun::read(const Signal& signal, Meter& meter) const {
  if (signal.is_count()) throw Error("to count hits, use take_hits(), or a probe in the scene");
  if (signal.needs() > last_reported_)
    throw Error(signal.measure + " is known only after report_forces() and then a step");
  return meter.read(signal);
}

const std::vector<Id>& LiveRun::ids() {
  const BallView view = world().ball_view();
  const Id end = world().parts().progress.next_ball;
  if (std::exchange(ids_end_, end) == end && ids_.size() == view.size()) return ids_;
  ids_.resize(view.size());
  for (std::size_t i = 0; i < view.size(); ++i) ids_[i] = view.id(i);
  std::ranges::sort(ids_);
  return ids_;
}

void LiveRun::copy_by_id(std::span<const Vec2> BallView::*list, std::span<Vec2> sorted) {
  const std::vector<Id>& order = ids();
  const BallView view = world().ball_view();
  for (std::size_t i = 0; i < view.size(); ++i) {
    const Id id = view.id(i);
    // Until a ball is removed, ids are places.
    const bool is_place = id < order.size() && order[id] == id;
    sorted[is_place
               ? id
               : static_cast<std::size_t>(std::ranges::lower_bound(order, id) - order.begin())] =
        (view.*list)[i];
  }
}

std::vector<Check> LiveRun::checks() const {
  const Scale shown = file_.scale();
  const Readings readings = up_to_now(readings_);
  std::vector<Check> all;
  for (const Expectation& it : file_.experiment.expectations) {
    Check check{it.subject(shown), it.wanted(shown), {}, {}, it.why};
    if (playback_.world.frame() >= it.frame) {
      const std::optional<double> value = readings.value_of(all.size(), it);
      check.passed = value && it.accepts(*value);
      if (value) check.measured = *value * shown.factor(it.quantity());
    }
    all.push_back(std::move(check));
  }
  return all;
}

Experiment LiveRun::remainder() const {
  Experiment rest = playback_.rest_of(file_.experiment);
  const std::int64_t frame = playback_.world.frame();
  if (frame == first_frame_) return rest;
  up_to_now(probes_).keep_in(rest.view.probes, frame);
  up_to_now(readings_).keep_in(rest.expectations, frame);
  freeze(rest, keys_);
  return rest;
}

}  // namespace ballpit::python
