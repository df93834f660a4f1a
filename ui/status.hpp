// All that the interface may know about the run. The window's session keeps it up to date.
#pragma once

#include <cmath>
#include <deque>
#include <string>
#include <vector>

#include "ballpit/history/logged_edit.hpp"
#include "ballpit/history/setup_keys.hpp"
#include "ballpit/io/scene_file.hpp"
#include "ui/draw/knock.hpp"
#include "ui/host.hpp"

namespace ballpit::ui {

struct GalleryEntry {
  std::string name;
  std::string title;
  std::string about;
  std::string group;
  Scene scene{};
  View view{};
};

struct Preferences {
  bool light = false;
  double text_size = 1;
  bool muted = false;
  bool less_motion = false;
  friend bool operator==(const Preferences&, const Preferences&) = default;
};

struct Warning {
  std::string text;
  std::string fix_label{};
  std::optional<Edit> fix{};
};

struct Check {
  enum class Source : std::uint8_t { gallery, file, pinned };

  Expectation expectation;
  Source source = Source::pinned;
  Reading reading{};
  std::optional<double> now{};  ///< its subject at the frame on show

  /// Whether the run reached its frame and its ball or range was not there.
  [[nodiscard]] bool lost_subject() const {
    return reading.is_due(expectation) && !reading.value();
  }
  /// Nothing until the run has reached its frame.
  [[nodiscard]] std::optional<bool> passed() const {
    if (!reading.is_due(expectation)) return std::nullopt;
    const auto value = reading.value();
    return value && expectation.accepts(*value);
  }
};

/// Where a marked ball has been, in px.
struct Path {
  Trace x;
  Trace y;

  /// Nothing stands for a frame at which there is no ball.
  void add(std::optional<Vec2> place) {
    x.add(place ? place->x : NAN);
    y.add(place ? place->y : NAN);
  }
  [[nodiscard]] std::optional<Vec2> at(std::int64_t frame) const {
    const Vec2 place{x.at(frame), y.at(frame)};
    return std::isnan(place.x + place.y) ? std::nullopt : std::optional(place);
  }
};

/// What has been seen of a run so far.
struct Record {
  std::vector<Measures> samples;  ///< evenly spaced, and thinned out as the run grows
  std::deque<RangeEvent> events;  ///< the latest ones
  std::vector<Check> checks;
  // These run to the farthest frame reached, but a new one takes a while to catch up.
  std::vector<Trace> traces{};  ///< one for each of the view's probes
  std::vector<Path> paths{};    ///< one for each of its marks
  Trace pressure{};             ///< on the box, as a running mean
};

/// One that can be opened once the user has said what its columns hold.
struct UnreadTable {
  std::string name;
  TablePreview preview;
  std::string problem;
  bool is_after_answers = false;
  int serial = 0;  ///< goes up with each new one
};

struct Notice {
  std::string text;
  bool is_error = false;
  int serial = 0;  ///< goes up with each new one
};

struct Status {
  Host host;
  std::string title;
  std::string about;
  std::string source;  ///< a built-in name or a path
  std::string file;    ///< where Save goes; empty if it has to ask
  Settings defaults;   ///< as the scene came
  std::vector<GalleryEntry> gallery;
  std::vector<std::string> recent;         ///< files, the latest first
  std::optional<std::string> recoverable;  ///< the title of unsaved work found at the start
  Preferences preferences;
  std::uint64_t opening = 0;     ///< goes up when another scene is opened
  std::uint64_t run_serial = 0;  ///< goes up whenever ids are counted afresh

  /// Each id in it is the one that its thing has at the frame on show, or had when last seen.
  View view;
  SetupKeys keys;   ///< up to date while a formula or a {key} needs it
  View shown_view;  ///< with each {key} filled in
  /// Each of its sliders' keys in the setup. Nothing if the thing is gone.
  std::vector<std::optional<Value>> slider_values;
  Scale scale;             ///< the view's
  double temperature = 0;  ///< as a running mean

  Moment moment;
  std::uint64_t moment_serial = 0;  ///< goes up when `moment` changes
  double lag = 0;             ///< the share of a frame by which the clock is short of `moment`
  std::vector<Knock> knocks;  ///< in the frames that were played in the last turn
  Measures measures;
  std::optional<std::uint64_t> hash;  ///< while paused
  const Record* record = nullptr;
  std::optional<Moment> ghost;  ///< the run before the last "what if?", or the view's own ghost
  const Record* ghost_record = nullptr;

  std::int64_t first_frame = 0;
  std::int64_t last_frame = 0;
  std::optional<std::int64_t> seeking;
  const std::vector<LoggedEdit>* edits = nullptr;
  const Births* births = nullptr;
  bool can_undo = false;
  bool can_redo = false;
  bool unsaved = false;  ///< any change to the scene, which a throw is not

  bool paused = false;
  double speed = 1;
  double share_of_speed = 1;  ///< under 1 when the physics cannot keep up
  bool follows_window = false;
  std::optional<int> fill_count;  ///< if the scene has a crowd whose size can be chosen
  Notice notice;
  UnreadTable unread_table;
  std::vector<Warning> warnings;
  std::vector<std::pair<Kind, Id>> inserted;  ///< by the last ask::Insert
  std::uint64_t inserted_serial = 0;

  [[nodiscard]] bool wants_less_motion() const {
    return preferences.less_motion || host.wants_less_motion;
  }
  /// Where the scene stops by itself, so that Play runs it again.
  [[nodiscard]] bool is_at_stop() const { return paused && measures.frame == view.display.stop; }
};

}  // namespace ballpit::ui
