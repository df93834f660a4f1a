// A measure's history, frame by frame, and what is worked out from it.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace ballpit {

/// What is made of the frames so far.
enum class Take : std::uint8_t {
  value,   ///< the measure itself, or its mean
  max,     ///< its greatest
  period,  ///< the time of its last whole swing, from one turning point to the next but one
  min,
  settle,  ///< the time since which it has stayed under a bound
};
inline std::vector<std::string_view> names_of(Take /*unused*/) {
  return {"value", "max", "period", "min", "settle"};
}

/// What goes before a measure's name.
inline const char* words_for(Take take) {
  return std::array{"", "greatest ", "period of ", "least ",
                    "settling of "}[static_cast<std::size_t>(take)];
}

/// NaN stands for a frame at which there is nothing to tell.
class Trace {
 public:
  /// The `smooth` that gives the mean of all the frames.
  static constexpr std::int64_t all_frames = std::numeric_limits<std::int64_t>::max();

  /// Each reading is first averaged with those before it, over `smooth` frames in all.
  explicit Trace(std::int64_t first_frame = 0, Take take = Take::value, std::int64_t smooth = 1)
      : origin_(first_frame),
        first_frame_(first_frame),
        sums_begin_(first_frame - 1),
        take_(take),
        smooth_(smooth) {}

  double below = 0;      ///< the bound for Take::settle
  bool adds_up = false;  ///< each reading is first added to those before it

  /// What a saved run keeps, so as to go on bit for bit from the frame after `last`. Empty if the
  /// trace has no such frame.
  [[nodiscard]] std::string so_far(std::string_view measure, std::int64_t last) const;
  /// Takes up from that text, and begins at its `last`. Returns false, and changes nothing, if the
  /// text is of another measure, take or smoothing. Throws Error if it is garbled.
  bool resume(std::string_view measure, std::string_view so_far);

  void add(double reading);  ///< for the frame end()
  void forget_from(std::int64_t frame);

  /// The first frame that was read, which for one that was resumed is before begin().
  [[nodiscard]] std::int64_t origin() const { return origin_; }
  [[nodiscard]] std::int64_t begin() const { return first_frame_; }
  [[nodiscard]] std::int64_t end() const { return first_frame_ + std::ssize(values_); }
  [[nodiscard]] double at(std::int64_t frame) const;
  [[nodiscard]] const std::vector<double>& values() const { return values_; }  ///< from begin()
  /// Whether no reading from origin() to this frame was NaN. Not for a trace of plain values.
  [[nodiscard]] bool is_unbroken_to(std::int64_t frame) const {
    return sum_at(frame).count > frame - origin_;
  }

 private:
  struct Sum {
    double reading = 0;
    double total = 0;
    std::int64_t count = 0;  ///< of readings since the last NaN
  };
  struct Turn {
    std::int64_t seen_at;
    double time;  ///< since origin()
  };

  [[nodiscard]] bool is_plain() const { return take_ == Take::value && smooth_ <= 1 && !adds_up; }
  [[nodiscard]] const Sum& sum_at(std::int64_t frame) const {
    return sums_[static_cast<std::size_t>(frame - sums_begin_)];
  }
  void add_to_sums(double reading);
  [[nodiscard]] double smoothed(std::int64_t frame) const;
  double period_at(std::int64_t frame);
  [[nodiscard]] std::string heading(std::string_view measure) const;
  /// How many of the readings up to `last` the frames after it look back to.
  [[nodiscard]] std::int64_t readings_needed(std::int64_t last) const;

  std::int64_t origin_;
  std::int64_t first_frame_;
  std::int64_t sums_begin_;
  Take take_;
  std::int64_t smooth_;
  bool is_resumed_ = false;
  std::vector<double> values_;
  std::vector<Sum> sums_{Sum{}};  // the first is what the others add to
  std::vector<Turn> turns_;
};

}  // namespace ballpit
