// What each plot shows, worked out afresh from the status for every frame of the window.
#pragma once

#include <set>

#include "ui/draw/histograms.hpp"
#include "ui/plots/axis.hpp"
#include "ui/plots/series.hpp"
#include "ui/request.hpp"

namespace ballpit::ui {

struct Line {
  enum class Role : std::uint8_t { present, ghost, theory };

  std::string name;
  Color color;
  Series series{};
  Role role = Role::present;
  bool bars = false;
  std::optional<Vec2> now{};  ///< its point at the frame on show
  /// If there are any, it has no entry in the legend, and a click on one of these hides it.
  std::vector<std::string> goes_with{};

  bool has_dots = false;  ///< one at each point

  [[nodiscard]] bool is_among(const std::set<std::string>& names) const;
};

struct Chart {
  enum class Foot : std::uint8_t { time, probe, bins };

  std::string key;  ///< the same from one frame to the next
  std::string title;
  Foot foot = Foot::time;
  Axis x{};
  Axis y{};
  std::vector<Line> lines{};
  std::optional<Interval> duration{};  ///< the least that a time axis spans
  double now = 0;                      ///< the time of the frame on show
  std::vector<std::size_t> probes{};   ///< in the view
  bool Display::*built_in = nullptr;
};

/// The built-in plots come last. The charts borrow the status's traces.
std::vector<Chart> charts_of(const Status& status);

/// The run's, and then the ghost's in the same bins.
std::array<std::vector<Bin>, 2> speeds_in(const Status& status);

/// The numbers of a chart of probes or of heights.
ask::Export::Table table_of(const Chart& chart, const Status& status);

}  // namespace ballpit::ui
