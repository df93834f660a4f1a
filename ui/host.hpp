// What the place where the program runs has to offer.
#pragma once

#include <string>

#include "ballpit/error.hpp"

namespace ballpit::ui {

struct Host {
  /// A page can be shared, has the browser's files in place of folders, and is closed, not quit.
  bool is_page = false;
  bool wants_less_motion = false;
  std::size_t most_balls = limits::balls;
  std::string stated_limits{};  ///< in words, where they are not those of the manual
};

}  // namespace ballpit::ui
