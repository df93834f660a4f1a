// What the tools make, and how.
#pragma once

#include "ballpit/scene.hpp"

namespace ballpit::ui {

enum class LinkStyle : std::uint8_t { rod, spring, rope };

struct Snapping {
  bool to_grid = false;
  bool to_ends = true;
  bool to_angles = true;
  double pitch = 20;  ///< px between lines of the grid
};

/// What the Field tool starts with: enough to show on a ball of the usual size and mass.
struct FieldKind {
  const char* name;
  const char* help;
  double ForceField::*key;
  double value;
};
inline constexpr std::array<FieldKind, 5> field_kinds{{
    {"Acceleration", "The same for every ball, as gravity is.", &ForceField::ax, 0.1},
    {"Electric", "Pushes balls that have a charge.", &ForceField::ex, 0.1},
    {"Magnetic", "Turns balls that have a charge.", &ForceField::magnetic, 0.025},
    {"Fluid", "Upthrust and drag, as of air or water.", &ForceField::fluid, 2e-4},
    {"Slowing", "Stops a ball as cloth or ice does, seen from above.", &ForceField::slowing, 0.025},
}};

struct ToolOptions {
  /// For Ball, Paint and Peg. An emitter has just the keys that describe balls to come.
  Emitter balls{.r = 14};
  Emitter emitter{.rate = 0.05, .r = 14, .spread = 0.2};
  Segment wall{};  ///< only its material counts
  double brush_radius = 60;
  double eraser_radius = 14;
  bool pull = false;
  bool drain = false;
  LinkStyle link = LinkStyle::rod;
  double spare = 0;    ///< how much longer a rope is than its span, as a share
  bool run_on = true;  ///< an arc or a curve leaves a wall's end in that wall's direction
  bool ring = false;
  double sweep = 120;     ///< degrees, of an arc that does not run on
  double smoothing = 16;  ///< px along a freehand stroke over which it is averaged
  double paddles = 6;
  double wheel_spin = 0.02;
  std::size_t field_kind = 0;  ///< in field_kinds
  bool round_field = false;
  Snapping snapping{};
};

}  // namespace ballpit::ui
