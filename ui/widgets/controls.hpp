// One description of each control. The keyboard works the window through it, and a page makes its
// elements for screen readers from it.
#pragma once

#include <string>
#include <vector>

#include "ui/widgets/theme.hpp"

namespace ballpit::ui {

struct Control {
  /// Those before `heading` take the focus.
  enum class Role : std::uint8_t {
    button,
    checkbox,
    fold,
    slider,
    entry,
    stage,
    heading,
    text,
    alert,
    news,  ///< is spoken when it changes
    picture
  };

  Role role = Role::button;
  std::string name{};
  std::string value{};  ///< in words
  double share = 0;     ///< how far along a slider is
  bool is_on = false;   ///< lit, ticked or open
  bool enabled = true;
  ImGuiID id = 0;  ///< that of ImGui's item, if not given
  std::string help{};
  Area area{};

  [[nodiscard]] bool takes_focus() const { return role < Role::heading && enabled; }
  friend bool operator==(const Control&, const Control&) = default;
};

/// What the keyboard or a screen reader asks of a control in this frame. A press reaches ImGui's
/// own items as a click would.
struct Use {
  bool has_focus = false;
  bool wants_tip = false;  ///< it has the focus, and has yet to be used
  bool is_pressed = false;
  bool wants_menu = false;
  int steps = 0;  ///< of a slider
};
inline constexpr int slider_steps = 50;

/// Describes the item that was last drawn. Outside Controls::begin() and end() it does nothing.
Use offer(Control control);
/// Of the control that was last offered.
Use last_use();
void explain_last(std::string_view help);

class Controls {
 public:
  void begin();
  /// Those offered so far come last in the order of Tab.
  void put_off();
  void end();

  /// Returns whether the key was for the focus. It is named as for press_shortcut().
  bool press(const std::string& key);
  void let_go() { focus_.front() = 0; }

  /// What a screen reader does. It gives the control the focus too.
  struct Command {
    ImGuiID id;
    bool presses = false;
    int steps = 0;
  };
  /// For the next frame.
  void ask(Command command) { commands_.push_back(command); }

  /// As of the last frame: those of the top menu or dialog, or else all.
  [[nodiscard]] const std::vector<Control>& in_reach() const { return in_reach_; }
  [[nodiscard]] bool are_in_popup() const { return focus_.size() > 1; }
  [[nodiscard]] const Control* focused() const;

 private:
  friend Use offer(Control control);
  friend Use last_use();
  friend void explain_last(std::string_view help);

  void carry_out(Command command);
  /// To the next control, or to the one in the next row that is nearest to `column`.
  void move_focus(int by, const Control* column = nullptr);
  bool press_on(const Control& control, const std::string& key);

  std::vector<std::vector<Control>> offered_;  // by how many popups deep they are
  std::size_t put_off_ = 0;
  std::vector<Control> in_reach_;
  std::vector<ImGuiID> focus_{0};  // likewise; 0 while the pointer is in use
  bool uses_keys_ = false;
  bool has_just_come_ = false;
  int frames_to_scroll_ = 0;
  Vec2 display_;
  std::vector<Command> commands_;
  bool wants_press_ = false;  // until the control has scrolled into view
  Use asked_;
  Use last_;
};

}  // namespace ballpit::ui
