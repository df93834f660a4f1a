// The three steps of the rule in their plainest form. See plain_step.cpp.
#pragma once

#include <array>

#include "physics/solver/contacts/contact_law.hpp"
#include "physics/solver/motion/free_flight.hpp"
#include "physics/solver/walls/flight.hpp"

namespace ballpit::solver::plain {

/// Calls `visit(a, b)` for each pair whose layers meet.
template <class Visit>
void for_each_pair(const Balls& balls, Visit visit) {
  for (Slot a = 0, count = balls.size(); a < count; ++a) {
    for (Slot b = a + 1; b < count; ++b) {
      if (balls.meet(a, b)) visit(a, b);
    }
  }
}

/// The same for those that overlap halfway through the step.
template <class Visit>
void for_each_overlap(const Balls& balls, Visit visit) {
  for_each_pair(balls, [&](Slot a, Slot b) {
    if (overlaps({balls.midpoint[a], balls.r[a]}, {balls.midpoint[b], balls.r[b]})) visit(a, b);
  });
}

struct Meeting {
  Slot a;
  Slot b;
  Vec2 normal;  ///< from a to b
  double distance;
};

/// What a contact gives friction to work with.
struct Hold {
  double push;
  double spring;
  double damper;
  double scale = 1;  ///< of the Strain, to px
};

struct Friction {
  Vec2 force;  ///< on the first ball
  std::array<double, 2> spin_forces{};
};

/// For soft balls. Reads the state's grips, and adds to `grips` what they become.
void push_apart(const State& state, const ContactLaw& law, Forces& forces, Grips& grips);
void push_pair(const State& state, Slot a, Slot b, const ContactLaw& law, Forces& forces,
               Grips& grips);
Friction rub(const Balls& balls, const Meeting& meeting, const ContactLaw& law, const Hold& hold,
             Strain& strain);
Thrust add_gravity(const Balls& balls, const Forces& forces, Slot ball, Vec2 velocity,
                   const StepRule& step);
void move(Flight& ball, double dt);
void bounce_off_box(Flight& ball, const Settings& box);

}  // namespace ballpit::solver::plain
