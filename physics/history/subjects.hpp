// Keeps probes, marks, sliders and expectations on their thing while its id changes.
#pragma once

#include <functional>

#include "physics/instruments/expectation.hpp"
#include "physics/instruments/view.hpp"

namespace ballpit {

/// How an entry names its thing, and which thing is meant.
struct Subject {
  Kind kind = Kind::ball;
  Id id = no_id;
  std::optional<std::string> name{};  ///< a gauge names a range in this way, and has no id for it
  std::optional<Origin> origin{};     ///< without one, the id or name stands for itself

  friend bool operator==(const Subject&, const Subject&) = default;
};

/// Nothing for an entry that is about the world or a fill.
std::optional<Subject> subject_of(const Probe& probe);
std::optional<Subject> subject_of(const Mark& mark);
std::optional<Subject> subject_of(const Slider& slider);
std::optional<Subject> subject_of(const Expectation& expectation, std::optional<Origin> origin);
std::vector<Subject> subjects_of(const View& view);

/// Gives a subject the id, name or origin that it has somewhere else. Returns false if it is not
/// there.
using Lookup = std::function<bool(Subject&)>;

/// Gives each subject the origin of what it names in the world that has these parts.
Lookup origins_in(const Births& births, const Scene& parts);
/// Gives each subject the id that its origin was given.
Lookup ids_in(const Births& births);

/// These return false, and change nothing, if the subject is not there.
bool repoint(Probe& probe, const Lookup& lookup);
bool repoint(Mark& mark, const Lookup& lookup);
bool repoint(Slider& slider, const Lookup& lookup);
bool repoint(Expectation& expectation, std::optional<Origin> origin, const Lookup& lookup);

/// Repoints each entry that it can. A made-up title changes with its id, and what refers to it
/// follows.
void follow(View& view, const Lookup& lookup);
/// The view for another run or for a file, without the entries whose subject is not there or those
/// that need them. `births` says what the id in the ghost's key means.
View carried(View view, const Births& births, const Lookup& lookup);
/// Gives `view` the entries of `old` that carried() would leave out.
void add_lost(View& view, const View& old, const Lookup& lookup);

}  // namespace ballpit
