// Snapshots along a run, thinned out to stay within a memory budget.
#pragma once

#include <map>
#include <memory>

#include "ballpit/world.hpp"

namespace ballpit {

class Keyframes {
 public:
  /// The world at some frame, before that frame's edits.
  struct Keyframe {
    std::shared_ptr<const Scene> scene;  ///< shared with any fork of the run
    std::size_t next_edit = 0;
    std::size_t bytes = 0;
  };

  /// Keeps a snapshot if one is due at this frame and there is room.
  void offer(const World& world, std::size_t next_edit, std::size_t budget);
  void thin_to(std::size_t budget);
  void forget_after(std::int64_t frame);
  /// The latest one at or before the frame, or null.
  [[nodiscard]] const Keyframe* before(std::int64_t frame) const;
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  template <class Test>
  void forget_if(Test test);

  std::map<std::int64_t, Keyframe> kept_;
  std::int64_t spacing_ = 30;
  std::size_t bytes_ = 0;
};

}  // namespace ballpit
