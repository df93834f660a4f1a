#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "app/commands/commands.hpp"
#include "app/commands/progress_line.hpp"
#include "app/files/data_formats.hpp"
#include "app/files/output_file.hpp"
#include "app/files/output_guard.hpp"
#include "app/files/streams.hpp"
#include "app/interrupt.hpp"
#include "app/probe_columns.hpp"
#include "app/run.hpp"
#include "ballpit/io/numbers.hpp"
#include "ballpit/schema/key_path.hpp"
#include "ballpit/support/text.hpp"
#include "ballpit/support/threads.hpp"

namespace ballpit::app {
namespace {

constexpr std::size_t most_runs = 1'000'000;

using Axis = std::vector<Assignment>;

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

/// 0 if it is none.
std::size_t parse_count(std::string_view text) {
  return static_cast<std::size_t>(parse_whole(trimmed(text), {1, most_runs}).value_or(0));
}

Axis parse_axis(std::string_view text, const SceneFile& file) {
  const std::size_t equals = text.find('=');
  const std::string_view key = text.substr(0, equals);
  const std::vector<std::string_view> range = split(text.substr(equals + 1), ':');
  if (equals == std::string_view::npos || (range.size() != 1 && range.size() != 3)) {
    throw Error("write KEY=V1,V2,... or KEY=FROM:TO:COUNT");
  }
  const KeyPath path(trimmed(key), file.experiment.scene);
  const std::string name = KeyPath::has_name(key) ? std::string(trimmed(key)) : path.text();
  const Units units = file.scale().units;
  const auto setting = [&](std::string_view value) {
    return Assignment{name, path.read(value, units, file.demands_units)};
  };
  Axis axis;
  if (range.size() == 1) {
    for (const std::string_view value : split(range[0], ',')) axis.push_back(setting(value));
    return axis;
  }
  const Value from = setting(range[0]).value;
  const Value to = setting(range[1]).value;
  if (!std::holds_alternative<double>(from) || path.field->is_infinite(from) ||
      path.field->is_infinite(to))
    throw Error("list its values with commas");
  const std::size_t count = parse_count(range[2]);
  if (count == 0)
    throw Error("COUNT must be a whole number from 1 to the limit of " + with_commas(most_runs));
  const auto steps = static_cast<double>(std::max<std::size_t>(count - 1, 1));
  for (std::size_t i = 0; i < count; ++i) {
    const auto step = static_cast<double>(i);
    const double value =
        (std::get<double>(from) * (steps - step) + std::get<double>(to) * step) / steps;
    // 0.3, not 0.30000000000000004
    axis.push_back({name, to_digits(value, 15)});
    path.field->check(axis.back().value);
  }
  return axis;
}

/// The combinations of this shard, with the last key changing fastest.
class Plan {
 public:
  Plan(const SweepOptions& options, const SceneFile& file) : scene_(file.experiment.scene) {
    for (const std::string& text : options.vary) {
      try {
        const Axis axis = parse_axis(text, file);
        const auto path_of = [&](const Axis& it) { return KeyPath(it[0].key, scene_).text(); };
        if (std::ranges::count(axes_, path_of(axis), path_of) > 0)
          throw Error("that key is varied twice");
        if ((total_ *= axis.size()) > most_runs)
          throw Error("too many combinations; the limit is " + with_commas(most_runs));
        axes_.push_back(axis);
      } catch (const Error& error) {
        throw Error(fmt::format("--vary {}: {}", quote(text), error.what()));
      }
    }
    const std::vector<std::string_view> shard = split(options.shard, '/');
    const std::size_t share = parse_count(shard.front());
    const std::size_t shares = parse_count(shard.back());
    if (shard.size() != 2 || share == 0 || share > shares) {
      throw Error(
          fmt::format("--shard must be K/N with K from 1 to N, not {}", quote(options.shard)));
    }
    // Unbroken stretches, so that the shards laid end to end are the whole sweep in order.
    first_ = total_ * (share - 1) / shares;
    size_ = total_ * share / shares - first_;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] std::string header(const Scale& scale) const {
    std::string text;
    for (const Axis& axis : axes_)
      text += scale.heading(axis[0].key, KeyPath(axis[0].key, scene_).field->quantity) + ",";
    return text + measures_header(scale) + ",hash";
  }

  [[nodiscard]] std::vector<Assignment> combination(std::size_t row) const {
    std::vector<Assignment> values;
    std::size_t stride = total_;
    for (const Axis& axis : axes_) {
      stride /= axis.size();
      values.push_back(axis[(first_ + row) / stride % axis.size()]);
    }
    return values;
  }

 private:
  const Scene& scene_;
  std::vector<Axis> axes_;
  std::size_t total_ = 1;
  std::size_t first_ = 0;
  std::size_t size_ = 0;
};

struct Result {
  std::string row;
  std::vector<Warning> warnings;
  std::string error;
  SweepPlot::Row point{};
};

/// Its probes, or with none, the energies.
SweepPlot empty_plot(const Assignment& first, const SceneFile& file, bool si) {
  const Field& field = *KeyPath(first.key, file.experiment.scene).field;
  if (field.type != FieldType::number && field.type != FieldType::whole)
    throw Error("--plot goes along the first key that is varied, so put a number's first");
  SweepPlot plot{{first.key, field.quantity}};
  plot.scale = {file.scale().units, si || file.scale().si};
  for (const Probe& probe : file.experiment.view.probes)
    plot.columns.push_back({probe.title(), probe.quantity()});
  if (plot.columns.empty())
    plot.columns = {{"kinetic", quantities::energy}, {"energy", quantities::energy}};
  return plot;
}

Result run_combination(const SceneFile& file, SceneOptions options,
                       const std::vector<Assignment>& values, std::int64_t frames,
                       const std::function<bool()>& after_frame) {
  const Scale scale{file.scale().units, options.si};
  std::string cells;
  std::string label;
  const auto* const first = std::get_if<double>(&values[0].value);
  SweepPlot::Row point{"", first != nullptr ? *first : NAN, {}};
  for (const Assignment& each : values) {
    const Field& field = *KeyPath(each.key, file.experiment.scene).field;
    const std::string text = key_text(field, each.value, scale);
    if (!cells.empty()) {
      const Scale shown{scale.units, scale.si || file.scale().si};
      point.line +=
          fmt::format("{}{} = {}", point.line.empty() ? "" : ", ",
                      shown.heading(each.key, field.quantity), key_text(field, each.value, shown));
    }
    cells += text + ",";
    label += fmt::format("{}{}={}", label.empty() ? "with " : ", ", each.key, text);
    options.settings.push_back(each);
  }
  try {
    Run run(file, options);
    ProbeColumns probes(file.experiment.view, scale, run.world().frame());
    std::optional<Meter> meter(run.world());
    probes.observe(*meter);
    for (std::int64_t frame = 0; frame < frames; ++frame) {
      if (!run.step() || !after_frame()) return {};
      run.world().take_events();
      probes.observe(meter.emplace(run.world()));
    }
    for (std::size_t i = 0; i < file.experiment.view.probes.size(); ++i)
      point.values.push_back(probes.value(i, *meter));
    if (point.values.empty()) point.values = {meter->measures().kinetic, meter->measures().energy};
    std::vector<Warning> warnings = run.warnings();
    for (Warning& warning : warnings) {
      // What is said of the scene's own lines may not hold with other values.
      const bool of_every_row = std::ranges::count(file.warnings, warning.text) > 0 &&
                                !warning.text.starts_with(file.name + ":");
      if (!of_every_row) warning.text = fmt::format("{}: {}", label, warning.text);
    }
    return {fmt::format("{}{},{}{}\n", cells, measures_row(meter->measures(), scale),
                        hash_text(run.world().hash()), probes.row(*meter)),
            std::move(warnings), "", std::move(point)};
  } catch (const Error& error) {
    return {"", {}, fmt::format("{} ({})", error.what(), label)};
  }
}

}  // namespace

int sweep_command(const SweepOptions& options, const SceneOptions& scene_options) {
  exit_on_interrupt();
  const SceneFile file = load_scene_for(options.scene, scene_options);
  const Scale scale{file.scale().units, scene_options.si};
  const std::int64_t frames = parse_frames(options.frames, scale.units);
  const Plan plan(options, file);
  OutputGuard guard({options.scene});
  guard.admit("standard output", "-");
  std::optional<SweepPlot> plot;
  if (options.plot) {
    options.plotter.check(*options.plot);
    guard.admit("--plot", *options.plot);
    plot = empty_plot(plan.combination(0)[0], file, scene_options.si);
  }
  const auto cores = static_cast<std::size_t>(options.jobs > 0 ? options.jobs : default_threads());
  const std::size_t jobs = std::clamp<std::size_t>(plan.size(), 1, cores);
  SceneOptions each_run = scene_options;
  if (each_run.threads == 0)
    each_run.threads = std::max(default_threads() / static_cast<int>(jobs), 1);
  catch_interrupts();
  std::optional<OutputFile> picture;  // opened now, so that a bad path costs no waiting
  if (options.plot) picture.emplace(*options.plot);
  write_file("-",
             plan.header(scale) + ProbeColumns(file.experiment.view, scale, 0).header() + '\n');

  ProgressLine progress(static_cast<double>(plan.size()) * static_cast<double>(frames));
  std::mutex lock;
  std::map<std::size_t, Result> waiting;  // finished before an earlier row
  std::size_t written = 0;
  std::set<std::string> kinds_warned_of;
  std::atomic<std::size_t> next = 0;
  std::atomic<std::int64_t> frames_done = 0;
  std::atomic<bool> stopped = false;
  const auto after_frame = [&] {
    const auto done = static_cast<double>(++frames_done);
    if (const std::unique_lock held(lock, std::try_to_lock); held) progress.update(done);
    return !stopped;
  };
  const auto write_in_order = [&](std::size_t row, Result result) {
    const std::scoped_lock held(lock);
    waiting[row] = std::move(result);
    for (; !stopped && waiting.contains(written); waiting.erase(written++)) {
      const Result& first = waiting[written];
      progress.clear();
      if (!first.error.empty()) throw Error(first.error);
      if (first.row.empty()) return;  // interrupted
      for (const Warning& warning : first.warnings) {
        if (kinds_warned_of.insert(warning.kind).second)
          tell(fmt::format("ballpit: warning: {}\n", warning.text));
      }
      write_file("-", first.row);
      if (plot) plot->rows.push_back(first.point);
    }
  };
  in_parallel(jobs, [&](std::size_t) {
    try {
      for (std::size_t row = next++; row < plan.size() && !stopped && !interrupted();
           row = next++) {
        write_in_order(row,
                       run_combination(file, each_run, plan.combination(row), frames, after_frame));
      }
    } catch (...) {
      stopped = true;
      throw;
    }
  });
  if (written < plan.size()) return interrupted_status();
  if (picture && plot) picture->write(options.plotter.of_sweep(*plot)), picture->commit();
  return 0;
}

}  // namespace ballpit::app
