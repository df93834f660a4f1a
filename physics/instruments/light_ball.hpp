// Finds a ball so much lighter than the rest that its short steps make the whole world slow.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ballpit/scene.hpp"
#include "physics/schema/units.hpp"

namespace ballpit {

struct LightBall {
  Id id = 0;
  int others = 0;         ///< that are also very light
  double usual_mass = 0;  ///< the least among the rest
  double slowdown = 1;    ///< the steps of a frame, over what they would be at that mass

  /// "7 is so light that...", to follow the word "ball".
  [[nodiscard]] std::string complaint() const;
  [[nodiscard]] std::string usual_mass_text(const Scale& scale) const;
};

class LightBallSearch {
 public:
  void add(const Ball& ball);
  /// Nothing if light balls are common, cost little, or the world is cheap even so. The balls of
  /// `parts` are not looked at.
  [[nodiscard]] std::optional<LightBall> result(const Scene& parts) const;

 private:
  std::vector<std::pair<double, Id>> lightest_;  // a few, in order of mass
  std::size_t free_balls_ = 0;
  double restitution_ = 1;
};

}  // namespace ballpit
