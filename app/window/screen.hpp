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
  /// Of the layout, at this text size.
  [[nodiscard]] double scale(double text_size = 1) const;
  [[nodiscard]] double density() const;  ///< pixels to a window unit
  [[nodiscard]] bool is_hidden() const;
  [[nodiscard]] double refresh_period() const;  ///< seconds
  void set_title(const std::string& title);

  /// For when the graphics device has lost all that it held. Pictures have to be uploaded again.
  void renew_renderer();
  void pass_to_imgui(const SDL_Event& event);
  void begin_frame(bool light, double text_size);
  void upload(const ui::Canvas& canvas) { upload(canvas, picture_); }
  void upload_thumbnails(const ui::Canvas& sheet) { upload(sheet, thumbnails_); }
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

  struct Image {
    Owned<SDL_Texture> texture{nullptr, SDL_DestroyTexture};
    SDL_Point size{};
  };
  struct Theme {
    double scale = 0;
    double density = 0;
    bool light = false;
    ui::Form form = ui::Form::wide;
    friend bool operator==(const Theme&, const Theme&) = default;
  };

  void upload(const ui::Canvas& canvas, Image& image);
  void load_theme();
  void draw_imgui();

  Library library_;
  double scale_ = 1;
  Theme theme_;
  Owned<SDL_Window> window_{nullptr, SDL_DestroyWindow};
  Owned<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  Owned<SDL_Texture> font_{nullptr, SDL_DestroyTexture};
  Image picture_;
  Image thumbnails_;
  imgui_versions::InputReplay input_;
  std::string title_;
};

}  // namespace ballpit::app
