#include "ballpit/history/logged_edit.hpp"

#include <set>

#include "ballpit/schema/kinds.hpp"

namespace ballpit {
namespace {

/// Puts the subjects' ids into the edit. Returns the parts that lack one.
std::set<std::size_t> fill_in(Edit& edit, const std::vector<LoggedEdit::Named>& subjects) {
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

LoggedEdit::LoggedEdit(TimedEdit timed, const Births& births) : TimedEdit(std::move(timed)) {
  convert_ids(edit, [&](Kind kind, Id id, std::size_t /*part*/) {
    subjects.push_back({births.origin_of(kind, id), id});
    return id;
  });
}

const LoggedEdit::Named* LoggedEdit::missing() const {
  const auto found = std::ranges::find(subjects, no_id, &Named::id);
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

void LoggedEdit::drop_changes(const std::vector<Assignment>& keys) {
  auto& change = std::get<Change>(edit);
  auto subject = subjects.begin() + 1;
  for (const Field& field : schema_of(change.kind).fields) {  // in the order of convert_ids()
    const auto set = std::ranges::find(change.values, field.name, &Assignment::key);
    if (!field.names_a_ball || set == change.values.end() || set->value == Value{}) continue;
    const bool goes = std::ranges::count(keys, field.name, &Assignment::key) > 0;
    subject = goes ? subjects.erase(subject) : subject + 1;
  }
  drop_keys(change.values, keys);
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
        births.record(id++, {.kind = info.kind, .maker = maker, .index = i});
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
