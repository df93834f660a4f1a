// Works out the hits between balls in a step, in order of time, before anything moves.
//
// A ball's path is a parabola, or a few if it meets walls. Where two paths touch fast, both balls
// are flown to that moment and given their impulse, and each looks again at its neighbours. All
// that is done on copies, so a plan that fails costs nothing, and the Mover carries on from one
// that stands.
#pragma once

#include "physics/plain_solid.hpp"
#include "physics/solver/solid/hit_search.hpp"

namespace ballpit::solver {

class HitPlanner {
 public:
  /// Why the step has to be taken again.
  struct Failure {
    Slot a;
    Slot b;
    /// Of a hit in a run that does not die out; or 0 if two balls would sink in too fast.
    double speed = 0;
  };

  // What the plan comes to:
  HeadStarts head_starts;
  std::vector<Mover::DeflectedLeg> legs;  ///< up to those, by slot
  FlightBooks books;
  std::vector<Hit> hits;  ///< between solid balls, timed from the start of the frame
  WallReports reports;

  /// `deep` is for HitSearch::find_pairs().
  std::optional<Failure> plan(const Step& step, HitSearch& search, std::span<const Pair> deep);
  void forget();

 private:
  struct Event {
    double time;
    std::uint32_t round;  // of hits at one moment, those of the least hit balls go first
    std::array<std::uint32_t, 2> ranks;
    bool is_too_deep;
    std::array<Slot, 2> balls;
    std::array<std::uint32_t, 2> hits;  // that they had had

    bool operator>(const Event& other) const {
      return std::tie(time, round, ranks, is_too_deep, balls, hits) >
             std::tie(other.time, other.round, other.ranks, other.is_too_deep, other.balls,
                      other.hits);
    }
  };

  HeadStart& start_of(const Step& step, Slot slot);
  void foresee(const Step& step, HeadStart& start);
  std::span<const Leg> path_of(const Step& step, Slot slot, std::vector<Leg>& scratch);
  [[nodiscard]] std::uint32_t hits_of(const Step& step, Slot slot) const;
  void follow(const Step& step, Slot a, Slot b, double from);
  void fly_to(const Step& step, HeadStart& start, double time);
  plain::Party bring(const Step& step, Slot slot, double time, Vec2& place);
  void feel_out_linkages(const Step& step, const Event& event, Vec2 normal, bool rubs,
                         std::array<plain::Party, 2>& parties);
  double collide(const Step& step, const Event& event, const plain::JointHit* pushed = nullptr);
  [[nodiscard]] bool is_stale(const Step& step, const Event& event) const;
  void take_moment(const Step& step, const HitSearch& search);
  bool push_together(const Step& step);
  void fetch_ahead(const Step& step, const HitSearch& search) const;
  void look_again(const Step& step, HitSearch& search, const Event& event);

  std::vector<Leg> paths_;
  std::vector<Leg> foreseen_;
  std::vector<Event> events_;  // a heap, with the earliest on top
  std::vector<Event> moment_;  // those under way, and beside them:
  std::vector<plain::JointHit> joint_hits_;
  std::vector<Slot> joint_balls_;  // in order, and beside them:
  std::vector<plain::Party> parties_;
  std::array<std::vector<Leg>, 2> scratch_paths_;
  struct HitLinkage {
    Linkage* linkage = nullptr;
    Response to_push;
    Response to_rub;
  };
  std::array<HitLinkage, 2> hit_linkages_;  // of the hit under way; one linkage is listed once
  std::vector<Sweep> sweeps_;
  WallBouncer bouncer_;
};

}  // namespace ballpit::solver
