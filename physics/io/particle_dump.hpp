// Finds the table of balls inside a LAMMPS dump or an extended XYZ file.
#pragma once

#include <optional>

#include "physics/io/table_header.hpp"

namespace ballpit {

struct DumpFrame {
  TableHeader header;
  std::optional<double> balls;  ///< as the frame itself declares
  int frames_in_file = 0;
};

/// The last frame, or nothing if the text is in neither format.
std::optional<DumpFrame> last_dump_frame(std::string_view text);

}  // namespace ballpit
