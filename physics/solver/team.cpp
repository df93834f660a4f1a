#include "physics/solver/team.hpp"

#include <omp.h>

namespace ballpit::solver {

int default_threads() { return omp_get_max_threads(); }

}  // namespace ballpit::solver
