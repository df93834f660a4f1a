// Gives probes, marks, sliders and expectations the id that their thing has in some world or file.
#pragma once

#include <functional>

#include "ballpit/history/births.hpp"
#include "ballpit/instruments/view.hpp"

namespace ballpit {

std::vector<Subject> subjects_of(const View& view);

/// Gives a subject the id, name or origin that it has somewhere else. Returns false if it is not
/// there.
using Lookup = std::function<bool(Subject&)>;

/// Gives each subject the origin of what it names in the world that has these parts.
Lookup origins_in(const Births& births, const Scene& parts);
/// Gives each subject the id that its origin was given.
Lookup ids_in(const Births& births);

/// These return false, and change nothing, if the subject is not there.
bool repoint(Signal& signal, const Lookup& lookup);
bool repoint(Mark& mark, const Lookup& lookup);
bool repoint(Slider& slider, const Lookup& lookup);

/// Repoints each entry that it can. A made-up title changes with its id, and what refers to it
/// follows.
void follow(View& view, const Lookup& lookup);
/// Does the same for paths such as ball.0.vx, where `births` says what their ids mean.
Rewrite repointing(const Births& births, const Lookup& lookup);
/// The view for another run or for a file, without the entries whose subject is not there or those
/// that need them. `births` says what the ids in its formulas and in the ghost's key mean.
View carried(View view, const Births& births, const Lookup& lookup);

}  // namespace ballpit
