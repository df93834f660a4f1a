#include "app/window/speaker.hpp"

namespace ballpit::app {

Speaker::~Speaker() {
  if (device_.value_or(0) != 0) SDL_CloseAudioDevice(*device_);
}

SDL_AudioDeviceID Speaker::open_device() {
  // With no device, opening one would have its library complain on the terminal.
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 || SDL_GetNumAudioDevices(0) == 0) return 0;
  SDL_AudioSpec wanted{};
  wanted.freq = ui::Synth::rate;
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = 1024;
  wanted.userdata = &synth_;
  wanted.callback = [](void* synth, Uint8* bytes, int size) {
    static_cast<ui::Synth*>(synth)->render(
        {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float)});
  };
  return SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
}

void Speaker::play(std::span<const ui::Knock> knocks) {
  if (!device_ && !knocks.empty()) device_ = open_device();
  const SDL_AudioDeviceID device = device_.value_or(0);
  if (device == 0) return;
  SDL_LockAudioDevice(device);
  synth_.strike(knocks);
  const bool is_silent = synth_.is_silent();
  SDL_UnlockAudioDevice(device);
  SDL_PauseAudioDevice(device, is_silent ? 1 : 0);
}

}  // namespace ballpit::app
