#include "ballpit/instruments/signal.hpp"

#include <atomic>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {

std::uint64_t Origin::new_maker() {
  static std::atomic<std::uint64_t> last = setup;
  return ++last;
}

const Measure* find_measure(std::optional<Kind> kind, std::string_view name) {
  const auto found = std::ranges::find(measures_of(kind), name, &Measure::name);
  return found == measures_of(kind).end() ? nullptr : &*found;
}

void ask_for(Reports reports, World& world) {
  world.report_wall_forces(reports >= Reports::walls);
  world.report_ball_forces(reports >= Reports::balls);
}

const Measure& Signal::info() const {
  if (take == Take::settle && !below)
    throw Error("take = \"settle\" needs a bound to stay under; add below = ...");
  if (take != Take::settle && below) throw Error("below goes with take = \"settle\"");
  if (formula.empty() && !unit.empty())
    throw Error("unit goes with a formula; a measure has its own");
  if (!formula.empty()) {
    static const Measure by_formula{};
    if (of || only || !measure.empty())
      throw Error(
          "a formula stands in place of a thing and its measure; name them in it, as in cue.speed");
    return by_formula;
  }
  if (const Measure* const found = find_measure(kind(), measure)) {
    if (only && !found->takes_only)
      throw Error(
          "only picks the balls for the measures 'balls' and 'temperature', and for a centre");
    return *found;
  }
  for_each_kind([&](auto other) {
    if (of || find_measure(other.kind, measure) == nullptr) return;
    throw Error("the measure " + quote(measure) + " belongs to one " + name_of(other.kind) +
                "; add " + name_of(other.kind) + " = ID");
  });
  std::vector<std::string_view> names;
  for (const Measure& each : measures_of(kind())) names.push_back(each.name);
  throw Error("unknown measure " + quote(measure) + (of ? " for " + one_of(of->kind) : "") + "; " +
              suggest(measure, names));
}

Reports Signal::needs() const {
  Reports most = info().needs;
  if (formula.empty()) return most;
  const Formula parsed(formula);
  for (const Formula::Name& name : parsed.names()) {
    for (const Kind each : {Kind::ball, Kind::segment}) {
      const Measure* const found = find_measure(each, split_path(name.text).second);
      if (found != nullptr) most = std::max(most, found->needs);
    }
  }
  return most;
}

Trace Signal::new_trace(std::int64_t first_frame, std::int64_t smooth) const {
  Trace trace(first_frame, take, smooth);
  trace.below = below.value_or(0);
  trace.adds_up = is_count();
  return trace;
}

std::string Signal::words() const {
  const std::string what = (only ? to_text(*only) + " " : "") + measure + formula;
  if (!of) return words_for(take) + what;
  if (of->name && of->kind != Kind::range) return words_for(take) + *of->name + " " + what;
  return words_for(take) + (of->name
                                ? what + " in " + quote(*of->name)
                                : name_of(of->kind) + " " + std::to_string(of->id) + " " + what);
}

const Measures& Meter::measures() {
  if (!measures_) measures_ = world_.measures();
  return *measures_;
}

std::optional<double> Meter::read(const Signal& signal) {
  const std::optional<Subject>& of = signal.of;
  if (of && of->name && of->kind != Kind::range) {
    const auto found = world_.find(*of->name);
    if (!found || found->first != of->kind) return std::nullopt;
    Signal by_id = signal;
    by_id.of->id = found->second;
    return signal.info().read(*this, by_id);
  }
  if (of && !of->name && !world_.has(of->kind, of->id)) return std::nullopt;
  return signal.info().read(*this, signal);
}

}  // namespace ballpit
