#include "app/window/state_folder.hpp"

#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <fstream>

#include "app/files/output_file.hpp"
#include "app/platform/platform.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit::app {
namespace {

constexpr std::size_t most_recent = 8;
constexpr std::string_view work_prefix = "unsaved-";

}  // namespace

std::string usual_state_folder() {
  const char* const state = std::getenv("XDG_STATE_HOME");
  const char* const home = std::getenv("HOME");
  if (state != nullptr && *state == '/') return std::string(state) + "/ballpit";
  return home != nullptr && *home != '\0' ? std::string(home) + "/.local/state/ballpit" : "";
}

StateFolder::StateFolder(std::filesystem::path folder)
    : folder_(std::move(folder)),
      own_work_(fmt::format("{}{}-{}.toml", work_prefix, getpid(),
                            std::chrono::system_clock::now().time_since_epoch().count())) {}

void StateFolder::write(const std::string& name, const std::string& text) const {
  if (folder_.empty()) return;
  std::error_code ignored;  // the write says what is wrong
  std::filesystem::create_directories(folder_, ignored);
  write_file(folder_ / name, text);
  platform::persist(folder_ / name);
}

void StateFolder::remove(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::remove(path, ignored)) platform::persist(path);
}

StateFolder::Lock StateFolder::lock(const std::filesystem::path& path) {
  Lock file(std::fopen(path.c_str(), "re"), std::fclose);
  if (file && flock(fileno(file.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    file.reset();
  return file;
}

void StateFolder::keep_work(const std::string& scene_text) {
  write(own_work_, scene_text);
  own_lock_.reset();
  own_lock_ = lock(folder_ / own_work_);
}

void StateFolder::drop_work() {
  own_lock_.reset();
  if (!folder_.empty()) remove(folder_ / own_work_);
}

std::optional<std::string> StateFolder::abandoned_work() const {
  std::error_code ignored;
  std::optional<std::filesystem::directory_entry> latest;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(work_prefix) || !name.ends_with(".toml") || !lock(entry.path())) continue;
    if (!latest || entry.last_write_time(ignored) > latest->last_write_time(ignored))
      latest = entry;
  }
  return latest ? std::optional(latest->path().string()) : std::nullopt;
}

std::vector<std::string> StateFolder::read_lines(const char* name) const {
  std::vector<std::string> lines;
  if (folder_.empty()) return lines;
  std::ifstream file(folder_ / name);
  for (std::string line; lines.size() < 100 && std::getline(file, line);) lines.push_back(line);
  return lines;
}

void StateFolder::write_quietly(const char* name, const std::vector<std::string>& lines) const {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  try {
    write(name, text);
  } catch (const Error&) {
    return;
  }
}

std::vector<std::string> StateFolder::recent_files() const {
  std::vector<std::string> files = read_lines("recent.txt");
  std::error_code ignored;
  std::erase_if(files, [&](const std::string& path) {
    return !std::filesystem::is_regular_file(path, ignored);
  });
  return files;
}

void StateFolder::note_recent(const std::string& path) const {
  std::error_code ignored;
  const std::string whole = std::filesystem::absolute(path, ignored).lexically_normal();
  std::vector<std::string> files = recent_files();
  std::erase(files, whole);
  files.insert(files.begin(), whole);
  files.resize(std::min(files.size(), most_recent));
  write_quietly("recent.txt", files);
}

ui::Preferences StateFolder::preferences() const {
  ui::Preferences preferences;
  for (const std::string& line : read_lines("preferences.txt")) {
    if (line == "theme light") preferences.light = true;
    if (line == "sound off") preferences.muted = true;
    if (line == "motion less") preferences.less_motion = true;
    const double size =
        line.starts_with("text_size ") ? parse_number(line.substr(10)).value_or(0) : 0;
    if (size >= 0.5 && size <= 4) preferences.text_size = size;
  }
  return preferences;
}

void StateFolder::keep(ui::Preferences preferences) const {
  write_quietly("preferences.txt", {preferences.light ? "theme light" : "theme dark",
                                    "text_size " + to_text(preferences.text_size),
                                    preferences.muted ? "sound off" : "sound on",
                                    preferences.less_motion ? "motion less" : "motion full"});
}

}  // namespace ballpit::app
