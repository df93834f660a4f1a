// The sliders that a scene's view brings.
#include "app/window/crowd.hpp"
#include "app/window/session.hpp"
#include "ballpit/schema/key_path.hpp"

namespace ballpit::app {

void Session::read_sliders() {
  const std::vector<Slider>& sliders = status_.view.sliders;
  status_.slider_values.resize(sliders.size());
  std::optional<SetupBuilder> builder;
  for (std::size_t i = 0; i < sliders.size(); ++i) {
    const KeyPath path(sliders[i].key);
    std::optional<Value>& value = status_.slider_values[i];
    if (!sliders[i].origin) {
      value = path.get(path.is_world() ? timeline().world().parts() : timeline().start());
    } else if (sliders_stale_) {
      if (!builder)
        builder.emplace(timeline().start(), timeline().births()).take(timeline().edits());
      value = builder->get(*sliders[i].origin, path.field->name);
    }
  }
  keys_stale_ = std::exchange(sliders_stale_, false) || keys_stale_;
  read_keys();
}

void Session::handle(const ui::ask::Slide& request) {
  if (request.index >= status_.view.sliders.size()) return;
  const Slider slider = status_.view.sliders[request.index];
  const KeyPath path(slider.key);
  if (path.text() == "seed") return handle(ui::ask::Restart{.seed = request.value});
  if (path.is_world())
    return handle(ui::ask::Apply{Set{{{path.text(), request.value}}}, request.gesture});

  const Assignment change{std::string(path.field->name), request.value};
  SetupBuilder builder = setup_as_it_stands();
  std::optional<Fill> crowd = crowd_;
  if (!path.kind && path.id < builder.fills.size()) {
    Fill& fill = builder.fills[path.id];
    if (crowd && &fill == crowd_of(builder.fills)) assign(*crowd, {change});
    assign(fill, {change});
  } else if (!slider.origin || !builder.set(*slider.origin, change)) {
    throw Error("this slider's " + std::string(path.table->name) + " is not there at the start");
  }
  const bool plays_again = status_.is_at_stop();
  replace_run(finish(builder), true, request.gesture);
  crowd_ = std::move(crowd);
  status_.paused = status_.paused && !plays_again;
  pacer_.reset();
}

}  // namespace ballpit::app
