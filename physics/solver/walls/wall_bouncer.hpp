// Steps 2 and 3 of the accurate rule: moves one ball through one step among rigid walls.
//
// The forces are constant over a step, so the path is a parabola and the moment that it meets a
// plane has a formula. The step is cut into legs at those moments. At the start of each leg the
// ball bounces off what it is running into (flight.cpp), and what it presses on takes its weight
// (support.cpp). Beside a wall that curves or turns, legs are also kept short enough that the gap
// is as good as a parabola too.
#pragma once

#include "physics/solver/walls/support.hpp"
#include "physics/solver/walls/walls.hpp"

namespace ballpit::solver {

struct Surroundings {
  const Settings& settings;
  const Walls& walls;
  double time;  ///< into the frame, at the start of the step

  [[nodiscard]] Surroundings later(double by) const { return {settings, walls, time + by}; }
};

/// It holds scratch space, so each thread needs its own.
class WallBouncer {
 public:
  /// Finds the walls that the ball could reach in this step. Returns whether there are any. To be
  /// called before the rest. With `farther`, gap_around() gives more, at some cost.
  bool look_around(const Flight& flight, double dt, const Surroundings& around,
                   bool farther = false) {
    reach_ = flight.reach(dt);
    near_.clear();
    gap_to_others_ = endless;
    return !around.walls.empty() && find_walls(flight.circle(), flight.filter, dt, around, farther);
  }
  /// The ball's reach, as that found it.
  [[nodiscard]] double reach() const { return reach_; }
  [[nodiscard]] bool sees_only_the_box() const { return near_.empty(); }
  /// The ball has since moved without a touch. Neither a wall nor the box comes nearer to it than
  /// this in the rest of the frame.
  [[nodiscard]] double gap_around(const Circle& ball, const Surroundings& now) const {
    double gap = gap_to_others_ - taxicab(ball.centre - start_);
    for (const Wall* wall : near_)
      gap = std::min(gap, wall->nearest(ball, now.time).gap - wall->top_speed() * (1 - now.time));
    for (const Surface& side : walls_of(now.settings, ball)) gap = std::min(gap, side.gap);
    return gap;
  }
  /// With an `until`, it follows the same path but stops then, after any bounce at that moment.
  void fly(Flight& flight, double dt, const Surroundings& around, double until = endless);
  /// What the ball could reach within `left` of the time `now`.
  std::span<const Face> faces_near(const Flight& flight, double now, double left,
                                   const Settings& settings);

  /// The path of the last flight.
  [[nodiscard]] const std::vector<Leg>& legs() const { return legs_; }
  /// look_around() and fly() for the rest of a step, from a `time` into it. Appends to `path`.
  void fly_rest(Flight& flight, double time, double dt, const Surroundings& around,
                std::vector<Leg>& path, double until = endless) {
    const Leg free = flight.free_leg(time);
    look_around(flight, dt - time, around.later(time));
    fly(flight, dt - time, around.later(time), until);
    if (legs_.empty()) path.push_back(free);
    for (const Leg& leg : legs_) path.push_back({time + leg.start, leg.pos, leg.vel, leg.accel});
  }

 private:
  bool find_walls(const Circle& ball, Filter filter, double dt, const Surroundings& around,
                  bool farther);
  void fly_leg_by_leg(Flight& flight, double dt, const Surroundings& around, double until);
  void find_touching(double r, const Settings& settings, bool dead);
  [[nodiscard]] double time_to_next_touch(const Flight& flight, const Motion& motion,
                                          double left) const;

  double reach_ = 0;
  Vec2 start_;
  double gap_to_others_ = 0;  // from there, to any wall that is out of reach
  NearWalls seen_;
  NearWalls near_;  // those of them within reach
  std::vector<Face> faces_;
  std::vector<Face> touching_;
  double give_lasts_ = endless;  // until those have sunk as far into the ball as they may
  std::vector<Leg> legs_;
};

}  // namespace ballpit::solver
