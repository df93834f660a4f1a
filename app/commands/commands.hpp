// The commands. Each returns the exit status, or throws Error for status 2.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/loading.hpp"
#include "app/plot_data.hpp"

namespace ballpit::app {

struct RunOptions {
  std::string scene;
  std::string frames;  ///< as typed, perhaps as a time
  std::int64_t every = 1;
  bool json = false;
  std::optional<std::string> state, stats, events, save, trajectory, image, video, states, plot;
  std::optional<std::string> size;  ///< "WIDTHxHEIGHT"
  std::optional<std::string> hits;
  std::optional<std::string> hit_speed;  ///< as typed, perhaps with a unit
  Plotter plotter{};
};
int run_command(const RunOptions& options, const SceneOptions& scene_options);

struct CheckOptions {
  std::vector<std::string> scenes;
  std::optional<std::string> junit;
  bool update = false;
};
int check_command(const CheckOptions& options, const SceneOptions& scene_options);

struct SweepOptions {
  std::string scene;
  std::string frames;  ///< as typed, perhaps as a time
  std::vector<std::string> vary;
  int jobs = 0;
  std::string shard = "1/1";
  std::optional<std::string> plot;
  Plotter plotter{};
};
int sweep_command(const SweepOptions& options, const SceneOptions& scene_options);

int scenes_command(const std::optional<std::string>& name);

struct WindowOptions {
  std::string scene = "classic";
  bool paused = false;
  std::size_t history_mib = 256;
  std::string state_folder{};  ///< for unsaved work, recent files and preferences; empty for none
};
int window_command(const WindowOptions& options, const SceneOptions& scene_options);

}  // namespace ballpit::app
