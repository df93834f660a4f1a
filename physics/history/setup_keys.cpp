#include "ballpit/history/setup_keys.hpp"

#include <cmath>

#include "ballpit/schema/key_path.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

template <class Action>
bool succeeds(Action action) {
  try {
    action();
    return true;
  } catch (const Error&) {
    return false;
  }
}

template <class AnyView, class Visit>
void for_each_text(AnyView& view, Visit visit) {
  visit(view.display.name), visit(view.display.ghost_name);
  for (auto& label : view.labels) visit(label.text);
  for (auto& mark : view.marks) visit(mark.label);
}

/// Of those that read the setup.
template <class Visit>
void for_each_formula(View& view, Visit visit) {
  for (auto& entry : view.display.formulas) visit(entry.second);
  for (Reference& reference : view.references) visit(reference.formula);
}

Rewrite quoting(const Rewrite& rewrite) {
  return [&](const std::string& path) {
    const std::optional<std::string> other = rewrite(path);
    return other ? std::optional(as_formula_name(*other)) : other;
  };
}

}  // namespace

SetupKeys::SetupKeys(const Scene& start)
    : scene_{.settings = start.settings, .fills = start.fills} {
  scene_.progress = start.progress;
  for_each_kind([&](auto info) {
    Id& next = scene_.progress.*info.counter;
    Id after = 0;
    for (const auto& thing : start.*info.list) {
      const Id id = thing.id == no_id ? std::max(after, next) : thing.id;
      after = id + 1;
      // A crowd is not copied. Whatever matters in it has a name.
      if ((scene_.*info.list).size() < limits::parts || !thing.name.empty())
        (scene_.*info.list).emplace_back(thing).id = id;
    }
    next = std::max(after, next);
  });
  for (const Fill& fill : start.fills) scene_.progress.next_ball += static_cast<Id>(fill.count);
}

SetupKeys::SetupKeys(const Experiment& experiment) : SetupKeys(experiment.scene) {
  for (const TimedEdit& edit : experiment.edits) take(edit);
}

void SetupKeys::take(const TimedEdit& edit) {
  const bool counts = edit.by_hand || edit.frame == scene_.progress.frame;
  const auto change = [&](const Change& it) {
    with_kind(it.kind, [&](auto info) {
      auto* const thing = find_by_id(scene_.*info.list, it.id);
      for (const Assignment& each : it.values) {
        // A later name may be a thing's first, but does not take away the one that the setup knows.
        if (thing != nullptr && (counts || (each.key == "name" && thing->name.empty())))
          assign(*thing, {each});
      }
    });
  };
  std::visit(
      Overloaded{[&](const Set& set) { counts ? assign(scene_.settings, set.values) : void(); },
                 change,
                 [&]<class Thing>(const Add<Thing>& add) {
                   for (const Thing& thing : add.things)
                     (scene_.*PartOf<Thing>::list).emplace_back(thing).id =
                         (scene_.progress.*PartOf<Thing>::counter)++;
                 },
                 [](const auto& /*other*/) {}},
      edit.edit);
}

std::pair<Field, double> SetupKeys::find(const std::string& path) const {
  // What follows from a ball's keys alone, such as its height, can be asked for as well.
  const auto [thing, name] = split_path(path);
  if (const Measure* const measure = find_measure(Kind::ball, name);
      measure != nullptr && measure->of_ball && !thing.empty() &&
      std::ranges::count(schema_of<Ball>().fields, name, &Field::name) == 0 &&
      !thing.starts_with("fill.")) {
    const KeyPath own(thing + ".name", scene_);
    if (const Ball* const ball =
            own.kind == Kind::ball ? find_by_id(scene_.balls, own.id) : nullptr)
      return {{.name = measure->name, .help = "", .quantity = measure->quantity},
              measure->of_ball(*ball, scene_.settings)};
  }
  const KeyPath key(path, scene_);
  std::optional<Value> value = key.get(scene_);
  if (!value) {
    throw Error("the scene lists no " + std::string(key.table->name) + " " +
                std::to_string(key.id));
  }
  if (key.kind == Kind::link && key.field->name == "length" && *value == Value{}) {
    const Link& link = *find_by_id(scene_.links, key.id);
    const auto end = [&](std::optional<Id> id) {
      const Ball* const ball = find_by_id(scene_.balls, id.value_or(no_id));
      return ball != nullptr ? ball->position() : link.anchor.value_or(Vec2{NAN, NAN});
    };
    value = link.length_between(end(link.ball), end(link.other));
  }
  value = own_or_worlds(*key.field, *value, scene_.settings);
  if (const auto* const number = std::get_if<double>(&*value)) return {*key.field, *number};
  throw Error(path + (*value == Value{} ? " is not set" : " is not a number"));
}

double SetupKeys::number(const std::string& path, const View& view) const {
  try {
    const auto [field, value] = find(path);
    return value * view.in_formulas(field.quantity);
  } catch (const Error& error) {
    throw Error(std::string("in the formula, ") + error.what());
  }
}

std::string SetupKeys::filled_in(const std::string& text, const Scale& scale) const {
  return with_braces_rewritten(text, [&](const std::string& path) {
    std::optional<std::string> words;
    succeeds([&] {
      const auto [field, value] = find(path);
      words = field.is_infinite(value)
                  ? std::string(field.infinity)
                  : scale.text(value, field.quantity, field.type == FieldType::whole ? 15 : 4);
    });
    return words;
  });
}

View SetupKeys::filled_in(View view) const {
  const Scale scale = view.scale();
  std::string& name = view.display.ghost_name;
  if (const auto setting =
          name.find('{') != std::string::npos ? view.ghost_setting() : std::nullopt) {
    SetupKeys ghost = *this;
    KeyPath(setting->key).put(ghost.scene_, setting->value);
    name = ghost.filled_in(name, scale);
  }
  for_each_text(view, [&](std::string& text) { text = filled_in(text, scale); });
  return view;
}

std::vector<Vec2> SetupKeys::curve(const Reference& reference, const View& view, Interval along,
                                   int points) const {
  const Probe& probe = view.needed_probe(reference.probe);
  const auto [foot, side] = view.axes_of(probe);
  const auto runs_along = [&](const std::string& name) {
    if (name == "t" && !probe.against.empty())
      throw Error("this formula is plotted against " + quote(probe.against) + "; use x for that");
    return name == "x" || name == "t";
  };
  const Formula formula(reference.formula);
  std::vector<double> numbers = formula.look_up(
      [&](const std::string& name) { return runs_along(name) ? 0 : number(name, view); });
  const Vec2 factor{view.in_formulas(foot), view.in_formulas(side)};
  std::vector<Vec2> curve;
  for (int point = 0; point < points; ++point) {
    const double x = std::lerp(along.min, along.max, point / std::max(points - 1.0, 1.0));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (runs_along(formula.names()[i].text)) numbers[i] = x * factor.x;
    }
    curve.push_back({x, formula.value(numbers) / factor.y});
  }
  return curve;
}

void SetupKeys::work_out(const Formulas& formulas, const View& view, double frame,
                         const std::function<void(const Field&, double)>& put,
                         const Schema& schema) const {
  for (const auto& [key, text] : formulas) {
    const Formula formula(text);
    put(schema.field(key), formula.value(formula.look_up([&](const std::string& name) {
      return name == "t" ? frame * view.in_formulas(quantities::time) : number(name, view);
    })));
  }
}

void SetupKeys::work_out(Expectation& expectation, const View& view) const {
  const auto put = [&](const Field& field, double value) {
    field.put(&expectation, value / view.in_formulas(expectation.quantity()));
  };
  work_out(expectation.formulas, view, static_cast<double>(expectation.frame), put,
           schema_of<Expectation>());
}

void SetupKeys::work_out(Display& display, const View& view) const {
  const auto put = [&](const Field& field, double value) {
    const double frames = std::round(value / view.in_formulas(field.quantity));
    const bool fits = frames >= field.allowed.min && frames <= field.allowed.max;
    field.put(&display, fits ? Value(frames) : Value{});
  };
  work_out(display.formulas, view, 0, put, schema_of<Display>());
}

void SetupKeys::check(const Probe& probe, const View& view) const {
  if (probe.formula.empty()) return;
  const Formula formula(probe.formula);
  for (const Formula::Name& name : formula.names()) {
    if (name.text == "t" || view.other_probe(name.text, probe) != nullptr) continue;
    const auto [thing, key] = split_path(name.text);
    std::optional<Subject> subject = numbered_thing(thing);
    if (const auto named = find_named(thing, scene_); named && !subject)
      subject = Subject{named->first, named->second};
    const Signal signal{subject, key};
    const bool is_there = thing.empty() || subject;
    if (is_there && signal.is_count())
      throw Error("a formula cannot count hits; make a probe of them, and name that");
    if (is_there && find_measure(signal.kind(), key) != nullptr) continue;
    if (thing.starts_with("fill.")) throw Error("a probe's formula cannot see a fill");
    if (is_there && subject) {
      std::vector<std::string_view> known;
      for (const Measure& each : measures_of(subject->kind)) known.push_back(each.name);
      for (const Field& each : schema_of(subject->kind).fields) known.push_back(each.name);
      if (std::ranges::count(known, key) > 0) continue;
      throw Error("in the formula, " + thing + " has no " + quote(key) + "; " +
                  suggest(key, known));
    }
    static_cast<void>(number(name.text, view));
  }
}

void SetupKeys::check(const Reference& reference, const View& view) const {
  view.needed_probe(reference.probe);
  if (!reference.formula.empty()) static_cast<void>(curve(reference, view, {}, 0));
}

bool reads_keys(const View& view) {
  const auto has_formula = [](const auto& entry) { return !entry.formula.empty(); };
  bool reads = !view.display.formulas.empty() || std::ranges::any_of(view.probes, has_formula) ||
               std::ranges::any_of(view.references, has_formula);
  for_each_text(view, [&](const std::string& text) { reads |= text.find('{') < text.size(); });
  return reads;
}

void work_out(Experiment& experiment) {
  const SetupKeys keys(experiment);
  View& view = experiment.view;
  blame<Display>(0, [&] { keys.work_out(view.display, view); });
  for (std::size_t i = 0; i < view.probes.size(); ++i)
    blame<Probe>(i, [&] { keys.check(view.probes[i], view); });
  for (std::size_t i = 0; i < view.references.size(); ++i)
    blame<Reference>(i, [&] { keys.check(view.references[i], view); });
  for (std::size_t i = 0; i < experiment.expectations.size(); ++i)
    blame<Expectation>(i, [&] { keys.work_out(experiment.expectations[i], view); });
}

void drop_unworkable(View& view, const SetupKeys& keys) {
  if (!succeeds([&] { keys.work_out(view.display, view); })) view.display.formulas.clear();
  const auto fails = [&](const Probe& probe) {
    return !succeeds([&] { keys.check(probe, view), static_cast<void>(view.axes_of(probe)); });
  };
  for (auto probe = view.probes.end();
       (probe = std::ranges::find_if(view.probes, fails)) != view.probes.end();)
    view.probes.erase(probe);
  std::erase_if(view.references,
                [&](const Reference& it) { return !succeeds([&] { keys.check(it, view); }); });
}

bool is_workable(Expectation expectation, const View& view, const SetupKeys& keys) {
  return succeeds([&] { keys.work_out(expectation, view); });
}

void rewrite_paths(View& view, const Rewrite& rewrite) {
  const auto in_formula = [&](std::string& it) { it = with_names_rewritten(it, quoting(rewrite)); };
  for_each_formula(view, in_formula);
  for (Probe& probe : view.probes) {
    if (probe.formula.empty()) continue;
    const std::string title = probe.title();
    in_formula(probe.formula);
    if (probe.title() != title) probe.name = title;  // which other entries may know it by
  }
  for_each_text(view, [&](std::string& text) { rewrite_paths(text, rewrite); });
}

void rewrite_paths(Expectation& expectation, const Rewrite& rewrite) {
  for (auto& [key, text] : expectation.formulas)
    text = with_names_rewritten(text, quoting(rewrite));
}

void rewrite_paths(std::string& prose, const Rewrite& rewrite) {
  prose = with_braces_rewritten(prose, [&](const std::string& path) {
    const std::optional<std::string> other = rewrite(path);
    return other ? std::optional("{" + *other + "}") : other;
  });
}

void freeze(Experiment& experiment, const SetupKeys& keys) {
  View& view = experiment.view;
  const Rewrite as_number = [&](const std::string& path) -> std::optional<std::string> {
    if (path == "t" || path == "x") return std::nullopt;
    const double number = keys.number(path, view);
    return std::isfinite(number) ? "(" + to_text(to_digits(number, 12)) + ")" : "(1/0)";
  };
  for_each_formula(view, [&](std::string& it) { it = with_names_rewritten(it, as_number); });
  for (Expectation& each : experiment.expectations) {
    for (auto& [key, text] : each.formulas) text = with_names_rewritten(text, as_number);
  }
  experiment.about = keys.filled_in(experiment.about, view.scale());
  view = keys.filled_in(view);

  // A probe of a thing that has gone reads a gap, and would not be read in again.
  const SetupKeys left(experiment);
  for (Probe& probe : view.probes) {
    if (probe.formula.empty()) continue;
    const std::string title = probe.title();
    probe.formula = with_names_rewritten(probe.formula, [&](const std::string& path) {
      Probe alone;
      alone.formula = as_formula_name(path);
      const bool is_there =
          view.other_probe(path, probe) != nullptr || succeeds([&] { left.check(alone, {}); });
      return is_there ? std::nullopt : std::optional<std::string>("(0/0)");
    });
    if (probe.title() != title) probe.name = title;
  }
}

}  // namespace ballpit
