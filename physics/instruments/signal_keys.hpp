// The keys by which a probe or an expectation says what it measures.
#pragma once

#include "ballpit/instruments/signal.hpp"
#include "ballpit/schema/kinds.hpp"
#include "physics/schema/keys.hpp"

namespace ballpit {

/// `ball = 3`, or for a range, `range = "left"`.
template <class Entry, Kind K>
Field subject_key() {
  Field field{.name = schema_of(K).name,
              .help = "Measure this one.",
              .allowed = numbers::id.allowed,
              .type = K == Kind::range ? FieldType::text : FieldType::whole,
              .optional = true};
  field.get = [](const void* entry) -> Value {
    const std::optional<Subject>& of = static_cast<const Entry*>(entry)->of;
    if (!of || of->kind != K || (of->name && K != Kind::range)) return {};
    return of->name ? Value(*of->name) : Value(of->id);
  };
  field.put = [](void* entry, const Value& value) {
    std::optional<Subject>& of = static_cast<Entry*>(entry)->of;
    if (value == Value{}) return;
    if (of) throw Error("this is about " + one_of(of->kind) + " or " + one_of(K) + ", not both");
    const auto* const name = std::get_if<std::string>(&value);
    of = name != nullptr ? Subject{K, no_id, *name}
                         : Subject{K, static_cast<Id>(std::get<double>(value))};
  };
  return field;
}

/// `of = "cue"`. The reader finds its kind, and its id if the scene starts with it.
template <class Entry>
Field of_key() {
  Field field{
      .name = "of", .help = "The name of the thing.", .type = FieldType::text, .optional = true};
  field.get = [](const void* entry) -> Value {
    const std::optional<Subject>& of = static_cast<const Entry*>(entry)->of;
    return of && of->name && of->kind != Kind::range ? Value(*of->name) : Value{};
  };
  return field;
}

template <class Entry>
Keys signal_keys() {
  Keys keys = of_key<Entry>();
  for_each_kind([&]<class Info>(Info /*info*/) {
    if (!measures_of(Info::kind).empty()) keys.push_back(subject_key<Entry, Info::kind>());
  });
  return {keys,
          needed(key<&Signal::measure, Entry>("measure", "What to measure.")),
          key<&Signal::only, Entry>("only", "Count only the balls of this colour."),
          key<&Signal::take, Entry>("take", "What is made of the frames so far."),
          key<&Signal::below, Entry>("below", "What it has to stay under, to have settled.",
                                     numbers::of_subject),
          kept<&Entry::so_far>("so_far", {})};
}

}  // namespace ballpit
