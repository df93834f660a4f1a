#include "app/window/keyboard.hpp"

#include <string_view>

namespace ballpit::app {
namespace {

bool is_latin_letter(SDL_Keycode key) { return key >= SDLK_a && key <= SDLK_z; }

SDL_Keycode us_keycode(const SDL_Keysym& key) {
  const SDL_Scancode place = key.scancode;
  if (is_latin_letter(key.sym)) return key.sym;
  if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z) {
    const SDL_Keycode letter = SDLK_a + (place - SDL_SCANCODE_A);
    if (SDL_GetScancodeFromKey(letter) == SDL_SCANCODE_UNKNOWN) return letter;
  }
  if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_9) return SDLK_1 + (place - SDL_SCANCODE_1);
  if (place == SDL_SCANCODE_0) return SDLK_0;
  // SDL 2.26 mistakes the French 5 key, whose lower sign is "(", for a key of the number pad.
  if (place == SDL_SCANCODE_KP_LEFTPAREN && key.sym == SDLK_LEFTPAREN) return SDLK_5;
  if (key.sym > 0x7f && place == SDL_SCANCODE_PERIOD) return SDLK_PERIOD;
  if (key.sym > 0x7f && place == SDL_SCANCODE_COMMA) return SDLK_COMMA;
  return key.sym;
}

bool is_arrow(SDL_Keycode key) {
  return key == SDLK_LEFT || key == SDLK_RIGHT || key == SDLK_UP || key == SDLK_DOWN;
}

bool may_repeat(SDL_Keycode key) { return is_arrow(key) || key == SDLK_TAB || key == SDLK_z; }

/// Other keys are the same with Shift, which some layouts need for digits.
bool heeds_shift(SDL_Keycode key) {
  return is_arrow(key) || key == SDLK_TAB || key == SDLK_RETURN || key == SDLK_n;
}

}  // namespace

SDL_Event as_on_us_keyboard(SDL_Event event) {
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return event;
  // Both codes, as ImGui reads the scancode before 1.87 and the keycode since.
  SDL_Keysym& key = event.key.keysym;
  key.sym = us_keycode(key);
  if (is_latin_letter(key.sym)) {
    key.scancode = static_cast<SDL_Scancode>(SDL_SCANCODE_A + (key.sym - SDLK_a));
  } else if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
    key.scancode = SDL_SCANCODE_UNKNOWN;
  }
  return event;
}

std::optional<std::string> ShortcutNamer::name(const SDL_Event& event) {
  // Many layouts need Shift for "." or ",", so these count when they are typed, not pressed.
  if (event.type == SDL_TEXTINPUT && (modifiers_ & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) == 0) {
    const std::string_view typed = event.text.text;
    if (typed == "." || typed == ",") return std::string(typed);
  }
  if (event.type == SDL_KEYUP) modifiers_ = event.key.keysym.mod;
  if (event.type != SDL_KEYDOWN) return std::nullopt;
  const SDL_Keysym& pressed = event.key.keysym;
  modifiers_ = pressed.mod;
  if (pressed.sym == SDLK_PERIOD || pressed.sym == SDLK_COMMA) return std::nullopt;

  const SDL_Keycode key = us_keycode(pressed);
  if ((modifiers_ & KMOD_ALT) != 0 || (event.key.repeat != 0 && !may_repeat(key)))
    return std::nullopt;
  std::string held = (modifiers_ & KMOD_CTRL) != 0 ? "Ctrl+" : "";
  if ((!held.empty() || heeds_shift(key)) && (modifiers_ & KMOD_SHIFT) != 0) held += "Shift+";
  return held + SDL_GetKeyName(key);
}

}  // namespace ballpit::app
