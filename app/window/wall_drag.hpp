// Moves a wall for the pointer: at once, or frame by frame with a speed that pushes balls.
#pragma once

#include <optional>

#include "ui/request.hpp"

namespace ballpit::app {

/// The edit that puts the wall at its target with no speed. Nothing if the wall is gone.
std::optional<Change> move_at_once(const ui::ask::DragWall& request, const Scene& parts);

/// The pointer moves in jumps, and a piston that jumped would heat a gas too much. So the wall
/// follows through two lags in a row, which makes its speed smooth at any rate of events.
class WallDrag {
 public:
  explicit WallDrag(const ui::ask::DragWall& request) : request_(request) {}

  [[nodiscard]] const ui::ask::DragWall& request() const { return request_; }
  /// Whether the button is still down from this press.
  [[nodiscard]] bool is_held_in(std::uint64_t gesture) const {
    return !frames_left_ && gesture == request_.gesture;
  }
  void aim(Vec2 target) { request_.target = target; }
  /// The button is up. The wall makes up its lag over the next few frames.
  void drop();
  [[nodiscard]] bool has_arrived() const { return frames_left_ == 0; }

  /// The motion for the coming frame. Nothing if the wall has that already, or is gone.
  std::optional<Change> steer(const Scene& parts);
  /// Gives the wall its own motion back. Nothing if it never lost it, or is gone.
  [[nodiscard]] std::optional<Change> let_go(const Scene& parts) const;

 private:
  Vec2 next_step(Vec2 now, double longest);

  ui::ask::DragWall request_;
  std::optional<Vec2> lead_;  // the target after the first lag
  std::optional<int> frames_left_;
  std::vector<Assignment> own_;  // what steering has overwritten
};

}  // namespace ballpit::app
