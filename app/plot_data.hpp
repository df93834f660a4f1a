// What --plot draws, gathered as a run or a sweep goes by.
#pragma once

#include "ui/status.hpp"

namespace ballpit::app {

struct SweepPlot {
  struct Column {
    std::string name;
    Quantity quantity;
  };
  struct Row {
    std::string line;  ///< the values of the other keys that are varied
    double x;
    std::vector<double> values;  ///< one for each column
  };

  Column foot;
  std::vector<Column> columns{};
  std::vector<Row> rows{};
  Scale scale{};
};

/// These give a PNG. They need the window's lettering, so they are null in a build without it.
struct Plotter {
  std::string (*of_run)(const ui::Status& status) = nullptr;
  std::string (*of_sweep)(const SweepPlot& plot) = nullptr;

  /// Throws Error unless it can write this file.
  void check(const std::string& name) const;
};
Plotter plotter();

}  // namespace ballpit::app
