// The colours of the picture and the panels.
#pragma once

#include <algorithm>
#include <array>

#include "ui/draw/canvas.hpp"

namespace ballpit::ui {

struct Palette {
  Color box, outside, panel, control, text, quiet, segment, rope;
  /// Chosen to stay apart under the common kinds of colour blindness.
  Color blue, orange, green, yellow, red, purple;
};

namespace palette {

inline constexpr Palette dark{Color{0x141922}, Color{0x0b0e14}, Color{0x1e2531}, Color{0x2d3747},
                              Color{0xe3e8ef}, Color{0x97a3b4}, Color{0xb9c3d1}, Color{0xc4a878},
                              Color{0x56b4e9}, Color{0xe69f00}, Color{0x2cc49a}, Color{0xf0e442},
                              Color{0xf0763c}, Color{0xcc79a7}};
inline constexpr Palette light{Color{0xffffff}, Color{0xdde2e9}, Color{0xeef1f5}, Color{0xd5dce6},
                               Color{0x18202b}, Color{0x556173}, Color{0x3f4a5a}, Color{0x8a6a34},
                               Color{0x0868ac}, Color{0xa85800}, Color{0x00785a}, Color{0x7d6c00},
                               Color{0xc4321c}, Color{0xa03c7c}};
constexpr const Palette& of(bool is_light) { return is_light ? light : dark; }

/// The panels' colours, which follow the window's theme. A Picture has its own.
inline Palette current = dark;
inline const Color& box = current.box;
inline const Color& panel = current.panel;
inline const Color& control = current.control;
inline const Color& text = current.text;
inline const Color& quiet = current.quiet;
inline const Color& blue = current.blue;
inline const Color& orange = current.orange;
inline const Color& green = current.green;
inline const Color& yellow = current.yellow;
inline const Color& red = current.red;
inline const Color& purple = current.purple;
inline const Color& driven = current.blue;  ///< a wall that moves, or whose surface does

/// Viridis without its darkest fifth, which would vanish in the box. Lightness rises with the
/// value.
inline Color scale(double share) {
  constexpr std::array stops{Color{0x414487}, Color{0x2a788e}, Color{0x22a884}, Color{0x7ad151},
                             Color{0xfde725}};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return mix(stops[below], stops[below + 1], place - static_cast<double>(below));
}

}  // namespace palette
}  // namespace ballpit::ui
