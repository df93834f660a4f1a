// One press of the button, from down to up. Each kind of drag is a class of its own.
#pragma once

#include <memory>

#include "ui/status.hpp"
#include "ui/tools/annotation_set.hpp"
#include "ui/tools/handles.hpp"
#include "ui/tools/things.hpp"
#include "ui/tools/tool_list.hpp"

namespace ballpit::ui {

/// Words that are to be typed: for one of the view's labels, for a ball, or else for a new label.
struct Writing {
  Vec2 at{};
  std::string text{};  ///< so far
  std::optional<std::size_t> label{};
  std::optional<Id> ball{};
};

/// A shot that is being aimed.
struct Shot {
  Circle ball;
  Vec2 pull;  ///< the way that it will go, as long as the cue is drawn back
  Vec2 end;   ///< where the ball first meets something
  std::optional<Circle> struck{};
};

/// What a tool would do, to be drawn over the box.
struct Preview {
  Scene things{};  ///< in outline
  std::optional<Circle> brush{};
  std::optional<Area> band{};  ///< the box that selects
  std::vector<Handle> handles{};
  std::optional<Snap> snap{};
  std::optional<Shot> shot{};
  std::string reading{};             ///< beside the pointer
  std::optional<Writing> writing{};  ///< for one turn, to open the box for it
};

/// What a drag works with, for one turn of the window.
struct ToolContext {
  const Pointer& pointer;
  const Status& status;
  const ToolOptions& options;
  Requests& requests;
  std::vector<Selection>& selection;
  Annotations& annotations;         ///< that are selected too
  std::vector<Vec2>& chain;         ///< corners that have been clicked and are not yet walls
  std::optional<Link>& loose_link;  ///< tied to a ball by a click, and not yet at its other end
  Preview& preview;
  bool moved = false;  ///< far enough since the press that it is no click

  [[nodiscard]] Vec2 at() const { return pointer.spot.centre; }
  [[nodiscard]] const Scene& scene() const { return status.moment.scene; }
  void deselect() { selection.clear(), annotations = {}; }
  /// The ball that is under the pointer, unless something else is picked first.
  [[nodiscard]] std::optional<Id> picked_ball() const;
  /// Snaps to any wall but those that are `held`, and to the chain.
  [[nodiscard]] Snapper snapper(const Scene& held = {}) const;
};

class Drag {
 public:
  virtual ~Drag() = default;
  /// Each turn while the button is down, from the first.
  virtual void carry_on(ToolContext& context) = 0;
  virtual void finish(ToolContext& /*context*/) {}
};

/// Grab: selects, throws, moves, or pulls a handle.
std::unique_ptr<Drag> begin_grab(const ToolContext& context);
void hover_grab(ToolContext& context);

/// Grab, where a ball has a cue. Null if none has, or if the press is to edit a paused scene.
std::unique_ptr<Drag> begin_cue(const ToolContext& context);

/// Paint, Erase and Push, which act all the while that they are held.
std::unique_ptr<Drag> begin_brush(Tool tool);
void hover_brush(Tool tool, ToolContext& context);

std::unique_ptr<Drag> begin_linking(const ToolContext& context);
void hover_linking(ToolContext& context);
/// Returns whether the key ended, shortened or dropped the loose link.
bool press_in_link(const std::string& key, std::optional<Link>& loose, const ToolOptions& options,
                   const Moment& moment, Requests& requests);

/// The other tools, which add something when they are let go.
std::unique_ptr<Drag> begin_making(Tool tool, const ToolContext& context);
void hover_making(Tool tool, ToolContext& context);

}  // namespace ballpit::ui
