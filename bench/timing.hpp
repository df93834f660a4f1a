// How every engine is timed.
#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

#include "ballpit/scene.hpp"

namespace ballpit::bench {

// Frames are timed in blocks: the median of single frames would hide the cost of those that
// rebuild their neighbour lists.
inline constexpr int warm_up = 540;
inline constexpr int blocks = 5;
inline constexpr int block_frames = 12;

struct Trial {
  std::vector<double> block_ms;  ///< a frame, for each block
  Scene end;
};

// The drum's bed rocks to and fro, so it is followed for about one whole swing.
inline constexpr int drum_warm_up = 600;
inline constexpr int drum_blocks = 45;  // the bed sloshes, so its slope needs a few swings
inline constexpr int drum_block_frames = 40;

struct DrumTrial : Trial {
  std::vector<Vec2> centres;  ///< of mass, after each block
};

template <class Action>
double milliseconds_for(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

template <class Step>
std::vector<double> time_frames(Step step) {
  for (int frame = 0; frame < warm_up; ++frame) step();
  std::vector<double> block_ms(blocks);
  for (double& each : block_ms) {
    each = milliseconds_for([&] {
             for (int frame = 0; frame < block_frames; ++frame) step();
           }) /
           block_frames;
  }
  return block_ms;
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

}  // namespace ballpit::bench
