#include "ui/theme.hpp"

#include <array>
#include <cmath>
#include <fstream>

namespace ballpit::ui {
namespace {

void load_font(float size, float density) {
  constexpr std::array fonts{"/usr/share/fonts/opentype/inter/Inter-Regular.otf",
                             "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
                             "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
                             "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                             "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                             "/usr/share/fonts/TTF/DejaVuSans.ttf"};
  // Latin, Greek, Cyrillic and punctuation.
  static constexpr std::array<ImWchar, 7> letters{0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027, 0};
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  io.FontGlobalScale = 1 / density;
  for (const char* path : fonts) {
    if (std::ifstream(path) && io.Fonts->AddFontFromFileTTF(path, std::round(size * density),
                                                            nullptr, letters.data()) != nullptr)
      return;
  }
  ImFontConfig config;
  config.SizePixels = std::round(size * density * 13 / 16);
  io.Fonts->AddFontDefault(&config);
}

}  // namespace

void apply_theme(float scale, float density) {
  ImGuiStyle& style = ImGui::GetStyle();
  style = ImGuiStyle();
  style.WindowPadding = {12, 10};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 6};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(scale);

  const auto paint = [&](std::initializer_list<ImGuiCol> parts, Color color, float alpha = 1) {
    for (const ImGuiCol part : parts) style.Colors[part] = tint(color, alpha);
  };
  paint({ImGuiCol_Text}, palette::text);
  paint({ImGuiCol_TextDisabled}, palette::quiet);
  paint({ImGuiCol_WindowBg}, palette::panel);
  paint({ImGuiCol_PopupBg}, mix(palette::panel, palette::control, 0.3));
  paint({ImGuiCol_ScrollbarBg}, palette::panel, 0);
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border}, palette::control);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
         ImGuiCol_ScrollbarGrab},
        mix(palette::control, palette::blue, 0.18));
  paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive},
        mix(palette::control, palette::blue, 0.35));
  paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark}, palette::blue);
  paint({ImGuiCol_ModalWindowDimBg}, palette::outside, 0.6F);
  load_font(16 * scale, density);
}

}  // namespace ballpit::ui
