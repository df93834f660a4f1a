// The whole interface: a panel on the left, the box beside it, and the timeline under the box.
#pragma once

#include "ui/dialogs/dialogs.hpp"
#include "ui/stage/stage.hpp"

namespace ballpit::ui {

struct PanelContext;

class Lab {
 public:
  /// What reaches the window other than through ImGui.
  struct Input {
    std::vector<std::string> keys;
    std::vector<Request> requests;  ///< a dropped file, or the close button
  };

  /// `scale` is as given to apply_theme().
  explicit Lab(double scale = 1) : scale_(scale) {}

  /// Call between ImGui::NewFrame() and ImGui::Render().
  std::vector<Request> show(const Status& status, Input input);

  /// Where the box goes in a window of this size.
  [[nodiscard]] Area stage_area(Vec2 window) const;
  Stage& stage() { return stage_; }

 private:
  void show_panel(Area area, PanelContext& context);
  void show_tabs(PanelContext& context);
  std::vector<Request> sort_out(std::vector<Request> requests, const Status& status);

  double scale_;
  Stage stage_;
  Dialogs dialogs_;
  std::size_t tab_ = 0;
  std::uint64_t gesture_ = 1;
  std::optional<Value> count_being_dragged_;
  std::string source_;
};

}  // namespace ballpit::ui
