// Turns drags in the box, and the editing keys, into edits. It knows nothing of ImGui.
#pragma once

#include "ui/tools/clipping.hpp"
#include "ui/tools/drag.hpp"

namespace ballpit::ui {

class Tools {
 public:
  Tool tool = Tool::grab;
  ToolOptions options;
  std::vector<Selection> selection;
  Annotations annotations;  ///< that are selected too

  /// Keeps the selection on the same things when ids change, drops those that are gone, and takes
  /// up what has just been pasted.
  void follow_selection(const Status& status);
  void update(const Pointer& pointer, const Status& status, Requests& requests);
  /// Returns whether the key was one of the tools'. It is named as for press_shortcut().
  bool press(const std::string& key, const Status& status, Requests& requests);
  void call_off_shot();
  /// Makes walls of the corners that have been clicked so far.
  void finish_chain(Requests& requests);

  [[nodiscard]] const Preview& preview() const { return preview_; }
  [[nodiscard]] bool dragging() const { return drag_ != nullptr; }

 private:
  bool press_in_chain(const std::string& key, Requests& requests);
  [[nodiscard]] Clipping copy_selected(const Status& status) const;
  void insert(const Clipping& copy, const Status& status, Requests& requests);
  void remove(const Scene& things, const Status& status, Requests& requests);
  void paste(const Status& status, Requests& requests);
  void duplicate(const Status& status, Requests& requests);

  std::unique_ptr<Drag> drag_;
  Vec2 pressed_at_;
  bool moved_ = false;
  Pointer pointer_{.spot = {}, .over_box = false};
  Preview preview_;
  std::vector<Vec2> chain_;
  std::optional<Link> loose_link_;
  std::uint64_t opening_ = 0;  // of the scene that the chain was begun in
  Clipping clipboard_;
  std::optional<Vec2> pasted_at_;
  View inserted_annotations_;

  struct Duplication {
    Vec2 from;  // the centre of what was duplicated
    std::int64_t frame;
    std::optional<std::pair<std::vector<Origin>, Annotations>> copies{};  // once they are made
  };
  std::optional<Duplication> duplication_;

  std::vector<Selection> followed_;  // `selection` as follow_selection() left it
  std::vector<Origin> origins_;
  std::array<std::size_t, 2> annotation_counts_{};
  std::uint64_t inserted_serial_ = 0;
  std::uint64_t run_serial_ = 0;
};

}  // namespace ballpit::ui
