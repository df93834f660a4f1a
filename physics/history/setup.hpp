// Makes what has been built during a run part of its setup.
//
// While a run goes on, building is logged at its frame like any other edit, so that rewinding stays
// exact. A Draft plays those edits on the starting scene with no time passing. What it gives back
// is an ordinary experiment, whose ids have been counted afresh; origins (births.hpp) say which is
// which.
#pragma once

#include <limits>
#include <map>

#include "physics/history/logged_edit.hpp"
#include "physics/history/subjects.hpp"
#include "physics/model/spawn.hpp"

namespace ballpit {

struct Drafted {
  Experiment experiment;  ///< with no expectations
  /// Which id each origin of the old run gets in the new one, as far as was asked for.
  Births births;
  std::map<std::string, std::string> range_names;  ///< the new name of each that is left

  /// A Lookup from the old run into the new one.
  bool find(Subject& subject) const;
};

class Draft {
 public:
  /// `births` gives the origin of each id in `start`.
  Draft(Scene start, const Births& births);

  /// Takes in the building that was done by hand up to the frame `until`. The other building and
  /// the file's own edits stay timed, and the rest that was done by hand by then is dropped.
  void take(std::span<const LoggedEdit> log,
            std::int64_t until = std::numeric_limits<std::int64_t>::max());
  /// Changes the world's keys, over any edit of them at the first frame.
  void set(const std::vector<Assignment>& settings);
  /// Changes a key of a thing as an edit of the file would, so a link with no length of its own
  /// follows its balls. Returns whether the setup has that thing. Throws Error for a bad value.
  bool set(Origin thing, const Assignment& value);
  /// Nothing if the setup does not have that thing.
  [[nodiscard]] std::optional<Value> get(Origin thing, std::string_view key) const;
  std::vector<Fill>& fills() { return scene_.fills; }
  [[nodiscard]] const Settings& settings() const { return scene_.settings; }
  /// Makes the first frame frame 0, with a clean ledger.
  void start_afresh();

  /// Traces emitted balls up to the frame `until` and the birth of the `awaited`. Throws Error if
  /// no world can be made of it.
  [[nodiscard]] Drafted finish(std::int64_t until, std::span<const Subject> awaited = {}) const;

 private:
  /// What is known of a thing besides its keys.
  struct Note {
    Origin origin;
    std::optional<FillPlace> place{};  ///< of a ball that came from a fill
    bool touched = false;              ///< such a ball then has to be listed by itself
    bool measured = false;             ///< a link whose length nobody gave
  };

  [[nodiscard]] std::optional<Id> id_of(Origin origin) const;
  bool build(LoggedEdit edit);
  template <class Thing>
  void add(const Add<Thing>& add, std::uint64_t serial);
  void change(const Change& change);
  void remove(const Remove& remove);
  void forget_compression();
  void touch(std::optional<Id> ball);
  [[nodiscard]] double distance_across(const Link& link) const;
  Scene tidy_scene(std::map<Id, Id>& ball_ids, Births& births) const;

  Scene start_;  // as given
  Scene scene_;  // with every ball listed and every id given; its fills only stand by
  const Births& births_;
  std::map<Kind, std::map<Id, Note>> notes_;
  std::map<Origin, Id> built_;
  std::vector<FillPlace> erased_;
  std::map<std::string, std::string> range_names_;
  std::vector<LoggedEdit> timed_;
  std::int64_t shift_ = 0;  // frames to take off the timed edits
  bool changed_ = false;
};

}  // namespace ballpit
