#include "ui/stage/key_pointer.hpp"

#include <algorithm>

#include "ui/tools/clipping.hpp"
#include "ui/tools/tidy.hpp"

namespace ballpit::ui {
namespace {

constexpr double throw_speed = 0.6;  // steps a frame, for each press

std::optional<Vec2> way_of(std::string_view key) {
  if (key == "Left" || key == "Right") return Vec2{key == "Left" ? -1.0 : 1.0, 0};
  if (key == "Up" || key == "Down") return Vec2{0, key == "Up" ? -1.0 : 1.0};
  return std::nullopt;
}

}  // namespace

Vec2 KeyPointer::at(const Status& status) const {
  const Vec2 box = status.moment.box();
  const Vec2 wanted = at_.value_or(box / 2);
  return {std::clamp(wanted.x, 0.0, box.x), std::clamp(wanted.y, 0.0, box.y)};
}

void KeyPointer::select_next(int by, Tools& tools, const Status& status) {
  const std::vector<Selection> all = all_of(status.moment.scene);
  if (all.empty()) return;
  const auto count = std::ssize(all);
  std::ptrdiff_t place = by > 0 ? -1 : 0;
  if (!tools.selection.empty()) place = std::ranges::find(all, tools.selection[0]) - all.begin();
  tools.selection = {all[static_cast<std::size_t>((place + by + count) % count)]};
  tools.annotations = {};
  const Scene thing = gather(status.moment.scene, tools.selection);
  at_ = thing.links.empty() ? bounds_of(thing).centre() : status.moment.middles(thing.links[0])[0];
}

bool KeyPointer::press(const std::string& key, double step, Tools& tools, const Status& status,
                       Requests& requests) {
  if (key == "Return" || key == "Keypad Enter") {
    down_ = !down_;
    return true;
  }
  if ((key == "N" || key == "Shift+N") && !down_) {
    select_next(key == "N" ? 1 : -1, tools, status);
    return true;
  }

  constexpr std::string_view shift = "Shift+";
  const bool throws = key.starts_with(shift);
  const std::optional<Vec2> way = way_of(std::string_view(key).substr(throws ? shift.size() : 0));
  if (!way) return false;
  const Vec2 box = status.moment.box();
  Vec2 move = tidy(*way * step);
  const bool holds_things = tools.tool == Tool::grab && !down_ && !tools.selection.empty();
  if (holds_things) {
    const Scene things = gather(status.moment.scene, tools.selection);
    if (throws) {
      for (const Ball& ball : things.balls) {
        const Vec2 impulse = move * (throw_speed * ball.mass);
        requests.edit(Kick{ball.id, impulse.x, impulse.y});
      }
      return true;
    }
    move = Clipping{things, {}}.shift_within(box, move);
    change_all(things, things, shifted(things, move), requests);
  } else if (throws) {
    move = move / 8;  // for aiming
  }
  at_ = at(status) + move;
  return true;
}

}  // namespace ballpit::ui
