#include "app/files/video.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "app/files/text_file.hpp"

namespace ballpit::app {
namespace {

std::vector<std::string> arguments(bool gif, const std::string& path, int width, int height,
                                   std::int64_t every) {
  std::vector<std::string> words{"ffmpeg",
                                 "-loglevel",
                                 "error",
                                 "-xerror",
                                 "-y",
                                 "-f",
                                 "rawvideo",
                                 "-pixel_format",
                                 "rgb24",
                                 "-video_size",
                                 fmt::format("{}x{}", width, height),
                                 "-framerate",
                                 fmt::format("60/{}", every),
                                 "-i",
                                 "pipe:0"};
  if (gif) {
    // GIF viewers cannot show 60 pictures a second. A palette for each picture saves ffmpeg from
    // holding the whole film in memory.
    words.insert(
        words.end(),
        {"-vf",
         std::string(every == 1 ? "framestep=2," : "") +
             "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none",
         "-f", "gif"});
  } else {
    words.insert(words.end(),
                 {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-f", "mp4"});
  }
  words.push_back("file:" + path);  // so that no name is taken for an option or a protocol
  return words;
}

}  // namespace

Video::Video(std::string name, const OutputFile& file, int width, int height, std::int64_t every)
    : name_(std::move(name)) {
  std::vector<std::string> words =
      arguments(lowercase(name_).ends_with(".gif"), file.working_path(), width, height, every);
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw FileError(name_, 0, std::strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);  // Ctrl+C is ours to handle
  const int error = posix_spawnp(&ffmpeg_, "ffmpeg", &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error != 0) {
    close(ends[1]);
    throw Error(fmt::format(
        "--video needs ffmpeg on PATH ({}). On Debian or Ubuntu: sudo apt install ffmpeg",
        std::strerror(error)));
  }
  pipe_ = fdopen(ends[1], "wb");
}

Video::~Video() {
  if (pipe_ != nullptr) ended_well();
}

void Video::fail() const { throw FileError(name_, 0, "cannot be written: ffmpeg failed"); }

void Video::add(const ui::Canvas& canvas) {
  const std::vector<std::uint8_t> bytes = canvas.rgb();
  if (std::fwrite(bytes.data(), 1, bytes.size(), pipe_) != bytes.size()) fail();
}

bool Video::ended_well() {
  const bool sent = std::fclose(std::exchange(pipe_, nullptr)) == 0;
  int status = 0;
  return waitpid(ffmpeg_, &status, 0) == ffmpeg_ && status == 0 && sent;
}

void Video::finish() {
  if (!ended_well()) fail();
}

}  // namespace ballpit::app
