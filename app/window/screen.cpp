#include "app/window/screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "app/platform/platform.hpp"
#include "ballpit/error.hpp"
#include "ballpit/support/text.hpp"
#include "ui/layout.hpp"

namespace ballpit::app {
namespace {

[[noreturn]] void no_window(std::string_view why) {
  throw Error(fmt::format(
      "cannot open a window: {}. To run a scene without one: ballpit run classic --frames 600",
      why));
}

/// X11 has no separate window units, so on a dense display the layout itself must grow.
double layout_scale() {
  for (const char* name : {"BALLPIT_SCALE", "GDK_SCALE"}) {
    const char* const text = std::getenv(name);
    const double asked = parse_number(text != nullptr ? text : "").value_or(0);
    const bool applies = std::string_view(name) == "BALLPIT_SCALE" ||
                         std::string_view(SDL_GetCurrentVideoDriver()) == "x11";
    if (applies && asked >= 1 && asked <= 4) return asked;
  }
  float dpi = 0;
  SDL_Rect display{};
  if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11" ||
      SDL_GetDisplayDPI(0, nullptr, &dpi, nullptr) != 0 || SDL_GetDisplayBounds(0, &display) != 0)
    return 1;
  return std::max(1.0, std::floor(2 * std::min(dpi / 90.0, display.h / 720.0)) / 2);
}

}  // namespace

Screen::Library::Library() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");  // Ctrl+C in the terminal should just work
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  platform::prepare_display();
  if (SDL_Init(SDL_INIT_VIDEO) != 0)
    no_window(fmt::format("there is no display ({})", SDL_GetError()));
  // Left to itself, SDL falls back on a window that nobody can see.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  const char* const asked = std::getenv("SDL_VIDEODRIVER");
  if ((asked == nullptr || *asked == '\0') &&
      (driver == "offscreen" || driver == "dummy" || driver == "evdev")) {
    SDL_Quit();
    no_window("there is no display");
  }
}

Screen::Screen() : scale_(layout_scale()) {
  const auto scaled = [&](int length) { return static_cast<int>(length * scale_); };
  // The title bar's height is unknown until the window is up, and Wayland does not tell of panels.
  const SDL_Point margin{scaled(16), scaled(80)};
  const SDL_Point wanted{scaled(1280), scaled(760)};
  SDL_Rect room{0, 0, wanted.x + margin.x, wanted.y + margin.y};
  SDL_GetDisplayUsableBounds(0, &room);
  const int width = std::min(wanted.x, room.w - margin.x);
  const int height = std::min(wanted.y, room.h - margin.y);
  window_.reset(SDL_CreateWindow("Ballpit", room.x + (room.w - width) / 2,
                                 room.y + (room.h - height) / 2, width, height,
                                 SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (window_) renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
  if (!renderer_) no_window(SDL_GetError());
  SDL_SetWindowMinimumSize(window_.get(), std::min(scaled(360), width),
                           std::min(scaled(360), height));

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().LogFilename = nullptr;
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  imgui_versions::init_sdl(window_.get(), renderer_.get());
}

Screen::~Screen() {
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

Vec2 Screen::size() const {
  SDL_Point size{};
  SDL_GetWindowSize(window_.get(), &size.x, &size.y);
  return {static_cast<double>(size.x), static_cast<double>(size.y)};
}

double Screen::scale(double text_size) const {
  return scale_ * ui::text_size_that_fits(text_size, size() / scale_);
}

double Screen::density() const {
  if (const std::optional<double> exact = platform::exact_density()) return *exact;
  SDL_Point pixels{};
  SDL_GetRendererOutputSize(renderer_.get(), &pixels.x, &pixels.y);
  // In eighths, as the two sizes can disagree for a moment during a resize.
  return std::clamp(std::round(8 * pixels.x / std::max(size().x, 1.0)) / 8, 1.0, 4.0);
}

bool Screen::is_hidden() const {
  return (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

double Screen::refresh_period() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(std::max(SDL_GetWindowDisplayIndex(window_.get()), 0), &mode);
  return 1.0 / std::max(mode.refresh_rate, 60);
}

void Screen::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Screen::renew_renderer() {
  ImGui_ImplSDL2_Shutdown();
  font_.reset();
  picture_ = Image{}, thumbnails_ = Image{}, theme_ = {.form = theme_.form};
  renderer_.reset();
  renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
  if (!renderer_) no_window(SDL_GetError());
  imgui_versions::init_sdl(window_.get(), renderer_.get());
}

void Screen::pass_to_imgui(const SDL_Event& event) {
  ImGui_ImplSDL2_ProcessEvent(&event);
  input_.see(event);
}

void Screen::load_theme() {
  ui::apply_theme(static_cast<float>(theme_.scale), static_cast<float>(theme_.density),
                  theme_.light, theme_.form);
  imgui_versions::adopt_font_size();
  unsigned char* pixels = nullptr;
  SDL_Point size{};
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
  font_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                size.x, size.y));
  SDL_UpdateTexture(font_.get(), nullptr, pixels, 4 * size.x);
  SDL_SetTextureBlendMode(font_.get(), SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(font_.get(), SDL_ScaleModeLinear);
  ImGui::GetIO().Fonts->SetTexID(imgui_versions::texture_id(font_.get()));
}

void Screen::begin_frame(bool light, double text_size) {
  // Another form has other boxes, and what is being typed would be lost.
  const ui::Form form = ImGui::GetIO().WantTextInput ? theme_.form : ui::form_for(size() / scale_);
  const Theme wanted{scale(text_size), density(), light, form};
  if (std::exchange(theme_, wanted) != wanted) load_theme();
  ImGui_ImplSDL2_NewFrame();
  ImVec2& room = ImGui::GetIO().DisplaySize;
  room.y = std::max(room.y - static_cast<float>(platform::covered_height()), room.y / 3);
  input_.correct(ImGui::GetIO());
  ImGui::NewFrame();
}

void Screen::upload(const ui::Canvas& canvas, Image& image) {
  if (canvas.width != image.size.x || canvas.height != image.size.y) {
    image.size = {canvas.width, canvas.height};
    image.texture.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                          SDL_TEXTUREACCESS_STREAMING, canvas.width,
                                          canvas.height));
  }
  SDL_UpdateTexture(image.texture.get(), nullptr, canvas.pixels.data(), 4 * canvas.width);
}

void Screen::present(ui::Area canvas_area) {
  SDL_RenderSetClipRect(renderer_.get(), nullptr);
  SDL_RenderClear(renderer_.get());
  const Vec2 corner = canvas_area.from * theme_.density;
  const SDL_Rect place{static_cast<int>(corner.x), static_cast<int>(corner.y), picture_.size.x,
                       picture_.size.y};
  SDL_RenderCopy(renderer_.get(), picture_.texture.get(), nullptr, &place);
  draw_imgui();
  SDL_RenderPresent(renderer_.get());
}

// Packaged ImGuis lack the backend for SDL's renderer.
void Screen::draw_imgui() {
  ImDrawData& data = *ImGui::GetDrawData();
  const auto density = static_cast<float>(theme_.density);
  for (int i = 0; i < data.CmdListsCount; ++i) {
    ImDrawList& list = *data.CmdLists[i];
    for (ImDrawVert& vertex : list.VtxBuffer)
      vertex.pos = {vertex.pos.x * density, vertex.pos.y * density};
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const auto pixel = [&](float units) {
        return static_cast<int>(std::max(units, 0.0F) * density);
      };
      const ImVec4 edges = command.ClipRect;
      const SDL_Rect clip{pixel(edges.x), pixel(edges.y), pixel(edges.z) - pixel(edges.x),
                          pixel(edges.w) - pixel(edges.y)};
      if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) continue;
      SDL_RenderSetClipRect(renderer_.get(), &clip);
      const ImDrawVert* const first = list.VtxBuffer.Data + command.VtxOffset;
      constexpr int stride = sizeof(ImDrawVert);
      SDL_Texture* const texture =
          command.GetTexID() == ui::thumbnails_texture() ? thumbnails_.texture.get() : font_.get();
      SDL_RenderGeometryRaw(renderer_.get(), texture, &first->pos.x, stride,
                            reinterpret_cast<const SDL_Color*>(&first->col), stride, &first->uv.x,
                            stride, list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                            list.IdxBuffer.Data + command.IdxOffset,
                            static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
  }
}

}  // namespace ballpit::app
