// The three steps of the rule in their plainest form. See plain_step.cpp.
#pragma once

#include "physics/solver/contacts/contact_law.hpp"
#include "physics/solver/motion/free_flight.hpp"
#include "physics/solver/walls/flight.hpp"

namespace ballpit::solver::plain {

/// Reads the state's grips, and adds to `grips` what they become. Returns the deepest overlap.
double push_apart(const State& state, const ContactLaw& law, Forces& forces, Grips& grips);
Thrust add_gravity(const Balls& balls, const Forces& forces, Slot ball, const StepRule& step);
void move(Flight& ball, double dt);
void bounce_off_box(Flight& ball, const Settings& box);

}  // namespace ballpit::solver::plain
