// A chart laid out in a rectangle, and drawn. The window and the exported picture both use it.
#pragma once

#include "ui/plots/chart.hpp"
#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

/// What the user has done to one plot. None of it is saved.
struct Viewing {
  std::set<std::string> hidden;
  std::optional<Extent> zoom;
  std::optional<Interval> span;
  double top_of_bars = 0;  ///< held, so that the axis does not shake with them
};

class Figure {
 public:
  struct Entry {
    const Line* line;
    Area area;
    std::string value;
  };

  Figure(const Chart& chart, const Viewing& viewing, const Scale& scale, Area area);

  void draw(ImDrawList& list) const;

  [[nodiscard]] const std::vector<Entry>& legend() const { return legend_; }
  [[nodiscard]] const std::vector<const Line*>& lines() const { return lines_; }  ///< not hidden
  [[nodiscard]] Area field() const { return field_; }  ///< within the axes
  [[nodiscard]] const Extent& extent() const { return extent_; }
  [[nodiscard]] Vec2 pixels_per_unit() const;
  [[nodiscard]] Vec2 to_screen(Vec2 point) const;
  [[nodiscard]] Vec2 to_values(Vec2 place) const;
  /// With its unit.
  [[nodiscard]] std::string x_text(double value) const;
  [[nodiscard]] std::string y_text(double value) const;

 private:
  /// What is said of the span, or of one line within it.
  struct Finding {
    std::string words;
    Color color;
    std::optional<Fit> fit{};
    double top = 0;
  };

  [[nodiscard]] Extent whole_extent() const;
  [[nodiscard]] double room_for_value() const;
  double lay_out_legend(bool with_values);  ///< returns its height
  void lay_out_findings(Interval span);
  void draw_legend(ImDrawList& list) const;
  void draw_axes(ImDrawList& list) const;
  void draw_bars(const Line& line, ImDrawList& list) const;
  void draw_line(const Line& line, ImDrawList& list) const;
  void draw_present(ImDrawList& list) const;
  void draw_span(Interval span, ImDrawList& list) const;

  const Chart& chart_;
  const Viewing& viewing_;
  const Scale& scale_;
  Area area_;
  Area field_;
  Extent extent_;
  std::vector<const Line*> lines_;
  std::vector<Entry> legend_;
  std::vector<Tick> y_ticks_;
  std::vector<Finding> findings_;
  Area findings_area_;
};

}  // namespace ballpit::ui
