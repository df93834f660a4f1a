// The look of the interface.
#pragma once

#include <imgui.h>

#include <bit>

#include "ui/draw/palette.hpp"

namespace ballpit::ui {

inline constexpr double font_height = 16;  ///< in window units, at a scale of 1

/// How the window is laid out. The last two are for phones, and have controls that suit a finger.
enum class Form : std::uint8_t { wide, upright, sideways };
inline Form form = Form::wide;  ///< as last given to apply_theme()
inline bool is_compact() { return form != Form::wide; }

/// Sets the style and loads a system font, or ImGui's own if there is none. `scale` enlarges the
/// layout; `density` is pixels to a window unit, and only sharpens.
void apply_theme(float scale, float density, bool light = false, Form new_form = Form::wide);

/// Stands for the gallery's thumbnails, which are the only texture besides the font.
inline ImTextureID thumbnails_texture() { return std::bit_cast<ImTextureID>(std::uintptr_t{1}); }

inline ImVec4 tint(Color color, float alpha = 1) {
  const auto [red, green, blue] = channels_of(color);
  return {static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue), alpha};
}
inline ImU32 ink(Color color, float alpha = 1) {
  return ImGui::ColorConvertFloat4ToU32(tint(color, alpha));
}

/// Lengths in the layout are in font heights, so that it all scales together.
inline float em(float count) { return count * ImGui::GetFontSize(); }

inline ImVec2 to_imgui(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 from_imgui(ImVec2 v) { return {v.x, v.y}; }

}  // namespace ballpit::ui
