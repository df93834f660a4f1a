#include "physics/history/logged_edit.hpp"

#include <cmath>
#include <set>

#include "physics/schema/kinds.hpp"

namespace ballpit {
namespace {

/// Keys such as `follow` are known by their limits, so a new one needs nothing here.
bool names_a_ball(const Field& field) {
  return field.type == FieldType::whole && field.allowed.max == no_id - 1;
}

/// Replaces each id in an edit by `convert(kind, id, part)`, always in the same order. `part` is
/// the place in an Add or a Remove of the thing that the id belongs to.
template <class Convert>
void convert_ids(Edit& edit, Convert convert) {
  const auto in_value = [&](Value& value, std::size_t part) {
    auto* const number = std::get_if<double>(&value);
    if (number != nullptr && *number >= 0 && *number < no_id && *number == std::floor(*number))
      *number = convert(Kind::ball, static_cast<Id>(*number), part);
  };
  const auto in_things = [&]<class Thing>(std::span<Thing> things) {
    for (const Field& field : schema_of<Thing>().fields) {
      for (std::size_t i = 0; names_a_ball(field) && i < things.size(); ++i) {
        Value value = field.get(&things[i]);
        in_value(value, i);
        field.put(&things[i], value);
      }
    }
  };
  const auto in_change = [&](Change& change) {
    change.id = convert(change.kind, change.id, 0);
    for (const Field& field : schema_of(change.kind).fields) {
      for (Assignment& each : change.values) {
        if (names_a_ball(field) && each.key == field.name) in_value(each.value, 0);
      }
    }
  };
  std::visit(Overloaded{[](Set&) {}, in_change,
                        [&]<class Thing>(Add<Thing>& add) { in_things(std::span(add.things)); },
                        [&](Hand& hand) { in_things(std::span<Hand>(&hand, 1)); },
                        [&](Kick& kick) { in_things(std::span<Kick>(&kick, 1)); },
                        [&](Remove& remove) {
                          for (std::size_t i = 0; i < remove.ids.size(); ++i)
                            remove.ids[i] = convert(remove.kind, remove.ids[i], i);
                        }},
             edit);
}

/// Puts the subjects' ids into the edit. Returns the parts that lack one.
std::set<std::size_t> fill_in(Edit& edit, const std::vector<LoggedEdit::Subject>& subjects) {
  std::set<std::size_t> lacking;
  auto subject = subjects.begin();
  convert_ids(edit, [&](Kind /*kind*/, Id /*id*/, std::size_t part) {
    if (subject->id == no_id) lacking.insert(part);
    return subject++->id;
  });
  return lacking;
}

/// Returns whether any are left.
template <class Part>
bool leave_out(const std::set<std::size_t>& places, std::vector<Part>& parts) {
  std::vector<Part> kept;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!places.contains(i)) kept.push_back(std::move(parts[i]));
  }
  parts = std::move(kept);
  return !parts.empty();
}

}  // namespace

LoggedEdit::LoggedEdit(TimedEdit timed, std::uint64_t serial, const Births& births)
    : TimedEdit(std::move(timed)), serial(serial) {
  convert_ids(edit, [&](Kind kind, Id id, std::size_t /*part*/) {
    subjects.push_back({births.origin_of(kind, id), id});
    return id;
  });
}

const LoggedEdit::Subject* LoggedEdit::missing() const {
  const auto found = std::ranges::find(subjects, no_id, &Subject::id);
  return found == subjects.end() ? nullptr : &*found;
}

std::optional<Edit> LoggedEdit::as_played() const {
  if (refused) return std::nullopt;
  Edit present = edit;
  const std::set<std::size_t> lacking = fill_in(present, subjects);
  if (lacking.empty()) return present;
  if (std::holds_alternative<Hand>(present)) return Hand{};
  const bool any_left = std::visit(
      Overloaded{[&]<class Thing>(Add<Thing>& add) { return leave_out(lacking, add.things); },
                 [&](Remove& remove) { return leave_out(lacking, remove.ids); },
                 [](auto&) { return false; }},
      present);
  return any_left ? std::optional(std::move(present)) : std::nullopt;
}

void LoggedEdit::record_births(const Scene& parts, Births& births) const {
  for_each_kind([&](auto info) {
    const auto* const add = std::get_if<Add<ThingOf<decltype(info)>>>(&edit);
    if (add == nullptr) return;
    std::set<std::size_t> lacking;
    if (missing() != nullptr) {
      Edit copy = edit;
      lacking = fill_in(copy, subjects);
    }
    Id id = parts.progress.*info.counter - static_cast<Id>(add->things.size() - lacking.size());
    for (Id i = 0; i < add->things.size(); ++i) {
      if (!lacking.contains(i))
        births.record(id++, {.kind = info.kind, .maker = serial, .index = i});
    }
  });
}

void name_ranges(Edit& edit, const Scene& parts, std::span<const LoggedEdit> later) {
  auto* const add = std::get_if<Add<Range>>(&edit);
  if (add == nullptr) return;
  std::vector<const std::vector<Range>*> others{&parts.ranges};
  for (const LoggedEdit& each : later) {
    if (const auto* const more = std::get_if<Add<Range>>(&each.edit))
      others.push_back(&more->things);
  }
  for (std::size_t i = 0; i < add->things.size(); ++i) {
    if (!add->things[i].name.empty()) continue;
    std::string name = "range " + std::to_string(parts.progress.next_range + i);
    const auto has_name = [&](std::span<const Range> ranges) {
      return std::ranges::count(ranges, name, &Range::name) > 0;
    };
    while (has_name(std::span(add->things).first(i)) ||
           std::ranges::any_of(others, [&](const auto* ranges) { return has_name(*ranges); }))
      name += "+";
    add->things[i].name = std::move(name);
  }
}

}  // namespace ballpit
