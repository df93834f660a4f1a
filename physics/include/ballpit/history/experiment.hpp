// All that a scene file holds: a start, the edits along the way, what should come of them, and how
// it is shown.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "ballpit/instruments/expectation.hpp"
#include "ballpit/instruments/view.hpp"
#include "ballpit/world.hpp"

namespace ballpit {

/// Whether it adds, changes or removes a thing, as against a slider, the hand or a kick.
inline bool is_building(const Edit& edit) {
  return !std::holds_alternative<Set>(edit) && !std::holds_alternative<Hand>(edit) &&
         !std::holds_alternative<Kick>(edit);
}

/// Whether it changes the scene, as against what only happens in a run: the hand, or a kick.
inline bool changes_scene(const Edit& edit) {
  return is_building(edit) || std::holds_alternative<Set>(edit);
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

/// The values of an edit's `by_hand` key, in the order of WallMove.
inline constexpr std::array<std::string_view, 3> by_hand_words{"edit", "drag", "drop"};

struct TimedEdit {
  std::int64_t frame = 0;  ///< applied once this many frames have run
  Edit edit;
  bool by_hand = false;  ///< made in the window, so that Restart builds it in or drops it
  int line = 0;          ///< in its file, for messages
  WallMove move = WallMove::none;

  /// Of a drag in play, the way that the wall took is not built, but where it was left is.
  [[nodiscard]] bool builds() const { return move != WallMove::steers && is_building(edit); }
};

struct Experiment {
  std::string title{};
  std::string about{};
  Scene scene{};
  std::vector<TimedEdit> edits{};  ///< in order of frame
  std::vector<Expectation> expectations{};
  View view{};
};

/// Changes the start, and wins over edits of the same keys at the first frame. For a saved run this
/// is itself an edit, so that the ledger stays true. Each key is a KeyPath, and a value that is
/// text is read in the experiment's units. Throws Error.
void override_settings(Experiment& experiment, const std::vector<Assignment>& settings);
/// If the edit sets that key, it now sets it to that value.
void overrule(Set& set, const Assignment& setting);

/// What its probes and expectations need.
Reports reports_for(const Experiment& experiment);

}  // namespace ballpit
