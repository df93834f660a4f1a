// A scene being run with no display.
#pragma once

#include <string>
#include <vector>

#include "app/loading.hpp"
#include "ballpit/history/playback.hpp"
#include "ballpit/history/setup_keys.hpp"

namespace ballpit::app {

struct Warning {
  std::string kind;  ///< the same whatever the figures in the text
  std::string text;
};

/// A scene being run from start to end. Errors name the file and line.
class Run {
 public:
  /// Throws Interrupted if Ctrl+C is pressed during the edits of the first frame.
  /// Hits are reported, from those edits on, if there is a `least_hit_speed`.
  Run(SceneFile file, const SceneOptions& options, std::optional<double> least_hit_speed = {});

  /// Returns false, with the frame unfinished, if Ctrl+C was pressed.
  bool step();
  World& world() { return playback_.world; }
  [[nodiscard]] const Experiment& experiment() const { return file_.experiment; }
  [[nodiscard]] const SetupKeys& keys() const { return keys_; }
  /// The units of the outputs.
  [[nodiscard]] const Scale& scale() const { return scale_; }
  /// Those of messages, which are also SI if the scene is written in it.
  [[nodiscard]] const Scale& message_scale() const { return message_scale_; }
  /// The experiment from the present frame on. Its probes and expectations have yet to be given
  /// what has been read of them.
  [[nodiscard]] Experiment remainder() const;
  [[nodiscard]] std::vector<Warning> warnings() const;

 private:
  SceneFile file_;
  SetupKeys keys_;
  Playback playback_;
  std::int64_t first_frame_ = 0;
  Scale scale_;
  Scale message_scale_;
};

}  // namespace ballpit::app
