#include "ui/plots/snapshot.hpp"

#include <algorithm>
#include <cmath>

#include "ui/plots/strokes.hpp"

namespace ballpit::ui {
namespace {

/// Fills ImGui's triangles, each of one colour but for its opacity.
class Rasteriser {
 public:
  Rasteriser(Canvas& canvas, double density) : canvas_(canvas), density_(density) {
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&font_, &font_width_, &font_height_);
  }

  void fill(const ImDrawList& list) {
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const auto vertex = [&](unsigned i) {
        return list.VtxBuffer.Data[command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + i]];
      };
      for (unsigned i = 0; i < command.ElemCount; i += 3)
        fill({vertex(i), vertex(i + 1), vertex(i + 2)}, command.ClipRect);
    }
  }

 private:
  [[nodiscard]] double font_opacity(Vec2 uv) const {
    const Vec2 place{uv.x * font_width_ - 0.5, uv.y * font_height_ - 0.5};
    const Vec2 cell{std::floor(place.x), std::floor(place.y)};
    const auto texel = [&](int right, int down) {
      const std::ptrdiff_t x = std::clamp(static_cast<int>(cell.x) + right, 0, font_width_ - 1);
      const std::ptrdiff_t y = std::clamp(static_cast<int>(cell.y) + down, 0, font_height_ - 1);
      return font_[4 * (y * font_width_ + x) + 3] / 255.0;
    };
    const auto row = [&](int down) {
      return std::lerp(texel(0, down), texel(1, down), place.x - cell.x);
    };
    return std::lerp(row(0), row(1), place.y - cell.y);
  }

  void fill(const std::array<ImDrawVert, 3>& corners, ImVec4 clip) {
    const Vec2 a = from_imgui(corners[0].pos) * density_;
    const Vec2 b = from_imgui(corners[1].pos) * density_ - a;
    const Vec2 c = from_imgui(corners[2].pos) * density_ - a;
    const double area = b.x * c.y - b.y * c.x;
    if (area == 0) return;
    const auto pixels = [&](double Vec2::*axis, float low, float high, int size) {
      const double from =
          std::max({a.*axis + std::min({0.0, b.*axis, c.*axis}), low * density_, 0.0});
      const double to =
          std::min({a.*axis + std::max({0.0, b.*axis, c.*axis}), high * density_, 1.0 * size});
      return std::pair(static_cast<int>(from), static_cast<int>(std::ceil(to)));
    };
    const auto [left, right] = pixels(&Vec2::x, clip.x, clip.z, canvas_.width);
    const auto [top, bottom] = pixels(&Vec2::y, clip.y, clip.w, canvas_.height);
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
      std::uint32_t* const row =
          &canvas_.pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(canvas_.width)];
      for (int x = left; x < right; ++x) {
        // Just off the pixel's middle, so that no pixel is on an edge that two triangles share.
        const double dx = x + 0.50013 - a.x;
        const double dy = y + 0.500071 - a.y;
        const double u = (dx * c.y - dy * c.x) / area;
        const double v = (b.x * dy - b.y * dx) / area;
        if (u < 0 || v < 0 || u + v > 1) continue;
        double opacity = alpha + alpha_b * u + alpha_c * v;
        if (is_letter) opacity *= font_opacity(uv + uv_b * u + uv_c * v);
        row[x] =
            static_cast<std::uint32_t>(opacity >= 1 ? color : mix(Color{row[x]}, color, opacity));
      }
    }
  }

  Canvas& canvas_;
  double density_;
  unsigned char* font_ = nullptr;
  int font_width_ = 0;
  int font_height_ = 0;
};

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
  canvas.resize(static_cast<int>(std::lround(size.x * density)),
                static_cast<int>(std::lround(size.y * density)));
  std::ranges::fill(canvas.pixels, static_cast<std::uint32_t>(palette::panel));
  Rasteriser(canvas, density).fill(list);
  return canvas;
}

}  // namespace ballpit::ui
