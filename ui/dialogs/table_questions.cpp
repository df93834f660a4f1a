#include "ui/dialogs/table_questions.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "ballpit/io/numbers.hpp"
#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {
namespace {

constexpr std::array column_names{"-",  "x",    "y",    "r",     "diameter", "vx",
                                  "vy", "mass", "spin", "color", "pinned"};
constexpr std::size_t most_columns_shown = 60;  // ImGui's tables hold 64

}  // namespace

void TableQuestions::start(const UnreadTable& table) {
  const bool is_again = table.is_after_answers && table.name == table_.name;
  table_ = table;
  if (is_again) return;
  names_ = table.preview.read_as;
  length_unit_ = {};
  radius_ = {};
  if (std::ranges::any_of(table.preview.headings, [](auto& it) { return !it.empty(); })) return;
  for (std::size_t i = 0; i < std::min<std::size_t>(names_.size(), 3); ++i)
    names_[i] = column_names.at(i + 1);  // a likely start
}

bool TableQuestions::has(std::string_view name) const {
  return std::ranges::count(names_, name) > 0;
}

TableOptions TableQuestions::answers() const {
  TableOptions options;
  for (const std::string& name : names_) {
    options.columns.append(options.columns.empty() ? "" : ",").append(name);
    if (length_unit_.empty()) continue;
    if (name == "x" || name == "y" || name == "r" || name == "diameter")
      options.columns += fmt::format(" ({})", length_unit_);
    if (name == "vx" || name == "vy") options.columns += fmt::format(" ({}/s)", length_unit_);
  }
  if (has("r") || has("diameter")) return options;
  options.radius = radius_.data();
  if (!has_unit(options.radius)) options.radius += length_unit_;
  return options;
}

void TableQuestions::show_columns() {
  const TablePreview& preview = table_.preview;
  const std::size_t count = std::min(names_.size(), most_columns_shown);
  const float height =
      ImGui::GetFrameHeightWithSpacing() + em(1.5F) +
      ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(preview.rows.size() + 1);
  if (!ImGui::BeginTable("preview", static_cast<int>(count),
                         ImGuiTableFlags_ScrollX | ImGuiTableFlags_RowBg, {0, height}))
    return;
  for (std::size_t i = 0; i < count; ++i)
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(6.5F));
  for (std::size_t i = 0; i < count; ++i) {
    ImGui::TableNextColumn();
    ImGui::PushID(static_cast<int>(i));
    const auto shown = [](const std::string& name) { return name == "-" ? "pass over" : name; };
    if (button(shown(names_[i]) + "###name", "Say what this column holds.",
               {em(6.5F), names_[i] != "-"}))
      ImGui::OpenPopup("names");
    landmark(fmt::format("column {}", i + 1));
    if (begin_menu_below("names")) {
      for (const std::string name : column_names) {
        if (!menu_item(shown(name), "", "", name == names_[i])) continue;
        std::ranges::replace(names_, name, "-");
        names_[i] = name;
      }
      end_menu();
    }
    ImGui::PopID();
  }
  const auto show_row = [&](const std::vector<std::string>& cells, Color color) {
    for (std::size_t i = 0; i < count; ++i) {
      ImGui::TableNextColumn();
      ImGui::TextColored(tint(color), "%s", cells.at(i).c_str());
    }
    offer({Control::Role::text, fmt::format("{}", fmt::join(cells, ", "))});
  };
  if (std::ranges::any_of(preview.headings, [](auto& it) { return !it.empty(); }))
    show_row(preview.headings, palette::quiet);
  for (const std::vector<std::string>& row : preview.rows) show_row(row, palette::text);
  ImGui::EndTable();
}

std::optional<ask::Open> TableQuestions::show(bool& is_cancelled) {
  heading("What do the columns of " + std::filesystem::path(table_.name).filename().string() +
          " hold?");
  show_columns();
  const auto label = [](const char* words) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(words);
    if (!is_compact()) ImGui::SameLine(em(8));
  };
  label("Lengths are in");
  for (const std::string_view unit : {"", "m", "cm", "mm", "um"}) {
    if (!unit.empty()) ImGui::SameLine();
    if (button(unit.empty() ? "px, or as headed" : std::string(unit), "",
               {unit.empty() ? 0 : em(3), unit == length_unit_}))
      length_unit_ = unit;
  }
  const bool has_size = has("r") || has("diameter");
  if (!has_size) {
    label("Every radius is");
    ImGui::SetNextItemWidth(em(10));
    ImGui::InputTextWithHint("##radius", "5, or 2 mm", radius_.data(), radius_.size(),
                             ImGuiInputTextFlags_AutoSelectAll);
    offer({Control::Role::entry, "Every radius", radius_.data()});
    landmark("radius");
  }
  // A missing column speaks for itself.
  const bool lacks_none = std::ranges::count_if(table_.preview.read_as, [](const std::string& it) {
                            return is_among(it, {"x", "y", "r", "diameter"});
                          }) >= 3;
  if (table_.is_after_answers || lacks_none) text(table_.problem, palette::orange);
  ImGui::Spacing();
  const float width = share_of_row(2);
  const bool is_ready = has("x") && has("y") && (has_size || radius_[0] != '\0');
  const bool opens = button("Open##table", "It needs x, y and a radius.",
                            {.width = width, .enabled = is_ready, .is_main = is_ready});
  ImGui::SameLine();
  is_cancelled = button("Cancel", "", {width});
  return opens ? std::optional(ask::Open{table_.name, answers()}) : std::nullopt;
}

}  // namespace ballpit::ui
