#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "app/commands/commands.hpp"
#include "app/commands/junit.hpp"
#include "app/commands/progress_line.hpp"
#include "app/files/output_file.hpp"
#include "app/files/output_guard.hpp"
#include "app/files/streams.hpp"
#include "app/interrupt.hpp"
#include "app/run.hpp"
#include "ballpit/instruments/readings.hpp"
#include "ballpit/io/builtin_scenes.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/io/value_updater.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit::app {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> scenes_in(const std::vector<std::string>& names) {
  std::vector<std::string> scenes;
  for (const std::string& name : names) {
    std::error_code ignored;
    if (!fs::is_directory(name, ignored)) {
      scenes.push_back(name);
      continue;
    }
    const auto first = static_cast<std::ptrdiff_t>(scenes.size());
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(name)) {
      const bool hidden = entry.path().filename().string().starts_with('.');
      if (!hidden && !entry.is_directory() &&
          lowercase(entry.path().extension().string()) == ".toml")
        scenes.push_back(entry.path());
    }
    if (std::ssize(scenes) == first) throw FileError(name, 0, "this folder has no .toml scenes");
    std::sort(scenes.begin() + first, scenes.end());
  }
  return scenes;
}

Outcome judge(const Expectation& expectation, std::optional<double> measured, const Scale& scale) {
  const Quantity quantity = expectation.quantity();
  const std::optional<Kind> kind = expectation.kind();
  std::string found = "but there is no such " + name_of(kind.value_or(Kind::ball));
  if (measured) {
    found = fmt::format("measured {:.10g}", *measured * scale.factor(quantity));
    if (scale.si && !quantity.si.empty()) found.append(" ").append(quantity.si);
  } else if (expectation.take == Take::period) {
    found = "but it made no whole swing";
  } else if (expectation.take == Take::settle) {
    found = "but it has not settled";
  } else if (expectation.measure == "angle") {
    found += ", or it has no link";
  }
  const bool holds = measured && expectation.accepts(*measured);
  // A value with a reason came from theory, and it is the run that is in doubt.
  const bool is_pin = expectation.is_pin();
  return {holds ? Verdict::passed : Verdict::failed, expectation.subject(scale),
          fmt::format("wanted {}, {}", expectation.wanted(scale), found),
          is_pin && !holds ? measured : std::nullopt, expectation.why};
}

void run_expectations(const SceneOptions& options, Report& report) {
  exit_on_interrupt();
  Run run(load_scene_for(report.scene, options), options);
  catch_interrupts();
  report.title = run.experiment().title;
  const std::vector<Expectation>& expectations = run.experiment().expectations;
  if (expectations.empty()) {
    report.outcomes.push_back(
        {Verdict::failed, "no expectations", "add an [[expect]] entry to make this scene a test"});
    return;
  }
  const std::int64_t last = std::ranges::max(expectations, {}, &Expectation::frame).frame;
  Readings readings(expectations);
  ProgressLine progress(static_cast<double>(last));
  do {
    Meter meter(run.world());
    readings.observe(meter);
    run.world().take_events();
    progress.update(static_cast<double>(run.world().frame()));
  } while (run.world().frame() < last && run.step());
  progress.clear();

  for (const Warning& warning : run.warnings()) {
    const std::string place = report.scene + ":";
    tell(fmt::format("ballpit: warning: {}{}\n", warning.text.starts_with(place) ? "" : place + " ",
                     warning.text));
  }
  for (std::size_t i = 0; i < expectations.size(); ++i)
    report.outcomes.push_back(
        judge(expectations[i], readings.value_of(i, expectations[i]), run.message_scale()));
}

void refuse_to_update(const std::vector<std::string>& scenes, const SceneOptions& options) {
  if (!options.settings.empty())
    throw Error(
        "--update cannot go with --set or --seed: the new values would not hold for the file as it "
        "is");
  for (const std::string& scene : scenes) {
    if (is_builtin(scene)) {
      throw Error(
          fmt::format("--update cannot change the built-in scene {0}; copy it with ballpit scenes "
                      "{0} > {0}.toml",
                      scene));
    }
    std::error_code ignored;
    if (fs::is_other(scene, ignored) || Destination(scene).descriptor)
      throw FileError(scene, 0, "--update rewrites a file, and this is a stream");
  }
}

void run_and_update(const SceneOptions& options, Report& report) {
  const std::string bytes = read_bytes(report.scene);
  run_expectations(options, report);
  NewValues values;
  for (std::size_t i = 0; i < report.outcomes.size(); ++i) {
    if (const std::optional<double> value = report.outcomes[i].new_value) values[i] = *value;
  }
  if (values.empty() || interrupted()) return;
  if (read_bytes(report.scene) != bytes)
    throw FileError(report.scene, 0, "it changed while it ran, so it was not updated");
  const UpdatedScene updated = with_new_values(bytes, report.scene, values);
  write_file(report.scene, updated.bytes);
  for (const auto& [i, change] : updated.changes) {
    report.outcomes[i].verdict = Verdict::updated;
    report.outcomes[i].detail = fmt::format("was {}, now {}", change.before, change.after);
  }
}

std::string_view label_of(Verdict verdict) {
  return verdict == Verdict::passed ? "ok  " : verdict == Verdict::updated ? "new " : "FAIL";
}

}  // namespace

int check_command(const CheckOptions& options, const SceneOptions& scene_options) {
  exit_on_interrupt();
  const std::vector<std::string> scenes = scenes_in(options.scenes);
  if (options.update) refuse_to_update(scenes, scene_options);
  const bool xml_on_stdout =
      options.junit && Destination(*options.junit).descriptor == STDOUT_FILENO;
  OutputGuard guard(scenes);
  if (options.junit) guard.admit("--junit", *options.junit);
  if (!xml_on_stdout) guard.admit("standard output", "-");
  // Opened now, so that a bad path costs no waiting. A draft is made again at the end, as Ctrl+C
  // while a scene loads would leave it behind.
  std::optional<OutputFile> junit;
  catch_interrupts();
  if (options.junit && junit.emplace(*options.junit).has_draft()) junit.reset();
  const auto say = [&](const std::string& text) {
    if (xml_on_stdout) return tell(text);
    write_file("-", text);
  };

  std::vector<Report> reports;
  for (const std::string& scene : scenes) {
    Report& report = reports.emplace_back(Report{scene});
    try {
      (options.update ? run_and_update : run_expectations)(scene_options, report);
    } catch (const Error& error) {  // one bad file should not hide the results of the others
      tell(fmt::format("ballpit: {}\n", error.what()));
      report.outcomes.push_back({Verdict::unreadable, "the scene runs", error.what()});
    }
    if (interrupted()) return interrupted_status();
    for (const Outcome& outcome : report.outcomes) {
      if (outcome.verdict == Verdict::unreadable) continue;
      say(fmt::format("{}  {}: {}: {}\n", label_of(outcome.verdict), scene, outcome.subject,
                      outcome.detail));
    }
  }
  catch_interrupts();
  if (options.junit) {
    if (!junit) junit.emplace(*options.junit);
    junit->write(junit_xml(reports));
    junit->commit();
  }
  const std::ptrdiff_t failed = count_in(reports, Verdict::failed);
  const std::ptrdiff_t unreadable = count_in(reports, Verdict::unreadable);
  say(fmt::format(
      "{} passed, {} failed{}\n", count_in(reports, Verdict::passed), failed + unreadable,
      options.update ? fmt::format(", {} updated", count_in(reports, Verdict::updated)) : ""));
  if (unreadable > 0) return 2;
  return failed > 0 ? 1 : 0;
}

}  // namespace ballpit::app
