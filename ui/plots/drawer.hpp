// The drawer of plots under the box.
#pragma once

#include "ui/panels/panels.hpp"
#include "ui/plots/figure.hpp"

namespace ballpit::ui {

class Drawer {
 public:
  /// Opens it for a scene that has plots, or for a new probe. Call it every frame.
  void follow(const Status& status, PanelState& state);
  /// In font heights; 0 while it is shut.
  [[nodiscard]] double height(const PanelState& state, Vec2 window) const;
  void show(Area area, PanelContext& context);
  /// For a phone: one under another, from ImGui's cursor.
  void show_stacked(PanelContext& context);

 private:
  std::vector<Chart> charts_on_show(const Status& status);
  void show_card(const Chart& chart, Vec2 size, PanelContext& context);

  std::map<std::string, Viewing> viewings_;  // by the charts' keys
  std::optional<std::string> enlarged_;
  bool has_rows_ = false;
  // As last seen:
  std::optional<std::uint64_t> opening_;
  std::size_t probes_ = 0;
  bool had_plots_ = false;
  Scale scale_;
};

}  // namespace ballpit::ui
