#include "ui/draw/key.hpp"

#include <cmath>
#include <functional>

#include "ui/draw/link_painter.hpp"
#include "ui/draw/measuring.hpp"
#include "ui/draw/ticks.hpp"

namespace ballpit::ui {
namespace {

struct KeyRow {
  std::string words;
  double sign_width;
  std::function<void(Brush& brush, Vec2 middle)> draw_sign;
  std::string room_for{};  ///< words that change leave room for these
};

void add_runs(const Picture& picture, std::vector<KeyRow>& rows) {
  if (picture.ghost == nullptr) return;
  const Display& display = picture.shows();
  const Color color = picture.colors().quiet;
  const double unit = picture.density;
  if (!display.name.empty()) {
    rows.push_back({display.name, 12 * unit, [=](Brush& brush, Vec2 at) {
                      brush.disc({at, 6 * unit}, color);
                    }});
  }
  if (!display.ghost_name.empty()) {
    rows.push_back({display.ghost_name, 12 * unit, [=](Brush& brush, Vec2 at) {
                      brush.ring({at, 5 * unit}, 2 * unit, color);
                    }});
  }
}

void add_strobes(const Picture& picture, std::vector<KeyRow>& rows) {
  std::int64_t strobe = 0;
  for (const Mark& mark : picture.view.marks) {
    if (mark.strobe > 0 && strobe > 0 && mark.strobe != strobe) return;
    strobe = std::max(strobe, mark.strobe);
  }
  if (strobe == 0) return;
  const Color color = picture.colors().quiet;
  const double unit = picture.density;
  const Scale scale = picture.scale();
  const auto [clock_unit, frame] = scale.clock();
  const auto frames = static_cast<double>(strobe);
  rows.push_back(
      {"every " + (scale.si ? scale.text(frames * frame, {}) + " " + std::string(clock_unit)
                            : scale.text(frames, quantities::time)),
       26 * unit, [=](Brush& brush, Vec2 at) {
         for (const double x : {-9.0, 0.0, 9.0})
           brush.ring({at + Vec2{x * unit, 0}, 3.5 * unit}, unit, color);
       }});
}

void add_arrows(const Picture& picture, std::vector<KeyRow>& rows) {
  const Scale scale = picture.scale();
  for (const ArrowKind& kind : arrow_kinds(picture)) {
    const double factor = scale.factor(kind.quantity);
    const double value = round_step(28 * picture.density / kind.pixels * factor) / factor;
    const Vec2 shift{value * kind.pixels, 0};
    const ArrowStyle style{std::min(kind.style.width, 3 * picture.density), kind.style.color};
    rows.push_back({scale.text(value, kind.quantity), shift.x, [=](Brush& brush, Vec2 at) {
                      draw_arrow(brush, at - shift / 2, shift, style);
                    }});
  }
}

void add_tensions(const Picture& picture, std::vector<KeyRow>& rows) {
  const std::vector<Link>& links = picture.moment.scene.links;
  if (!picture.shows().tension || links.empty()) return;
  const std::string full = picture.scale().text(full_tension(picture), quantities::force);
  const Vec2 half{11 * picture.density, 0};
  const auto add = [&](const std::string& words, double load) {
    const LinkStroke stroke = loaded_stroke(picture, load);
    rows.push_back({words, 2 * half.x,
                    [=](Brush& brush, Vec2 at) { stroke.draw(brush, at - half, at + half); }});
  };
  add("pull of " + full, 1);
  add("no load", 0);
  add("push of " + full, -1);
  if (std::ranges::any_of(links, [](const Link& link) { return link.breaks.has_value(); })) {
    rows.push_back({"breaks when full", 2 * half.x,
                    [&](Brush& brush, Vec2 at) { draw_strain_dial(picture, brush, at, 0.7); }});
  }
}

void add_energies(const Picture& picture, std::vector<KeyRow>& rows) {
  if (!picture.shows().energy_bars || picture.measures == nullptr) return;
  const Measures& now = *picture.measures;
  const Palette& colors = picture.colors();
  const double start = picture.moment.scene.progress.start_energy.value_or(0);
  const double most =
      std::max({now.kinetic + now.elastic + now.dissipated + std::max(now.potential, 0.0),
                -now.potential, std::abs(now.work), std::abs(start)});
  const double factor = picture.scale().factor(quantities::energy);
  const double full = most > 0 ? round_step(most * factor) / factor : 1 / factor;
  const Vec2 half = {std::clamp(picture.at(picture.moment.box()).x / 14, 20 * picture.density,
                                70 * picture.density),
                     5 * picture.density};
  const bool has_negatives = now.potential < 0 || now.work < 0;
  const auto add = [&](const std::string& name, double energy, Color color) {
    // Rounded as the whole bar is, and with room kept, or the key would dance.
    const double last_digit = std::pow(10, std::floor(std::log10(full * factor)) - 2) / factor;
    const std::string amount = picture.scale().text(
        std::round(energy / last_digit) * last_digit + 0.0, quantities::energy, 3);
    rows.push_back({name + " " + amount, 2 * half.x,
                    [=](Brush& brush, Vec2 at) {
                      const double zero = has_negatives ? at.x : at.x - half.x;
                      const double end =
                          zero + (at.x + half.x - zero) * std::clamp(energy / full, -1.0, 1.0);
                      brush.rectangle(at - half, at + half, color, 0.15);
                      brush.rectangle({std::min(zero, end), at.y - half.y},
                                      {std::max(zero, end), at.y + half.y}, color);
                    },
                    name + " " + picture.scale().text(-0.0888 * full, quantities::energy, 3)});
  };
  add("kinetic", now.kinetic, colors.orange);
  add("potential", now.potential, colors.blue);
  add("elastic", now.elastic, colors.green);
  add("dissipated", now.dissipated, colors.purple);
  if (now.work != 0) add("work put in", now.work, colors.yellow);
}

void draw_color_scale(const Picture& picture, double top, Area room, const Typeface& typeface,
                      Canvas& canvas) {
  const Palette& colors = picture.colors();
  const double em = typeface.height();
  typeface.write(picture.shows().coloring == Coloring::speed ? "speed" : "pressure", room.from,
                 colors.text, canvas);
  Brush brush(canvas);
  const auto width = static_cast<int>(room.to.x - room.from.x);
  for (int x = 0; x < width; ++x) {
    const Vec2 from = room.from + Vec2{1.0 * x, 1.2 * em};
    brush.rectangle(from, from + Vec2{1, 0.6 * em}, palette::scale(1.0 * x / width));
  }
  const std::string most = picture.scale().text(top, picture.shaded_quantity()) + " or more";
  typeface.write("0", room.from + Vec2{0, 2 * em}, colors.quiet, canvas);
  typeface.write(most, {room.to.x - typeface.width(most), room.from.y + 2 * em}, colors.quiet,
                 canvas);
}

}  // namespace

std::optional<Area> draw_key(const Picture& picture, double top, const Typeface& typeface,
                             Canvas& canvas) {
  std::vector<KeyRow> rows;
  add_runs(picture, rows);
  add_strobes(picture, rows);
  add_arrows(picture, rows);
  add_tensions(picture, rows);
  add_energies(picture, rows);
  if (picture.shows().centre_of_mass) {
    rows.push_back({"centre of mass", 16 * picture.density,
                    [&](Brush& brush, Vec2 at) { draw_centre_sign(picture, brush, at); }});
  }
  const bool shaded = picture.shows().coloring != Coloring::own;
  if (rows.empty() && !shaded) return std::nullopt;

  const double em = typeface.height();
  const double pitch = 1.25 * em;
  double signs = 0;
  double words = 0;
  for (const KeyRow& row : rows) {
    signs = std::max(signs, row.sign_width + em / 2);
    words = std::max({words, typeface.width(row.words), typeface.width(row.room_for)});
  }
  const double bar =
      shaded ? typeface.width(picture.scale().text(top, picture.shaded_quantity())) + 6 * em : 0;
  const Vec2 size{std::max(signs + words, bar),
                  pitch * static_cast<double>(rows.size()) + (shaded ? 3.25 * em : 0) - 0.25 * em};
  const Vec2 pad{0.5 * em, 0.35 * em};
  Vec2 corner{canvas.width - size.x - em, 0.85 * em};
  const Area plate{corner - pad, corner + size + pad};

  const Palette& colors = picture.colors();
  Brush brush(canvas);
  brush.rectangle(plate.from, plate.to, colors.panel, size.x > 0.4 * canvas.width ? 0.55 : 0.88);
  for (const KeyRow& row : rows) {
    row.draw_sign(brush, corner + Vec2{signs - em / 2, em} / 2);
    typeface.write(row.words, corner + Vec2{signs, 0}, colors.text, canvas);
    corner.y += pitch;
  }
  if (shaded) draw_color_scale(picture, top, {corner, plate.to - pad}, typeface, canvas);
  return plate;
}

}  // namespace ballpit::ui
