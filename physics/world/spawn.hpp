// Where seeded balls come from: fills at the start, emitters as the frames go by.
#pragma once

#include <functional>
#include <vector>

#include "ballpit/error.hpp"
#include "ballpit/scene.hpp"

namespace ballpit {

struct FillPlace {
  int fill;
  int turn;  ///< as Fill::omit counts
};

/// Turns the scene's fills into balls at the end of `scene.balls`, and returns where each of those
/// came from. Throws Error.
std::vector<FillPlace> expand_fills(Scene& scene);

/// Moves the emitter on by one frame and appends the balls that are due, up to `room` in all.
/// `fly` is given each that was due before the frame ended, with how long ago.
void emit(Emitter& emitter, const Settings& settings, std::size_t room, std::vector<Ball>& out,
          const std::function<void(Ball&, double)>& fly = {});

/// Of a Fill or an Emitter. Throws if `r_max` is under `r`.
template <class Source>
double largest_radius_of(const Source& source) {
  if (source.r_max.value_or(source.r) < source.r) throw Error("r_max must be at least r");
  return source.r_max.value_or(source.r);
}

/// Throws if a ball of this radius is wider or taller than the box.
void check_fits(double radius, const Settings& settings);

}  // namespace ballpit
