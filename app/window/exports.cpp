#include "app/window/exports.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/files/data_formats.hpp"
#include "app/files/scene_writer.hpp"
#include "ui/draw/speeds.hpp"

namespace ballpit::app {

SavedTest test_file(const Timeline& timeline, const std::vector<ui::Check>& checks,
                    bool start_changed) {
  Experiment experiment = timeline.experiment();
  const auto first_by_hand = std::ranges::find(experiment.edits, true, &TimedEdit::by_hand);
  experiment.expectations.clear();
  for (const ui::Check& check : checks) {
    const bool untouched = !start_changed && (first_by_hand == experiment.edits.end() ||
                                              first_by_hand->frame > check.expectation.frame);
    if (check.origin == ui::Check::Origin::file ||
        check.passed().value_or(check.origin == ui::Check::Origin::gallery && untouched)) {
      experiment.expectations.push_back(check.expectation);
    }
  }
  const std::string comment =
      fmt::format("# Saved at frame {}. `ballpit run FILE --frames {}` ends on the hash {}.\n",
                  timeline.frame(), timeline.frame() - timeline.first_frame(),
                  hash_text(timeline.world().hash()));
  return {comment + scene_text(experiment), experiment.expectations.size(),
          checks.size() - experiment.expectations.size()};
}

std::string plotted_measures_csv(const ui::Status& status) {
  std::string text = "run," + measures_header() + "\n";
  for (const ui::Record* record : {status.record, status.ghost_record}) {
    if (record == nullptr) continue;
    for (const Measures& sample : record->samples)
      text += fmt::format("{},{}\n", record == status.record ? "present" : "earlier",
                          measures_row(sample));
  }
  return text;
}

std::string plotted_speeds_csv(const ui::Status& status) {
  std::string text = "run,speed,balls,maxwell\n";
  const auto add = [&](const char* run, const std::vector<ui::SpeedBin>& bins) {
    for (const ui::SpeedBin& bin : bins)
      text += fmt::format("{},{:.6g},{},{:.6g}\n", run, bin.speed, bin.balls, bin.maxwell);
  };
  const std::vector<ui::SpeedBin> bins = ui::speed_histogram(status.still.scene.balls);
  add("present", bins);
  if (status.ghost)
    add("earlier", ui::speed_histogram(status.ghost->scene.balls, 2 * bins[0].speed));
  return text;
}

}  // namespace ballpit::app
