// A signal is a thing and a measure. Probes, expectations, plots and sweeps all read signals.
#pragma once

#include <functional>
#include <vector>

#include "ballpit/instruments/subject.hpp"
#include "ballpit/instruments/trace.hpp"
#include "ballpit/world.hpp"

namespace ballpit {

class Meter;
struct Signal;

/// One entry of measures.cpp.
struct Measure {
  std::string_view name;
  Quantity quantity;
  std::string_view help;
  /// It is called only if the thing is there.
  std::function<std::optional<double>(Meter&, const Signal&)> read;
  bool jumpy = false;  ///< it reads best as a running mean
  bool needs_wall_forces = false;
  bool takes_only = false;  ///< it can be of the balls of one colour
  // For those that can be told from a copy, with no World:
  double (*of_sums)(const Measures&) = nullptr;
  std::function<double(const Ball&, const Settings&)> of_ball{};
};

/// What can be measured of a kind of thing, or with no kind, of the world.
const std::vector<Measure>& measures_of(std::optional<Kind> kind);
/// The members of Measures, in the order of the output files' columns.
std::span<const Measure> column_measures();
/// Null if there is none.
const Measure* find_measure(std::optional<Kind> kind, std::string_view name);

struct Signal {
  std::optional<Subject> of{};  ///< nothing for the world
  std::string measure{};
  std::optional<Color> only{};  ///< counts only the balls of this colour
  Take take = Take::value;

  [[nodiscard]] std::optional<Kind> kind() const {
    return of ? std::optional(of->kind) : std::nullopt;
  }
  /// Throws Error unless the keys make sense together.
  [[nodiscard]] const Measure& info() const;
  [[nodiscard]] Quantity quantity() const {
    return take == Take::period ? quantities::time : info().quantity;
  }
  /// The last frame whose reading a run that is saved at `frame` has to keep. A wall's force is
  /// known only after a step, and all else can be read again.
  [[nodiscard]] std::int64_t last_kept(std::int64_t frame) const {
    return info().needs_wall_forces ? frame : frame - 1;
  }
  /// "ball 0 height", "greatest balls in 'left'"
  [[nodiscard]] std::string words() const;

  friend bool operator==(const Signal&, const Signal&) = default;
};

/// Reads signals on a world that is standing still, and sums over its balls only once for all.
class Meter {
 public:
  explicit Meter(const World& world, std::optional<Measures> known = {})
      : world_(world), measures_(known) {}

  /// The measure at this frame, whatever the `take`. Nothing if the thing does not exist.
  std::optional<double> read(const Signal& signal);
  const Measures& measures();
  [[nodiscard]] const World& world() const { return world_; }

 private:
  const World& world_;
  std::optional<Measures> measures_;
};

/// The mean kinetic energy of travel of those that are not pinned, about their centre of mass.
double temperature_of(const std::vector<Ball>& balls);

}  // namespace ballpit
