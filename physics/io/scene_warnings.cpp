#include "ballpit/io/scene_warnings.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <sstream>

#include "ballpit/history/setup_keys.hpp"
#include "ballpit/model/region.hpp"
#include "ballpit/schema/key_path.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

using Texts = std::vector<std::string>;

/// Shows `visit` each entry of a file, each edit, and each thing that an edit adds, with its line.
template <class Visit>
void for_each_entry_of(const SceneFile& file, Visit visit) {
  const auto visit_all = [&]<class Entry>(std::span<const Entry> entries) {
    const auto lines = file.lines.find(schema_of<Entry>().name);
    const std::size_t known = lines == file.lines.end() ? 0 : lines->second.size();
    for (std::size_t i = 0; i < entries.size(); ++i)
      visit(entries[i], i < known ? lines->second[i] : 0);
  };
  const Experiment& experiment = file.experiment;
  const Scene& scene = experiment.scene;
  visit_all(std::span(&scene.settings, 1)), visit_all(std::span(&scene.hand, 1));
  visit_all(std::span(scene.fills)), visit_all(std::span(&experiment.view.display, 1));
  for_each_kind([&](auto info) { visit_all(std::span(scene.*info.list)); });
  for_each_list(experiment.view, [&](const auto& list) { visit_all(std::span(list)); });
  for (const TimedEdit& edit : experiment.edits) {
    std::visit(Overloaded{[&]<class Thing>(const Add<Thing>& add) {
                            for (const Thing& thing : add.things) visit(thing, edit.line);
                          },
                          [&](const auto& other) { visit(other, edit.line); }},
               edit.edit);
  }
}

class Inspection {
 public:
  explicit Inspection(const SceneFile& file) : file_(file), scene_(file.experiment.scene) {
    if (scene_.progress.start_energy) return;  // a saved run is as its past edits have left it
    for_each_entry_of(file, [&](const auto& entry, int /*line*/) { this->survey(entry); });
    for_each_entry_of(file, [&](const auto& entry, int line) {
      line_ = line;
      this->inspect(entry);
    });
  }

  [[nodiscard]] Texts of_places() const { return worded(places_); }
  [[nodiscard]] Texts of_keys() const { return worded(keys_); }

 private:
  struct Fault {
    std::string_view text;
    int line;
    int count = 0;
  };

  [[nodiscard]] Texts worded(const std::vector<Fault>& faults) const {
    Texts texts;
    for (const auto& [text, line, count] : faults) {
      const std::string more =
          count > 1 ? fmt::format(" (and {} more)", with_commas(count - 1)) : "";
      const std::string place = line > 0 ? fmt::format("{}:{}: ", file_.name, line) : "";
      texts.push_back(fmt::format("{}{}{}", place, text, more));
    }
    return texts;
  }

  void note(std::vector<Fault>& faults, std::string_view text) const {
    const auto found = std::ranges::find(faults, text, &Fault::text);
    ++(found != faults.end() ? *found : faults.emplace_back(Fault{text, line_})).count;
  }

  /// It is no fault if an edit, a slider or the ghost changes one of the keys that `would_wake` it.
  void idle(bool is_so, std::string_view text,
            std::initializer_list<std::string_view> would_wake = {}) {
    const auto changes = [&](std::string_view key) { return changing_.contains(key); };
    if (is_so && std::ranges::none_of(would_wake, changes)) note(keys_, text);
  }

  void misplaced(bool is_so, std::string_view text) {
    if (is_so) note(places_, text);
  }

  [[nodiscard]] bool is_outside(Vec2 point, double reach = 0) const {
    reach += 1e-9 * (box_.x + box_.y);  // units may round
    return point.x < -reach || point.y < -reach || point.x > box_.x + reach ||
           point.y > box_.y + reach;
  }

  // The first pass finds what there is, or may come to be, anywhere in the scene.

  void survey_change(std::string_view key, const Value& value) {
    changing_.emplace(key);
    const auto* const number = std::get_if<double>(&value);
    if (number != nullptr && key == "width") box_.x = std::max(box_.x, *number);
    if (number != nullptr && key == "height") box_.y = std::max(box_.y, *number);
  }

  void survey(const Slider& slider) {
    survey_change(KeyPath(slider.key).field->name, slider.max.value_or(0));
  }

  void survey(const Display& /*display*/) {
    if (const auto ghost = file_.experiment.view.ghost_setting())
      survey_change(KeyPath(ghost->key).field->name, ghost->value);
  }

  template <class Entry>
  void survey(const Entry& entry) {
    if constexpr (requires { entry.values; }) {
      for (const Assignment& each : entry.values) survey_change(each.key, each.value);
    }
    if constexpr (requires { entry.friction; }) has_friction_ = has_friction_ || entry.friction > 0;
    if constexpr (requires { entry.spread; }) has_chance_ = true;
    if constexpr (requires { entry.charge; }) has_charge_ = has_charge_ || entry.charge != 0;
    if constexpr (std::is_same_v<Entry, Link>) has_links_ = true;
  }

  void inspect(const Settings& world) {
    idle(world.seed != Settings{}.seed && !has_chance_,
         "seed does nothing without a fill or an emitter; remove it");
  }

  void inspect_pin(const auto& thing, bool has_motion) {
    idle(thing.pinned && (has_motion || thing.vx != 0 || thing.vy != 0),
         "a pinned ball never moves or turns, so its speed is dropped; remove that, or pinned");
    idle(thing.pinned && thing.bounce,
         "bounce is for walls, which a pinned ball never hits; for balls that hit it, use "
         "restitution",
         {"pinned"});
  }

  void inspect(const Ball& ball) {
    inspect_pin(ball, ball.spin != 0);
    const bool is_out = is_outside(ball.position(), ball.r);
    misplaced(is_out && !ball.pinned,
              "balls that start outside the box get moved in; change their x and y, or the "
              "world's width and height, as with --set width=...");
    misplaced(is_out && ball.pinned && !has_links_,
              "nothing can reach a pinned ball outside the box; change its x and y, or the "
              "world's width and height");
  }

  void inspect(const Fill& fill) {
    inspect_pin(fill, fill.spread != 0);
    misplaced(is_outside(fill.from) || is_outside(fill.to.value_or(Vec2{})),
              "this fill reaches outside the box, where no free ball can stay; change its from and "
              "to, or the world's width and height");
    const bool is_random = fill.layout == Layout::random;
    idle(fill.count == 0, "this fill has no balls; raise its count", {"count"});
    idle(is_random && fill.pitch, "pitch does nothing in a random fill; add layout = \"grid\"");
    idle(is_random && fill.jitter != 0,
         "jitter does nothing in a random fill; add layout = \"grid\"");
    idle(is_random && fill.shuffle,
         "shuffle does nothing for a random fill; add layout = \"grid\"");
    idle(fill.density && fill.mass != Fill{}.mass,
         "mass is ignored when density is given; remove one");
    idle(fill.color && fill.stripes > 0, "color is ignored when stripes is given; remove one");
    idle(fill.whole_radii && fill.r_max.value_or(0) < fill.r + 1,
         "whole_radii makes every radius r unless r_max is at least 1 px more; raise r_max",
         {"r", "r_max"});
    idle(fill.skip_occupied && scene_.balls.empty(),
         "skip_occupied does nothing without a [[ball]]; remove it");
    std::istringstream turns(fill.omit);
    bool omits_too_far = false;
    for (std::int64_t turn = 0; turns >> turn; turns.ignore()) omits_too_far |= turn >= fill.count;
    idle(omits_too_far, "omit lists a ball that this fill lacks; they count from 0 to count - 1",
         {"count"});
  }

  void inspect(const Emitter& emitter) {
    misplaced(is_outside({emitter.x, emitter.y}),
              "this emitter is outside the box, so its balls get moved in; change its x and y, or "
              "the world's width and height");
    idle(emitter.rate == 0, "this emitter never emits; raise its rate above 0", {"rate"});
    idle(emitter.limit == 0, "this emitter never emits; raise its limit above 0", {"limit"});
    idle(emitter.pause > 0 && emitter.wave == 0,
         "pause does nothing without wave; add wave = the balls between pauses", {"wave"});
    idle(emitter.wave > 0 && emitter.pause == 0,
         "wave does nothing without pause; add pause = the time between waves", {"pause"});
    idle(emitter.wave > 0 && emitter.wave >= emitter.limit,
         "this emitter reaches its limit before it pauses; raise limit above wave",
         {"wave", "limit"});
  }

  void inspect_wall(const auto& wall, bool is_out) {
    const bool moves = wall.vx != 0 || wall.vy != 0 || wall.spin != 0;
    misplaced(is_out && !moves && !changing_.contains("vx") && !changing_.contains("vy") &&
                  !changing_.contains("spin"),
              "no ball can reach this wall, which is outside the box; move it, or change the "
              "world's width and height");
    idle(wall.period != 0 && !moves && wall.belt == 0,
         "period does nothing to a wall at rest; add vx, vy, spin or belt",
         {"vx", "vy", "spin", "belt"});
    idle(wall.pivot && wall.spin == 0, "pivot does nothing without spin; add spin", {"spin"});
    idle(wall.belt != 0 && (wall.friction == 0 || !has_friction_),
         "a belt carries nothing without friction; give it friction = 0.5, say", {"friction"});
    idle(wall.layer == 0 || wall.mask == 0,
         "with a layer or mask of 0 this wall meets no ball; give each a value above 0",
         {"layer", "mask"});
  }

  void inspect(const Segment& wall) {
    const Vec2 middle = box_ / 2;
    const auto [left, right] = std::minmax(wall.from.x, wall.to.x);
    const auto [top, bottom] = std::minmax(wall.from.y, wall.to.y);
    inspect_wall(
        wall, is_outside({std::clamp(middle.x, left, right), std::clamp(middle.y, top, bottom)}));
  }

  void inspect(const Arc& wall) {
    inspect_wall(wall, is_outside({wall.x, wall.y}, wall.r));
    idle(wall.start != 0 && std::abs(wall.sweep) == 360,
         "start does nothing to a whole circle; add a sweep of less than 360", {"sweep"});
  }

  void inspect(const Range& range) {
    misplaced(
        !range.follow && is_outside({range.x, range.y}, range.r) && !changing_.contains("follow"),
        "no ball can reach this range, which is outside the box; change its x and y, or the "
        "world's width and height");
    idle(range.follow && (range.x != 0 || range.y != 0),
         "x and y do nothing beside follow; remove them");
    idle(range.mask == 0, "with a mask of 0 this range senses no ball; give it a value above 0",
         {"mask"});
  }

  void inspect(const Link& link) {
    idle(link.damping != 0 && !link.spring,
         "damping does nothing to a rod or a plain rope; add spring", {"spring"});
    idle(link.spring == 0 && link.damping == 0,
         "with spring = 0 this link never pulls; raise spring, or remove it for a rod",
         {"spring", "damping"});
  }

  void inspect(const ForceField& field) {
    const Region region(field, scene_.settings);
    misplaced(is_outside({std::clamp(box_.x / 2, region.low.x, region.high.x),
                          std::clamp(box_.y / 2, region.low.y, region.high.y)}),
              "no ball can reach this field, which is outside the box; move it, or change the "
              "world's width and height");
    const bool is_electric = field.ex != 0 || field.ey != 0;
    const bool can_swing = is_electric || field.ax != 0 || field.ay != 0;
    idle(!can_swing && field.magnetic == 0 && field.fluid == 0 && field.slowing == 0,
         "this field does nothing; add ax, ay, ex, ey, magnetic, fluid or slowing",
         {"ax", "ay", "ex", "ey", "magnetic", "fluid", "slowing"});
    idle((is_electric || field.magnetic != 0) && !has_charge_,
         "this field acts on charges, and no ball has one; add charge to a ball", {"charge"});
    idle(field.period != 0 && !can_swing, "period swings only ax, ay, ex and ey; add one of them",
         {"ax", "ay", "ex", "ey"});
    idle((field.vx != 0 || field.vy != 0) && field.fluid == 0,
         "vx and vy are the flow of a fluid; add fluid", {"fluid"});
  }

  void inspect(const Hand& hand) {
    idle(hand.push != 0 && hand.r == 0, "the hand's push reaches no ball; add r");
    idle(hand.r != 0 && hand.push == 0, "the hand's r does nothing without push; add push");
  }

  void inspect(const Kick& kick) {
    idle(kick.x == 0 && kick.y == 0, "this kick has no impulse; add x or y");
    const std::vector<Ball>& listed = scene_.balls;
    const bool goes_by_place = kick.ball < listed.size() && listed[0].id == no_id;
    const Ball* const ball = goes_by_place ? &listed[kick.ball] : find_by_id(listed, kick.ball);
    idle(ball != nullptr && ball->pinned, "a pinned ball ignores a kick; unpin it first",
         {"pinned"});
  }

  void inspect(const Change& change) {
    idle(change.values.empty(), "this change has only an id; add the keys to change");
    Vec2 place;
    for (const auto& [key, value] : change.values) {
      if (key == "x" || key == "y") (key == "x" ? place.x : place.y) = std::get<double>(value);
    }
    // As a key, since a drag that the window recorded may pass outside.
    idle((change.kind == Kind::ball || change.kind == Kind::emitter) && is_outside(place),
         "this change leads outside the box, where no free ball can stay; change its x and y");
  }

  void inspect(const Display& display) {
    idle(!display.ghost_name.empty() && display.ghost.empty(),
         "ghost_name does nothing without a ghost; add ghost = \"KEY=VALUE\"");
    idle(display.tension && !has_links_, "tension colours links, and there is none; remove it");
  }

  void inspect(const Mark& mark) {
    idle(mark.is_blank(), "this mark shows nothing; add label, path, strobe or cue");
  }

  void inspect(const auto& /*entry*/) {}

  const SceneFile& file_;
  const Scene& scene_;
  Vec2 box_{scene_.settings.width, scene_.settings.height};  // at its largest
  std::set<std::string, std::less<>> changing_;
  bool has_friction_ = false;
  bool has_chance_ = false;
  bool has_links_ = false;
  bool has_charge_ = false;
  int line_ = 0;
  std::vector<Fault> places_;
  std::vector<Fault> keys_;
};

bool is_as_saved(const Experiment& experiment, std::string_view text) {
  // The format may be an older one, and the window heads a test with a comment.
  const auto after_format = [](std::string_view all) {
    return all.substr(std::min(all.find('\n', all.find("format = ")), all.size()));
  };
  const auto is_saved_with = [&](WorldKeys keys) {
    return after_format(experiment_text(experiment, keys)) == after_format(text);
  };
  return !after_format(text).empty() &&
         (is_saved_with(WorldKeys::all) || is_saved_with(WorldKeys::changed));
}

}  // namespace

Texts scene_warnings(const SceneFile& file, std::string_view text) {
  const Inspection found(file);
  Texts all = found.of_places();
  const Texts of_keys = found.of_keys();
  if (!of_keys.empty() && !is_as_saved(file.experiment, text))
    all.insert(all.end(), of_keys.begin(), of_keys.end());
  return all;
}

void apply_settings(SceneFile& file, const std::vector<Assignment>& settings) {
  const Inspection before(file);
  override_settings(file.experiment, settings);
  if (!settings.empty()) work_out(file.experiment);
  const Inspection after(file);
  for (const std::string& text : before.of_places()) std::erase(file.warnings, text);
  const Texts still_idle = after.of_keys();
  for (const std::string& text : before.of_keys()) {
    if (std::ranges::count(still_idle, text) == 0) std::erase(file.warnings, text);
  }
  for (std::string& text : after.of_places()) file.warnings.push_back(std::move(text));
}

}  // namespace ballpit
