// An edit that knows which things it is about, whatever their ids have become.
#pragma once

#include <span>

#include "ballpit/history/births.hpp"
#include "ballpit/history/experiment.hpp"

namespace ballpit {

/// The ids in `edit` are those of when it was made. Only `subjects` says what they mean.
struct LoggedEdit : TimedEdit {
  struct Named {
    Origin origin;
    Id id = no_id;  ///< when the edit was last played; no_id if the thing was not there
  };

  /// Takes the ids in the edit to mean what they do in `births`.
  LoggedEdit(TimedEdit timed, const Births& births);

  std::uint64_t maker = Origin::new_maker();  ///< of what it adds
  std::vector<Named> subjects;                ///< one for each id in the edit
  bool refused = false;                       ///< by the world, when it was last played
  /// For the setup alone, which takes these first: where this left the things that it placed.
  std::vector<LoggedEdit> places;

  /// The first subject that was not there when it was last played, or null.
  [[nodiscard]] const Named* missing() const;
  [[nodiscard]] bool played_whole() const { return !refused && missing() == nullptr; }
  /// With the ids of when it was last played, and without the parts whose subject was missing.
  /// A hand whose ball was missing lets go.
  [[nodiscard]] std::optional<Edit> as_played() const;
  /// Takes these keys out of a Change.
  void drop_changes(const std::vector<Assignment>& keys);
  /// Records what as_played() has just added to the world that has these parts.
  void record_births(const Scene& parts, Births& births) const;

  /// Applies what still can be to a World or a DryRun. Throws Error if that refuses it.
  template <class Target>
  void play(Target& target, Births& births) {
    for (Named& subject : subjects) {
      const std::optional<Id> id = births.id_of(subject.origin);
      subject.id = id && target.has(subject.origin.kind, *id) ? *id : no_id;
    }
    refused = false;
    const std::optional<Edit> present = as_played();
    if (!present) return;
    try {
      target.apply(*present);
    } catch (const Error&) {
      refused = true;
      throw;
    }
    record_births(target.parts(), births);
  }
};

/// Gives each unnamed range that the edit adds the name that the world would, as that comes from an
/// id and has to outlast it. Keeps clear of the names that `later` edits give.
void name_ranges(Edit& edit, const Scene& parts, std::span<const LoggedEdit> later = {});

}  // namespace ballpit
