// Friction's memory: a record for each pair of balls whose surfaces have a hold on each other.
#pragma once

#include <algorithm>
#include <vector>

#include "ballpit/scene.hpp"
#include "physics/support/exact_sum.hpp"

namespace ballpit::solver {

/// A Grip without its ids. Taking the two balls the other way round turns the twist's sign.
struct Strain {
  double stretch = 0;
  double twist = 0;

  [[nodiscard]] bool is_slack() const { return stretch == 0 && twist == 0; }
  [[nodiscard]] double squared() const { return stretch * stretch + twist * twist; }
};

/// The records are in no order, and a slack one is the same as none.
class Grips {
 public:
  /// Of Strain::squared(), as of the last frame or edit. It gives the energy that they hold.
  ExactSum squares;

  [[nodiscard]] bool empty() const { return records_.empty(); }
  void add(Id a, Id b, Strain strain) {
    if (strain.is_slack()) return;
    // Adding 0 turns -0 into 0, which must not depend on the order of the two.
    records_.push_back(
        {std::min(a, b), std::max(a, b), strain.stretch + 0.0, strain.twist * sign(a, b) + 0.0});
  }
  /// These two leave `squares` alone.
  void clear();
  void swap_records(Grips& other);
  void sum_squares();

  /// To be called between add() and find().
  void index() { by_lower_.link(records_, &Grip::ball); }
  [[nodiscard]] Strain find(Id a, Id b) const {
    const Id lower = a < b ? a : b;
    const Id higher = a < b ? b : a;
    for (std::uint32_t at = by_lower_.first(lower); at != Chains::end; at = by_lower_.next[at]) {
      const Grip& grip = records_[at];
      if (grip.other == higher && grip.ball == lower)
        return {grip.stretch, grip.twist * sign(a, b)};
    }
    return {};
  }
  /// Lets go of all that a ball holds. Only the first call after add() looks at the other records.
  void release(Id ball);

  template <class Visit>
  void for_each(Visit visit) const {
    for (const Grip& grip : records_) {
      if (!Strain{grip.stretch, grip.twist}.is_slack()) visit(grip);
    }
  }
  [[nodiscard]] std::vector<Grip> by_ids() const;

 private:
  /// With no branch, as which id is lower cannot be predicted.
  static double sign(Id a, Id b) { return 2 * static_cast<int>(a < b) - 1; }

  /// A hash table from the id at one end to its records. It leaves them where they are, in the
  /// order of the neighbour lists, so that neighbours' records share the cache.
  struct Chains {
    static constexpr std::uint32_t end = 0xffffffff;
    std::vector<std::uint32_t> heads;
    std::vector<std::uint32_t> next;  ///< for each record; empty until linked

    [[nodiscard]] std::size_t bucket(Id id) const {
      return static_cast<std::size_t>(std::uint64_t{id * 0x9e3779b9U} * heads.size() >> 32);
    }
    [[nodiscard]] std::uint32_t first(Id id) const {
      return next.empty() ? end : heads[bucket(id)];
    }
    void link(const std::vector<Grip>& records, Id Grip::*key);
  };

  std::vector<Grip> records_;
  Chains by_lower_;
  Chains by_higher_;
};

}  // namespace ballpit::solver
