// Turns drags in the box, and the editing keys, into edits. It knows nothing of ImGui.
#pragma once

#include "ui/tools/drag.hpp"

namespace ballpit::ui {

class Tools {
 public:
  Tool tool = Tool::grab;
  ToolOptions options;
  std::vector<Selection> selection;

  /// Keeps the selection on the same things when ids change, drops those that are gone, and takes
  /// up what has just been pasted.
  void follow_selection(const Status& status);
  void update(const Pointer& pointer, const Status& status, Requests& requests);
  /// Returns whether the key was one of the tools'. It is named as for press_shortcut().
  bool press(const std::string& key, const Status& status, Requests& requests);

  [[nodiscard]] const Preview& preview() const { return preview_; }
  [[nodiscard]] bool dragging() const { return drag_ != nullptr; }

 private:
  bool press_in_chain(const std::string& key, Requests& requests);
  void paste(const Status& status, Requests& requests);

  std::unique_ptr<Drag> drag_;
  Vec2 pressed_at_;
  bool moved_ = false;
  Pointer pointer_{.spot = {}, .over_box = false};
  Preview preview_;
  std::vector<Vec2> chain_;
  std::optional<Link> loose_link_;
  std::uint64_t opening_ = 0;  // of the scene that the chain was begun in
  Scene clipboard_;
  std::optional<Vec2> pasted_at_;

  std::vector<Selection> followed_;  // `selection` as follow_selection() left it
  std::vector<Origin> origins_;
  std::uint64_t inserted_serial_ = 0;
  std::uint64_t run_serial_ = 0;
};

}  // namespace ballpit::ui
