#include "app/window/exports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "app/files/data_formats.hpp"
#include "app/files/scene_writer.hpp"
#include "ui/draw/speeds.hpp"

namespace ballpit::app {

constexpr std::string_view opening = "# Saved at frame ";

SavedTest test_file(const Timeline& timeline, const std::vector<ui::Check>& checks,
                    bool start_changed) {
  Experiment experiment = timeline.experiment();
  const auto first_by_hand = std::ranges::find(experiment.edits, true, &TimedEdit::by_hand);
  experiment.expectations.clear();
  SavedTest saved;
  for (const ui::Check& check : checks) {
    using enum ui::Check::Origin;
    const bool untouched = !start_changed && (first_by_hand == experiment.edits.end() ||
                                              first_by_hand->frame > check.expectation.frame);
    const bool holds = check.passed().value_or(check.origin != pinned && untouched);
    if (holds || check.origin == file) experiment.expectations.push_back(check.expectation);
    if (holds) continue;
    ++(check.origin == file     ? saved.in_doubt
       : check.origin == pinned ? saved.pins_ahead
                                : saved.left_out);
  }
  saved.expectations = experiment.expectations.size();
  saved.text = fmt::format("{}{}. `ballpit run FILE --frames {}` ends on the hash {}.\n{}", opening,
                           timeline.frame(), timeline.frame() - timeline.first_frame(),
                           hash_text(timeline.world().hash()), scene_text(experiment));
  return saved;
}

bool is_test_file(const std::string& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line.starts_with(opening);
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
  const std::vector<ui::SpeedBin> bins = ui::speed_histogram(status.moment.scene.balls);
  add("present", bins);
  if (status.ghost)
    add("earlier", ui::speed_histogram(status.ghost->scene.balls, 2 * bins[0].speed));
  return text;
}

}  // namespace ballpit::app
