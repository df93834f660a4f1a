// A signal is a thing and a measure. Probes, expectations, plots and sweeps all read signals.
#pragma once

#include <functional>
#include <vector>

#include "ballpit/instruments/formula.hpp"
#include "ballpit/instruments/trace.hpp"
#include "ballpit/schema/units.hpp"
#include "ballpit/world.hpp"

namespace ballpit {

class Meter;
struct Signal;

/// The forces that a World has to be asked for. Each takes in the one before.
enum class Reports : std::uint8_t { none, walls, balls };
void ask_for(Reports reports, World& world);

/// One entry of measures.cpp.
struct Measure {
  std::string_view name;
  Quantity quantity;
  std::string_view help;
  /// It is called only if the thing is there.
  std::function<std::optional<double>(Meter&, const Signal&)> read;
  bool jumpy = false;  ///< it reads best as a running mean
  Reports needs = Reports::none;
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
  std::optional<double> below{};  ///< for Take::settle
  std::string formula{};          ///< a probe's, in place of a measure
  std::string unit{};             ///< of that

  [[nodiscard]] std::optional<Kind> kind() const {
    return of ? std::optional(of->kind) : std::nullopt;
  }
  /// Throws Error unless the keys make sense together.
  [[nodiscard]] const Measure& info() const;
  /// That of the measure itself, and then that of what is taken from it. They may borrow `unit`.
  [[nodiscard]] Quantity measured() const {
    return formula.empty() ? info().quantity : quantity_in(unit);
  }
  [[nodiscard]] Quantity quantity() const {
    return take == Take::period || take == Take::settle ? quantities::time : measured();
  }
  [[nodiscard]] Reports needs() const;
  /// A Meter gives it for one frame, and a Trace adds those up.
  [[nodiscard]] bool is_count() const { return measure == "hits"; }
  [[nodiscard]] Trace new_trace(std::int64_t first_frame, std::int64_t smooth) const;
  /// The last frame whose reading a run that is saved at `frame` has to keep. A force is known only
  /// after a step, and all else can be read again.
  [[nodiscard]] std::int64_t last_kept(std::int64_t frame) const {
    return needs() != Reports::none ? frame : frame - 1;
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
