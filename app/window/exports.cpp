#include "app/window/exports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/data_formats.hpp"
#include "app/files/png.hpp"
#include "app/files/renewal.hpp"
#include "ballpit/io/scene_file.hpp"
#include "ballpit/support/text.hpp"
#include "ui/plots/chart.hpp"

namespace ballpit::app {
namespace {

std::string run_cell(bool of_ghost, const ui::Status& status) {
  const Display& display = status.shown_view.display;
  if (!of_ghost) return display.name.empty() || !status.ghost ? "present" : csv_text(display.name);
  if (!display.ghost_name.empty()) return csv_text(display.ghost_name);
  return display.ghost.empty() ? "earlier" : csv_text(display.ghost);
}

std::string plotted_table_csv(const ui::ask::Export::Table& table, const ui::Status& status) {
  std::string text = "run";
  for (const std::string& heading : table.headings) text.append(",").append(csv_text(heading));
  for (const auto& [of_ghost, values] : table.rows) {
    text.append("\n").append(run_cell(of_ghost, status));
    // Fewer digits than a double has, as a change of units leaves noise in the last ones.
    for (const double value : values)
      text += std::isnan(value) ? "," : fmt::format(",{:.14g}", value);
  }
  return text + '\n';
}

std::string plotted_measures_csv(const ui::Status& status) {
  const Scale& scale = status.scale;
  std::string text = "run," + measures_header(scale);
  for (const ui::Record* record : {status.record, status.ghost_record}) {
    if (record == nullptr) continue;
    for (const Measures& sample : record->samples) {
      text.append("\n").append(run_cell(record != status.record, status));
      if (scale.si)
        text += fmt::format(",{:.14g}", scale.seconds(static_cast<double>(sample.frame)));
      for (const Measure& measure : column_measures()) {
        const double value = measure.of_sums(sample) * scale.factor(measure.quantity);
        text.append(",").append(scale.si ? fmt::format("{:.14g}", value) : to_text(value));
      }
    }
  }
  return text + '\n';
}

std::string plotted_speeds_csv(const ui::Status& status) {
  std::string text =
      fmt::format("run,{},balls,maxwell\n", status.scale.heading("speed", quantities::speed));
  const double factor = status.scale.factor(quantities::speed);
  const std::array runs = ui::speeds_in(status);
  for (const bool of_ghost : {false, true}) {
    for (const ui::Bin& bin : runs[of_ghost ? 1 : 0])
      text += fmt::format("{},{:.6g},{},{:.6g}\n", run_cell(of_ghost, status), bin.middle * factor,
                          bin.balls, bin.ideal);
  }
  return text;
}

}  // namespace

SavedTest test_file(const Timeline& timeline, const std::string& title, const std::string& about,
                    const std::vector<ui::Check>& checks, const View& view, bool start_changed,
                    bool stays_open) {
  using enum ui::Check::Source;
  const auto first_by_hand = std::ranges::find(timeline.edits(), true, &TimedEdit::by_hand);
  std::int64_t until = 0;  // by when every ball that is expected has its id
  for (const ui::Check& check : checks) {
    if (Signal signal = check.expectation; !repoint(signal, timeline.lookup()))
      until = std::max(until, check.expectation.frame);
  }
  Timeline::Written written = timeline.written(until, subjects_of(view));
  Experiment& experiment = written.experiment;
  for (TimedEdit& edit : experiment.edits) edit.by_hand = edit.by_hand && stays_open;
  experiment.title = title;
  experiment.about = about;
  experiment.view = carried(view, timeline.births(), ids_in(written.births));
  const Rewrite new_ids = repointing(timeline.births(), ids_in(written.births));
  const SetupKeys keys(experiment);
  rewrite_paths(experiment.about, new_ids);
  drop_unworkable(experiment.view, keys);
  SavedTest saved;
  saved.skipped_edits = written.skipped;
  for (const ui::Check& check : checks) {
    const bool untouched = !start_changed && (first_by_hand == timeline.edits().end() ||
                                              first_by_hand->frame > check.expectation.frame);
    Expectation expectation = check.expectation;
    rewrite_paths(expectation, new_ids);
    // In a script, a change along the way is no part of the setup that a formula reads.
    if (!stays_open && first_by_hand != timeline.edits().end() && check.passed() == true)
      expectation.formulas.clear();
    if (!repoint(expectation, ids_in(written.births)) ||
        !is_workable(expectation, experiment.view, keys) ||
        (check.lost_subject() && (check.source == pinned || !untouched))) {
      ++saved.without_subject;
      continue;
    }
    const bool holds = check.passed().value_or(check.source != pinned && untouched);
    const bool is_kept = check.source == file || (check.source == pinned && stays_open);
    if (holds || is_kept) experiment.expectations.push_back(std::move(expectation));
    if (holds) continue;
    ++(is_kept ? saved.in_doubt : check.source == pinned ? saved.pins_ahead : saved.left_out);
  }
  saved.expectations = experiment.expectations.size();
  saved.text =
      fmt::format("{}{}. `ballpit run FILE --frames {}` ends on the hash {}.\n{}", hash_comment,
                  timeline.frame(), timeline.frame() - timeline.first_frame(),
                  hash_text(timeline.world().hash()), experiment_text(experiment));
  return saved;
}

std::string title_of_work(const std::string& path) {
  try {
    const std::string title = load_scene_file(path).experiment.title;
    return title.empty() ? "Untitled" : title;
  } catch (const Error&) {
    return "A damaged file";  // opening it says why
  }
}

std::string exported_file(const ui::ask::Export& request, const ui::Status& status,
                          const ui::Canvas& box) {
  using enum ui::ask::Export::What;
  if (request.what == measures) return plotted_measures_csv(status);
  if (request.what == speeds) return plotted_speeds_csv(status);
  if (request.what == plot_data) return plotted_table_csv(request.table, status);
  return encode_png(request.what == plot_picture ? request.image : box);
}

}  // namespace ballpit::app
