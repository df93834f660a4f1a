#include "ui/widgets/theme.hpp"

#include <array>
#include <cmath>
#include <fstream>

namespace ballpit::ui {
namespace {

/// First and last of each range, as ImGui wants them.
constexpr std::array<ImWchar, 15> glyph_ranges{
    0x0020, 0x052f,  // Latin, accents, Greek, Cyrillic
    0x1e00, 0x1fff,  // Vietnamese, and the rest of accented Latin and Greek
    0x2000, 0x20bf,  // punctuation, raised and lowered digits, currencies
    0x2100, 0x22ff,  // units, fractions, arrows, mathematics
    0x25a0, 0x2606,  // shapes
    0x2713, 0x2717,  // ticks and crosses
    0x27e8, 0x27fa,  // angle brackets, long arrows
    0};

/// Adds the first of these fonts that exists. After another font, it only fills that one's gaps.
void add_font(std::initializer_list<const char*> paths, float pixels) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.MergeMode = !atlas.Fonts.empty();
  if (pixels >= 24) config.OversampleH = 1;  // large letters need none, and the texture has limits
  for (const char* path : paths) {
    if (std::ifstream(path) &&
        atlas.AddFontFromFileTTF(path, pixels, &config, glyph_ranges.data()) != nullptr)
      return;
  }
}

void load_font(float size, float density) {
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  io.FontGlobalScale = 1 / density;
  add_font({"/usr/share/fonts/opentype/inter/Inter-Regular.otf",
            "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
            "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf"},
           std::round(size * density));
  add_font(
      {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
       "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf"},
      std::round(size * density));
  if (!io.Fonts->Fonts.empty()) return;
  ImFontConfig config;
  config.SizePixels = std::round(size * density * 13 / 16);
  io.Fonts->AddFontDefault(&config);
}

}  // namespace

void apply_theme(float scale, float density, bool light, Form new_form) {
  form = new_form;
  palette::current = palette::of(light);
  ImGuiStyle& style = ImGui::GetStyle();
  style = ImGuiStyle();
  if (light) ImGui::StyleColorsLight(&style);
  style.WindowPadding = {12, 10};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 6};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
  style.ScrollbarSize = 10;
  if (is_compact()) {
    constexpr float fingertip = 44;
    style.FramePadding.y = (fingertip - static_cast<float>(font_height)) / 2;
    style.WindowPadding = {8, 8};
    style.ItemSpacing.x = 4;
    style.GrabMinSize = 22;
    style.ScrollbarSize = 6;
  }
  style.ScaleAllSizes(scale);

  const auto paint = [&](std::initializer_list<ImGuiCol> parts, Color color, float alpha = 1) {
    for (const ImGuiCol part : parts) style.Colors[part] = tint(color, alpha);
  };
  paint({ImGuiCol_Text}, palette::text);
  paint({ImGuiCol_TextDisabled}, palette::quiet);
  paint({ImGuiCol_WindowBg}, palette::panel);
  paint({ImGuiCol_PopupBg},
        mix(palette::panel, light ? palette::box : palette::control, light ? 0.6 : 0.3));
  paint({ImGuiCol_ScrollbarBg}, palette::panel, 0);
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border}, palette::control);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
         ImGuiCol_ScrollbarGrab},
        mix(palette::control, palette::blue, 0.18));
  paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive},
        mix(palette::control, palette::blue, 0.35));
  paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark}, palette::blue);
  paint({ImGuiCol_ModalWindowDimBg}, palette::dark.outside, light ? 0.3F : 0.6F);
  load_font(static_cast<float>(font_height) * scale, density);
}

}  // namespace ballpit::ui
