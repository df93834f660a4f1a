// What a thing is, as against the id that it happens to have.
//
// Ids count up in order of creation, so anything added in the past moves the ids of all that came
// after it. Where a thing came from never moves. Whatever has to mean one thing for good keeps its
// Origin, and asks Births for its id at the moment of use.
#pragma once

#include <compare>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "ballpit/edit.hpp"

namespace ballpit {

struct Origin {
  static constexpr std::uint64_t setup = 0;
  /// For an id in a file that cannot be traced to any thing. It stands for itself.
  static constexpr std::uint64_t untraced = ~std::uint64_t{0};

  Kind kind = Kind::ball;
  std::uint64_t maker = setup;  ///< the serial of the edit that added it, or added its emitter
  Id emitter = no_id;           ///< for an emitted ball, the `index` of its emitter
  Id index = 0;  ///< its id in the setup, its place in the edit, or its turn at the emitter

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 mistakes the 0 in what this expands to
  friend std::strong_ordering operator<=>(const Origin&, const Origin&) = default;
};

/// The id that the next thing of this kind will get.
Id next_id(const Scene& parts, Kind kind);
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
