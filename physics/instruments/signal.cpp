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

const Measure& Signal::info() const {
  if (const Measure* const found = find_measure(kind(), measure)) {
    if (only && !found->takes_only)
      throw Error("only picks the balls for the measures 'balls' and 'temperature'");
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

std::string Signal::words() const {
  const std::string what = (only ? to_text(*only) + " " : "") + measure;
  if (!of) return words_for(take) + what;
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
  if (of && !of->name && !world_.has(of->kind, of->id)) return std::nullopt;
  return signal.info().read(*this, signal);
}

}  // namespace ballpit
