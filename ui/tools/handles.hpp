// The knobs on a selection, and what pulling each does to it.
#pragma once

#include <string>

#include "physics/schema/units.hpp"
#include "ui/tools/snapping.hpp"

namespace ballpit::ui {

struct Handle {
  enum class Role : std::uint8_t { from, to, bend, radius, turn, velocity, spin, pivot };
  Role role;
  Vec2 at;
  Vec2 origin{};  ///< what it is measured from
};

/// `reach` is the pointer's, which keeps the handles one size on the screen.
std::vector<Handle> handles_of(const Scene& things, Vec2 box, double reach);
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
