// Keeps formulas and words in braces in step with the setup.
#include "app/window/session.hpp"

namespace ballpit::app {

SetupKeys Session::keys_of_setup() const {
  SetupKeys keys(timeline().start());
  for (const LoggedEdit& each : timeline().edits()) {
    if (std::optional<Edit> played = each.as_played())
      keys.take({each.frame, std::move(*played), each.by_hand});
  }
  return keys;
}

void Session::read_keys() {
  View& view = status_.view;
  std::vector<ui::Check>& checks = run_->record.checks;
  const auto has_formula = [](const ui::Check& it) { return !it.expectation.formulas.empty(); };
  const bool is_needed = reads_keys(view) || status_.about.find('{') != std::string::npos ||
                         std::ranges::any_of(checks, has_formula);
  if (!is_needed) {
    keys_stale_ = true;
  } else if (std::exchange(keys_stale_, false)) {
    status_.keys = keys_of_setup();
    View workable = view;
    drop_unworkable(workable, status_.keys);
    view.display.stop = workable.display.stop;
    for (ui::Check& check : checks) {
      if (is_workable(check.expectation, view, status_.keys))
        status_.keys.work_out(check.expectation, view);
    }
  }
  status_.shown_view = is_needed ? status_.keys.filled_in(view) : view;
  show_probes_in_labels();
}

void Session::show_probes_in_labels() {
  const View& view = status_.view;
  const Rewrite reading = [&](const std::string& title) -> std::optional<std::string> {
    const Probe* const probe = view.probe(title);
    if (probe == nullptr) return std::nullopt;
    const Trace& trace =
        run_->record.traces.at(static_cast<std::size_t>(probe - view.probes.data()));
    const double value = trace.at(timeline().frame());
    return std::isnan(value) ? "?" : status_.scale.text(value, view.axes_of(*probe).second, 4);
  };
  for (Label& label : status_.shown_view.labels)
    label.text = with_braces_rewritten(std::move(label.text), reading);
}

void Session::check_new_formulas(const View& view) const {
  if (!reads_keys(view)) return;
  std::optional<SetupKeys> keys;
  const auto check_new = [&](const auto& entries, const auto& old) {
    for (const auto& entry : entries) {
      if (entry.formula.empty() || std::ranges::count(old, entry) > 0) continue;
      if (!keys) keys = keys_of_setup();
      keys->check(entry, view);
    }
  };
  check_new(view.probes, status_.view.probes);
  check_new(view.references, status_.view.references);
  if (Display display = view.display; display.formulas != status_.view.display.formulas)
    keys_of_setup().work_out(display, view);
}

void Session::follow_renaming(const std::string& was, const std::string& now,
                              std::uint64_t gesture) {
  const Rewrite rename = [&](const std::string& path) {
    const auto [thing, key] = split_path(path);
    return thing == was ? std::optional(now + "." + key) : std::nullopt;
  };
  note_notes(notes(), gesture);
  View view = status_.view;
  rewrite_paths(view, rename);
  rewrite_paths(status_.about, rename);
  for (ui::Check& check : run_->record.checks) rewrite_paths(check.expectation, rename);
  show_view(std::move(view));
}

}  // namespace ballpit::app
