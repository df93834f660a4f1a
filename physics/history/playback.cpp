#include "ballpit/history/playback.hpp"

namespace ballpit {

void Playback::catch_up(std::span<const TimedEdit> edits, bool (*stop)()) {
  for (; next_edit < edits.size() && edits[next_edit].frame <= world.frame(); ++next_edit) {
    if (stop != nullptr && stop()) return;
    try {
      world.apply(edits[next_edit].edit);
    } catch (Error& error) {
      error.facts.table = "edit";
      error.facts.entry = next_edit;
      throw error.after("the edit at frame " + std::to_string(world.frame()) + " failed: ");
    }
  }
}

Experiment Playback::rest_of(Experiment whole) const {
  whole.scene = world.snapshot();
  whole.edits.erase(whole.edits.begin(),
                    whole.edits.begin() + static_cast<std::ptrdiff_t>(next_edit));
  return whole;
}

}  // namespace ballpit
