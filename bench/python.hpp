// The module for Python, beside the same loop in C++ and in pymunk.
#pragma once

namespace ballpit::bench {

void python_table();

}  // namespace ballpit::bench
