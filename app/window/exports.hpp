// What the window writes to files.
#pragma once

#include <string>

#include "physics/timeline.hpp"
#include "ui/status.hpp"

namespace ballpit::app {

struct SavedTest {
  std::string text;
  std::size_t expectations = 0;
  std::size_t left_out = 0;
};

/// The run as a scene file. The gallery's expectations and pinned ones are left out if the run has
/// been changed since they last held. Those from the user's own file all stay.
SavedTest test_file(const Timeline& timeline, const std::vector<ui::Check>& checks,
                    bool start_changed);

std::string plotted_measures_csv(const ui::Status& status);
std::string plotted_speeds_csv(const ui::Status& status);

}  // namespace ballpit::app
