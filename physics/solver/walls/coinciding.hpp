// Walls that meet or overlap act as one surface, whichever was made first.
#pragma once

#include <vector>

#include "physics/solver/walls/face.hpp"

namespace ballpit::solver {

/// Of the faces that touch one ball of radius `r`, keeps one for each surface: the one that is
/// coming through the others, or else the one that lies on top. The classic rule knows no top, and
/// keeps the first.
void merge_coinciding(std::vector<Face>& touching, double r, Rule rule = Rule::accurate);

}  // namespace ballpit::solver
