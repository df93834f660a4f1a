// A step whose forces are known, and in which nothing has moved yet.
#pragma once

#include "physics/solver/contacts/contact_law.hpp"
#include "physics/solver/links/linkages.hpp"
#include "physics/solver/motion/mover.hpp"
#include "physics/solver/search/neighbours.hpp"

namespace ballpit::solver {

struct Step {
  const State& state;
  const Forces& forces;
  const StepRule& rule;
  const ContactLaw& law;
  const Neighbours& neighbours;
  const Team& team;
  Linkages& linkages;  ///< whose paths are foreseen once all the forces are in
  Surroundings around;
};

}  // namespace ballpit::solver
