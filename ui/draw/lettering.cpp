#include "ui/draw/lettering.hpp"

namespace ballpit::ui {

std::vector<std::string_view> Lettering::lines_of(std::string_view text) const {
  const double widest = std::min(22 * typeface_.height(), 0.9 * canvas_.width);
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::size_t end = std::min(text.find_first_of(" \n"), text.size());
    while (end < text.size() && text[end] == ' ') {
      const std::size_t next = std::min(text.find_first_of(" \n", end + 1), text.size());
      if (typeface_.width(text.substr(0, next)) > widest) break;
      end = next;
    }
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::optional<Area> Lettering::put(std::string_view text, Color color,
                                   const std::vector<Spot>& spots, double backing) {
  const std::vector<std::string_view> lines = lines_of(text);
  if (lines.empty()) return std::nullopt;
  const double em = typeface_.height();
  Vec2 size{0, em * static_cast<double>(lines.size())};
  for (const std::string_view line : lines)
    size.x = std::max(size.x, typeface_.width(line) + em / 2);

  for (const Spot& spot : spots) {
    if (!Area{{-1, -1}, canvas_.size() + Vec2{1, 1}}.holds(spot.by.centre)) continue;
    Vec2 corner = spot.by.centre - size / 2;
    if (spot.toward != Vec2{}) {
      const Vec2 way = spot.toward / length(spot.toward);
      corner +=
          way * (spot.by.r + em / 5 + (std::abs(way.x) * size.x + std::abs(way.y) * size.y) / 2);
    }
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
      corner.*axis =
          std::floor(std::max(0.0, std::min(corner.*axis, canvas_.size().*axis - size.*axis)));
    }
    const Area plate{corner, corner + size};
    if (std::ranges::any_of(taken_, [&](const Area& other) { return other.meets(plate); }))
      continue;
    reserve(plate);
    Brush(canvas_).rectangle(plate.from, plate.to, colors_.box, backing);
    for (const std::string_view line : lines) {
      typeface_.write(line, corner + Vec2{(size.x - typeface_.width(line)) / 2, 0},
                      readable(color, colors_.box), canvas_);
      corner.y += em;
    }
    return plate;
  }
  return std::nullopt;
}

}  // namespace ballpit::ui
