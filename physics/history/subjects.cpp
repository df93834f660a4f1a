#include "physics/history/subjects.hpp"

#include <algorithm>

#include "physics/schema/key_path.hpp"

namespace ballpit {
namespace {

template <class Gauged>
std::optional<Subject> gauge_subject(const Gauged& entry, std::optional<Origin> origin) {
  if (entry.ball) return Subject{Kind::ball, *entry.ball, {}, origin};
  if (entry.segment) return Subject{Kind::segment, *entry.segment, {}, origin};
  if (entry.arc) return Subject{Kind::arc, *entry.arc, {}, origin};
  if (entry.link) return Subject{Kind::link, *entry.link, {}, origin};
  if (entry.range) return Subject{Kind::range, no_id, entry.range, origin};
  return std::nullopt;
}

template <class Gauged>
void point_gauge(Gauged& entry, const Subject& subject) {
  entry.range = subject.name;
  for (std::optional<Id>* const id : {&entry.ball, &entry.segment, &entry.arc, &entry.link}) {
    if (*id) *id = subject.id;
  }
}

template <class Entry, class Point>
bool repoint_with(Entry& entry, const Lookup& lookup, Point point) {
  std::optional<Subject> subject = subject_of(entry);
  if (subject && !lookup(*subject)) return false;
  if (subject) point(*subject);
  entry.origin = subject ? subject->origin : std::nullopt;
  return true;
}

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
      return other.origin != probes[i].origin && other.title() == probes[i].title();
    };
    while (!found[i] && std::ranges::any_of(probes, clashes))
      probes[i].name = probes[i].title() + " (former)";
  }
}

}  // namespace

std::optional<Subject> subject_of(const Probe& probe) { return gauge_subject(probe, probe.origin); }

std::optional<Subject> subject_of(const Mark& mark) {
  return Subject{Kind::ball, mark.ball, {}, mark.origin};
}

std::optional<Subject> subject_of(const Slider& slider) {
  const KeyPath path(slider.key);
  return path.kind ? std::optional(Subject{*path.kind, path.id, {}, slider.origin}) : std::nullopt;
}

std::optional<Subject> subject_of(const Expectation& expectation, std::optional<Origin> origin) {
  return gauge_subject(expectation, origin);
}

std::vector<Subject> subjects_of(const View& view) {
  std::vector<Subject> subjects;
  const auto gather = [&](const auto& list) {
    for (const auto& entry : list) {
      if (std::optional<Subject> subject = subject_of(entry))
        subjects.push_back(std::move(*subject));
    }
  };
  gather(view.probes), gather(view.marks), gather(view.sliders);
  return subjects;
}

Lookup origins_in(const Births& births, const Scene& parts) {
  return [&](Subject& subject) {
    if (subject.name) {
      const auto range = std::ranges::find(parts.ranges, *subject.name, &Range::name);
      if (range == parts.ranges.end()) return false;
      subject.id = range->id;
    }
    subject.origin = births.origin_of(subject.kind, subject.id);
    return true;
  };
}

Lookup ids_in(const Births& births) {
  return [&](Subject& subject) {
    if (!subject.origin) return true;
    const std::optional<Id> id = births.id_of(*subject.origin);
    subject.id = id.value_or(no_id);
    return id.has_value();
  };
}

bool repoint(Probe& probe, const Lookup& lookup) {
  return repoint_with(probe, lookup, [&](const Subject& subject) { point_gauge(probe, subject); });
}

bool repoint(Mark& mark, const Lookup& lookup) {
  return repoint_with(mark, lookup, [&](const Subject& subject) { mark.ball = subject.id; });
}

bool repoint(Slider& slider, const Lookup& lookup) {
  return repoint_with(slider, lookup, [&](const Subject& subject) {
    KeyPath path(slider.key);
    path.id = subject.id;
    slider.key = path.text();
  });
}

bool repoint(Expectation& expectation, std::optional<Origin> origin, const Lookup& lookup) {
  std::optional<Subject> subject = subject_of(expectation, origin);
  if (subject && !lookup(*subject)) return false;
  if (subject) point_gauge(expectation, *subject);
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

View carried(View view, const Births& births, const Lookup& lookup) {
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

void add_lost(View& view, const View& old, const Lookup& lookup) {
  View kept = old;
  drop_missing(kept, lookup);
  const auto add = [](auto& list, const auto& all, const auto& not_lost, std::size_t most) {
    for (const auto& entry : all) {
      if (list.size() < most && std::ranges::count(not_lost, entry) == 0 &&
          std::ranges::count(list, entry) == 0)
        list.push_back(entry);
    }
  };
  add(view.marks, old.marks, kept.marks, View::most_of_each);
  add(view.sliders, old.sliders, kept.sliders, View::most_sliders);
  add(view.references, old.references, kept.references, View::most_of_each);
  for (const Probe& probe : old.probes) {
    if (view.probes.size() < View::most_of_each && kept.probe(probe.title()) == nullptr &&
        view.probe(probe.title()) == nullptr)
      view.probes.push_back(probe);
  }
  drop_missing(view, [](Subject& /*subject*/) { return true; });
}

}  // namespace ballpit
