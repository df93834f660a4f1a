#include "ui/plots/probing.hpp"

#include <algorithm>
#include <set>

namespace ballpit::ui {
namespace {

Signal plain(Signal signal) {
  signal.take = Take::value;
  signal.below.reset();
  if (signal.of) signal.of->origin.reset();
  return signal;
}

bool is_a_foot(const std::string& title, const View& view) {
  return std::ranges::count(view.probes, title, &Probe::against) > 0;
}

bool is_drawn(const Probe& probe, const View& view) {
  return !probe.plot.empty() || !is_a_foot(probe.title(), view);
}

std::set<std::string> unseen_probes(const View& view) {
  std::set<std::string> titles;
  for (const Probe& probe : view.probes) {
    if (!is_drawn(probe, view)) titles.insert(probe.title());
  }
  return titles;
}

/// Theory's line holds only for the axes that it was given for.
void drop_references(View& view, const std::string& title) {
  std::erase_if(view.references, [&](const Reference& each) { return each.probe == title; });
}

/// Removes each of these probes that nothing is plotted against.
void drop_unless_needed(View& view, const std::set<std::string>& titles) {
  for (const std::string& title : titles) {
    if (is_a_foot(title, view)) continue;
    std::erase_if(view.probes, [&](const Probe& probe) { return probe.title() == title; });
    drop_references(view, title);
  }
}

Probe with_free_title(Probe probe, const View& view) {
  const std::string wanted = probe.title();
  for (int number = 2; view.probe(probe.title()) != nullptr; ++number)
    probe.name = wanted + " " + std::to_string(number);
  return probe;
}

/// A probe with no plot's title would vanish once another is plotted against it.
void keep_drawn(View& view, const std::string& title) {
  for (const ProbeGroup& group : groups_of(view)) {
    if (std::ranges::count(group.up, title, &Probe::title) == 0) continue;
    for (const std::size_t index : group.probes) view.probes[index].plot = group.title;
  }
}

void set_foot(View& view, std::size_t index, const std::string& title) {
  Probe& probe = view.probes[index];
  if (probe.against != title) drop_references(view, probe.title());
  probe.against = title;
}

}  // namespace

const Probe* foot_of(const Probe& probe, const View& view) {
  return probe.against.empty() ? nullptr : view.probe(probe.against);
}

std::string common_name(const std::vector<const Probe*>& probes) {
  const Probe& first = *probes[0];
  const auto all = [&](auto same) { return std::ranges::all_of(probes, same); };
  const bool has_own_name = !first.formula.empty() ||
                            (!first.name.empty() && !first.name.starts_with(plain(first).words()));
  if (has_own_name && all([&](const Probe* each) { return each == &first; })) return first.title();
  if (all([&](const Probe* each) {
        return each->formula.empty() && each->measure == first.measure && each->take == first.take;
      }))
    return words_for(first.take) + first.measure;
  if (all([&](const Probe* each) { return each->take == Take::period; })) return "period";
  const Quantity quantity = first.quantity();
  if (!all([&](const Probe* each) { return each->quantity() == quantity; })) return "value";
  if (quantity.noun.empty()) return "number";
  return std::string(quantity.noun.substr(quantity.noun.find(' ') + 1));
}

std::vector<ProbeGroup> groups_of(const View& view) {
  std::vector<ProbeGroup> groups;
  for (std::size_t i = 0; i < view.probes.size(); ++i) {
    const Probe& probe = view.probes[i];
    if (!is_drawn(probe, view)) continue;
    const Probe* const foot = foot_of(probe, view);
    std::string key =
        probe.plot.empty() ? "of " + std::string(probe.quantity().noun) : "titled " + probe.plot;
    if (foot != nullptr) key.append(" against ").append(foot->quantity().noun);
    auto group = std::ranges::find(groups, key, &ProbeGroup::key);
    if (group == groups.end()) group = groups.insert(group, {key, probe.plot});
    group->probes.push_back(i);
    group->up.push_back(&probe);
    if (foot != nullptr) group->along.push_back(foot);
  }
  for (ProbeGroup& group : groups) {
    if (!group.title.empty()) continue;
    group.title = common_name(group.up);
    if (!group.along.empty()) group.title += " against " + common_name(group.along);
  }
  return groups;
}

bool has_plots(const View& view) {
  return !view.probes.empty() || view.display.ledger || view.display.speeds || view.display.density;
}

bool shows_built_in(const View& view, bool Display::*plot) {
  return has_plots(view) ? view.display.*plot : plot != &Display::density;
}

View with_built_in(View view, bool Display::*plot, bool shown) {
  if (!has_plots(view)) view.display.ledger = view.display.speeds = true;
  view.display.*plot = shown;
  return view;
}

Probe probe_for(const Signal& signal) {
  constexpr std::int64_t frames_of_mean = 60;
  Probe probe{plain(signal)};
  probe.smooth = signal.info().jumpy ? frames_of_mean : 1;
  return probe;
}

bool reads_just(const Probe& probe, const Signal& signal) {
  return probe.take == Take::value && plain(probe) == plain(signal);
}

std::optional<std::size_t> plotted(const View& view, const Signal& signal) {
  for (std::size_t i = 0; i < view.probes.size(); ++i) {
    const Probe& probe = view.probes[i];
    if (reads_just(probe, signal) && probe.against.empty() && is_drawn(probe, view)) return i;
  }
  return std::nullopt;
}

void retitle(View& view, const std::string& was, const std::string& now) {
  const Rewrite in_formula = [&](const std::string& name) {
    return name == was ? std::optional("'" + now + "'") : std::nullopt;
  };
  for (Probe& probe : view.probes) {
    if (probe.against == was) probe.against = now;
    if (probe.title() != now) probe.formula = with_names_rewritten(probe.formula, in_formula);
  }
  for (Reference& reference : view.references) {
    if (reference.probe == was) reference.probe = now;
  }
}

View with_probes(View view, const std::vector<Probe>& probes) {
  for (const Probe& probe : probes) {
    if (!plotted(view, probe)) view.probes.push_back(with_free_title(probe, view));
  }
  return view;
}

View without_probes(View view, const std::vector<std::size_t>& probes) {
  std::set<std::string> unwanted = unseen_probes(view);
  for (const std::size_t index : probes) {
    Probe& probe = view.probes[index];
    probe.plot.clear();
    set_foot(view, index, "");
    unwanted.insert(probe.title());
  }
  drop_unless_needed(view, unwanted);
  return view;
}

View with_smoothing(View view, const std::vector<std::size_t>& probes, std::int64_t frames) {
  for (const std::size_t index : probes) view.probes[index].smooth = frames;
  return view;
}

View with_take(View view, const std::vector<std::size_t>& probes, Take take,
               std::optional<double> below) {
  for (const std::size_t index : probes) {
    Probe changed = view.probes[index];
    if (changed.take == take && changed.below == below) continue;
    drop_references(view, changed.title());
    const std::string old_title = changed.title();
    changed.take = take, changed.below = below;
    if (changed.title() != old_title) changed = with_free_title(changed, view);
    view.probes[index] = changed;
    for (Probe& other : view.probes) {
      if (other.against != old_title) continue;
      drop_references(view, other.title());
      other.against = changed.title();
    }
  }
  return view;
}

View against_probe(View view, const std::vector<std::size_t>& probes, const std::string& title) {
  const std::set<std::string> unseen = unseen_probes(view);
  keep_drawn(view, title);
  for (const std::size_t index : probes) set_foot(view, index, title);
  drop_unless_needed(view, unseen);
  return view;
}

View against_measure(View view, const std::vector<std::size_t>& probes,
                     const std::string& measure) {
  const std::set<std::string> unseen = unseen_probes(view);
  for (const std::size_t index : probes) {
    Signal signal = view.probes[index];
    signal.measure = measure, signal.formula = signal.unit = "";
    if (!find_measure(signal.kind(), measure)->takes_only) signal.only.reset();
    Probe foot = probe_for(signal);
    // A running mean lags, so both axes must lag alike.
    foot.smooth = view.probes[index].smooth = std::max(foot.smooth, view.probes[index].smooth);
    const auto same = std::ranges::find_if(view.probes, [&](const Probe& each) {
      return reads_just(each, signal) && each.smooth == foot.smooth && !is_drawn(each, view);
    });
    const std::string title = same != view.probes.end()
                                  ? same->title()
                                  : view.probes.emplace_back(with_free_title(foot, view)).title();
    set_foot(view, index, title);
  }
  drop_unless_needed(view, unseen);
  return view;
}

}  // namespace ballpit::ui
