// One segment or arc during one frame.
//
// A moving wall is kept as it stood when the frame began. To see it at a later time, the ball is
// carried back by the wall's own motion, which has a formula, so no error builds up within a frame.
#pragma once

#include <utility>
#include <vector>

#include "ballpit/edit.hpp"
#include "physics/model/filter.hpp"
#include "physics/solver/bounds.hpp"
#include "physics/solver/walls/face.hpp"

namespace ballpit::solver {

using WallName = std::pair<Kind, Id>;

class Wall {
 public:
  Wall(const Segment& segment, std::int64_t frame);
  Wall(const Arc& arc, std::int64_t frame);

  /// Moves the thing that this was made from on to the end of the frame.
  void advance(Segment& segment) const;
  void advance(Arc& arc) const;

  [[nodiscard]] WallName name() const { return {is_arc_ ? Kind::arc : Kind::segment, id_}; }
  [[nodiscard]] const Material& material() const { return material_; }
  [[nodiscard]] bool meets(Filter ball) const { return filter_.meets(ball); }
  /// No part of its outline moves faster.
  [[nodiscard]] double top_speed() const { return top_speed_; }
  /// Whether it is straight and stands still, belt and all.
  [[nodiscard]] bool is_simple() const { return !is_arc_ && !is_driven(); }
  [[nodiscard]] bool is_driven() const { return top_speed_ > 0 || belt_ != 0; }
  /// An arc's, or half the length of a segment.
  [[nodiscard]] double radius() const { return circle_.r; }
  /// How much of a push on this face of it is square to it: 1 on one side and -1 on the other.
  [[nodiscard]] double share_across(const Face& face) const;
  /// Holds it from a frame before this one to a frame after it.
  [[nodiscard]] Bounds bounds() const;

  /// `time` is in frames from the start of this one.
  [[nodiscard]] Surface nearest(const Circle& ball, double time) const {
    return !is_arc_ && top_speed_ == 0 ? shape_.facing(ball) : nearest_by_pose(ball, time);
  }
  /// Appends what a ball has to watch: one face, or beyond the ends of an arc both tips.
  void add_faces(const Circle& ball, Vec2 velocity, double time, std::vector<Face>& faces) const;
  /// As if the wall had no ends.
  [[nodiscard]] Face endless_face(Circle ball, Vec2 velocity, double time) const;

 private:
  struct Pose {
    Vec2 pivot;
    Vec2 turn{1, 0};
    double share = 1;       ///< of its full speed
    double share_rate = 0;  ///< a frame
  };

  template <class Thing>
  void take_motion(const Thing& thing, std::int64_t frame);
  template <class Thing>
  bool advance_pivot(Thing& thing, const Pose& pose) const;
  [[nodiscard]] Surface nearest_by_pose(Circle ball, double time) const;
  [[nodiscard]] double progress(double time) const;
  [[nodiscard]] Pose pose_at(double time) const;
  [[nodiscard]] Vec2 carried_back(Vec2 point, const Pose& pose) const;
  [[nodiscard]] Vec2 carried_on(Vec2 point, const Pose& pose) const;
  [[nodiscard]] bool is_beside(Vec2 offset) const;
  [[nodiscard]] Face round_face(Circle ball) const;
  [[nodiscard]] Face tip_face(Vec2 direction, Circle ball) const;
  void add_motion(Face& face, Circle ball, Vec2 velocity, const Pose& pose) const;

  bool is_arc_ = false;
  Id id_ = no_id;
  Vec2 from_;  // a segment's ends, or the directions from an arc's centre to its ends, clockwise
  Vec2 to_;
  SegmentShape shape_;      // a segment's
  Circle circle_;           // an arc's, or one that holds a segment
  Vec2 middle_;             // the direction of an arc's middle
  double half_cosine_ = 0;  // of half its sweep
  Material material_;
  Filter filter_;

  Vec2 velocity_;
  double spin_ = 0;
  double belt_ = 0;
  Vec2 pivot_;
  double period_ = 0;
  double phase_ = 0;  // frames into the period
  double top_speed_ = 0;
};

inline bool moves(const Face& face) { return face.wall != nullptr && face.wall->top_speed() > 0; }
inline bool is_simple(const Face& face) { return face.wall == nullptr || face.wall->is_simple(); }

}  // namespace ballpit::solver
