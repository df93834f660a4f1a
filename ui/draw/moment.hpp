// One frame of a world, copied out so that it can be drawn while the world moves on.
#pragma once

#include <optional>
#include <vector>

#include "ballpit/world.hpp"

namespace ballpit::ui {

inline bool is_ring(const Segment& /*segment*/) { return false; }
inline bool is_ring(const Arc& arc) { return std::abs(arc.sweep) >= 360; }

/// Among more balls than this, what is only a nicety is left out to keep the pace.
inline constexpr std::size_t large_crowd = 5000;

struct Moment {
  struct Watch {
    std::size_t count = 0;
    std::optional<Id> nearest;
  };

  Moment() = default;
  explicit Moment(const World& world, bool with_contacts = false);

  [[nodiscard]] const Ball* ball(std::optional<Id> id) const;
  [[nodiscard]] Vec2 box() const { return {scene.settings.width, scene.settings.height}; }
  /// The two ends of a link.
  [[nodiscard]] std::pair<Vec2, Vec2> ends(const Link& link) const;
  /// Its ends, with its pulleys between them.
  [[nodiscard]] std::vector<Vec2> corners(const Link& link) const;
  [[nodiscard]] double length_of(const Link& link) const;
  /// Points along a link. A slack rope sags by as much as it has to spare.
  [[nodiscard]] std::vector<Vec2> path(const Link& link) const;
  /// The middle of its path between each two corners.
  [[nodiscard]] std::vector<Vec2> middles(const Link& link) const;

  Scene scene;
  std::vector<Watch> watches;  ///< one for each range
  std::vector<Contact> contacts;
};

}  // namespace ballpit::ui
