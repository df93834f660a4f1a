// Lets a test find each control by name and see the state behind the canvas.
#include <emscripten.h>
#include <fmt/format.h>

#include "app/files/data_formats.hpp"
#include "app/platform/browser_json.hpp"
#include "app/platform/browser_window.hpp"

namespace ballpit::app::platform {
namespace {

constexpr std::size_t most_listed = 100;

/// The first few things, with commas between.
template <class Things, class Describe>
std::string listed(const Things& things, std::size_t most, Describe describe) {
  std::string result;
  for (const auto& thing : things) {
    if (most-- == 0) break;
    result += (result.empty() ? "" : ",") + describe(thing);
  }
  return result;
}

std::string controls_json() {
  ui::Landmarks landmarks;
  ImGui::GetIO().UserData = &landmarks;
  catch_up(1);
  ImGui::GetIO().UserData = nullptr;
  return listed(landmarks, landmarks.size(), [](const auto& each) {
    return fmt::format(R"({}:{{"from":{},"to":{}}})", as_json(each.first),
                       as_json(each.second.from), as_json(each.second.to));
  });
}

std::string settings_json(const Settings& settings) {
  return listed(schema_of<Settings>().fields, most_listed, [&](const Field& field) {
    const Value value = field.get(&settings);
    if (field.is_infinite(value)) return as_json(field.name) + ":" + as_json(field.infinity);
    const double* const number = std::get_if<double>(&value);
    return as_json(field.name) + ":" +
           (number != nullptr && std::isfinite(*number) ? fmt::format("{}", *number) : "null");
  });
}

std::string state_json() {
  catch_up(turns_to_settle);
  const std::string controls = controls_json();
  const ui::Status& status = attached_window().session().status();
  const Scene& scene = status.moment.scene;
  const ui::Stage& stage = attached_window().lab().stage();
  const auto ball = [](const Ball& each) {
    return fmt::format(R"({{"x":{},"y":{},"vx":{},"vy":{}}})", each.x, each.y, each.vx, each.vy);
  };
  const auto segment = [](const Segment& each) {
    return fmt::format(R"({{"from":{},"to":{}}})", as_json(each.from), as_json(each.to));
  };
  return fmt::format(
      R"({{"title":{},"about":{},"notice":{},"paused":{},"unsaved":{},"frame":{},"hash":{},)"
      R"("settings":{{{}}},"ballCount":{},"balls":[{}],"segments":[{}],"origin":{},"zoom":{},)"
      R"("controls":{{{}}}}})",
      as_json(status.title), as_json(status.keys.filled_in(status.about, status.scale)),
      as_json(status.notice.text), status.paused, status.unsaved, status.measures.frame,
      status.hash ? as_json(hash_text(*status.hash)) : "null", settings_json(scene.settings),
      scene.balls.size(), listed(scene.balls, most_listed, ball),
      listed(scene.segments, most_listed, segment), as_json(stage.to_window({})),
      (stage.to_window({1, 0}) - stage.to_window({})).x, controls);
}

}  // namespace

/// Good until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const char* inspect_window() {
  static std::string text;
  text = state_json();
  return text.c_str();
}

}  // namespace ballpit::app::platform
