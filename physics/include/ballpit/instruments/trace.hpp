// A measure's history, frame by frame, and what is worked out from it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace ballpit {

/// What is made of the frames so far.
enum class Take : std::uint8_t {
  value,   ///< the measure itself, or its mean
  max,     ///< its greatest
  period,  ///< the time of its last whole swing, from one turning point to the next but one
};
inline std::vector<std::string_view> names_of(Take /*unused*/) {
  return {"value", "max", "period"};
}

/// What goes before a measure's name.
inline const char* words_for(Take take) {
  return take == Take::value ? "" : take == Take::max ? "greatest " : "period of ";
}

/// NaN stands for a frame at which there is nothing to tell.
class Trace {
 public:
  /// Each reading is first averaged with those before it, over `smooth` frames in all.
  explicit Trace(std::int64_t first_frame = 0, Take take = Take::value, std::int64_t smooth = 1)
      : first_frame_(first_frame), take_(take), smooth_(smooth) {}

  void add(double reading);  ///< for the frame end()
  void forget_from(std::int64_t frame);

  [[nodiscard]] std::int64_t begin() const { return first_frame_; }
  [[nodiscard]] std::int64_t end() const { return first_frame_ + std::ssize(values_); }
  [[nodiscard]] double at(std::int64_t frame) const;
  [[nodiscard]] const std::vector<double>& values() const { return values_; }  ///< from begin()

 private:
  struct Sum {
    double reading = 0;
    double total = 0;
    std::int64_t count = 0;  ///< of readings since the last NaN
  };
  struct Turn {
    std::size_t seen_at;
    double time;
  };

  [[nodiscard]] double smoothed(std::size_t index) const;
  double period_at(std::size_t index);

  std::int64_t first_frame_;
  Take take_;
  std::int64_t smooth_;
  std::vector<double> values_;
  std::vector<Sum> sums_;  // empty while the values are the readings themselves
  std::vector<Turn> turns_;
};

}  // namespace ballpit
