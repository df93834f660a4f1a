#include "app/files/data_formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/files/numbers.hpp"
#include "physics/history/experiment.hpp"
#include "physics/support/text.hpp"

namespace ballpit::app {

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string csv_text(std::string_view text) {
  const std::string_view start = trimmed(text).substr(0, 1);
  const bool formula = start.find_first_of("=+-@\r\n") == 0 || text.starts_with('\t');
  const bool plain = !formula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos &&
                     trimmed(text) == text;
  if (plain) return std::string(text);
  std::string cell = formula ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("<>&\"'\t\r\n").find(c) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += static_cast<unsigned char>(c) < 0x20 ? '?' : c;  // XML has no way to write these
    }
    if (escaped.ends_with("\xef\xbf\xbe") || escaped.ends_with("\xef\xbf\xbf"))
      escaped.back() = '\xbd';  // nor these
  }
  return escaped;
}

std::string measures_header() {
  std::string row;
  for (const NamedMeasure& measure : named_measures())
    row.append(row.empty() ? "" : ",").append(measure.name);
  return row;
}

std::string measures_row(const Measures& measures) {
  std::string row;
  for (const NamedMeasure& measure : named_measures())
    row.append(row.empty() ? "" : ",").append(to_text(measure.of(measures)));
  return row;
}

std::string state_csv(const std::vector<Ball>& balls) {
  const bool any_pinned = std::ranges::any_of(balls, &Ball::pinned);
  std::string text = "id,x,y,vx,vy,r,mass,spin,color";
  if (any_pinned) text += ",pinned";
  std::vector<std::optional<double> Ball::*> materials;
  const auto add_if_used = [&](std::string_view name, std::optional<double> Ball::*own) {
    if (std::ranges::none_of(balls, [&](const Ball& ball) { return (ball.*own).has_value(); }))
      return;
    text.append(",").append(name);
    materials.push_back(own);
  };
  add_if_used("bounce", &Ball::bounce);
  add_if_used("restitution", &Ball::restitution);
  add_if_used("friction", &Ball::friction);
  add_if_used("rolling", &Ball::rolling);
  text += '\n';
  for (const Ball& ball : balls) {
    text += std::to_string(ball.id);
    for (const double value : {ball.x, ball.y, ball.vx, ball.vy, ball.r, ball.mass, ball.spin})
      text.append(",").append(to_text(value));
    text.append(",").append(to_text(ball.color.value_or(Color{})));
    if (any_pinned) text += ball.pinned ? ",true" : ",false";
    for (const auto own : materials) {
      text += ',';
      if (const std::optional<double>& value = ball.*own) text += to_text(*value);
    }
    text += '\n';
  }
  return text;
}

std::string event_row(const RangeEvent& event) {
  return fmt::format("{},{},{},{}\n", to_text(event.time), event.enter ? "enter" : "leave",
                     csv_text(event.name), event.ball);
}

std::string result_json(const Measures& measures, std::uint64_t hash, double step_ms) {
  std::string text = "{";
  for (const NamedMeasure& measure : named_measures())
    text += fmt::format("\"{}\": {}, ", measure.name, to_text(measure.of(measures)));
  return text +
         fmt::format("\"hash\": \"{}\", \"step_ms\": {}}}\n", hash_text(hash), to_text(step_ms));
}

std::string xyz_frame(const World& world) {
  const std::vector<Ball> balls = world.balls();
  const Settings box = world.settings();
  std::string text = fmt::format(
      "{}\nLattice=\"{} 0 0 0 {} 0 0 0 1\" "
      "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:spin:R:1:color:R:3:id:I:1"
      ":masses:R:1:momenta:R:3 "  // ASE knows mass and velocity only by these names
      "Time={} frame={} pbc=\"F F F\"\n",
      balls.size(), to_text(box.width), to_text(box.height), world.frame(), world.frame());
  for (const Ball& ball : balls) {
    const auto channel = [&](int shift) {
      return (static_cast<std::uint32_t>(ball.color.value_or(Color{})) >> shift & 255) / 255.0;
    };
    text +=
        fmt::format("X {} {} 0 {} {} 0 {} {} {} {:.3f} {:.3f} {:.3f} {} {} {} {} 0\n", ball.x,
                    ball.y, ball.vx, ball.vy, ball.r, ball.mass, ball.spin, channel(16), channel(8),
                    channel(0), ball.id, ball.mass, ball.mass * ball.vx, ball.mass * ball.vy);
  }
  return text;
}

}  // namespace ballpit::app
