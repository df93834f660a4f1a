// Makes what has been built during a run part of its setup.
//
// While a run goes on, building is logged at its frame like any other edit, so that rewinding stays
// exact. A SetupBuilder plays those edits on the starting scene with no time passing. Ids are then
// counted afresh, and every thing keeps its origin.
#pragma once

#include <limits>
#include <map>
#include <memory>
#include <set>

#include "ballpit/history/timeline.hpp"

namespace ballpit {

class DryRun;

class SetupBuilder {
 public:
  /// `births` gives the origin of each id in `start` and in the run that grew from it.
  SetupBuilder(Scene start, const Births& births);

  /// Takes in every change to the scene that was made by hand up to the frame `until`. Later ones
  /// and the file's own edits stay timed, and the throws that were made by then are dropped.
  void take(std::span<const LoggedEdit> log,
            std::int64_t until = std::numeric_limits<std::int64_t>::max());
  /// Changes the world's keys, over any edit of them at the first frame.
  void set(const std::vector<Assignment>& values);
  /// Changes a key of a thing as an edit of the file would, so a link with no length of its own
  /// follows its balls. Returns whether the setup has that thing. Throws Error for a bad value.
  bool set(Origin thing, const Assignment& value);
  /// Nothing if the setup does not have that thing.
  [[nodiscard]] std::optional<Value> get(Origin thing, std::string_view key) const;
  /// Makes the first frame frame 0, with a clean ledger.
  void start_afresh();

  /// Gives a subject that names a range the name which that has here. False if it is erased.
  bool rename(Subject& subject) const;
  [[nodiscard]] Script finish() const;

  Settings settings;
  std::vector<Fill> fills;

 private:
  [[nodiscard]] std::optional<Id> id_of(Origin origin) const;
  void build(const LoggedEdit& edit);
  void play(LoggedEdit& edit);
  void note_ranges();
  /// Those that nobody gave a length, and whose balls are still that far apart.
  [[nodiscard]] std::vector<Id> links_as_measured() const;
  void return_to_fills(Scene& scene, std::map<std::pair<int, int>, Id>& in_fills) const;

  Scene start_;
  const Births& births_;
  std::shared_ptr<DryRun> built_;
  std::map<Id, std::pair<int, int>>
      fill_places_;             // of each ball that came from one: it, and the turn
  std::set<Id> touched_balls_;  // which then have to be listed by themselves
  std::set<Id> measured_links_;
  std::map<std::string, Id> ranges_;  // by every name that they have had
  std::vector<LoggedEdit> timed_;
  Progress progress_;
  bool changed_ = false;
};

}  // namespace ballpit
