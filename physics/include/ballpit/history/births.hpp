// Which id each Origin has in one run. Whatever has to mean one thing for good keeps its origin,
// and asks here at the moment of use.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "ballpit/instruments/subject.hpp"

namespace ballpit {

/// How many balls each emitter has given so far.
std::vector<int> emitted_counts_of(const Scene& parts);

/// Which origin each id was given to.
///
/// A rewind leaves it alone, so above a world's next ids it may tell of a future that will not come
/// again. Replaying mends that: the first birth that differs wipes out the later ones of its kind.
class Births {
 public:
  /// Starts with the things of a setup, from its World::parts().
  explicit Births(const Scene& parts);

  /// The `count` ids from `id` on went to as many origins from `origin` on.
  void record(Id id, Origin origin, Id count = 1);
  /// Records a frame's emitted balls, given emitted_counts_of() as it began.
  void record_emissions(const std::vector<int>& before, const Scene& parts);
  /// Leaves only what has happened in this world.
  void forget_future(const Scene& parts);

  [[nodiscard]] Origin origin_of(Kind kind, Id id) const;
  /// The id that it was given. The thing may be gone, or yet to come.
  [[nodiscard]] std::optional<Id> id_of(Origin origin) const;
  /// Whether it has been given one, or else is a ball of an emitter that has.
  [[nodiscard]] bool may_come(Origin origin) const {
    return id_of(origin) ||
           (origin.emitter != no_id && id_of({Kind::emitter, origin.maker, no_id, origin.emitter}));
  }
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// Consecutive ids with consecutive origins.
  struct Batch {
    Origin first;
    Id count;
  };

  void forget_from(Kind kind, Id id);

  std::map<std::pair<Kind, Id>, Batch> batches_;  // by first id
  std::map<Origin, Id> first_ids_;
};

}  // namespace ballpit
