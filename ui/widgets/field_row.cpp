#include "ui/widgets/field_row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ballpit/error.hpp"
#include "ballpit/support/arithmetic.hpp"
#include "ballpit/support/text.hpp"
#include "ui/widgets/entry.hpp"
#include "ui/widgets/numbers.hpp"

namespace ballpit::ui {
namespace {

constexpr float label_width = 5;  // em
constexpr float box_width = 5.2F;
constexpr double finite_part = 0.9;  // of a slider that goes on to infinity

struct RowUnits {
  Scale scale;
  double floor = 0;
  std::vector<Spelling> spellings;
};
RowUnits& row_units() {
  static RowUnits units;
  return units;
}

ShownNumber number_of(const Field& field, bool is_y = false) {
  return {field, row_units().scale, row_units().floor, is_y};
}

double read_and_note(const ShownNumber& number, std::string_view key, const std::string& text) {
  const double value = number.read(text);
  if (has_unit(text) && !number.is_flipped())
    row_units().spellings.push_back({std::string(key), value, text});
  return value;
}

float half_of(float width) { return std::floor((width - ImGui::GetStyle().ItemSpacing.x) / 2); }

std::optional<Value> edit_choice(const Field& field, const std::string& chosen, float width) {
  const auto count = static_cast<float>(field.choices.size());
  const float each = (width - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count;
  std::optional<Value> result;
  for (const std::string_view choice : field.choices) {
    if (choice != field.choices[0]) ImGui::SameLine();
    if (button(std::string(choice), "", {each, choice == chosen}) && choice != chosen)
      result = std::string(choice);
  }
  return result;
}

std::optional<Value> edit_color(const Field& field, const Value& value, float width) {
  const auto* const written = std::get_if<std::string>(&value);
  ImVec4 color = tint(written != nullptr ? parse_color(*written) : palette::quiet);
  std::optional<Value> result;
  if (ImGui::ColorEdit3("##swatch", &color.x,
                        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip)) {
    const auto channel = [](float share) {
      return static_cast<std::uint32_t>(std::lround(share * 255));
    };
    result = to_text(Color{channel(color.x) << 16 | channel(color.y) << 8 | channel(color.z)});
  }
  ImGui::SameLine();
  const float rest = width - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x;
  if (const auto typed = entry("color", written != nullptr ? *written : "", rest))
    result = typed->empty() ? Value{} : Value(*typed);
  if (result) field.check(*result);
  return result;
}

float reset_width() { return ImGui::GetFrameHeight() * (is_compact() ? 1 : 0.8F); }

/// A round arrow, drawn and not typed because few fonts have one.
bool reset_button(const std::string& name, const std::string& back_to, bool enabled) {
  const float side = ImGui::GetFrameHeight();
  const Vec2 centre = from_imgui(ImGui::GetCursorScreenPos()) + Vec2{reset_width(), side} / 2;
  const bool pressed = ImGui::InvisibleButton("##reset", {reset_width(), side});
  offer({.name = "Reset " + name, .enabled = enabled});
  landmark(name + " reset");
  tooltip("Back to " + back_to);
  const ImU32 color = enabled ? ink(ImGui::IsItemHovered() ? palette::blue : palette::text)
                              : ink(palette::quiet, 0.35F);
  const double r = em(0.33F);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PathArcTo(to_imgui(centre), static_cast<float>(r), -2.3F, 2.7F, 20);
  list.PathStroke(color, 0, em(0.1F));
  list.AddTriangleFilled(to_imgui(centre + Vec2{-1.25, -1.35} * r),
                         to_imgui(centre + Vec2{-0.1, -0.2} * r),
                         to_imgui(centre + Vec2{-1.25, -0.2} * r), color);
  return pressed && enabled;
}

/// A label with a small arrow, which opens a menu.
std::optional<Value> show_presets(const std::string& label, const Row& row) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float words = ImGui::CalcTextSize(label.c_str()).x;
  const bool is_low = row.shape == Row::Shape::tall && !is_compact();
  const float height = is_low ? em(1) : ImGui::GetFrameHeight();
  if (ImGui::InvisibleButton("##presets", {words + em(1.1F), height})) ImGui::OpenPopup("presets");
  offer({.name = label + " presets"});
  landmark(label + " presets");
  const ImU32 color = ink(ImGui::IsItemHovered() ? palette::blue : palette::text);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText({corner.x, corner.y + (height - em(1)) / 2}, color, label.c_str());
  const Vec2 tip = from_imgui(corner) + Vec2{words + em(0.6F), height / 2 + em(0.25F)};
  list.AddTriangleFilled(to_imgui(tip), to_imgui(tip + Vec2{-0.3, -0.36} * em(1)),
                         to_imgui(tip + Vec2{0.3, -0.36} * em(1)), ink(palette::blue));
  if (!begin_menu_below("presets")) return std::nullopt;
  std::optional<Value> chosen = row.presets();
  end_menu();
  return chosen;
}

class RowEditor {
 public:
  RowEditor(const Field& field, const Value& value, const Row& row)
      : field_(field),
        value_(value),
        row_(row),
        number_(number_of(field)),
        name_(row.label.empty() || is_half() ? std::string(number_.field().name) : row.label) {}

  std::optional<Value> show() {
    if (row_.shape == Row::Shape::right) ImGui::SameLine();
    ImGui::PushID(name_.c_str());
    ImGui::BeginGroup();
    if (row_.shape != Row::Shape::right) show_label();
    float width = ImGui::GetContentRegionAvail().x;
    if (row_.standard || row_.fallback) width -= reset_width() + ImGui::GetStyle().ItemSpacing.x;
    try {
      show_control(row_.shape == Row::Shape::left ? half_of(width) : width);
    } catch (const Error& error) {
      refuse_entry(row_units().scale.told(error, name_).what());
    }
    ImGui::EndGroup();
    tooltip(help(), slider_use_.wants_tip);
    if (row_.menu && begin_context_menu("menu", slider_use_.wants_menu || last_use().wants_menu)) {
      row_.menu();
      end_menu();
    }
    show_reset();
    ImGui::PopID();
    return result_;
  }

 private:
  [[nodiscard]] bool is_half() const {
    return row_.shape == Row::Shape::left || row_.shape == Row::Shape::right;
  }

  [[nodiscard]] bool hides_unit() const { return row_.is_plain && !row_units().scale.si; }

  void show_label() {
    const std::string& label = row_.label.empty() ? name_ : row_.label;
    const bool is_tall = row_.shape == Row::Shape::tall;
    if (row_.presets) {
      result_ = show_presets(label, row_);
    } else if (is_tall) {
      ImGui::TextWrapped("%s", label.c_str());
    } else {
      ImGui::AlignTextToFramePadding();
      ImGui::TextUnformatted(label.c_str());
    }
    if (is_tall) return ImGui::SetCursorPosY(ImGui::GetCursorPosY() - std::round(em(0.2F)));
    ImGui::SameLine(std::max(em(label_width), ImGui::GetItemRectSize().x + em(0.3F)));
  }

  void show_control(float width) {
    if (row_.fallback && value_ == Value{}) {
      ImGui::PushStyleColor(ImGuiCol_Text, tint(mix(palette::quiet, palette::text, 0.3)));
      if (ImGui::Button(row_.fallback->words.c_str(), {width, 0})) result_ = row_.fallback->value;
      ImGui::PopStyleColor();
      offer({.name = "Set " + name_, .value = row_.fallback->words});
      return landmark("set " + name_);
    }
    switch (field_.type) {
      case FieldType::flag:
        if (bool flag = std::get<bool>(value_); checkbox("##" + name_, flag, "")) result_ = flag;
        return;
      case FieldType::text:
        result_ = entry(name_, std::get<std::string>(value_), width);
        return;
      case FieldType::color:
        result_ = edit_color(field_, value_, width);
        return;
      case FieldType::choice:
        result_ = edit_choice(field_, std::get<std::string>(value_), width);
        return;
      case FieldType::point:
        return show_point(width);
      default:
        return show_number(width);
    }
  }

  void show_point(float width) {
    const Vec2 point = std::get<Vec2>(value_);
    if (const auto x = show_box(name_ + " x", number_, point.x, half_of(width)))
      result_ = *x == Value{} ? *x : Vec2{std::get<double>(*x), point.y};
    ImGui::SameLine();
    if (const auto y = show_box(name_ + " y", number_of(field_, true), point.y, half_of(width)))
      result_ = *y == Value{} ? *y : Vec2{point.x, std::get<double>(*y)};
  }

  [[nodiscard]] double share_of(double stored, Interval ends) const {
    if (field_.is_infinite(stored)) return 1;
    return number_.share_of(stored, ends) * (row_.slides_to_infinity ? finite_part : 1);
  }

  [[nodiscard]] double at_share(double share, Interval ends) const {
    if (!row_.slides_to_infinity) return number_.at_share(share, ends);
    return share > (1 + finite_part) / 2 ? endless : number_.at_share(share / finite_part, ends);
  }

  [[nodiscard]] std::string unit_of(const ShownNumber& number, const Value& value) const {
    return field_.is_infinite(value) || hides_unit() ? "" : number.unit();
  }

  [[nodiscard]] std::string reading() const {
    if (value_ == Value{}) return "none";
    const std::string unit = unit_of(number_, value_);
    return number_.digits(std::get<double>(value_), 5) + (unit.empty() ? "" : " ") + unit;
  }

  /// A slider stops at round numbers, so it may take several steps to reach the next.
  void step(int steps, double share, Interval ends) {
    for (int tries = 0; tries <= slider_steps && !result_; ++tries) {
      const int count = steps + (steps > 0 ? tries : -tries);
      const double moved =
          row_.slides_to_infinity || value_ == Value{} || std::abs(count) >= slider_steps
              ? share + 1.0 * count / slider_steps
              : number_.share_after(std::get<double>(value_), count, slider_steps, ends);
      if (const Value slid = at_share(std::clamp(moved, 0.0, 1.0), ends); slid != value_)
        result_ = slid;
    }
  }

  void show_number(float width) {
    const auto* const stored = std::get_if<double>(&value_);
    if (const Interval ends = number_.ends(row_.ends); !is_half() && ends.max > ends.min) {
      auto share = static_cast<float>(stored != nullptr ? share_of(*stored, ends) : 1);
      const float box = em(box_width + (row_.shape == Row::Shape::tall ? 0.8F : 0));
      ImGui::SetNextItemWidth(width - box - ImGui::GetStyle().ItemSpacing.x);
      if (ImGui::SliderFloat("##slider", &share, 0, 1, "",
                             ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        if (const Value slid = at_share(share, ends); slid != value_) result_ = slid;
      }
      slider_use_ = offer({Control::Role::slider, name_, reading(), share});
      if (slider_use_.steps != 0) step(slider_use_.steps, share, ends);
      landmark(name_);
      ImGui::SameLine();
      width = box;
    }
    if (const auto typed = show_box(name_, number_, value_, width)) result_ = typed;
  }

  [[nodiscard]] std::optional<Value> show_box(const std::string& name, const ShownNumber& number,
                                              const Value& value, float width) const {
    const std::string unit = unit_of(number, value);
    std::string shown;
    for (int digits = 5; digits >= 2 && value != Value{}; --digits) {
      shown = number.digits(std::get<double>(value), digits);
      if (fits_in_entry(shown, unit, width)) break;
    }
    const std::optional<std::string> typed = entry(name, shown, width, unit);
    landmark(name + " reads " + shown);
    if (!typed) return std::nullopt;
    const std::string text = plain_digits(*typed, field_);
    if (text.empty()) return field_.check({}), Value{};
    return read_and_note(number, row_.saved_as.empty() ? field_.name : row_.saved_as, text);
  }

  void show_reset() {
    if (row_.fallback && value_ != Value{}) {
      ImGui::SameLine();
      if (reset_button("own " + name_, row_.fallback->words, true)) result_ = Value{};
    } else if (row_.standard) {
      const auto* const number = std::get_if<double>(&*row_.standard);
      ImGui::SameLine();
      if (reset_button(name_,
                       number != nullptr
                           ? number_.digits(*number, 6) + " " + unit_of(number_, *number)
                           : "the scene's own value",
                       value_ != *row_.standard))
        result_ = row_.standard;
    }
  }

  [[nodiscard]] std::string help() const {
    const Scale& scale = row_units().scale;
    const Quantity& quantity = field_.quantity;
    std::string words(number_.field().help);
    if (field_.type == FieldType::point)
      words += scale.si ? " Its x, then its height above the floor." : " Its x, then its y.";
    if (!quantity.si.empty() && !hides_unit()) {
      words += fmt::format("\nClick the box and type a number in {}, or one with its unit: {}.",
                           scale.unit(quantity), example_of(quantity));
    }
    if (row_.presets) words += "\nClick its name for presets.";
    if (row_.menu) words.append("\n").append(row_.menu_hint);
    return words;
  }

  static std::string example_of(const Quantity& quantity) {
    if (quantity == quantities::length) return "15 cm";
    if (quantity == quantities::mass) return "150 g";
    if (quantity == quantities::speed) return "50 cm/s";
    if (quantity == quantities::time) return "250 ms";
    if (quantity == quantities::angle) return "0.5 rad";
    if (quantity == quantities::acceleration) return "9.81 m/s2";
    return quantity == quantities::rate ? "2/s" : "2 " + std::string(quantity.si);
  }

  const Field& field_;
  const Value& value_;
  const Row& row_;
  ShownNumber number_;
  std::string name_;
  std::optional<Value> result_;
  Use slider_use_;
};

}  // namespace

void set_units_of_rows(const Scale& scale, double floor) {
  row_units().scale = scale;
  row_units().floor = floor;
}

std::string shown_name(const Field& field) { return std::string(number_of(field).field().name); }

double read_as_typed(const Field& field, const std::string& text) {
  return read_and_note(number_of(field), field.name, text);
}

std::vector<Spelling> take_spellings() { return std::exchange(row_units().spellings, {}); }

std::optional<Value> edit_row(const Field& field, const Value& value, const Row& row) {
  return RowEditor(field, value, row).show();
}

}  // namespace ballpit::ui
