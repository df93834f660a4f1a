// Plays the sound of hits through SDL. With no audio device it is silent, and that is no error.
#pragma once

#include <SDL.h>

#include "ui/sound/synth.hpp"

namespace ballpit::app {

class Speaker {
 public:
  Speaker() = default;
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// Call it every turn. The device is opened for the first sound, and rests between sounds.
  void play(std::span<const ui::Knock> knocks);

 private:
  SDL_AudioDeviceID open_device();

  ui::Synth synth_;
  std::optional<SDL_AudioDeviceID> device_;  // 0 if there is none to be had
};

}  // namespace ballpit::app
