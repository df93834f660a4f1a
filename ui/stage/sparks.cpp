#include "ui/stage/sparks.hpp"

#include "ballpit/support/turning.hpp"
#include "ui/widgets/theme.hpp"

namespace ballpit::ui {

void Sparks::show(const Status& status, const Camera& camera) {
  constexpr double least_strength = 0.45;
  constexpr double seconds = 0.14;
  constexpr std::size_t most_at_once = 12;  // or a hot gas would flicker
  constexpr int rays = 7;
  if (status.paused || status.wants_less_motion()) return lit_.clear();
  const double now = ImGui::GetTime();
  std::erase_if(lit_, [&](const auto& each) { return now - each.second > seconds; });
  for (const Knock& knock : status.knocks) {
    if (knock.strength > least_strength && lit_.size() < most_at_once)
      lit_.emplace_back(knock, now);
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const auto& [knock, time] : lit_) {
    const double age = (now - time) / seconds;
    const double reach = knock.strength * em(knock.size < 10 ? 0.7F : 1.5F);
    const Vec2 centre = camera.to_screen(knock.at);
    for (int ray = 0; ray < rays; ++ray) {
      const Vec2 way =
          direction_at(1.0 * ray / rays + knock.at.x) * (ray % 2 == 0 ? reach : 0.6 * reach);
      list.AddLine(to_imgui(centre + way * (0.1 + 0.5 * age)),
                   to_imgui(centre + way * (0.6 + 0.4 * age)),
                   ink(palette::orange, static_cast<float>(1 - age * age)), em(0.11F));
    }
  }
}

}  // namespace ballpit::ui
