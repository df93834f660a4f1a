// SOLID BALLS of rule.hpp in their plainest form. See plain_solid.cpp.
#pragma once

#include <optional>
#include <span>

#include "physics/plain_step.hpp"
#include "physics/solver/search/neighbours.hpp"

namespace ballpit::solver::plain {

/// Two balls whose solid parts overlap halfway through the step.
struct Touch : Meeting {
  double give;
  double depth;
  double closing;  ///< speed
};

std::optional<Touch> touch_of(const State& state, Slot a, Slot b, const CoreLaw& law);

/// Adds up the forces of slow touches, on the balls in `own`.
struct Press {
  const State& state;
  const ContactLaw& law;
  Slots own;
  Forces& forces;
  Pressure& pressure;

  /// Does all the pairs, in their order. With friction, adds to `grips` what theirs become.
  void all(std::span<const Pair> pairs, Grips& grips) const;
  /// For a touch that is not slow by its own load. All those that are must have been added.
  void if_slow(const Touch& touch, Strain& strain) const;

 private:
  void add(const Touch& touch, bool is_load, Strain& strain) const;
};

/// One of the two balls in a hit.
struct Party {
  Vec2 vel;
  double spin;
  double r;
  double inv_mass;
  // How its velocity answers a unit of push between the two, and of friction. A frame that holds
  // the ball shares in that.
  Vec2 by_push{};
  Vec2 by_rub{};
};

struct Blow {
  double push = 0;
  double rub = 0;
  double lost = 0;  ///< energy
};

/// `normal` runs from a to b. The push drives b along it, and the rub drives a along its
/// perpendicular().
Blow hit(Party& a, Party& b, Vec2 normal, const Material& material);
/// The rest of a hit whose push has been given.
Blow rub(Party& a, Party& b, Vec2 normal, const Material& material, Blow pushed);

/// One of several hits that come at the same moment.
struct JointHit {
  std::size_t a;  ///< among the parties
  std::size_t b;
  Vec2 normal;
  double restitution;
  // What it comes to:
  double closing = 0;
  Blow blow{};
};

/// Finds the pushes after which each pair parts as if it had hit alone, or faster with no push. So
/// no ball is favoured, and a symmetric shot stays so. Returns false if they do not settle.
bool push_together(std::span<Party> parties, std::span<JointHit> hits);

}  // namespace ballpit::solver::plain
