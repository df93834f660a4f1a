// What a probe's formula sees while a run goes on.
#include <cmath>

#include "ballpit/instruments/view.hpp"
#include "ballpit/schema/kinds.hpp"

namespace ballpit {
namespace {

std::optional<Subject> thing_called(const std::string& name, const World& world) {
  if (std::optional<Subject> thing = numbered_thing(name))
    return world.has(thing->kind, thing->id) ? thing : std::nullopt;
  const auto found = world.find(name);
  return found ? std::optional(Subject{found->first, found->second}) : std::nullopt;
}

Value key_now(const Field& field, const std::optional<Subject>& thing, const World& world) {
  const Scene& parts = world.parts();
  if (!thing) return field.get(&parts.settings);
  Value value;
  if (thing->kind == Kind::ball) {
    const Ball ball = world.ball(thing->id);
    value = field.get(&ball);
  } else {
    with_kind(thing->kind,
              [&](auto info) { value = field.get(find_by_id(parts.*info.list, thing->id)); });
  }
  return own_or_worlds(field, value, parts.settings);
}

double number_now(const std::string& path, const View& view, Meter& meter) {
  const World& world = meter.world();
  if (path == "t") return static_cast<double>(world.frame()) * view.in_formulas(quantities::time);
  const auto [name, key] = split_path(path);
  Signal signal{name.empty() ? std::nullopt : thing_called(name, world), key};
  if (!name.empty() && !signal.of) return NAN;
  if (const Measure* const measure = find_measure(signal.kind(), key)) {
    if (signal.kind() == Kind::range) signal.of->name = world.name_of(Kind::range, signal.of->id);
    return meter.read(signal).value_or(NAN) * view.in_formulas(measure->quantity);
  }
  // A name may have passed to a thing of another kind.
  const Keys& keys = (signal.of ? schema_of(signal.of->kind) : schema_of<Settings>()).fields;
  const auto field = std::ranges::find(keys, key, &Field::name);
  const Value value = field != keys.end() ? key_now(*field, signal.of, world) : Value{};
  const auto* const number = std::get_if<double>(&value);
  return number != nullptr ? *number * view.in_formulas(field->quantity) : NAN;
}

}  // namespace

double read_formula(const Probe& probe, const View& view, Meter& meter,
                    const std::function<double(std::size_t)>& value_of_probe) {
  const Formula formula(probe.formula);
  const double value = formula.value(formula.look_up([&](const std::string& name) {
    const Probe* const other = view.other_probe(name, probe);
    if (other == nullptr) return number_now(name, view, meter);
    return value_of_probe(static_cast<std::size_t>(other - view.probes.data())) *
           view.in_formulas(other->quantity());
  }));
  return value / view.in_formulas(probe.measured());
}

}  // namespace ballpit
