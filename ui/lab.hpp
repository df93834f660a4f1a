// The whole interface: a panel on the left, and the box with its tools, plots and timeline.
#pragma once

#include "ui/layout.hpp"
#include "ui/panels/panels.hpp"
#include "ui/plots/drawer.hpp"

namespace ballpit::ui {

class Lab {
 public:
  /// What reaches the window other than through ImGui.
  struct Input {
    std::vector<std::string> keys;
    std::vector<Request> requests;  ///< a dropped file, or the close button
    bool ends_typing = false;       ///< as the window may be about to go
  };

  /// Call between ImGui::NewFrame() and ImGui::Render().
  std::vector<Request> show(const Status& status, Input input);

  Stage& stage() { return stage_; }
  Controls& controls() { return controls_; }
  [[nodiscard]] const Thumbnails& thumbnails() const { return dialogs_.thumbnails(); }

 private:
  Area place_stage(const WindowLayout& layout);
  void show_parts(const WindowLayout& layout, PanelContext& context);
  void press(const std::string& key, PanelContext& context);
  std::vector<Request> sort_out(std::vector<Request> requests, const Status& status,
                                bool may_close);

  Controls controls_;
  Stage stage_;
  Dialogs dialogs_;
  Drawer drawer_;
  PanelState panels_;
  std::vector<Request> after_typing_;
  std::uint64_t gesture_ = 1;
  std::uint64_t opening_ = 0;
  bool inspecting_ = false;
  bool made_way_ = false;  // for the inspector
};

}  // namespace ballpit::ui
