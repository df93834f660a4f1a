// Solid balls at default settings, beside soft ones and other engines.
#pragma once

namespace ballpit::bench {

void solid_table();

}  // namespace ballpit::bench
