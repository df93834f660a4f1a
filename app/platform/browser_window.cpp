// The window as a canvas, and what web/input.js needs of it beyond SDL's events.
#include "app/platform/browser_window.hpp"

#include <emscripten.h>
#include <imgui_internal.h>

#include "app/platform/platform.hpp"

// clang-format off
EM_JS(bool, page_has_webgl, (), { return hasWebgl(); })
EM_JS(double, page_density, (), { return followDensity(); })
EM_JS(void, page_attach_input, (), { attachInput(Module); })
EM_JS(void, page_keep_listeners, (), { JSEvents.removeAllHandlersOnTarget = () => {}; })
EM_JS(void, page_follow_typing, (bool typing), { followTyping(Boolean(typing)); })
EM_JS(double, page_covered_height, (), { return coveredHeight(); })
EM_JS(bool, page_is_touched, (), { return pageIsTouched(); })
EM_JS_DEPS(sdl_audio, "$autoResumeAudioContext,$dynCall");
// clang-format on

namespace ballpit::app::platform {
namespace {

Window* attached = nullptr;
ImGuiWindow* scrolled_panel = nullptr;

/// What a press at this point would reach. The pointer need not have been there.
ImGuiWindow* panel_at(ImVec2 point) {
  const ImVector<ImGuiWindow*>& panels = ImGui::GetCurrentContext()->Windows;
  for (int i = panels.Size - 1; i >= 0; --i) {
    ImGuiWindow* const panel = panels[i];
    if (panel->Active && !panel->Hidden && (panel->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
        panel->OuterRectClipped.Contains(point))
      return panel;
  }
  return nullptr;
}

}  // namespace

void prepare_display() {
  SDL_SetHint(SDL_HINT_POLL_SENTINEL, "0");  // it would pass for input
  if (page_has_webgl()) return;
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  SDL_SetHint(SDL_HINT_VIDEO_HIGHDPI_DISABLED, "1");  // that path would fill only a corner
}

std::optional<double> exact_density() {
  const bool is_plain = SDL_GetHintBoolean(SDL_HINT_VIDEO_HIGHDPI_DISABLED, SDL_FALSE) == SDL_TRUE;
  return is_plain ? 1 : page_density();
}

void attach(Window& window) {
  attached = &window;
  page_attach_input();
  // Emscripten would drop SDL's listeners on the canvas along with a lost graphics context.
  page_keep_listeners();
}

void show_keyboard(bool shown) { page_follow_typing(shown); }

double covered_height() { return page_covered_height(); }
bool may_make_sound() { return page_is_touched(); }

Window& attached_window() { return *attached; }

extern "C" {

EMSCRIPTEN_KEEPALIVE void input_flush() { catch_up(0); }
EMSCRIPTEN_KEEPALIVE void input_settle() { catch_up(turns_to_settle); }

EMSCRIPTEN_KEEPALIVE void display_renew() {
  SDL_Event event{};
  event.type = SDL_RENDER_DEVICE_RESET;
  SDL_PushEvent(&event);
}

EMSCRIPTEN_KEEPALIVE bool input_is_on_stage(float x, float y) {
  const ImGuiWindow* const panel = panel_at({x, y});
  return panel != nullptr && std::string_view(panel->Name) == "stage" &&
         ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

/// Chooses the panel for input_scroll(). Returns whether there is one that can scroll.
EMSCRIPTEN_KEEPALIVE bool input_grip_panel(float x, float y) {
  ImGuiWindow* panel = panel_at({x, y});
  if (panel != nullptr && panel->ScrollbarY && x >= panel->InnerRect.Max.x) return false;
  while (panel != nullptr && !panel->ScrollbarY)
    panel = (panel->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? panel->ParentWindow : nullptr;
  scrolled_panel = panel;
  return panel != nullptr;
}

EMSCRIPTEN_KEEPALIVE void input_scroll(float by) {
  const float aim = scrolled_panel->ScrollTarget.y;  // set if it has already moved in this frame
  ImGui::SetScrollY(scrolled_panel, (aim < FLT_MAX ? aim : scrolled_panel->Scroll.y) + by);
  Window::nudge();
}

/// SDL's own events give ImGui only whole notches.
EMSCRIPTEN_KEEPALIVE void input_turn_wheel(float notches) {
  ImGui::GetIO().MouseWheel += notches;
  Window::nudge();
}

/// A finger is less exact than a mouse.
EMSCRIPTEN_KEEPALIVE void input_use_finger(bool finger) {
  ImGui::GetStyle().TouchExtraPadding = finger ? ImVec2(3, 3) : ImVec2();
  ImGui::GetIO().MouseDoubleClickMaxDist = finger ? 16 : 6;
}

// SDL has a clipboard of its own here, which the page keeps in step with the system's.
EMSCRIPTEN_KEEPALIVE void input_set_clipboard(const char* text) { SDL_SetClipboardText(text); }
EMSCRIPTEN_KEEPALIVE const char* input_clipboard() { return ImGui::GetClipboardText(); }
}

}  // namespace ballpit::app::platform
