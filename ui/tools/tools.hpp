// Turns drags in the box into edits. It knows nothing of ImGui.
#pragma once

#include <array>

#include "ui/request.hpp"
#include "ui/status.hpp"
#include "ui/tools/picking.hpp"

namespace ballpit::ui {

enum class Tool : std::uint8_t {
  grab,
  ball,
  paint,
  erase,
  segment,
  peg,
  link,
  emitter,
  range,
  push
};

struct ToolInfo {
  Tool tool;
  const char* name;
  const char* hint;
};
/// In the order of the keys 1 to 9 and 0.
inline constexpr std::array<ToolInfo, 10> tool_list{{
    {Tool::grab, "Grab",
     "Drag a ball to throw it, or anything else to move it. Click a thing to inspect it."},
    {Tool::ball, "Ball", "Click to add a ball, or drag to aim it."},
    {Tool::paint, "Paint", "Drag to fill the brush with balls."},
    {Tool::erase, "Erase", "Drag over things to remove them."},
    {Tool::segment, "Segment", "Drag to draw a wall."},
    {Tool::peg, "Peg", "Click to place a pinned ball."},
    {Tool::link, "Link", "Drag from a ball to another ball or to an empty spot."},
    {Tool::emitter, "Emitter", "Click to place a source of balls, or drag to aim it."},
    {Tool::range, "Range", "Drag out a circle that senses balls. Start on a ball to follow it."},
    {Tool::push, "Push", "Hold to push the crowd away, or to pull it in."},
}};

/// The left button, in world coordinates.
struct Pointer {
  Circle spot;        ///< its radius is how near counts as on
  bool down = false;  ///< only for a press that began in the box
  double held = 0;    ///< seconds
};

/// What a tool would do, to be drawn over the box.
struct Preview {
  std::optional<Circle> circle{};
  std::optional<std::pair<Vec2, Vec2>> line{};
  std::vector<Vec2> path{};
};

class Tools {
 public:
  Tool tool = Tool::grab;
  double ball_radius = 14;
  double brush_radius = 60;
  bool springy_links = false;
  bool pull = false;
  std::optional<Selection> selection;

  /// Keeps the selection on the same thing when ids change, and ends it when that thing is gone.
  void follow_selection(const Status& status);
  /// Returns whether a thing has just been clicked, to be inspected.
  bool update(const Pointer& pointer, const Status& status, Requests& requests);
  [[nodiscard]] Preview preview(Vec2 pointer) const;
  [[nodiscard]] bool dragging() const { return drag_.has_value(); }

 private:
  struct Drag {
    Tool tool;
    Vec2 start;
    std::optional<Selection> target;
    Scene original{};  ///< holds the target as it was at the start
    std::optional<Vec2> last{};
    bool moved = false;
    bool uses_hand = false;
    bool holds_wall = false;
    std::uint64_t moment_serial = 0;  ///< of the picture that it last acted on
  };

  void begin(const Pointer& pointer, const Moment& moment);
  void carry_on(Drag& drag, const Pointer& pointer, const Status& status, Requests& requests) const;
  void finish(const Drag& drag, Circle end, const Moment& moment, Requests& requests) const;
  void paint(Vec2 centre, const Moment& moment, Requests& requests) const;

  std::optional<Drag> drag_;
  std::optional<Selection> followed_;  // `selection` as follow_selection() left it
  std::optional<Origin> selected_origin_;
};

}  // namespace ballpit::ui
