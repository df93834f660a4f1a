// What the window keeps from one start to the next: unsaved work, recent files and preferences.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ui/status.hpp"

namespace ballpit::app {

/// $XDG_STATE_HOME/ballpit, or empty if there is no home.
std::string usual_state_folder();

/// With an empty path it keeps nothing. Only keep_work() throws: the rest is not worth a complaint.
class StateFolder {
 public:
  explicit StateFolder(std::filesystem::path folder);

  void keep_work(const std::string& scene_text);
  void drop_work();
  /// The latest work of a window that is no longer running.
  [[nodiscard]] std::optional<std::string> abandoned_work() const;
  static void remove(const std::string& path);

  [[nodiscard]] std::vector<std::string> recent_files() const;
  void note_recent(const std::string& path) const;
  [[nodiscard]] ui::Preferences preferences() const;
  void keep(ui::Preferences preferences) const;

 private:
  using Lock = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  /// Null if another window holds it. The system lets go for a process that has ended, however.
  static Lock lock(const std::filesystem::path& path);

  [[nodiscard]] std::vector<std::string> read_lines(const char* name) const;
  void write(const std::string& name, const std::string& text) const;
  void write_quietly(const char* name, const std::vector<std::string>& lines) const;

  std::filesystem::path folder_;
  std::string own_work_;  // "unsaved-PID-TIME.toml"
  Lock own_lock_{nullptr, std::fclose};
};

}  // namespace ballpit::app
