// The knobs on a selection, and what pulling each does to it.
#pragma once

#include <string>

#include "ballpit/schema/units.hpp"
#include "ui/draw/moment.hpp"
#include "ui/tools/snapping.hpp"

namespace ballpit::ui {

struct Handle {
  enum class Role : std::uint8_t {
    from,
    to,
    bend,
    radius,
    turn,
    velocity,
    spin,
    pivot,
    pulley,
    new_pulley
  };
  Role role;
  Vec2 at;
  Vec2 origin{};           ///< what it is measured from
  std::size_t pulley = 0;  ///< its place in a rope's `over`
};

/// `reach` is the pointer's, which keeps the handles one size on the screen.
std::vector<Handle> handles_of(const Scene& things, Vec2 box, double reach);
/// One on each pulley of a rope, and one between each two corners to pull out another.
std::vector<Handle> handles_of(const Link& link, const Moment& moment);
const Handle* handle_at(const std::vector<Handle>& handles, Circle pointer);
const char* help_for(Handle::Role role);

struct Pulled {
  Scene things;
  Snap snap;  ///< where the handle now is
  std::string reading{};
};
Pulled pull(Scene things, const Handle& handle, Circle pointer, const Snapper& snapper,
            const Scale& scale);

}  // namespace ballpit::ui
