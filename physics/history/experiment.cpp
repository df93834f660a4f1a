#include "ballpit/history/experiment.hpp"

#include "ballpit/schema/key_path.hpp"
#include "ballpit/schema/settings.hpp"

namespace ballpit {
namespace {

void override_world(Experiment& experiment, const std::vector<Assignment>& settings) {
  if (settings.empty()) return;
  for (TimedEdit& edit : experiment.edits) {
    auto* const set = std::get_if<Set>(&edit.edit);
    if (set == nullptr || edit.frame != experiment.scene.progress.frame) continue;
    drop_keys(set->values, settings);
  }
  if (experiment.scene.progress.start_energy) {
    std::vector<Assignment> last_of_each;
    for (const Assignment& setting : settings) {
      drop_keys(last_of_each, {setting});
      last_of_each.push_back(setting);
    }
    experiment.edits.insert(experiment.edits.begin(),
                            {experiment.scene.progress.frame, Set{last_of_each}});
  } else {
    assign_settings(experiment.scene.settings, settings);
  }
}

void override_thing(Experiment& experiment, const KeyPath& path, const Value& value) {
  Scene& scene = experiment.scene;
  const bool is_saved_run = scene.progress.start_energy.has_value();
  if (path.kind == Kind::ball && !is_saved_run && !scene.fills.empty() && !path.get(scene)) {
    // It can only be changed once the fills have become balls.
    scene.balls = World(scene).balls();
    scene.fills.clear();
  }
  if (!path.get(scene)) {
    throw Error("cannot set " + path.text() + ": the scene starts with no " +
                std::string(path.table->name) + " " + std::to_string(path.id));
  }
  for (TimedEdit& edit : experiment.edits) {
    auto* const change = std::get_if<Change>(&edit.edit);
    if (change == nullptr || edit.frame != scene.progress.frame || change->kind != path.kind ||
        change->id != path.id)
      continue;
    drop_keys(change->values, {{std::string(path.field->name), value}});
  }
  if (!is_saved_run || !path.kind) return static_cast<void>(path.put(scene, value));
  const auto later =
      std::ranges::upper_bound(experiment.edits, scene.progress.frame, {}, &TimedEdit::frame);
  experiment.edits.insert(later,
                          {scene.progress.frame,
                           Change{*path.kind, path.id, {{std::string(path.field->name), value}}}});
}

}  // namespace

void override_settings(Experiment& experiment, const std::vector<Assignment>& settings) {
  std::vector<Assignment> of_world;
  std::vector<std::pair<KeyPath, Value>> of_things;
  for (const Assignment& setting : settings) {
    const KeyPath path(setting.key, experiment.scene);
    Value value = setting.value;
    if (const auto* const text = std::get_if<std::string>(&setting.value)) {
      value = path.read(*text, experiment.view.scale().units);
      if (const auto* const number = std::get_if<double>(&value);
          number != nullptr && (has_unit(*text) || path.field->is_real(*text)))
        experiment.view.spellings.note(path.field->name, *number, *text);
    }
    if (path.is_world()) {
      of_world.push_back({path.text(), value});
    } else {
      of_things.emplace_back(path, value);
    }
  }
  override_world(experiment, of_world);
  std::stable_partition(of_things.begin(), of_things.end(),
                        [](const auto& each) { return !each.first.kind; });
  // A ball at rest has no direction to keep, so it gets its speed first.
  std::stable_partition(of_things.begin(), of_things.end(),
                        [](const auto& each) { return each.first.field->name != "direction"; });
  for (const auto& [path, value] : of_things) override_thing(experiment, path, value);
}

void overrule(Set& set, const Assignment& setting) {
  for (Assignment& each : set.values) {
    if (each.key == setting.key) each.value = setting.value;
  }
}

Reports reports_for(const Experiment& experiment) {
  Reports most = Reports::none;
  for (const Signal& each : experiment.expectations) most = std::max(most, each.needs());
  for (const Signal& each : experiment.view.probes) most = std::max(most, each.needs());
  return most;
}

}  // namespace ballpit
