// Makes the keys mean the same on every keyboard layout.
#pragma once

#include <SDL.h>

#include <optional>
#include <string>

namespace ballpit::app {

/// The event as a US keyboard would have sent it. A letter goes by what the layout prints on the
/// key, or by its place if the layout lacks that letter. Digits go by place.
SDL_Event as_on_us_keyboard(SDL_Event event);

/// Names presses for ui::press_shortcut().
class ShortcutNamer {
 public:
  /// Takes every event, as the layout sent it.
  std::optional<std::string> name(const SDL_Event& event);
  /// X11 follows Ctrl and a Cyrillic or Greek letter with that letter as text, which nobody meant.
  [[nodiscard]] bool is_echo_of_shortcut(const SDL_Event& event) const {
    return event.type == SDL_TEXTINPUT && (modifiers_ & KMOD_CTRL) != 0;
  }

 private:
  unsigned modifiers_ = 0;  // at the last press or release
};

}  // namespace ballpit::app
