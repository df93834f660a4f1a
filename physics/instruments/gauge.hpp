// Everything that can be measured, described once for probes, expectations, outputs and panels.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ballpit/world.hpp"
#include "physics/schema/quantities.hpp"

namespace ballpit {

struct NamedMeasure {
  std::string_view name;
  Quantity quantity;
  double (*of)(const Measures& measures);
};
/// The members of Measures, in the order of the output files' columns.
const std::vector<NamedMeasure>& named_measures();

struct MeasureInfo {
  std::string_view name;
  Quantity quantity;
  std::string_view help{};
  bool jumpy = false;  ///< it reads best as a running mean
};
/// What can be measured of a kind of thing, or with no kind, of the world.
const std::vector<MeasureInfo>& measures_of(std::optional<Kind> kind);

/// One measure of the world or of one thing in it.
struct Gauge {
  std::string measure{};
  std::optional<Id> ball{};
  std::optional<Id> segment{};
  std::optional<Id> arc{};
  std::optional<Id> link{};
  std::optional<std::string> range{};
  std::optional<Color> only{};  ///< counts only the balls of this colour

  [[nodiscard]] std::optional<Kind> kind() const;
  /// Throws Error unless the keys make sense together.
  void check() const;
  [[nodiscard]] const MeasureInfo& info() const;  ///< throws Error for an unknown measure
  [[nodiscard]] std::string name() const;         ///< "ball 0 height", "balls in 'left'"
  /// Whether World::report_wall_forces() has to be on.
  [[nodiscard]] bool needs_wall_forces() const;

  friend bool operator==(const Gauge&, const Gauge&) = default;
};

/// The gauge of a probe or an expectation.
template <class Thing>
Gauge gauge_of(const Thing& thing) {
  return {thing.measure, thing.ball, thing.segment, thing.arc, thing.link, thing.range, thing.only};
}

/// Reads gauges on a world that is standing still, and sums over its balls only once for all.
class Meter {
 public:
  explicit Meter(const World& world, std::optional<Measures> known = {})
      : world_(world), measures_(known) {}

  /// Nothing if the thing does not exist.
  std::optional<double> read(const Gauge& gauge);
  const Measures& measures();
  [[nodiscard]] const World& world() const { return world_; }

 private:
  const World& world_;
  std::optional<Measures> measures_;
};

/// For a copy of a world. Nothing for the `angle` of a ball, which needs its link.
std::optional<double> measure_ball(const Ball& ball, const Settings& settings,
                                   std::string_view measure);
/// The mean kinetic energy of travel of those that are not pinned, about their centre of mass.
double temperature_of(const std::vector<Ball>& balls);

}  // namespace ballpit
