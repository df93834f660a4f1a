// A set of balls that rods and ropes tie together, and how far it has got in a step.
#pragma once

#include <array>
#include <vector>

#include "physics/solver/links/constraints.hpp"
#include "physics/solver/motion/free_flight.hpp"
#include "physics/solver/walls/flight.hpp"

namespace ballpit::solver {

/// A rod or rope, or the stop that keeps a rope's ball out of its pulley.
struct Tie {
  /// A straight part of it, from a body to another body or else to a fixed point.
  struct Span {
    std::uint32_t body = nobody;
    std::uint32_t other = nobody;
    Vec2 point{};
  };

  std::size_t link;  ///< its place among the scene's
  bool is_rope;
  double length;              ///< that its spans should add up to
  double give;                ///< px for each unit of tension
  std::array<Span, 2> spans;  ///< the second is for the far end of a rope over pulleys
  double breaks = endless;    ///< the impulse that it can bear in a frame
  BlockMatrix::Place place{};
  /// A stop is a rope whose lengths count as negative, so that it only pushes.
  double sign = 1;

  [[nodiscard]] std::size_t span_count() const { return spans[1].body == nobody ? 1 : 2; }
  [[nodiscard]] std::uint32_t first() const { return spans[0].body; }
  [[nodiscard]] std::uint32_t second() const {
    return spans[1].body != nobody ? spans[1].body : spans[0].other;
  }
};

/// A wall's face that is within a body's reach. Its rows are the push, friction and rolling.
struct Lean {
  std::uint32_t body;
  Face face;
  std::array<double, 3> forces{};
  std::array<Row::State, 3> states{};
  double time_to_hit = endless;  ///< unless it will be met gently or not at all
  bool is_covered = false;       ///< by another, whose end it is ready to take over at
  std::uint32_t row = nobody;    ///< its first, if it has any
  std::uint32_t row_count = 0;
};

/// All of a linkage that changes. A trial is made on a copy.
struct LinkageState {
  struct Body {
    Vec2 pos;
    Velocity vel;
    Vec2 accel;  ///< lately, as a guess
    Vec2 moved;
    double rim_moved;
    double clearance;
    bool crushed;
  };
  struct Pull {
    double length;  ///< without its stretch; while it is not the tie's, it is reeled toward that
    double tension;
    double impulse;  ///< so far in this frame
    bool is_taut;
    bool is_reeling;

    void let_go() { *this = {endless, 0, impulse, false, false}; }
    [[nodiscard]] bool has_let_go() const { return length == endless; }
  };
  /// In this step.
  struct Books {
    double lost = 0;
    double work = 0;
    double box_impulse = 0;
    WallReports reports;
    int impacts = 0;
    bool may_bounce = true;  ///< until it is jammed, or has had too many
  };

  double time = 0;       ///< into the step
  bool is_fresh = true;  ///< it has not moved in this frame, so an edit may have left it jerking
  std::vector<Body> bodies;
  std::vector<Pull> pulls;  ///< beside the ties
  std::vector<Lean> leans;  ///< by body
  std::vector<Leg> legs;    ///< one for each body, for each stride so far
  Books books;

  /// From a span's far end to its body.
  [[nodiscard]] Vec2 across(const Tie::Span& span) const {
    return bodies[span.body].pos - (span.other == nobody ? span.point : bodies[span.other].pos);
  }
  [[nodiscard]] std::array<double, 2> span_lengths(const Tie& tie) const {
    return {length(across(tie.spans[0])), tie.span_count() == 2 ? length(across(tie.spans[1])) : 0};
  }
};

struct Linkage {
  /// What stays the same through a step.
  struct Member {
    Id id;
    double mass;
    double r;
    Thrust thrust{};
    Velocity accel{};  ///< from all but the ties and walls
  };

  std::vector<Member> members;  ///< beside a state's bodies
  std::vector<Tie> ties;
  double mass = 0;
  BlockMatrix matrix;

  LinkageState start;  ///< of the step
  LinkageState now;    ///< as of its last hit, if it has had one
  LinkageState end;    ///< as it will be, unless it is hit again
  std::uint32_t hits = 0;

  /// Lets go of the tie that these further impulses would overload most, before it has given its
  /// own. Returns whether there is one.
  bool snap_the_weakest(LinkageState& state, auto impulse_of) const {
    std::size_t weakest = ties.size();
    double worst = 1;
    for (std::size_t i = 0; i < ties.size(); ++i) {
      const double share = (state.pulls[i].impulse + impulse_of(i)) / ties[i].breaks;
      if (share > worst && !state.pulls[i].has_let_go()) worst = share, weakest = i;
    }
    if (weakest == ties.size()) return false;
    for (std::size_t i = weakest; i < ties.size() && ties[i].link == ties[weakest].link; ++i)
      state.pulls[i].let_go();  // and its stops, which follow it
    state.pulls[weakest].impulse += impulse_of(weakest);
    return true;
  }

  void append_path(std::uint32_t body, std::vector<Leg>& path) const {
    for (std::size_t at = body; at < end.legs.size(); at += members.size())
      path.push_back(end.legs[at]);
  }
};

}  // namespace ballpit::solver
