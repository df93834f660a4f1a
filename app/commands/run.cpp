#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <list>
#include <set>
#include <utility>

#include "app/commands/commands.hpp"
#include "app/commands/progress_line.hpp"
#include "app/files/data_formats.hpp"
#include "app/files/output_guard.hpp"
#include "app/files/png.hpp"
#include "app/files/renewal.hpp"
#include "app/files/streams.hpp"
#include "app/files/video.hpp"
#include "app/interrupt.hpp"
#include "app/probe_columns.hpp"
#include "app/run.hpp"
#include "ballpit/instruments/readings.hpp"
#include "ballpit/io/scene_file.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/support/text.hpp"
#include "ui/draw/photographer.hpp"

namespace ballpit::app {
namespace {

/// One pixel to the px, unless the box is huge or tiny.
Vec2 picture_size(const std::optional<std::string>& asked, const Settings& box) {
  if (!asked) {
    const double longest = std::max(box.width, box.height);
    const double zoom = longest < 32 ? 720 / longest : std::min(1.0, 3840 / longest);
    return {std::max(std::round(box.width * zoom), 2.0),
            std::max(std::round(box.height * zoom), 2.0)};
  }
  const std::size_t split = std::min(asked->find('x'), asked->size());
  const auto width = parse_whole(asked->substr(0, split), {2, 8192});
  const auto height = parse_whole(asked->substr(std::min(split + 1, asked->size())), {2, 8192});
  if (width && height) return {*width, *height};
  throw Error(
      fmt::format("--size must be WIDTHxHEIGHT, each from 2 to 8192, not {}", quote(*asked)));
}

std::string summary(const World& world, double step_ms, const Scale& scale) {
  const Measures now = world.measures();
  const double joules = scale.factor(quantities::energy);
  const double pace = scale.factor(quantities::speed);
  return fmt::format(
      "frame     {}{}\nballs     {}, with {} contacts\nenergy    {:.6g}{} (dissipated {:.6g}, work "
      "{:.6g}, error {:.3g})\n"
      "speed     {:.4g}{} rms, {:.4g} max\nsubsteps  {} a frame, taking {:.3g} ms\nhash      {}\n",
      now.frame,
      scale.si ? ", at " + scale.text(static_cast<double>(now.frame), quantities::time, 6) : "",
      now.balls, now.contacts, now.energy * joules, scale.si ? " J" : "", now.dissipated * joules,
      now.work * joules, now.error * joules, now.speed_rms * pace, scale.si ? " m/s" : " px/frame",
      now.speed_max * pace, now.substeps, step_ms, hash_text(world.hash()));
}

/// A bare number is taken as it is for --set.
std::optional<double> least_hit_speed(const RunOptions& options, const SceneFile& file) {
  if (options.hit_speed && !options.hits) throw Error("--hit-speed needs --hits FILE");
  if (!options.hits) return std::nullopt;
  const Field speed{
      .name = "--hit-speed", .help = "", .quantity = quantities::speed, .allowed = {0, 1e12}};
  const std::string text = options.hit_speed.value_or("0");
  const double least = Scale{file.scale().units}.read(speed, text);
  if (file.demands_units && !has_unit(text)) refuse_bare(speed, least);
  return least;
}

/// The outputs of a run. All are opened before it starts, so that a bad path costs no waiting.
class Outputs {
 public:
  Outputs(const RunOptions& options, Run& run)
      : options_(options),
        scale_(run.scale()),
        probes_(run.experiment().view, scale_, run.world().frame(), options.plot.has_value()),
        readings_(run.experiment().expectations),
        first_frame_(run.world().frame()),
        size_(picture_size(options.size, run.world().settings())) {
    if (options.image && *options.image != "-" && !lowercase(*options.image).ends_with(".png")) {
      throw Error(fmt::format("--image writes PNG, so {} must end in .png", quote(*options.image)));
    }
    if (options.video && !lowercase(*options.video).ends_with(".gif") &&
        !lowercase(*options.video).ends_with(".mp4")) {
      throw Error(fmt::format("--video {} must end in .gif or .mp4", quote(*options.video)));
    }
    if (options.save && is_table_name(*options.save)) {
      throw Error(
          fmt::format("--save writes a scene, so {} should end in .toml; --state writes a table",
                      quote(*options.save)));
    }
    if (options.plot) options.plotter.check(*options.plot);
    open_files(run.world());
    if (options.image || options.video) photographer_.emplace(run.experiment().view, run.world());
    if (options.video)
      video_.emplace(*options.video, *film_, static_cast<int>(size_.x), static_cast<int>(size_.y),
                     options.every);
    if (stats_ != nullptr) stats_->write(measures_header(scale_) + probes_.header() + '\n');
    if (states_ != nullptr) states_->write(states_header(scale_));
    if (events_ != nullptr) events_->write(events_header(scale_));
    if (hits_ != nullptr) hits_->write(hits_header(scale_));
  }

  [[nodiscard]] std::int64_t last_frame() const { return last_frame_; }

  void record(World& world) {
    last_frame_ = world.frame();
    for (const RangeEvent& event : world.take_events()) {
      if (events_ != nullptr) events_->write(event_row(event, scale_));
    }
    if (hits_ != nullptr) hits_->write(hit_rows(world.take_hits(), scale_));
    Meter meter(world);
    if (stats_ != nullptr || save_ != nullptr || plot_ != nullptr) probes_.observe(meter);
    if (save_ != nullptr) readings_.observe(meter);
    if (photographer_) photographer_->watch(world);
    if ((world.frame() - first_frame_) % options_.every != 0) return;
    if (stats_ != nullptr)
      stats_->write(measures_row(meter.measures(), scale_) + probes_.row(meter) + '\n');
    if (states_ != nullptr) states_->write(states_rows(world, scale_));
    if (plot_ != nullptr) samples_.push_back(meter.measures());
    if (trajectory_ != nullptr) trajectory_->write(xyz_frame(world, scale_));
    if (video_) video_->add(photographer_->take(world, size_));
  }

  void finish(Run& run, double step_ms) {
    const World& world = run.world();
    if (files_.empty()) {
      const bool could_be_si = !scale_.si && run.experiment().view.units;
      return write_file(
          "-", summary(world, step_ms, scale_) +
                   (could_be_si ? "units     px and frames; for SI, add --units si\n" : ""));
    }
    if (video_) video_->finish();
    if (state_ != nullptr) state_->write(state_csv(world.balls(), scale_));
    if (save_ != nullptr) {
      Experiment rest = run.remainder();
      probes_.keep_in(rest.view.probes, world.frame());
      readings_.keep_in(rest.expectations, world.frame());
      save_->write(experiment_text(rest));
    }
    if (image_ != nullptr) {
      const Vec2 size = picture_size(options_.size, world.settings());
      image_->write(encode_png(photographer_->take(world, size)));
    }
    if (plot_ != nullptr) plot_->write(plots_of(run));
    for (OutputFile& file : files_) {
      if (&file != json_) file.close();
    }
    if (json_ != nullptr)
      json_->write(result_json(world.measures(), world.hash(), step_ms, scale_));
    for (OutputFile& file : files_) file.commit();
  }

  /// Keeps the rows so far. The outputs that describe the last frame are not written.
  void stop_early() {
    for (OutputFile* file : {stats_, states_, events_, hits_, trajectory_, film_}) {
      if (file == nullptr) continue;
      try {
        if (file == film_ && video_) video_->finish();
        if (const std::optional<std::string> name = file->commit_partial())
          tell(fmt::format("ballpit: the frames so far are in {}\n", *name));
      } catch (const std::exception&) {
        continue;  // this one is past saving, and what stopped the run is the thing to report
      }
    }
  }

 private:
  std::string plots_of(Run& run) {
    const ui::Record record{std::move(samples_), {}, {}, probes_.traces()};
    ui::Status status;
    status.keys = run.keys();
    status.view = run.experiment().view;
    status.view.display.stop.reset();
    status.scale = run.message_scale();
    status.moment = ui::Moment(run.world());
    status.measures = run.world().measures();
    status.record = &record;
    status.first_frame = first_frame_;
    status.last_frame = last_frame_;
    return options_.plotter.of_run(status);
  }

  void open_files(const World& world) {
    struct Wanted {
      const char* flag;
      std::optional<std::string> name;
      OutputFile*& file;
      Content content = Content::other;
    };
    const std::array<Wanted, 11> all{{
        {"--json", options_.json ? std::optional<std::string>("-") : std::nullopt, json_},
        {"--state", options_.state, state_, Content::table_of_balls},
        {"--save", options_.save, save_, Content::scene},
        {"--image", options_.image, image_},
        {"--plot", options_.plot, plot_},
        {"--states", options_.states, states_},
        {"--stats", options_.stats, stats_},
        {"--events", options_.events, events_},
        {"--hits", options_.hits, hits_},
        {"--trajectory", options_.trajectory, trajectory_},
        {"--video", options_.video, film_},
    }};
    OutputGuard guard({options_.scene});
    for (const Wanted& each : all) {
      if (each.name) guard.admit(each.flag, *each.name, each.content);
    }
    const auto is_input = [&](const std::optional<std::string>& name) {
      return name && guard.is_input(Destination(*name));
    };
    if (is_input(options_.state))
      refuse_to_lose_cells(*options_.state, state_csv(world.balls(), scale_));
    if (is_input(options_.save)) refuse_to_lose_comments(*options_.save);
    for (const Wanted& each : all)
      each.file = each.name ? &files_.emplace_back(*each.name) : nullptr;
    if (files_.empty()) guard.admit("standard output", "-");
  }

  const RunOptions& options_;
  Scale scale_;
  ProbeColumns probes_;
  Readings readings_;
  std::int64_t first_frame_;
  std::int64_t last_frame_ = first_frame_;
  Vec2 size_;
  std::list<OutputFile> files_;
  OutputFile *json_, *state_, *save_, *image_, *stats_, *events_, *hits_, *trajectory_, *film_,
      *states_, *plot_;
  std::vector<Measures> samples_;  // for the plot of the ledger
  std::optional<Video> video_;
  std::optional<ui::Photographer> photographer_;
};

/// Returns the mean physics time of a frame, in ms.
double run_and_record(Run& run, std::int64_t frames, Outputs& outputs) {
  using Clock = std::chrono::steady_clock;
  ProgressLine progress(static_cast<double>(frames));
  std::chrono::duration<double, std::milli> stepping{};
  outputs.record(run.world());
  for (std::int64_t done = 1; done <= frames; ++done) {
    const Clock::time_point start = Clock::now();
    if (!run.step()) throw Interrupted();
    stepping += Clock::now() - start;
    outputs.record(run.world());
    progress.update(static_cast<double>(done));
  }
  return stepping.count() / static_cast<double>(std::max<std::int64_t>(frames, 1));
}

}  // namespace

int run_command(const RunOptions& options, const SceneOptions& scene_options) {
  exit_on_interrupt();
  SceneFile file = load_scene_for(options.scene, scene_options);
  const std::int64_t frames = parse_frames(options.frames, file.scale().units);
  const std::optional<double> hit_speed = least_hit_speed(options, file);
  Run run(std::move(file), scene_options, hit_speed);
  catch_interrupts();
  Outputs outputs(options, run);
  std::set<std::string> kinds_warned_of;
  const auto warn = [&] {
    for (const Warning& warning : run.warnings()) {
      if (kinds_warned_of.insert(warning.kind).second)
        tell(fmt::format("ballpit: warning: {}\n", warning.text));
    }
  };
  warn();  // some say why the wait will be long
  try {
    const double step_ms = run_and_record(run, frames, outputs);
    warn();
    outputs.finish(run, step_ms);
    return 0;
  } catch (...) {
    warn();
    if (interrupted())
      tell(fmt::format("ballpit: interrupted after frame {}\n", outputs.last_frame()));
    outputs.stop_early();
    // Ctrl+C also ends the reader of a pipeline, and its closed pipe is then no error.
    if (interrupted()) return interrupted_status();
    throw;
  }
}

}  // namespace ballpit::app
