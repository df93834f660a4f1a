#include "ui/plots/figure.hpp"

#include <algorithm>
#include <cmath>

#include "ui/plots/strokes.hpp"

namespace ballpit::ui {
namespace {

constexpr float legend_row = 1.15F;  // em
constexpr float swatch_width = 1.25F;

void take_in(std::optional<Interval>& range, Interval more) {
  range = range ? Interval{std::min(range->min, more.min), std::max(range->max, more.max)} : more;
}

double half_bar(const Line& line) {
  return line.bars && line.series.size() > 1 ? (line.series.at(1).x - line.series.at(0).x) / 2 : 0;
}

Pen pen_for(const Line& line, ImDrawList& list, Area within, float alpha = 1) {
  if (line.role == Line::Role::present) return {list, within, ink(line.color, alpha), em(0.125F)};
  return {list, within, ink(line.color, 0.9F * alpha), em(0.1F),
          em(line.role == Line::Role::ghost ? 0.65F : 0.45F)};
}

/// Where a plot has several lines, each has a shape of its own as well as a colour.
void draw_marker(const Line& line, const Chart& chart, Vec2 at, ImDrawList& list, float alpha = 1) {
  const auto is_plain = [](const Line& it) { return it.role == Line::Role::present && !it.bars; };
  if (!is_plain(line) || std::ranges::count_if(chart.lines, is_plain) < 2) return;
  const auto place = std::count_if(chart.lines.data(), &line, is_plain);
  constexpr std::array corners{12, 3, 4};
  const int count = corners.at(static_cast<std::size_t>(place) % corners.size());
  const float radius = em(count > 4 ? 0.24F : 0.33F);
  const bool is_hollow = place / std::ssize(corners) % 2 == 1;
  list.AddNgonFilled(to_imgui(at), radius, ink(is_hollow ? palette::box : line.color, alpha),
                     count);
  if (is_hollow) list.AddNgon(to_imgui(at), radius, ink(line.color, alpha), count, em(0.09F));
}

std::string with_unit(const std::string& number, const std::string& unit) {
  return unit.empty() ? number : number + " " + unit;
}

}  // namespace

Figure::Figure(const Chart& chart, const Viewing& viewing, const Scale& scale, Area area)
    : chart_(chart), viewing_(viewing), scale_(scale), area_(area) {
  for (const Line& line : chart.lines) {
    if (!line.is_among(viewing.hidden)) lines_.push_back(&line);
  }
  extent_ = viewing.zoom ? *viewing.zoom : whole_extent();
  double legend = lay_out_legend(true);
  if (legend > std::max<double>(em(legend_row), area.size().y / 4.5)) {
    const double without_values = lay_out_legend(false);
    const bool saves_room = without_values < legend && legend_.size() > 3;
    legend = saves_room ? without_values : lay_out_legend(true);
  }
  field_.from.y = std::round(area.from.y + legend + em(0.35F));
  field_.to.y = std::max<double>(std::round(area.to.y - em(2.2F)), field_.from.y + em(1));
  y_ticks_ = ticks_in(extent_.y, std::min(field_.size().y / em(1.6F), 10.0));
  double widest = em(1.3F);
  for (const Tick& tick : y_ticks_) widest = std::max(widest, width_of_words(tick.text));
  field_.from.x = std::round(area.from.x + em(1.55F) + widest);
  field_.to.x = std::max<double>(std::round(area.to.x - em(0.3F)), field_.from.x + em(1));
  if (viewing.span) lay_out_findings(*viewing.span);
}

void Figure::lay_out_findings(Interval span) {
  findings_ = {
      {reading_text(span.min, extent_.size().x) + " to " + x_text(span.max), palette::quiet}};
  const SlopeUnit per = slope_unit(chart_.x, chart_.y, scale_);
  for (const Line* line : lines_) {
    if (line->role == Line::Role::theory || !line->goes_with.empty()) continue;
    const std::optional<Fit> fit = line->series.fit(span);
    if (!fit) continue;
    std::string words = "mean " + y_text(fit->mean.y);
    if (const std::optional<double> slope = fit->slope) {
      const double size = extent_.size().y / extent_.size().x * per.factor;
      words += ", slope " + with_unit(reading_text(*slope * per.factor, size), per.unit);
    }
    // Where the name does not fit, the colour has to tell.
    const std::string named = line->name + ": " + words;
    const bool takes_name =
        width_of_words(named) <= area_.size().x || line->role == Line::Role::ghost;
    findings_.push_back({takes_name ? named : words, mix(line->color, palette::text, 0.25), fit});
  }
  const auto room = static_cast<float>(area_.size().x);
  double y = field_.from.y - em(0.25F);
  findings_area_.from = {area_.from.x, y};
  for (Finding& finding : findings_) {
    finding.top = std::round(y);
    y += ImGui::CalcTextSize(finding.words.c_str(), nullptr, false, room).y;
  }
  findings_area_.to = {area_.to.x, y};
  // The lines make way, by up to half of their room.
  field_.from.y = std::round(std::min(y + em(0.4F), (field_.from.y + field_.to.y) / 2));
  y_ticks_ = ticks_in(extent_.y, std::min(field_.size().y / em(1.6F), 10.0));
}

Extent Figure::whole_extent() const {
  std::optional<Interval> x = chart_.duration;
  std::optional<Interval> y;
  std::optional<Interval> theory;
  for (const Line* line : lines_) {
    const std::optional<Extent> own = line->series.extent();
    if (!own) continue;
    take_in(x, {own->x.min - half_bar(*line), own->x.max + half_bar(*line)});
    take_in(line->role == Line::Role::theory ? theory : y, own->y);
  }
  // A theory that runs off, as a parabola does after the landing, must not flatten what is
  // measured.
  if (theory && y && y->max > y->min && chart_.duration && chart_.now >= chart_.duration->max) {
    const double reach = y->max - y->min + std::max(std::abs(y->min), std::abs(y->max));
    theory = {std::clamp(theory->min, y->min - reach, y->max + reach),
              std::clamp(theory->max, y->min - reach, y->max + reach)};
  }
  if (theory) take_in(y, *theory);
  if (chart_.foot == Chart::Foot::bins) take_in(y, {0, 1});
  Extent extent{
      x && x->max > x->min && chart_.foot != Chart::Foot::probe ? *x : chart_.x.range_for(x),
      chart_.y.range_for(y)};
  if (chart_.foot == Chart::Foot::bins) {
    const double held = viewing_.top_of_bars;
    extent.y = {0, extent.y.max <= held && extent.y.max > held / 2 ? held : 1.1 * extent.y.max};
  }
  return extent;
}

double Figure::room_for_value() const {
  const double size = extent_.size().y;
  return em(size >= 1e7 || size < 0.01 ? 4.6F : extent_.y.min < -0.1 * size ? 3.6F : 3.1F);
}

double Figure::lay_out_legend(bool with_values) {
  legend_.clear();
  Vec2 at = area_.from;
  for (const Line& line : chart_.lines) {
    if (!line.goes_with.empty()) continue;
    std::string value;
    double width = em(swatch_width) + width_of_words(line.name);
    // The room for a value does not depend on it, or the entries would dance.
    if (with_values && chart_.foot != Chart::Foot::bins && line.role != Line::Role::theory &&
        !line.has_dots && (line.role == Line::Role::present || line.series.size() > 0)) {
      value = line.now ? reading_text(line.now->y, extent_.size().y) : "–";
      width += room_for_value();
    }
    width = std::min(width, area_.size().x);
    if (at.x + width > area_.to.x && at.x > area_.from.x)
      at = {area_.from.x, at.y + em(legend_row)};
    if (at.y - area_.from.y > area_.size().y / 3) return at.y - area_.from.y;
    legend_.push_back({&line, {at, at + Vec2{width, em(legend_row)}}, value});
    at.x += width + em(0.55F);
  }
  return at.y + em(legend_row) - area_.from.y;
}

Vec2 Figure::pixels_per_unit() const {
  return {field_.size().x / extent_.size().x, field_.size().y / extent_.size().y};
}

Vec2 Figure::to_screen(Vec2 point) const {
  const Vec2 offset = point - extent_.low();
  const Vec2 pixels = pixels_per_unit();
  return {field_.from.x + offset.x * pixels.x, field_.to.y - offset.y * pixels.y};
}

Vec2 Figure::to_values(Vec2 place) const {
  const Vec2 pixels = pixels_per_unit();
  return extent_.low() +
         Vec2{(place.x - field_.from.x) / pixels.x, (field_.to.y - place.y) / pixels.y};
}

std::string Figure::x_text(double value) const {
  return with_unit(reading_text(value, extent_.size().x), chart_.x.unit);
}

std::string Figure::y_text(double value) const {
  const bool is_mixed = chart_.y.quantity == Quantity{};
  return with_unit(reading_text(value, extent_.size().y), is_mixed ? "" : chart_.y.unit);
}

void Figure::draw(ImDrawList& list) const {
  draw_legend(list);
  draw_axes(list);
  list.PushClipRect(to_imgui(field_.from), to_imgui(field_.to), true);
  // Theory goes on top, as it would otherwise vanish just when it is right.
  for (const Line::Role role : {Line::Role::present, Line::Role::ghost, Line::Role::theory}) {
    for (const Line* line : lines_) {
      if (line->role == role) line->bars ? draw_bars(*line, list) : draw_line(*line, list);
    }
  }
  list.PopClipRect();
  draw_present(list);
  if (viewing_.span) draw_span(*viewing_.span, list);
}

void Figure::draw_legend(ImDrawList& list) const {
  for (const auto& [line, area, value] : legend_) {
    const bool hidden = line->is_among(viewing_.hidden);
    const float alpha = hidden ? 0.3F : 1;
    const Vec2 left{area.from.x, std::round(area.from.y + em(0.55F))};
    if (line->bars) {
      list.AddRectFilled(to_imgui(left - Vec2{-em(0.2F), em(0.3F)}),
                         to_imgui(left + Vec2{em(0.9F), em(0.35F)}),
                         ink(line->color, 0.75F * alpha));
    } else {
      pen_for(*line, list, area, alpha).stroke(left, left + Vec2{em(1), 0});
      draw_marker(*line, chart_, left + Vec2{em(0.5F), 0}, list, alpha);
    }
    const Vec2 start = area.from + Vec2{em(swatch_width), 0};
    const std::string name =
        words_within(line->name, area.to.x - start.x - (value.empty() ? 0 : room_for_value()) + 1);
    const Vec2 end = start + Vec2{width_of_words(name), 0};
    put_words(list, name, start, {},
              hidden ? mix(palette::quiet, palette::panel, 0.3) : palette::text);
    if (hidden) {
      list.AddLine(to_imgui({start.x, left.y}), to_imgui({end.x, left.y}), ink(palette::quiet));
    } else {
      put_words(list, words_within(value, area.to.x - end.x + em(0.2F)), end + Vec2{em(0.35F), 0},
                {}, mix(line->color, palette::text, 0.25));
    }
  }
}

void Figure::draw_axes(ImDrawList& list) const {
  list.AddRectFilled(to_imgui(field_.from), to_imgui(field_.to), ink(palette::box));
  const auto rule = [&](Vec2 from, Vec2 to, const Tick& tick) {
    list.AddRectFilled(to_imgui(from), to_imgui(to),
                       tick.value == 0 ? ink(palette::quiet, 0.6F) : ink(palette::control, 0.8F));
  };
  for (const Tick& tick : y_ticks_) {
    const double y = std::floor(to_screen({0, tick.value}).y);
    rule({field_.from.x, y}, {field_.to.x, y + 1}, tick);
    put_words(list, tick.text, {field_.from.x - em(0.3F), y}, {1, 0.5}, palette::quiet);
  }
  std::vector<Tick> ticks = ticks_in(extent_.x, std::min(field_.size().x / em(2.6F), 12.0));
  if (!ticks.empty() && width_of_words(ticks.back().text) > em(2))
    ticks = ticks_in(extent_.x, field_.size().x / (width_of_words(ticks.back().text) + em(1)));
  for (const Tick& tick : ticks) {
    const double x = std::floor(to_screen({tick.value, 0}).x);
    rule({x, field_.from.y}, {x + 1, field_.to.y}, tick);
    put_words(list, tick.text,
              {std::min(x, area_.to.x - width_of_words(tick.text) / 2), field_.to.y + em(0.15F)},
              {0.5, 0}, palette::quiet);
  }
  // Where there is no room for both, the unit matters more, as the title gives the name.
  const auto label = [](const Axis& axis, double room) {
    const bool fits = width_of_words(axis.label()) <= room || axis.unit.empty();
    return words_within(fits ? axis.label() : axis.unit, room);
  };
  const Vec2 middle = field_.centre();
  put_words(list, label(chart_.x, field_.size().x), {middle.x, field_.to.y + em(1.15F)}, {0.5, 0},
            palette::quiet);
  const std::string side = label(chart_.y, std::min(area_.to.y - field_.from.y, area_.size().x));
  put_words_upright(list, side,
                    {area_.from.x, std::max(middle.y, field_.from.y + width_of_words(side) / 2)},
                    palette::quiet);
}

void Figure::draw_bars(const Line& line, ImDrawList& list) const {
  const auto corner = [&](Vec2 point) {
    const Vec2 place = to_screen(point);
    return to_imgui({std::clamp(place.x, field_.from.x, field_.to.x),
                     std::clamp(place.y, field_.from.y, field_.to.y)});
  };
  const double half = 0.88 * half_bar(line);
  for (std::size_t i = 0; i < line.series.size(); ++i) {
    const Vec2 top = line.series.at(i);
    list.AddRectFilled(corner({top.x - half, top.y}), corner({top.x + half, 0}),
                       ink(line.color, 0.75F));
  }
}

void Figure::draw_line(const Line& line, ImDrawList& list) const {
  const std::vector<Vec2> points = line.series.thinned(extent_, field_.size());
  const bool is_over_bars = chart_.foot == Chart::Foot::bins && line.role == Line::Role::theory;
  Pen pen = is_over_bars ? Pen(list, field_, ink(line.color), em(0.14F), em(0.6F))
                         : pen_for(line, list, field_);
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (!is_gap(points[i - 1]) && !is_gap(points[i]))
      pen.stroke(to_screen(points[i - 1]), to_screen(points[i]));
  }
  std::optional<Vec2> last_marker;
  for (const Vec2 point : points) {
    if (is_gap(point)) continue;
    const Vec2 at = to_screen(point);
    const double gone = !last_marker                       ? 0
                        : chart_.foot == Chart::Foot::time ? at.x - last_marker->x
                                                           : length(at - *last_marker);
    if (gone > em(5)) draw_marker(line, chart_, at, list);
    if (gone > em(5) || !last_marker) last_marker = at;
  }
  for (std::size_t i = 0; line.has_dots && i < line.series.size();
       i += line.series.size() / 500 + 1) {
    if (!is_gap(line.series.at(i)))
      list.AddCircleFilled(to_imgui(to_screen(line.series.at(i))), em(0.22F), ink(line.color), 12);
  }
}

void Figure::draw_present(ImDrawList& list) const {
  const bool in_time = chart_.foot == Chart::Foot::time;
  if (in_time) {
    const double x = std::floor(to_screen({chart_.now, 0}).x) + 0.5;
    Pen(list, field_, ink(palette::text, 0.35F), 1).stroke({x, field_.from.y}, {x, field_.to.y});
  }
  const float radius = em(in_time ? 0.2F : 0.36F);
  for (const Line* line : lines_) {
    if (!line->now) continue;
    const Vec2 place = to_screen(*line->now);
    if (place.x < field_.from.x - 1 || place.x > field_.to.x + 1 || place.y < field_.from.y - 1 ||
        place.y > field_.to.y + 1)
      continue;
    if (!in_time) list.AddCircleFilled(to_imgui(place), radius + em(0.1F), ink(palette::box), 20);
    if (line->role == Line::Role::ghost) {
      list.AddCircle(to_imgui(place), radius, ink(line->color), 20, em(0.1F));
    } else {
      list.AddCircleFilled(to_imgui(place), radius, ink(line->color), 20);
    }
  }
}

void Figure::draw_span(Interval span, ImDrawList& list) const {
  const auto edge = [&](double x) {
    return std::clamp(to_screen({x, 0}).x, field_.from.x, field_.to.x);
  };
  list.AddRectFilled(to_imgui({edge(span.min), field_.from.y}),
                     to_imgui({edge(span.max), field_.to.y}), ink(palette::blue, 0.14F));
  for (const Finding& finding : findings_) {
    if (!finding.fit) continue;
    const Vec2 mean = finding.fit->mean;
    const double slope = finding.fit->slope.value_or(0);
    const auto on_fit = [&](double x) { return to_screen({x, mean.y + slope * (x - mean.x)}); };
    Pen(list, field_, ink(palette::text, 0.8F), 1).stroke(on_fit(span.min), on_fit(span.max));
  }
  list.AddRectFilled(to_imgui(findings_area_.from), to_imgui(findings_area_.to),
                     ink(palette::panel, 0.92F));
  for (const Finding& finding : findings_) {
    list.AddText(nullptr, 0, to_imgui({area_.from.x, finding.top}),
                 ink(readable(finding.color, palette::panel)), finding.words.c_str(), nullptr,
                 static_cast<float>(area_.size().x));
  }
}

}  // namespace ballpit::ui
