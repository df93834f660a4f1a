// How a scene is shown and measured. None of it affects the run or its hash.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "ballpit/instruments/signal.hpp"
#include "ballpit/schema/units.hpp"

namespace ballpit {

enum class Coloring : std::uint8_t { own, speed, pressure };
inline std::vector<std::string_view> names_of(Coloring /*unused*/) {
  return {"own", "speed", "pressure"};
}

/// The table [view].
struct Display {
  std::optional<bool> si{};  ///< if not given, whether there is a [units]
  double speed = 1;
  std::optional<std::int64_t> stop{};  ///< the frame at which playing pauses
  Coloring coloring = Coloring::own;
  bool velocity = false;
  bool momentum = false;
  bool force_chains = false;
  bool tension = false;
  bool trails = false;
  bool spin = false;
  bool grid = false;
  bool centre_of_mass = false;
  bool forces = false;
  bool energy_bars = false;
  // The plots that need no probe.
  bool ledger = false;
  bool speeds = false;
  bool density = false;
  std::string ghost{};       ///< KEY=VALUE, as for --set: a second run, shown beside this one
  std::string ghost_name{};  ///< what labels and legends call that run,
  std::string name{};        ///< and this one
  Formulas formulas{};

  friend bool operator==(const Display&, const Display&) = default;
};

/// A line of a plot, and a column of the outputs.
struct Probe : Signal {
  std::string name{};
  std::int64_t smooth = 1;  ///< frames of running mean
  std::string against{};    ///< the probe along the plot's foot; time if empty
  std::string plot{};       ///< those with the same title share a plot
  std::string so_far{};     ///< in a saved run, from Trace::so_far()

  [[nodiscard]] std::string title() const { return name.empty() ? words() : name; }
  /// For a run that starts at this frame. It goes on from `so_far`, if that leads up to there.
  [[nodiscard]] Trace empty_trace(std::int64_t first_frame) const;
  friend bool operator==(const Probe&, const Probe&) = default;
};

/// What a probe should show, drawn in its plot.
struct Reference {
  std::string name = "theory";
  std::string probe{};
  std::vector<Vec2> points{};  ///< in the engine's units, with time in frames
  std::string formula{};       ///< in place of points

  friend bool operator==(const Reference&, const Reference&) = default;
};

/// Describes one coordinate of a reference's points.
inline Field point_field(const Quantity& quantity) {
  return {.name = "points", .help = "", .quantity = quantity, .allowed = {-1e300, 1e300}};
}

struct Slider {
  std::string key{};  ///< a path, such as ball.0.mass
  std::string name{};
  std::optional<double> min{};  ///< the key's usual ends if not given
  std::optional<double> max{};
  std::optional<Origin> origin{};  ///< of its thing

  [[nodiscard]] Quantity quantity() const;  ///< throws Error for a bad key
  friend bool operator==(const Slider&, const Slider&) = default;
};

/// What is drawn for one chosen ball.
struct Mark {
  Id ball = 0;
  std::string label{};
  bool path = false;
  std::int64_t strobe = 0;         ///< frames between outlines along its path; 0 for none
  double cue = 0;                  ///< the speed of the hardest shot with a cue; 0 for no cue
  std::optional<Origin> origin{};  ///< of its thing

  [[nodiscard]] bool is_blank() const { return label.empty() && !path && strobe == 0 && cue == 0; }
  friend bool operator==(const Mark&, const Mark&) = default;
};

struct Label {
  double x = 0;
  double y = 0;
  std::string text{};

  friend bool operator==(const Label&, const Label&) = default;
};

struct Ruler {
  Vec2 from{};
  Vec2 to{};

  friend bool operator==(const Ruler&, const Ruler&) = default;
};

struct View {
  static constexpr std::size_t most_sliders = 6;
  static constexpr std::size_t most_of_each = 64;  ///< of the other lists

  std::optional<Units> units{};
  Spellings spellings{};
  Display display{};
  std::vector<Probe> probes{};
  std::vector<Reference> references{};
  std::vector<Slider> sliders{};
  std::vector<Mark> marks{};
  std::vector<Label> labels{};
  std::vector<Ruler> rulers{};

  [[nodiscard]] Scale scale() const {
    return {units.value_or(Units{}), display.si.value_or(units.has_value())};
  }
  [[nodiscard]] bool has_cue() const {
    return std::ranges::any_of(marks, [](const Mark& mark) { return mark.cue > 0; });
  }
  /// The probe with this title, or null.
  [[nodiscard]] const Probe* probe(std::string_view title) const;
  const Probe& needed_probe(std::string_view title) const;  ///< throws Error if there is none
  /// The probe that a name in this one's formula stands for, or null.
  [[nodiscard]] const Probe* other_probe(std::string_view name, const Probe& own) const {
    return probe(name) != &own ? probe(name) : nullptr;
  }
  /// What a number in the engine's units is multiplied by, for a formula.
  [[nodiscard]] double in_formulas(const Quantity& quantity) const;
  /// What runs along the foot of its plot, and what up the side.
  [[nodiscard]] std::pair<Quantity, Quantity> axes_of(const Probe& probe) const;
  /// `display.ghost`, ready for override_settings(). Throws Error, as KeyPath::read() does.
  [[nodiscard]] std::optional<Assignment> ghost_setting(bool demands_units = false) const;
  /// Throws Error unless the entries make sense together.
  void check() const;

  friend bool operator==(const View&, const View&) = default;
};

/// At this frame, before its take and its running mean. NaN if something that it names is missing.
double read_formula(const Probe& probe, const View& view, Meter& meter,
                    const std::function<double(std::size_t)>& value_of_probe);

/// Calls `visit` with each of a view's lists.
template <class AnyView, class Visit>
void for_each_list(AnyView& view, Visit visit) {
  visit(view.probes), visit(view.references), visit(view.sliders);
  visit(view.marks), visit(view.labels), visit(view.rulers);
}

Schema describe(const Display& display);
Schema describe(const Probe& probe);
Schema describe(const Reference& reference);  ///< without `points`
Schema describe(const Slider& slider);
Schema describe(const Mark& mark);
Schema describe(const Label& label);
Schema describe(const Ruler& ruler);

}  // namespace ballpit
