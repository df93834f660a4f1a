#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "app/commands/commands.hpp"
#include "app/commands/progress_line.hpp"
#include "app/files/data_formats.hpp"
#include "app/files/png.hpp"
#include "app/files/scene_writer.hpp"
#include "app/files/text_file.hpp"
#include "app/files/video.hpp"
#include "app/interrupt.hpp"
#include "app/run.hpp"
#include "physics/text.hpp"
#include "ui/draw/picture.hpp"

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
  const Vec2 size{parse_number(asked->substr(0, split)).value_or(0),
                  parse_number(asked->substr(std::min(split + 1, asked->size()))).value_or(0)};
  for (const double side : {size.x, size.y}) {
    if (!(side >= 2 && side <= 8192) || side != std::floor(side)) {
      throw Error(
          fmt::format("--size must be WIDTHxHEIGHT, each from 2 to 8192, not {}", quote(*asked)));
    }
  }
  return size;
}

void draw_world(const World& world, Vec2 size, ui::Canvas& canvas) {
  const ui::Still still(world);
  canvas.resize(static_cast<int>(size.x), static_cast<int>(size.y));
  ui::draw({still, ui::Camera::fitting(still.box(), size)}, canvas);
}

std::string summary(const World& world, double step_ms) {
  const Measures now = world.measures();
  return fmt::format(
      "frame     {}\nballs     {}, with {} contacts\nenergy    {:.6g} (dissipated {:.6g}, work "
      "{:.6g}, error {:.3g})\n"
      "speed     {:.4g} rms, {:.4g} max\nsubsteps  {} a frame, taking {:.3g} ms\nhash      {}\n",
      now.frame, now.balls, now.contacts, now.energy, now.dissipated, now.work, now.error,
      now.speed_rms, now.speed_max, now.substeps, step_ms, hash_text(world.hash()));
}

/// The outputs of a run. All are opened before it starts, so that a bad path costs no waiting.
class Outputs {
 public:
  Outputs(const RunOptions& options, const World& world)
      : options_(options),
        first_frame_(world.frame()),
        size_(picture_size(options.size, world.settings())) {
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
    json_ = open("--json", options.json ? std::optional<std::string>("-") : std::nullopt);
    state_ = open("--state", options.state);
    save_ = open("--save", options.save);
    image_ = open("--image", options.image);
    stats_ = open("--stats", options.stats);
    events_ = open("--events", options.events);
    trajectory_ = open("--trajectory", options.trajectory);
    film_ = open("--video", options.video);
    if (options.video)
      video_.emplace(*options.video, *film_, static_cast<int>(size_.x), static_cast<int>(size_.y),
                     options.every);
    if (stats_ != nullptr) stats_->write(measures_header() + '\n');
    if (events_ != nullptr) events_->write(events_header);
  }

  void record(World& world) {
    for (const RangeEvent& event : world.take_events()) {
      if (events_ != nullptr) events_->write(event_row(event));
    }
    if ((world.frame() - first_frame_) % options_.every != 0) return;
    if (stats_ != nullptr) stats_->write(measures_row(world.measures()) + '\n');
    if (trajectory_ != nullptr) trajectory_->write(xyz_frame(world));
    if (video_) {
      draw_world(world, size_, canvas_);
      video_->add(canvas_);
    }
  }

  void finish(Run& run, double step_ms) {
    const World& world = run.world();
    if (files_.empty()) return write_file("-", summary(world, step_ms));
    if (video_) video_->finish();
    if (state_ != nullptr) state_->write(state_csv(world.balls()));
    if (save_ != nullptr) save_->write(scene_text(run.remainder()));
    if (image_ != nullptr) {
      draw_world(world, picture_size(options_.size, world.settings()), canvas_);
      image_->write(encode_png(canvas_));
    }
    for (auto& [path, each] : files_) {
      if (&each.file != json_) each.file.close();
    }
    if (json_ != nullptr) json_->write(result_json(world.measures(), world.hash(), step_ms));
    for (auto& [path, each] : files_) each.file.commit();
  }

  /// Keeps the rows so far. The outputs that describe the last frame are not written.
  void stop_early(std::int64_t frame) {
    if (video_) video_->finish();
    fmt::print(stderr, "ballpit: interrupted after frame {}\n", frame);
    for (OutputFile* file : {stats_, events_, trajectory_, film_}) {
      if (file != nullptr)
        fmt::print(stderr, "ballpit: the frames so far are in {}\n", file->commit_partial());
    }
  }

 private:
  struct Flagged {
    Flagged(std::string_view flag, const std::string& name) : flag(flag), file(name) {}
    std::string_view flag;
    OutputFile file;
  };

  OutputFile* open(std::string_view flag, const std::optional<std::string>& name) {
    if (!name) return nullptr;
    if (name->empty()) throw Error(fmt::format("{} needs a file name", flag));
    std::error_code ignored;
    std::string path =
        *name == "-"
            ? "standard output"
            : std::filesystem::weakly_canonical(std::filesystem::absolute(*name), ignored).string();
    if (path == "/dev/null" || path.empty()) path += flag;
    const auto [place, fresh] = files_.try_emplace(path, flag, *name);
    if (!fresh)
      throw Error(fmt::format("{} and {} both write to {}; give each its own file",
                              place->second.flag, flag, path));
    return &place->second.file;
  }

  const RunOptions& options_;
  std::int64_t first_frame_;
  Vec2 size_;
  std::map<std::string, Flagged> files_;
  OutputFile *json_, *state_, *save_, *image_, *stats_, *events_, *trajectory_, *film_;
  std::optional<Video> video_;
  ui::Canvas canvas_;
};

}  // namespace

int run_command(const RunOptions& options, const SceneOptions& scene_options) {
  using Clock = std::chrono::steady_clock;
  Run run(load_scene(options.scene), scene_options);
  catch_interrupts();
  Outputs outputs(options, run.world());
  outputs.record(run.world());

  ProgressLine progress(static_cast<double>(options.frames), "frames");
  std::chrono::duration<double, std::milli> stepping{};
  std::int64_t done = 0;
  while (done < options.frames) {
    const Clock::time_point start = Clock::now();
    if (!run.step()) break;
    stepping += Clock::now() - start;
    outputs.record(run.world());
    progress.update(static_cast<double>(++done));
  }
  progress.clear();

  for (const std::string& warning : run.warnings())
    fmt::print(stderr, "ballpit: warning: {}\n", warning);
  if (done < options.frames) {
    outputs.stop_early(run.world().frame());
    return interrupted_status();
  }
  outputs.finish(run, stepping.count() / static_cast<double>(std::max<std::int64_t>(done, 1)));
  return 0;
}

}  // namespace ballpit::app
