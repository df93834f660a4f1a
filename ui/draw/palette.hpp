// The colours of the picture and the panel.
#pragma once

#include <algorithm>
#include <array>

#include "ui/draw/canvas.hpp"

namespace ballpit::ui::palette {

inline constexpr Color box{0x141922};
inline constexpr Color outside{0x0b0e14};
inline constexpr Color panel{0x1e2531};
inline constexpr Color control{0x2d3747};
inline constexpr Color text{0xe3e8ef};
inline constexpr Color quiet{0x97a3b4};
inline constexpr Color segment{0xb9c3d1};

// Chosen to stay apart under the common kinds of colour blindness.
inline constexpr Color blue{0x56b4e9};
inline constexpr Color orange{0xe69f00};
inline constexpr Color green{0x2cc49a};
inline constexpr Color yellow{0xf0e442};
inline constexpr Color red{0xf0763c};
inline constexpr Color purple{0xcc79a7};

inline constexpr Color bumper = red;
inline constexpr Color driven = blue;  ///< a wall that moves, or whose surface does
inline constexpr Color rope{0xc4a878};

/// Viridis without its darkest fifth, which would vanish in the box. Lightness rises with the
/// value.
inline Color scale(double share) {
  constexpr std::array stops{Color{0x414487}, Color{0x2a788e}, Color{0x22a884}, Color{0x7ad151},
                             Color{0xfde725}};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return mix(stops[below], stops[below + 1], place - static_cast<double>(below));
}

}  // namespace ballpit::ui::palette
