// What the window writes to files.
#pragma once

#include <string>

#include "ballpit/history/timeline.hpp"
#include "ui/request.hpp"

namespace ballpit::app {

/// How the text of a SavedTest starts.

struct SavedTest {
  std::string text;
  std::size_t expectations = 0;
  std::size_t skipped_edits = 0;
  std::size_t without_subject = 0;  ///< expectations whose subject a change has taken away
  // Those that have not been seen to hold since the run was changed:
  std::size_t left_out = 0;    ///< the gallery's
  std::size_t pins_ahead = 0;  ///< pinned ones, also left out
  std::size_t in_doubt = 0;    ///< the user's file's, which are kept
};

/// The run as a scene file. One that `stays_open` to work keeps every pin, and says which edits
/// were made by hand; any other plays them as a script.
SavedTest test_file(const Timeline& timeline, const std::string& title, const std::string& about,
                    const std::vector<ui::Check>& checks, const View& view, bool start_changed,
                    bool stays_open = false);
/// What to call a file of unsaved work.
std::string title_of_work(const std::string& path);

/// The bytes of a picture or of a plot's data. `box` is the picture on show.
std::string exported_file(const ui::ask::Export& request, const ui::Status& status,
                          const ui::Canvas& box);

}  // namespace ballpit::app
