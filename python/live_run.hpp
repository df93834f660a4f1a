// A scene that a script steps and changes, with its timed edits, probes and expectations.
// It knows nothing of Python.
#pragma once

#include "ballpit/history/playback.hpp"
#include "ballpit/history/setup_keys.hpp"
#include "ballpit/instruments/probe_traces.hpp"
#include "ballpit/instruments/readings.hpp"
#include "ballpit/io/scene_file.hpp"

namespace ballpit::python {

struct Check {
  std::string subject;
  std::string wanted;
  std::optional<double> measured;
  std::optional<bool> passed;
  std::string why;
};

class LiveRun {
 public:
  /// What a scene file does not hold.
  struct Options {
    int threads = 0;
    bool reports_forces = false;
    std::optional<double> least_hit_speed{};
  };

  /// Each probe's value at every frame.
  using History = std::vector<std::vector<double>>;

  /// `past` is that of the run which this one goes on from.
  explicit LiveRun(SceneFile file, History past = {});
  LiveRun(const LiveRun&) = delete;  // its probes borrow its view
  LiveRun& operator=(const LiveRun&) = delete;

  World& world() { return playback_.world; }
  [[nodiscard]] const SceneFile& file() const { return file_; }
  [[nodiscard]] Scale scale(bool si) const { return {file_.scale().units, si}; }
  [[nodiscard]] const Options& options() const { return options_; }
  void set_options(const Options& options);

  /// A timed edit that fails is skipped, and throws once the frame is whole.
  void step();
  /// If one throws, none is made.
  void change_all(const std::vector<Change>& changes);
  /// The script has taken these ids, so the scene must call its own later things by others.
  void make_way_for(Kind kind, Id first, std::size_t count);

  /// Throws Error if it is a force that the last frame did not report.
  std::optional<double> read(const Signal& signal, Meter& meter) const;
  [[nodiscard]] const std::vector<Id>& ids();  ///< of the balls, in order
  /// One of a BallView's lists, in that order.
  void copy_by_id(std::span<const Vec2> BallView::*list, std::span<Vec2> sorted);
  [[nodiscard]] History history() const;
  [[nodiscard]] std::vector<Check> checks() const;
  /// What goes on from here, bit for bit.
  [[nodiscard]] Experiment remainder() const;

 private:
  void play_edits();
  /// A frame is read for good only as the next begins, since the script may still change it.
  template <class Instrument>
  [[nodiscard]] Instrument up_to_now(Instrument copy) const;

  SceneFile file_;
  SetupKeys keys_;
  Playback playback_;
  std::int64_t first_frame_;
  History past_;
  ProbeTraces probes_;
  Readings readings_;
  Options options_;
  Reports reports_ = Reports::none;
  Reports last_reported_ = Reports::none;
  std::vector<Id> ids_;
  Id ids_end_ = 0;  // with their count, it tells whether they are still the world's
};

}  // namespace ballpit::python
