#include "ui/plots/strokes.hpp"

#include <algorithm>
#include <cmath>

namespace ballpit::ui {

void Pen::stroke(Vec2 from, Vec2 to) {
  const Vec2 step = to - from;
  double enters = 0;
  double leaves = 1;
  for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
    const double low = within_.from.*axis - width_ - from.*axis;
    const double high = within_.to.*axis + width_ - from.*axis;
    if (step.*axis == 0) {
      if (low > 0 || high < 0) return;
      continue;
    }
    enters = std::max(enters, std::min(low / step.*axis, high / step.*axis));
    leaves = std::min(leaves, std::max(low / step.*axis, high / step.*axis));
  }
  const double whole = length(step);
  const double size = whole * (leaves - enters);
  if (!(size > 0) || !std::isfinite(size)) return;
  const Vec2 start = from + step * enters - Vec2{0.5, 0.5};  // ImGui adds half a pixel
  const auto draw = [&](double begin, double end) {
    list_.AddLine(to_imgui(start + step * (begin / whole)), to_imgui(start + step * (end / whole)),
                  color_, width_);
  };
  if (dash_ == 0) return draw(0, size);
  for (int i = 0; i * dash_ - phase_ < size; ++i) {
    const double begin = i * dash_ - phase_;
    if (begin + 0.6 * dash_ > 0) draw(std::max(begin, 0.0), std::min(begin + 0.6 * dash_, size));
  }
  phase_ = std::fmod(phase_ + size, dash_);
}

double width_of_words(const std::string& words) {
  return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

std::string words_within(std::string words, double width) {
  if (width_of_words(words) <= width) return words;
  while (!words.empty() && width_of_words(words + "…") > width) {
    while (words.size() > 1 && (words.back() & 0xc0) == 0x80) words.pop_back();  // a whole letter
    words.pop_back();
  }
  return words + "…";
}

void put_words(ImDrawList& list, const std::string& words, Vec2 at, Vec2 align, Color color) {
  list.AddText(to_imgui({std::round(at.x - align.x * width_of_words(words)),
                         std::round(at.y - align.y * em(1))}),
               ink(readable(color, palette::panel)), words.c_str());
}

void put_words_upright(ImDrawList& list, const std::string& words, Vec2 at, Color color) {
  const Vec2 corner{std::round(at.x), std::round(at.y + width_of_words(words) / 2)};
  const int first = list.VtxBuffer.Size;
  // They are first written within the clip rectangle, as ImGui leaves out letters beyond it.
  const Vec2 clip = from_imgui(list.GetClipRectMin());
  const Vec2 origin{std::ceil(clip.x), std::ceil(clip.y)};
  put_words(list, words, origin, {}, color);
  for (int i = first; i < list.VtxBuffer.Size; ++i) {
    ImVec2& place = list.VtxBuffer[i].pos;
    place = to_imgui(corner + Vec2{place.y - origin.y, origin.x - place.x});
  }
}

}  // namespace ballpit::ui
