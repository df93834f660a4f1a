#include "app/files/video.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "app/files/streams.hpp"
#include "app/interrupt.hpp"
#include "ballpit/io/text_file.hpp"

namespace ballpit::app {
namespace {

std::vector<std::string> arguments(bool gif, const OutputFile& file, int width, int height,
                                   std::int64_t every) {
  std::vector<std::string> words{"ffmpeg", "-loglevel", "error", "-xerror", "-y"};
  const auto add = [&](std::initializer_list<std::string> more) {
    words.insert(words.end(), more);
  };
  add({"-f", "rawvideo", "-pixel_format", "rgb24"});
  add({"-video_size", fmt::format("{}x{}", width, height)});
  add({"-framerate", fmt::format("60/{}", every), "-i", "pipe:0"});
  if (gif) {
    // GIF viewers cannot show 60 pictures a second. A palette for each picture saves ffmpeg from
    // holding the whole film in memory.
    add({"-vf",
         std::string(every == 1 ? "framestep=2," : "") +
             "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none",
         "-f", "gif"});
  } else {
    // The pictures are sRGB. A player guesses whatever the file does not state, by its size.
    add({"-vf",
         "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
         "setparams=colorspace=bt709:range=tv:color_primaries=bt709:color_trc=iec61966-2-1"});
    add({"-colorspace", "bt709", "-color_range", "tv", "-color_primaries", "bt709"});
    add({"-color_trc", "iec61966-2-1", "-f", "mp4"});
  }
  // With "file:", no name is taken for an option or a protocol.
  words.push_back(file.destination().descriptor ? "pipe:1"
                                                : "file:" + file.working_path().string());
  return words;
}

constexpr std::chrono::seconds time_to_finish_a_film{20};

}  // namespace

Video::Video(std::string name, const OutputFile& file, int width, int height, std::int64_t every)
    : name_(std::move(name)), grace_(file.has_draft() ? time_to_finish_a_film : reader_grace) {
  std::vector<std::string> words =
      arguments(lowercase(name_).ends_with(".gif"), file, width, height, every);
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw FileError(name_, 0, std::strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (const std::optional<int> stream = file.destination().descriptor)
    posix_spawn_file_actions_adddup2(&actions, *stream, STDOUT_FILENO);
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
  pipe_ = ends[1];
  fcntl(pipe_, F_SETFL, O_NONBLOCK);
}

Video::~Video() {
  if (pipe_ >= 0) close(pipe_);
  if (ffmpeg_ == 0) return;
  kill(ffmpeg_, SIGKILL);  // the film is being thrown away, and ffmpeg may be stuck on a pipe
  while (waitpid(ffmpeg_, nullptr, 0) == -1 && errno == EINTR) {
  }
}

void Video::fail() const { throw FileError(name_, 0, "cannot be written: ffmpeg failed"); }

void Video::add(const ui::Canvas& canvas) {
  const std::vector<std::uint8_t> bytes = canvas.rgb();
  whole_ = write_all(pipe_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}, grace_);
  if (!whole_) fail();
}

void Video::finish() {
  if (pipe_ >= 0) close(std::exchange(pipe_, -1));
  while (ffmpeg_ != 0) {
    int status = 0;
    if (const pid_t ended = waitpid(ffmpeg_, &status, WNOHANG); ended != 0) {
      whole_ = whole_ && ended == ffmpeg_ && status == 0;
      ffmpeg_ = 0;
    } else if (interrupted_for(grace_)) {
      throw Interrupted();
    } else {
      std::this_thread::sleep_for(waiting_step);
    }
  }
  if (!whole_) fail();
}

}  // namespace ballpit::app
