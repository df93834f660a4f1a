#include "ui/plots/snapshot.hpp"

#include <algorithm>
#include <cmath>

#include "ballpit/support/turning.hpp"
#include "ui/plots/strokes.hpp"
#include "ui/stage/window_typeface.hpp"

namespace ballpit::ui {
namespace {

/// One of ImGui's triangles, which is of one colour but for its opacity.
void fill_triangle(const std::array<ImDrawVert, 3>& corners, ImVec4 clip, double density,
                   const FontAtlas& font, Canvas& canvas) {
  const Vec2 a = from_imgui(corners[0].pos) * density;
  const Vec2 b = from_imgui(corners[1].pos) * density - a;
  const Vec2 c = from_imgui(corners[2].pos) * density - a;
  const double area = cross(b, c);
  if (area == 0) return;
  const auto pixels = [&](double Vec2::*axis, float low, float high, int size) {
    const double from = std::max({a.*axis + std::min({0.0, b.*axis, c.*axis}), low * density, 0.0});
    const double to =
        std::min({a.*axis + std::max({0.0, b.*axis, c.*axis}), high * density, 1.0 * size});
    return std::pair(static_cast<int>(from), static_cast<int>(std::ceil(to)));
  };
  const auto [left, right] = pixels(&Vec2::x, clip.x, clip.z, canvas.width);
  const auto [top, bottom] = pixels(&Vec2::y, clip.y, clip.w, canvas.height);
  const auto channel = [&](std::size_t corner, int shift) {
    return corners[corner].col >> shift & 255;
  };
  const Color color{channel(0, IM_COL32_R_SHIFT) << 16 | channel(0, IM_COL32_G_SHIFT) << 8 |
                    channel(0, IM_COL32_B_SHIFT)};
  const Vec2 uv = from_imgui(corners[0].uv);
  const Vec2 uv_b = from_imgui(corners[1].uv) - uv;
  const Vec2 uv_c = from_imgui(corners[2].uv) - uv;
  const bool is_letter = uv_b != Vec2{} || uv_c != Vec2{};
  const double alpha = channel(0, IM_COL32_A_SHIFT) / 255.0;
  const double alpha_b = channel(1, IM_COL32_A_SHIFT) / 255.0 - alpha;
  const double alpha_c = channel(2, IM_COL32_A_SHIFT) / 255.0 - alpha;
  for (int y = top; y < bottom; ++y) {
    std::uint32_t* const row = canvas.row(y);
    for (int x = left; x < right; ++x) {
      // Just off the pixel's middle, so that no pixel is on an edge that two triangles share.
      const Vec2 offset = Vec2{x + 0.50013, y + 0.500071} - a;
      const double u = cross(offset, c) / area;
      const double v = cross(b, offset) / area;
      if (u < 0 || v < 0 || u + v > 1) continue;
      double opacity = alpha + alpha_b * u + alpha_c * v;
      if (is_letter) opacity *= font.cover(uv + uv_b * u + uv_c * v);
      row[x] =
          static_cast<std::uint32_t>(opacity >= 1 ? color : mix(Color{row[x]}, color, opacity));
    }
  }
}

}  // namespace

Canvas snapshot_of(const Chart& chart, const Viewing& viewing, const Scale& scale) {
  const Vec2 size{em(50), em(30)};
  const Vec2 margin{em(1), em(0.75F)};
  ImDrawList list(ImGui::GetDrawListSharedData());
  list._ResetForNewFrame();
  list.Flags &= ~ImDrawListFlags_AntiAliasedLinesUseTex;
  list.PushTextureID(ImGui::GetIO().Fonts->TexID);
  list.PushClipRect({0, 0}, to_imgui(size));
  put_words(list, chart.title, margin, {}, palette::blue);
  Figure(chart, viewing, scale, {margin + Vec2{0, em(1.5F)}, size - margin}).draw(list);

  const double density = 1 / ImGui::GetIO().FontGlobalScale;
  Canvas canvas;
  canvas.resize(size * density);
  canvas.fill(palette::panel);
  const FontAtlas font;
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const auto vertex = [&](unsigned i) {
      return list.VtxBuffer.Data[command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + i]];
    };
    for (unsigned i = 0; i < command.ElemCount; i += 3)
      fill_triangle({vertex(i), vertex(i + 1), vertex(i + 2)}, command.ClipRect, density, font,
                    canvas);
  }
  return canvas;
}

}  // namespace ballpit::ui
