// What rods and ropes cost, link for link.
#pragma once

namespace ballpit::bench {

void ropes_table();

}  // namespace ballpit::bench
