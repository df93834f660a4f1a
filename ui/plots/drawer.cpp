#include "ui/plots/drawer.hpp"

#include <algorithm>
#include <cmath>

#include "ballpit/instruments/formula.hpp"
#include "ui/plots/menus.hpp"
#include "ui/plots/pointing.hpp"
#include "ui/plots/probing.hpp"
#include "ui/plots/strokes.hpp"
#include "ui/widgets/icons.hpp"

namespace ballpit::ui {
namespace {

constexpr float least_card_width = 14;  // em
constexpr float least_card_height = 11;
constexpr float card_button = 1.4F;

Vec2 middle_of_icon(Area area) {
  const Vec2 middle = area.centre();
  return {std::round(middle.x), std::round(middle.y)};
}

void paint_plus(ImDrawList& list, Area area, ImU32 color) {
  const Vec2 middle = middle_of_icon(area);
  for (const Vec2 half : {Vec2{em(0.375F), em(0.0625F)}, Vec2{em(0.0625F), em(0.375F)}})
    list.AddRectFilled(to_imgui(middle - half), to_imgui(middle + half), color);
}

void paint_dots(ImDrawList& list, Area area, ImU32 color) {
  for (const float place : {-0.32F, 0.0F, 0.32F})
    list.AddCircleFilled(to_imgui(middle_of_icon(area) + Vec2{em(place), 0}), em(0.1F), color, 10);
}

void paint_corners(ImDrawList& list, Area area, ImU32 color) {
  for (const Vec2 side : {Vec2{1, -1}, Vec2{-1, 1}}) {
    const Vec2 corner = middle_of_icon(area) + side * em(0.32F);
    list.PathLineTo(to_imgui(corner - Vec2{side.x * em(0.4F), 0}));
    list.PathLineTo(to_imgui(corner));
    list.PathLineTo(to_imgui(corner - Vec2{0, side.y * em(0.4F)}));
    list.PathStroke(color, 0, em(0.11F));
  }
}

/// A score, say, is there to be read and not plotted.
bool has_only_scores(const View& view) {
  std::set<std::string> in_labels;
  for (const Label& label : view.labels) {
    with_braces_rewritten(label.text, [&](const std::string& name) {
      in_labels.insert(name);
      return std::nullopt;
    });
  }
  return !view.probes.empty() && std::ranges::all_of(view.probes, [&](const Probe& probe) {
    return in_labels.contains(probe.title());
  });
}

constexpr const char* add_help = "Add a plot of the whole world.";

void show_add_menu(PanelContext& context) {
  if (!begin_menu_below("add")) return;
  show_world_plots_menu(context);
  end_menu();
}

void show_grip(Area area, PanelState& state) {
  ImGui::SetCursorPos({0, 0});
  ImGui::InvisibleButton("grip", {static_cast<float>(area.size().x), em(0.5F)});
  const Use use = offer({.role = Control::Role::slider,
                         .name = "Height of the plots",
                         .share = area.size().y / ImGui::GetIO().DisplaySize.y});
  landmark("drawer grip");
  if (use.steps != 0) state.drawer_height = std::max(area.size().y / em(1) + use.steps, 12.0);
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
    state.drawer_height = std::max((area.to.y - ImGui::GetIO().MousePos.y) / em(1) + 0.25, 12.0);
  const Vec2 middle{area.centre().x, area.from.y + em(0.25F)};
  ImGui::GetWindowDrawList()->AddLine(to_imgui(middle - Vec2{em(1.5F), 0}),
                                      to_imgui(middle + Vec2{em(1.5F), 0}),
                                      ink(lit ? palette::blue : palette::quiet), em(0.15F));
}

}  // namespace

void Drawer::follow(const Status& status, PanelState& state) {
  const bool with_plots = has_plots(status.view) && !has_only_scores(status.view);
  if (std::exchange(opening_, status.opening) != status.opening) {
    if (with_plots || had_plots_) state.shows_plots = with_plots;
    viewings_.clear();
    enlarged_.reset();
  } else if (status.view.probes.size() > probes_) {
    state.shows_plots = true;
    enlarged_.reset();
  }
  probes_ = status.view.probes.size();
  had_plots_ = with_plots;
  if (std::exchange(scale_, status.scale) == status.scale) return;
  for (auto& [key, viewing] : viewings_) viewing.zoom.reset(), viewing.span.reset();
}

double Drawer::height(const PanelState& state, Vec2 window) const {
  if (!state.shows_plots) return 0;
  const double whole = window.y / em(1);
  const double usual = std::clamp((has_rows_ ? 0.52 : 0.4) * whole, 13.0, has_rows_ ? 36.0 : 26.0);
  return std::max(state.drawer_height.value_or(usual), enlarged_ ? 0.6 * whole : 0);
}

void Drawer::show_card(const Chart& chart, Vec2 size, PanelContext& context) {
  Viewing& viewing = viewings_[chart.key];
  const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
  const float side = is_compact() ? ImGui::GetFrameHeight() : std::round(em(card_button));
  ImGui::PushID(chart.key.c_str());
  ImGui::Dummy(to_imgui({size.x, side}));
  offer({Control::Role::heading, chart.title});
  double right = corner.x + size.x;
  const auto place_button = [&](float width) {
    right -= width;
    ImGui::SetCursorScreenPos(to_imgui({right, corner.y}));
    return ButtonStyle{width};
  };
  if (icon_button("options of " + chart.title, paint_dots, "Change, export or remove this plot.",
                  place_button(side), side))
    ImGui::OpenPopup("options");
  if (begin_menu_below("options")) {
    show_chart_menu(chart, viewing, context);
    end_menu();
  }
  const bool is_enlarged = enlarged_ == chart.key;
  if (!is_compact() && icon_button("enlarge " + chart.title, paint_corners,
                                   is_enlarged ? "Back to all the plots." : "Enlarge this plot.",
                                   {place_button(side).width, is_enlarged}, side))
    enlarged_ = is_enlarged ? std::nullopt : std::optional(chart.key);
  const auto paint_fit = [](ImDrawList& list, Area area, ImU32 /*color*/) {
    put_words(list, "Fit", middle_of_icon(area), {0.5, 0.5}, palette::text);
  };
  if (viewing.zoom &&
      icon_button("fit " + chart.title, paint_fit, "Undo the zoom, and show it all.",
                  {.width = place_button(std::max(em(2), side)).width, .is_main = true}, side))
    viewing.zoom.reset();

  ImGui::SetCursorScreenPos(to_imgui(corner));
  ImGui::Dummy(to_imgui({std::max(right - corner.x, 1.0), side}));
  tooltip(chart.title +
          (chart.foot == Chart::Foot::bins
               ? "\n"
               : "\nClick to go to that moment, and drag for a mean and a slope. ") +
          "The wheel zooms, and the right button pans.");
  put_words(*ImGui::GetWindowDrawList(), words_within(chart.title, right - corner.x),
            corner + Vec2{0, side / 2}, {0, 0.5}, palette::blue);
  show_figure(chart, viewing, {corner + Vec2{0, side}, corner + size}, context.status,
              context.requests);
  ImGui::PopID();
}

std::vector<Chart> Drawer::charts_on_show(const Status& status) {
  std::vector<Chart> charts = charts_of(status);
  const auto is_gone = [&](const std::string& key) {
    return std::ranges::count(charts, key, &Chart::key) == 0;
  };
  std::erase_if(viewings_, [&](const auto& entry) { return is_gone(entry.first); });
  if (enlarged_ && (is_gone(*enlarged_) || is_compact())) enlarged_.reset();
  std::erase_if(charts, [&](const Chart& chart) { return enlarged_ && chart.key != *enlarged_; });
  return charts;
}

void Drawer::show_stacked(PanelContext& context) {
  const Vec2 size{ImGui::GetContentRegionAvail().x,
                  std::clamp(ImGui::GetWindowHeight(), em(14), em(20))};
  for (const Chart& chart : charts_on_show(context.status)) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    show_card(chart, size, context);
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy(to_imgui(size));
  }
  if (button("Add a plot", add_help, {share_of_row(1)})) ImGui::OpenPopup("add");
  show_add_menu(context);
}

void Drawer::show(Area area, PanelContext& context) {
  const std::vector<Chart> charts = charts_on_show(context.status);
  begin_area("plots", area);
  show_grip(area, context.state);
  const float side = std::round(em(card_button));
  const Area cards{area.from + Vec2{em(0.6F), em(0.5F)},
                   area.to - Vec2{side + em(0.75F), em(0.1F)}};
  ImGui::SetCursorScreenPos(to_imgui({cards.to.x + em(0.3F), cards.from.y}));
  if (icon_button("Add a plot", paint_plus, add_help, {.width = side, .is_main = true}, side))
    ImGui::OpenPopup("add");
  show_add_menu(context);

  ImGui::SetCursorScreenPos(to_imgui(cards.from));
  ImGui::BeginChild("cards", to_imgui(cards.size()), 0, ImGuiWindowFlags_NoScrollWithMouse);
  const Vec2 start = from_imgui(ImGui::GetCursorScreenPos());
  const Vec2 gap{em(0.75F), em(0.25F)};
  const Vec2 room = Vec2{ImGui::GetContentRegionAvail().x, cards.size().y - 1} + gap;
  const double count = std::max<double>(1, static_cast<double>(charts.size()));
  const double most_across =
      std::max(std::floor((cards.size().x + gap.x) / (em(least_card_width) + gap.x)), 1.0);
  const double rows = std::ceil(count / most_across);
  const double columns = std::ceil(count / rows);
  // Rows that do not fit are scrolled to, and those in view are whole.
  const double rows_in_view = std::clamp(std::floor(room.y / em(least_card_height)), 1.0, rows);
  const Vec2 cell{std::floor(room.x / columns), std::floor(room.y / rows_in_view)};
  has_rows_ = rows > 1 && ImGui::GetIO().DisplaySize.y > em(4 * least_card_height);
  for (std::size_t i = 0; i < charts.size(); ++i) {
    const double row = std::floor(static_cast<double>(i) / columns);
    const double column = static_cast<double>(i) - row * columns;
    ImGui::SetCursorScreenPos(to_imgui(start + Vec2{column * cell.x, row * cell.y}));
    show_card(charts[i], cell - gap, context);
  }
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace ballpit::ui
