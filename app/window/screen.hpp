// The SDL window and renderer, with ImGui attached.
#pragma once

#include <memory>
#include <string>

#include "third_party/imgui_versions.hpp"
#include "ui/draw/canvas.hpp"
#include "ui/widgets/widgets.hpp"

namespace ballpit::app {

class Screen {
 public:
  /// Throws Error if there is no display.
  Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  [[nodiscard]] SDL_Window* window() const { return window_.get(); }
  [[nodiscard]] Vec2 size() const;
  [[nodiscard]] double scale() const { return scale_; }  ///< of the layout
  [[nodiscard]] double density() const;                  ///< pixels to a window unit
  [[nodiscard]] bool is_hidden() const;
  [[nodiscard]] double refresh_period() const;  ///< seconds
  void set_title(const std::string& title);

  void pass_to_imgui(const SDL_Event& event);
  void begin_frame();
  void upload(const ui::Canvas& canvas);
  /// Shows the last canvas in its area, with ImGui's frame on top.
  void present(ui::Area canvas_area);

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() { SDL_Quit(); }
  };
  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  void load_theme();
  void draw_imgui();

  Library library_;
  double scale_ = 1;
  double theme_density_ = 0;
  Owned<SDL_Window> window_{nullptr, SDL_DestroyWindow};
  Owned<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  Owned<SDL_Texture> font_{nullptr, SDL_DestroyTexture};
  Owned<SDL_Texture> picture_{nullptr, SDL_DestroyTexture};
  SDL_Point picture_size_{};
  imgui_versions::InputReplay input_;
  std::string title_;
};

}  // namespace ballpit::app
