// The host is a page. Its side of these calls is `pageCalls` in web/start.js.
#include "app/platform/browser.hpp"

#include <emscripten.h>
#include <fmt/format.h>

#include <cstdlib>
#include <memory>

#include "app/platform/platform.hpp"
#include "ballpit/support/text.hpp"

// clang-format off
EM_JS_DEPS(ballpit, "$UTF8ToString,$stringToNewUTF8");
EM_JS(char*, call_page, (const char* action, const char* text, const char* bytes, size_t size), {
  try {
    Module.page[UTF8ToString(action)](UTF8ToString(text), HEAPU8.slice(bytes, bytes + size));
    return 0;
  } catch (error) {
    return stringToNewUTF8(error.message);
  }
})
EM_JS(bool, page_wants_less_motion, (), { return matchMedia("(prefers-reduced-motion: reduce)").matches; })
// clang-format on

namespace ballpit::app::platform {
namespace {

void ask_page(const char* action, const std::string& text = "", std::string_view bytes = "") {
  const std::unique_ptr<char, void (*)(void*)> problem(
      call_page(action, text.c_str(), bytes.data(), bytes.size()), std::free);
  if (problem) throw Error(problem.get());
}

}  // namespace

ui::Host host() {
  return {.is_page = true,
          .wants_less_motion = page_wants_less_motion(),
          .most_balls = browser::most_balls,
          .stated_limits = fmt::format(
              "In a browser: up to {} balls, {} MiB of history for rewinding, and files of {} MiB.",
              with_commas(browser::most_balls), browser::history_mib, browser::largest_file_mib)};
}

void deliver(const std::string& name, std::string_view bytes) { ask_page("download", name, bytes); }
void deliver_scene(const std::string& name, std::string_view text) {
  ask_page("saveScene", name, text);
}
void persist(const std::string& path) { ask_page("persist", path); }
void announce(const std::string& text) { ask_page("announce", text); }
void note_source(const std::string& source) { ask_page("noteSource", source); }
void pick_file() { ask_page("pickFile"); }
void copy_link(std::string_view scene_text, const std::string& remark) {
  ask_page("copyLink", remark, scene_text);
}
void save_page(const std::string& name, std::string_view scene_text) {
  ask_page("savePage", name, scene_text);
}
void show_copies() { ask_page("showCopies"); }
void show_licences() { ask_page("showLicences"); }

}  // namespace ballpit::app::platform
