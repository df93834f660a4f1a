#include "physics/history/experiment.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "physics/schema/field_binding.hpp"

namespace ballpit {
namespace {

template <auto Member>
double read(const Measures& measures) {
  return static_cast<double>(measures.*Member);
}

const std::vector<std::string_view>& ball_measures() {
  static const std::vector<std::string_view> names{"x", "y", "vx", "vy", "speed", "spin"};
  return names;
}

}  // namespace

const std::vector<NamedMeasure>& named_measures() {
  constexpr std::string_view energy = "mass px²/frame²";
  static const std::vector<NamedMeasure> all{
      {"frame", "", read<&Measures::frame>},
      {"balls", "", read<&Measures::balls>},
      {"contacts", "", read<&Measures::contacts>},
      {"substeps", "", read<&Measures::substeps>},
      {"kinetic", energy, read<&Measures::kinetic>},
      {"potential", energy, read<&Measures::potential>},
      {"elastic", energy, read<&Measures::elastic>},
      {"energy", energy, read<&Measures::energy>},
      {"dissipated", energy, read<&Measures::dissipated>},
      {"work", energy, read<&Measures::work>},
      {"error", energy, read<&Measures::error>},
      {"momentum_x", "mass px/frame", read<&Measures::momentum_x>},
      {"momentum_y", "mass px/frame", read<&Measures::momentum_y>},
      {"speed_rms", "px/frame", read<&Measures::speed_rms>},
      {"speed_max", "px/frame", read<&Measures::speed_max>},
      {"overlap_mean", "", read<&Measures::overlap_mean>},
      {"overlap_max", "", read<&Measures::overlap_max>},
      {"pressure", "mass/frame²", read<&Measures::pressure>}};
  return all;
}

template <>
const Schema& schema_of<Expectation>() {
  constexpr Interval frames{0, 1e15};
  constexpr Interval any{-1e300, 1e300};
  static const Schema schema{
      "expect",
      10,
      {
          bind<&Expectation::frame>(
              {.name = "frame", .help = "When to measure.", .allowed = frames, .required = true}),
          bind<&Expectation::since>(
              {.name = "since", .help = "Take the mean from this frame on.", .allowed = frames}),
          bind<&Expectation::ball>(
              {.name = "ball", .help = "Measure this ball.", .allowed = {0, no_id - 1}}),
          bind<&Expectation::range>(
              {.name = "range", .help = "Count the balls in the range of this name."}),
          bind<&Expectation::measure>(
              {.name = "measure", .help = "What to measure.", .required = true}),
          bind<&Expectation::value>({.name = "value", .help = "The value wanted.", .allowed = any}),
          bind<&Expectation::within>(
              {.name = "within", .help = "How far from it will do.", .allowed = {0, any.max}}),
          bind<&Expectation::min>(
              {.name = "min", .help = "The least that will do.", .allowed = any}),
          bind<&Expectation::max>(
              {.name = "max", .help = "The most that will do.", .allowed = any}),
          bind<&Expectation::why>({.name = "why", .help = "Where the wanted value comes from."}),
      }};
  return schema;
}

void Expectation::check() const {
  if (ball && range) throw Error("an expectation is about a ball or a range, not both");
  std::vector<std::string_view> names;
  for (const NamedMeasure& each : named_measures()) names.push_back(each.name);
  if (ball) names = ball_measures();
  if (range) names = {"balls"};
  if (std::ranges::count(names, measure) == 0) {
    if (!range && std::ranges::count(ball_measures(), measure) > 0) {
      throw Error("the measure " + quote(measure) + " belongs to one ball; add ball = ID");
    }
    throw Error("unknown measure " + quote(measure) + (ball ? " for a ball; " : "; ") +
                suggest(measure, names));
  }
  if (value.has_value() != within.has_value()) {
    throw Error("value and within go together; within = 0 asks for the exact value");
  }
  if (value.has_value() == (min || max))
    throw Error("give either value and within, or min and/or max");
  if (min && max && *min > *max) throw Error("min is above max, so nothing could pass");
  if (since && *since > frame) throw Error("since must not be after frame");
}

bool Expectation::accepts(double measured) const {
  if (value) return std::abs(measured - *value) <= within.value_or(0);
  return measured >= min.value_or(measured) && measured <= max.value_or(measured);
}

std::string Expectation::subject() const {
  std::string text = since ? "mean " : "";
  if (ball) text += "ball " + std::to_string(*ball) + " ";
  text += measure;
  if (range) text += " in " + quote(*range);
  return text + (since ? " over frames " + std::to_string(*since) + " to " : " at frame ") +
         std::to_string(frame);
}

std::string Expectation::wanted() const {
  if (value) return to_text(*value) + (within == 0.0 ? "" : " ± " + to_text(within.value_or(0)));
  if (min && max) return to_text(*min) + " to " + to_text(*max);
  return min ? "at least " + to_text(*min) : "at most " + to_text(max.value_or(0));
}

void override_settings(Experiment& experiment, const std::vector<Assignment>& settings) {
  if (settings.empty()) return;
  for (TimedEdit& edit : experiment.edits) {
    auto* const set = std::get_if<Set>(&edit.edit);
    if (set == nullptr || edit.frame != experiment.scene.progress.frame) continue;
    std::erase_if(set->values, [&](const Assignment& value) {
      return std::ranges::count(settings, value.key, &Assignment::key) > 0;
    });
  }
  if (experiment.scene.progress.start_energy) {
    std::vector<Assignment> last_of_each;
    for (const Assignment& setting : settings) {
      std::erase_if(last_of_each,
                    [&](const Assignment& earlier) { return earlier.key == setting.key; });
      last_of_each.push_back(setting);
    }
    experiment.edits.insert(experiment.edits.begin(),
                            {experiment.scene.progress.frame, Set{last_of_each}});
  } else {
    assign(experiment.scene.settings, settings);
  }
}

std::optional<double> read_now(const Expectation& expectation, const World& world) {
  if (expectation.ball) {
    if (!world.has(Kind::ball, *expectation.ball)) return std::nullopt;
    const Ball ball = world.ball(*expectation.ball);
    if (expectation.measure == "speed") return length(ball.velocity());
    return std::get<double>(schema_of<Ball>().field(expectation.measure).get(&ball));
  }
  if (expectation.range) {
    for (const Range& range : world.ranges()) {
      if (range.name == *expectation.range)
        return static_cast<double>(world.balls_in_range(range.id).size());
    }
    return std::nullopt;
  }
  const auto found = std::ranges::find(named_measures(), expectation.measure, &NamedMeasure::name);
  return found == named_measures().end() ? std::nullopt
                                         : std::optional(found->of(world.measures()));
}

void Reading::observe(const Expectation& expectation, const World& world) {
  const std::int64_t next =
      samples_.empty() ? expectation.since.value_or(expectation.frame) : last_frame_ + 1;
  if (world.frame() != next || next > expectation.frame) return;
  samples_.push_back(
      read_now(expectation, world).value_or(std::numeric_limits<double>::quiet_NaN()));
  last_frame_ = next;
}

std::optional<double> Reading::value() const {
  const double mean = std::accumulate(samples_.begin(), samples_.end(), 0.0) /
                      static_cast<double>(std::max<std::size_t>(samples_.size(), 1));
  return samples_.empty() || std::isnan(mean) ? std::nullopt : std::optional(mean);
}

void Reading::forget_from(std::int64_t frame) {
  for (; !samples_.empty() && last_frame_ >= frame; --last_frame_) samples_.pop_back();
  if (samples_.empty()) last_frame_ = -1;
}

}  // namespace ballpit
