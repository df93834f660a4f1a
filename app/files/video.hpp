// Pipes pictures to ffmpeg.
#pragma once

#include <sys/types.h>

#include <chrono>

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
  /// Waits for ffmpeg. Throws unless it has made a film of every picture.
  void finish();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::chrono::seconds grace_;  // how long ffmpeg may take after Ctrl+C
  pid_t ffmpeg_ = 0;
  int pipe_ = -1;
  bool whole_ = true;
};

}  // namespace ballpit::app
