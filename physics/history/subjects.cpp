#include "ballpit/history/subjects.hpp"

#include <algorithm>

#include "ballpit/history/setup_keys.hpp"
#include "ballpit/schema/key_path.hpp"
#include "ballpit/schema/kinds.hpp"

namespace ballpit {
namespace {

/// Leaves out the entries whose subject is not there, and the probes and references that need them.
void drop_missing(View& view, const Lookup& lookup) {
  const auto is_missing = [&](auto entry) { return !repoint(entry, lookup); };
  std::erase_if(view.marks, is_missing);
  std::erase_if(view.sliders, is_missing);
  std::erase_if(view.probes, is_missing);
  const auto lacks_foot = [&](const Probe& probe) {
    return !probe.against.empty() && view.probe(probe.against) == nullptr;
  };
  for (auto probe = view.probes.end();
       (probe = std::ranges::find_if(view.probes, lacks_foot)) != view.probes.end();)
    view.probes.erase(probe);
  std::erase_if(view.references,
                [&](const Reference& each) { return view.probe(each.probe) == nullptr; });
}

/// A thing that is not there keeps its last id, which another may have been given since.
void tell_titles_apart(std::vector<Probe>& probes, const std::vector<bool>& found) {
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const auto clashes = [&](const Probe& other) {
      return other.of != probes[i].of && other.title() == probes[i].title();
    };
    while (!found[i] && std::ranges::any_of(probes, clashes))
      probes[i].name = probes[i].title() + " (former)";
  }
}

}  // namespace

std::vector<Subject> subjects_of(const View& view) {
  std::vector<Subject> subjects;
  View copy = view;
  follow(copy, [&](Subject& subject) { return subjects.push_back(subject), true; });
  return subjects;
}

Lookup origins_in(const Births& births, const Scene& parts) {
  return [&](Subject& subject) {
    if (subject.name) {
      const auto range = std::ranges::find(parts.ranges, *subject.name, &Range::name);
      if (range == parts.ranges.end()) return false;
      subject.origin = births.origin_of(Kind::range, range->id);
    } else {
      subject.origin = births.origin_of(subject.kind, subject.id);
    }
    return true;
  };
}

Lookup ids_in(const Births& births) {
  return [&](Subject& subject) {
    if (!subject.origin) return true;
    const std::optional<Id> id = births.id_of(*subject.origin);
    if (id && !subject.name) subject.id = *id;
    return id.has_value();
  };
}

bool repoint(Signal& signal, const Lookup& lookup) {
  std::optional<Subject> subject = signal.of;
  if (subject && !lookup(*subject)) return false;
  signal.of = subject;
  return true;
}

bool repoint(Mark& mark, const Lookup& lookup) {
  Subject subject{Kind::ball, mark.ball, {}, mark.origin};
  if (!lookup(subject)) return false;
  mark.ball = subject.id, mark.origin = subject.origin;
  return true;
}

bool repoint(Slider& slider, const Lookup& lookup) {
  KeyPath path(slider.key);
  if (!path.kind) return slider.origin.reset(), true;
  Subject subject{*path.kind, path.id, {}, slider.origin};
  if (!lookup(subject)) return false;
  path.id = subject.id;
  slider.key = path.text(), slider.origin = subject.origin;
  return true;
}

void follow(View& view, const Lookup& lookup) {
  for (Mark& mark : view.marks) repoint(mark, lookup);
  for (Slider& slider : view.sliders) repoint(slider, lookup);
  const std::vector<Probe> before = view.probes;
  std::vector<bool> found;
  for (Probe& probe : view.probes) found.push_back(repoint(probe, lookup));
  if (view.probes == before) return;
  tell_titles_apart(view.probes, found);
  const auto retitle = [&](std::string& title) {
    const auto old = std::ranges::find(before, title, &Probe::title);
    if (old != before.end())
      title = view.probes[static_cast<std::size_t>(old - before.begin())].title();
  };
  for (Probe& probe : view.probes) retitle(probe.against);
  for (Reference& reference : view.references) retitle(reference.probe);
}

Rewrite repointing(const Births& births, const Lookup& lookup) {
  return [&births, lookup](const std::string& path) -> std::optional<std::string> {
    const auto [name, key] = split_path(path);
    std::optional<Subject> thing = numbered_thing(name);
    if (!thing) return std::nullopt;
    thing->origin = births.origin_of(thing->kind, thing->id);
    return (lookup(*thing) ? name_of(thing->kind) + "." + std::to_string(thing->id) : "erased") +
           "." + key;
  };
}

View carried(View view, const Births& births, const Lookup& lookup) {
  rewrite_paths(view, repointing(births, lookup));
  drop_missing(view, lookup);
  follow(view, lookup);
  if (const std::optional<Assignment> setting = view.ghost_setting()) {
    Slider key{setting->key};
    repoint(key, origins_in(births, {}));
    std::string& ghost = view.display.ghost;
    if (!repoint(key, lookup)) ghost.clear();
    if (key.key != setting->key) ghost.replace(0, ghost.find('='), key.key);
  }
  return view;
}

}  // namespace ballpit
