// The simulation.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ballpit/edit.hpp"
#include "ballpit/error.hpp"
#include "ballpit/measures.hpp"
#include "ballpit/scene.hpp"

namespace ballpit {

/// How a world works out a step. Each way gives the same bits.
enum class Method : std::uint8_t {
  fast,   ///< the default: neighbour lists, SIMD and threads
  plain,  ///< tests every pair of balls, in steps, edits and queries alike
};

namespace solver {
class Balls;
}

/// Every ball where the world keeps it, for drawing. One index means one ball throughout, but the
/// order is not that of the ids and changes from frame to frame. Good until the next call on the
/// World that is not const.
class BallView {
 public:
  std::span<const Vec2> positions;
  std::span<const Vec2> velocities;
  std::span<const double> radii;

  [[nodiscard]] std::size_t size() const { return positions.size(); }
  [[nodiscard]] Id id(std::size_t index) const;
  [[nodiscard]] Color color(std::size_t index) const;
  [[nodiscard]] Layers layer(std::size_t index) const;

 private:
  friend class World;
  explicit BallView(const solver::Balls& balls);
  const solver::Balls* balls_;
};

/// A box of balls. The same scene and edits give the same bits on any thread count.
///
/// A call with a bad argument throws Error and leaves the world as it was. Use one World from one
/// thread at a time: even const calls update caches. Separate worlds are independent.
class World {
 public:
  explicit World(Scene scene = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  World(const World&) = delete;  ///< copy with `World(world.snapshot())`
  World& operator=(const World&) = delete;
  ~World();

  /// Runs to the end of the next frame. Throws if the box is overfull, or past limits::pairs.
  void step();
  /// Runs a part of a frame and says whether that finished it, for hosts that cannot wait.
  bool substep();
  /// 0, the default, uses every core within any CPU quota. Small worlds stay on the calling thread.
  void set_threads(int count);
  void set_method(Method method);

  /// Changes the world between frames. Adding, changing or removing a thing takes no longer among
  /// many balls than among few. The calls below it are shorthands.
  void apply(const Edit& edit);
  /// A Ball, Segment, Arc, Range, Emitter, Link or ForceField.
  template <class Thing = Ball>
  Id add(const Thing& thing) {
    apply(Add<Thing>{{thing}});
    return parts().progress.*PartOf<Thing>::counter - 1;
  }
  void set(const Settings& settings);
  void update(const Ball& ball);  ///< replaces the ball that has `ball.id`
  void remove(Kind kind, Id id);
  void kick(Id ball, Vec2 impulse);  ///< far quicker than update()
  /// An impulse for each. Every one is checked before any is given.
  void kick(std::span<const Id> balls, std::span<const Vec2> impulses);

  [[nodiscard]] std::int64_t frame() const;
  [[nodiscard]] Settings settings() const;
  /// Everything but the balls and grips, without a copy. Good until the next step or edit.
  [[nodiscard]] const Scene& parts() const;
  [[nodiscard]] bool has(Kind kind, Id id) const;
  /// The kind and id of the thing that has this name.
  [[nodiscard]] std::optional<std::pair<Kind, Id>> find(std::string_view name) const;
  [[nodiscard]] std::string name_of(Kind kind, Id id) const;  ///< empty if it has none
  [[nodiscard]] Ball ball(Id id) const;
  [[nodiscard]] std::vector<Ball> balls() const;    ///< by id
  [[nodiscard]] std::vector<Range> ranges() const;  ///< by id
  [[nodiscard]] BallView ball_view() const;         ///< without a copy

  /// The balls that overlap a circle: nearest centre first, then by id.
  [[nodiscard]] std::vector<Id> balls_in(Circle circle) const;
  [[nodiscard]] std::vector<Id> balls_in_range(Id range) const;
  /// Enters and leaves since the last call, in order of time, then range, then ball.
  /// A backlog of over a million that nobody has taken is dropped when the next frame starts.
  std::vector<RangeEvent> take_events();

  /// Starts to note each time that a ball begins to touch something, at this speed or more. It is
  /// off at first, and never changes the hash.
  void report_hits(double least_speed = 0);
  void stop_reporting_hits();
  /// Those since the last call, in order of time, ball, kind and other. A backlog is dropped as for
  /// events.
  std::vector<Hit> take_hits();
  /// The first thing that a circle would touch on its way, with all else standing still. A radius
  /// of 0 makes a ray. It meets the box, and what has a layer in `mask`. What it touches at the
  /// start counts only if it is moving further in, so a ball's own circle passes over that ball.
  [[nodiscard]] std::optional<Hit> cast(Circle circle, Vec2 travel, Layers mask = all_layers) const;

  [[nodiscard]] Measures measures() const;
  [[nodiscard]] std::vector<Contact> contacts() const;  ///< by ids
  /// Off at first, as it costs a little. It never changes the hash.
  void report_wall_forces(bool on);
  /// The balls' mean force on a segment or arc over the last frame that this World has run.
  [[nodiscard]] Vec2 force_on(Kind kind, Id id) const;
  /// The same without friction, taken square to the wall at each touch. The two sides cancel.
  [[nodiscard]] double normal_force_on(Kind kind, Id id) const;
  /// The size of the sum of their friction on it.
  [[nodiscard]] double friction_on(Kind kind, Id id) const;
  /// Off at first, as a crowd then takes up to twice as long. It never changes the hash.
  void report_ball_forces(bool on);
  /// What acted on a ball in the last frame that this World has run.
  [[nodiscard]] BallForces forces_on(Id ball) const;
  /// How long a link now is, over its pulleys. Its tension is in parts().
  [[nodiscard]] double length_of(Id link) const;
  /// How many balls have been crushed, and so removed, since this World was made.
  [[nodiscard]] std::int64_t balls_crushed() const;

  /// A scene that carries on from here bit for bit.
  [[nodiscard]] Scene snapshot() const;
  /// Covers everything in the snapshot.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// The instruction set in use on this processor, such as "AVX2". Every one gives the same bits.
const char* simd_target();

}  // namespace ballpit
