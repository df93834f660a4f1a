// Solid balls at default settings, beside soft ones and other engines.
#pragma once

namespace ballpit::bench {

void solid_table();
void solid_scaling_rows();

}  // namespace ballpit::bench
