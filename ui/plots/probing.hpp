// Which plots a view asks for, and the changes to a view that add, alter and remove them.
#pragma once

#include "ballpit/instruments/view.hpp"

namespace ballpit::ui {

/// Probes that share a plot.
struct ProbeGroup {
  std::string key;
  std::string title;
  std::vector<std::size_t> probes{};
  std::vector<const Probe*> up{};     ///< the same, in the view that was given
  std::vector<const Probe*> along{};  ///< those that they are plotted against
};
std::vector<ProbeGroup> groups_of(const View& view);
/// The probe that it is plotted against, or null for time.
const Probe* foot_of(const Probe& probe, const View& view);
/// What to call an axis that these share.
std::string common_name(const std::vector<const Probe*>& probes);

bool has_plots(const View& view);
/// A view with no plots of its own shows the ledger and the speeds.
bool shows_built_in(const View& view, bool Display::*plot);
View with_built_in(View view, bool Display::*plot, bool shown);

/// A probe of the signal, with a running mean if its measure is jumpy.
Probe probe_for(const Signal& signal);
/// Whether it shows that measure of that thing, frame by frame.
bool reads_just(const Probe& probe, const Signal& signal);
/// The probe that plots this signal's value against time, if there is one.
std::optional<std::size_t> plotted(const View& view, const Signal& signal);

// Each of these keeps the view whole: names stay distinct, and nothing names a probe that has gone.

/// For a probe that has been given another title.
void retitle(View& view, const std::string& was, const std::string& now);
/// Leaves out those that are plotted already.
View with_probes(View view, const std::vector<Probe>& probes);
/// One that another is plotted against stays, unseen.
View without_probes(View view, const std::vector<std::size_t>& probes);
View with_smoothing(View view, const std::vector<std::size_t>& probes, std::int64_t frames);
View with_take(View view, const std::vector<std::size_t>& probes, Take take,
               std::optional<double> below = {});
/// Against the probe with this title, or against time if it is empty.
View against_probe(View view, const std::vector<std::size_t>& probes, const std::string& title);
/// Each against another measure of its own thing.
View against_measure(View view, const std::vector<std::size_t>& probes, const std::string& measure);

}  // namespace ballpit::ui
