// All that a scene file holds: a start, the edits along the way, and what should come of them.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "ballpit/world.hpp"
#include "physics/schema/fields.hpp"

namespace ballpit {

/// Whether it adds, changes or removes a thing, as against moving a slider or the hand.
inline bool is_building(const Edit& edit) {
  return !std::holds_alternative<Set>(edit) && !std::holds_alternative<Hand>(edit);
}

inline bool sets_box(const std::vector<Assignment>& values) {
  return std::ranges::any_of(
      values, [](const Assignment& each) { return each.key == "width" || each.key == "height"; });
}

/// The part that a Change has in dragging a wall while the run plays.
enum class WallMove : std::uint8_t {
  none,
  steers,   ///< gives it the motion that follows the pointer
  lets_go,  ///< gives it back its own
};

struct TimedEdit {
  std::int64_t frame = 0;  ///< applied once this many frames have run
  Edit edit;
  bool by_hand = false;  ///< made in the window, and not written in the scene file
  int line = 0;          ///< in its file, for messages
  WallMove move = WallMove::none;

  /// A wall that is dragged in play is, like a throw, something that happens and is not built.
  [[nodiscard]] bool builds() const { return move == WallMove::none && is_building(edit); }
};

struct Expectation {
  std::int64_t frame = 0;
  std::optional<std::int64_t> since{};  ///< take the mean over the frames from this one on
  std::optional<Id> ball{};
  std::optional<std::string> range{};
  std::string measure{};
  std::optional<double> value{};
  std::optional<double> within{};
  std::optional<double> min{};
  std::optional<double> max{};
  std::string why{};

  /// Throws Error unless the keys make sense together.
  void check() const;
  [[nodiscard]] bool accepts(double measured) const;
  [[nodiscard]] std::string subject() const;  ///< "ball 0 y at frame 60"
  [[nodiscard]] std::string wanted() const;   ///< "280 ± 0.01"
};
template <>
const Schema& schema_of<Expectation>();

struct Experiment {
  std::string title{};
  std::string about{};
  Scene scene{};
  std::vector<TimedEdit> edits{};  ///< in order of frame
  std::vector<Expectation> expectations{};
};

/// Changes the starting world, and wins over edits of the same keys at the first frame. For a saved
/// run this is itself an edit, so that the ledger stays true.
void override_settings(Experiment& experiment, const std::vector<Assignment>& settings);

struct NamedMeasure {
  std::string_view name;
  std::string_view unit;
  double (*of)(const Measures& measures);
};
/// In the order of the output files' columns.
const std::vector<NamedMeasure>& named_measures();

/// What the expectation is about, as it is now. Nothing if its ball or range does not exist.
std::optional<double> read_now(const Expectation& expectation, const World& world);

/// Gathers one expectation's measured value as the frames go by, in any order and any number of
/// times.
class Reading {
 public:
  void observe(const Expectation& expectation, const World& world);
  [[nodiscard]] bool is_due(const Expectation& expectation) const {
    return last_frame_ == expectation.frame;
  }
  /// The value or mean so far. Nothing if it has not begun, or its subject was missing.
  [[nodiscard]] std::optional<double> value() const;
  /// Drops what was seen from this frame on, because the run has changed there.
  void forget_from(std::int64_t frame);

 private:
  std::vector<double> samples_;  // NaN where the subject was missing
  std::int64_t last_frame_ = -1;
};

}  // namespace ballpit
