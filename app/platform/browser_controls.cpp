// Keeps the elements of web/controls.js in step with the window's controls.
#include <emscripten.h>

#include "app/platform/browser_json.hpp"
#include "app/platform/browser_window.hpp"
#include "app/platform/platform.hpp"

// clang-format off
EM_JS(void, page_show_controls, (const char* json), { showControls(JSON.parse(UTF8ToString(json))); })
// clang-format on

namespace ballpit::app::platform {
namespace {

std::string control_json(const ui::Control& it) {
  constexpr std::array roles{"button",  "checkbox", "fold",  "slider", "entry",  "stage",
                             "heading", "text",     "alert", "news",   "picture"};
  return fmt::format(
      R"({{"id":{},"role":"{}","name":{},"value":{},"help":{},"step":{:.0f},"isOn":{},)"
      R"("enabled":{},"from":{},"to":{}}})",
      it.id, roles.at(static_cast<std::size_t>(it.role)), as_json(it.name), as_json(it.value),
      as_json(it.help), it.share * ui::slider_steps, it.is_on, it.enabled, as_json(it.area.from),
      as_json(it.area.to));
}

}  // namespace

void show_controls(const ui::Controls& controls) {
  std::string list;
  for (const ui::Control& each : controls.in_reach())
    list += (list.empty() ? "" : ",") + control_json(each);
  const std::string json = fmt::format(
      R"({{"inPopup":{},"focus":{},"steps":{},"controls":[{}]}})", controls.are_in_popup(),
      controls.focused() != nullptr ? controls.focused()->id : 0, ui::slider_steps, list);
  static std::string last;
  if (std::exchange(last, json) != json) page_show_controls(json.c_str());
}

extern "C" EMSCRIPTEN_KEEPALIVE void work_control(ImGuiID id, bool presses, int steps) {
  attached_window().lab().controls().ask({id, presses, steps});
  Window::nudge();
}

}  // namespace ballpit::app::platform
