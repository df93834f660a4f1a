// What a world reports about itself.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "ballpit/edit.hpp"
#include "ballpit/scene.hpp"

namespace ballpit {

/// `energy + dissipated - work - error` is the energy at frame 0.
struct Measures {
  std::int64_t frame = 0;
  std::int64_t balls = 0;
  std::int64_t contacts = 0;  ///< overlapping pairs of balls
  std::int64_t substeps = 0;  ///< in the last frame
  double kinetic = 0;         ///< spin included
  double potential = 0;       ///< mass * gravity * (height - y), and that of gravitation and charge
  double elastic = 0;         ///< in contacts, their grips, and spring links
  double energy = 0;          ///< the sum of those three
  double dissipated = 0;      ///< lost to bounce, restitution, friction, drag and links
  double work = 0;   ///< put in by edits, the hand, emitters, drains, walls, pushes and fields
  double error = 0;  ///< what those two leave unexplained
  double momentum_x = 0;
  double momentum_y = 0;
  double speed_rms = 0;
  double speed_max = 0;
  double overlap_mean = 0;  ///< as a share of the two radii, over the contacts
  double overlap_max = 0;
  double pressure = 0;  ///< impulse on the four walls in the last frame, over the perimeter
};

struct Contact {
  Id a = 0;  ///< the lower id
  Id b = 0;
  double overlap = 0;  ///< px
  double force = 0;    ///< with which that overlap pushes them apart
};

/// What a force on a ball comes from. Gravitation and charge count as fields, a table's slowing as
/// friction, and the hand as a push.
enum class Cause : std::uint8_t { weight, normal, friction, tension, drag, upthrust, field, push };
inline constexpr std::array cause_names{"weight", "normal",   "friction", "tension",
                                        "drag",   "upthrust", "field",    "push"};

/// A force for each Cause.
struct ByCause : std::array<Vec2, cause_names.size()> {
  Vec2& of(Cause cause) { return (*this)[static_cast<std::size_t>(cause)]; }
  [[nodiscard]] Vec2 of(Cause cause) const { return (*this)[static_cast<std::size_t>(cause)]; }
};

/// What has acted on one ball in a frame. The forces are means over it.
struct BallForces {
  ByCause by_cause{};  ///< they add up to `net`, unless it is pinned
  Vec2 net{};          ///< its mass times its gain in velocity
  int hits = 0;
};

struct RangeEvent {
  double time = 0;     ///< in frames, with its fraction
  bool enter = false;  ///< otherwise a leave
  Id range = 0;
  std::string name;  ///< the range's, which may be gone by now
  Id ball = 0;
};

/// Hit::other for Kind::wall.
namespace sides {
inline constexpr Id left = 0;
inline constexpr Id right = 1;
inline constexpr Id top = 2;
inline constexpr Id bottom = 3;
}  // namespace sides

/// A ball starts to touch something, or a cast does.
struct Hit {
  double time = 0;         ///< in frames, with its fraction; for a cast, the share of its travel
  Id ball = 0;             ///< of two balls, the lower id; no_id for a cast
  Kind kind = Kind::ball;  ///< of the other thing: ball, segment, arc or wall
  Id other = 0;            ///< its id, or one of `sides`
  double x = 0;            ///< where they touch
  double y = 0;
  double speed = 0;  ///< of approach, along the normal; for a cast, as if its travel took a frame
  Vec2 normal{};     ///< of length 1: the way that `ball`, or a cast, is pushed

  friend bool operator==(const Hit&, const Hit&) = default;
};

}  // namespace ballpit
