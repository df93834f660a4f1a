// Wrapped text that turns into a text box when it is clicked.
#pragma once

#include <vector>

#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

class Prose {
 public:
  /// Returns the new text once, on Enter or on leaving the box. `if_empty` invites a click.
  /// Until then it reads as `shown`, if that is given.
  std::optional<std::string> show(const std::string& name, const std::string& words, bool is_title,
                                  const char* if_empty, const std::string& shown = "");

 private:
  static int on_input(ImGuiInputTextCallbackData* data);
  void begin_editing(const std::string& words);

  std::vector<char> buffer_;  // empty unless it is being edited
  float width_ = 0;
  bool has_keyboard_ = false;
  bool typed_break_ = false;
};

}  // namespace ballpit::ui
