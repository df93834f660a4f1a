#include "ui/stage/window_typeface.hpp"

#include <bit>

#include "third_party/imgui_versions.hpp"

namespace ballpit::ui {
namespace {

std::vector<const ImFontGlyph*> glyphs_of(std::string_view text) {
  std::vector<const ImFontGlyph*> glyphs;
  for (std::size_t i = 0; i < text.size();) {
    const auto lead = static_cast<unsigned char>(text[i++]);
    unsigned letter = lead & (0x7fU >> std::countl_one(lead));
    for (; i < text.size() && (text[i] & 0xc0) == 0x80; ++i)
      letter = letter << 6 | (static_cast<unsigned>(text[i]) & 0x3f);
    glyphs.push_back(
        imgui_versions::first_font().FindGlyph(static_cast<ImWchar>(std::min(letter, 0xfffdU))));
  }
  return glyphs;
}

}  // namespace

FontAtlas::FontAtlas() { ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels_, &width_, &height_); }

double FontAtlas::cover(Vec2 uv) const {
  const double x = uv.x * width_ - 0.5;
  const double y = uv.y * height_ - 0.5;
  const auto left = static_cast<int>(std::floor(x));
  const auto top = static_cast<int>(std::floor(y));
  const auto alpha = [&](int column, int row) -> double {
    return pixels_[4 * (std::clamp(row, 0, height_ - 1) * width_ +
                        std::clamp(column, 0, width_ - 1)) +
                   3];
  };
  const auto along = [&](int row) {
    return std::lerp(alpha(left, row), alpha(left + 1, row), x - left);
  };
  return std::lerp(along(top), along(top + 1), y - top) / 255;
}

double WindowTypeface::height() const { return imgui_versions::first_font_size(); }

double WindowTypeface::width(std::string_view text) const {
  double total = 0;
  for (const ImFontGlyph* glyph : glyphs_of(text)) total += glyph->AdvanceX;
  return total;
}

void WindowTypeface::write(std::string_view text, Vec2 corner, Color color, Canvas& canvas) const {
  const FontAtlas atlas;
  const auto pixel_after = [](double edge, int most) {
    return static_cast<int>(std::clamp<double>(edge + 0.5, 0, most));
  };
  Vec2 pen{std::round(corner.x), std::round(corner.y)};
  for (const ImFontGlyph* glyph : glyphs_of(text)) {
    const Vec2 from = pen + Vec2{glyph->X0, glyph->Y0};
    const Vec2 to = pen + Vec2{glyph->X1, glyph->Y1};
    for (int y = pixel_after(from.y, canvas.height); y < pixel_after(to.y, canvas.height); ++y) {
      const double v = glyph->V0 + (glyph->V1 - glyph->V0) * (y + 0.5 - from.y) / (to.y - from.y);
      for (int x = pixel_after(from.x, canvas.width); x < pixel_after(to.x, canvas.width); ++x) {
        const double u = glyph->U0 + (glyph->U1 - glyph->U0) * (x + 0.5 - from.x) / (to.x - from.x);
        std::uint32_t& pixel = canvas.row(y)[x];
        pixel = static_cast<std::uint32_t>(mix(Color{pixel}, color, atlas.cover({u, v})));
      }
    }
    pen.x += glyph->AdvanceX;
  }
}

}  // namespace ballpit::ui
