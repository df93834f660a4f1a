// Pipes pictures to ffmpeg.
#pragma once

#include <sys/types.h>

#include "app/files/output_file.hpp"
#include "ui/draw/canvas.hpp"

namespace ballpit::app {

class Video {
 public:
  /// `name` ends in .gif or .mp4, and `file` is open for it. Each picture lasts `every` frames.
  Video(std::string name, const OutputFile& file, int width, int height, std::int64_t every);
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video();

  void add(const ui::Canvas& canvas);
  void finish();

 private:
  bool ended_well();
  [[noreturn]] void fail() const;

  std::string name_;
  pid_t ffmpeg_ = 0;
  std::FILE* pipe_ = nullptr;
};

}  // namespace ballpit::app
