// The keys of a setup, as theory lines, expectations and words in braces see them.
#pragma once

#include "ballpit/history/experiment.hpp"

namespace ballpit {

class SetupKeys {
 public:
  SetupKeys() = default;
  explicit SetupKeys(const Scene& start);
  explicit SetupKeys(const Experiment& experiment);
  /// Takes in a change at the first frame or by hand. Of other edits it takes only the things that
  /// they add and the names that they give.
  void take(const TimedEdit& edit);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  /// A key's number in the units of the view's formulas. Throws Error.
  [[nodiscard]] double number(const std::string& path, const View& view) const;
  /// With each {key} as its value and unit.
  [[nodiscard]] std::string filled_in(const std::string& text, const Scale& scale) const;
  /// The same for all of a view's words. The ghost's name has the ghost's keys.
  [[nodiscard]] View filled_in(View view) const;

  /// A reference's formula, for so many points along this stretch of its plot's foot. All are in
  /// the engine's units. Throws Error.
  [[nodiscard]] std::vector<Vec2> curve(const Reference& reference, const View& view,
                                        Interval along, int points) const;

  /// Each puts in the values of the entry's formulas. Throws Error if one names what is not there.
  void work_out(Expectation& expectation, const View& view) const;
  void work_out(Display& display, const View& view) const;
  /// Throws Error likewise.
  void check(const Probe& probe, const View& view) const;
  void check(const Reference& reference, const View& view) const;

 private:
  [[nodiscard]] std::pair<Field, double> find(const std::string& path) const;
  void work_out(const Formulas& formulas, const View& view, double frame,
                const std::function<void(const Field&, double)>& put, const Schema& schema) const;

  Scene scene_;
};

/// Whether it has any use for SetupKeys.
bool reads_keys(const View& view);

/// Works out and checks all its formulas. Throws Error, which blames the entry.
void work_out(Experiment& experiment);
/// Takes out the formulas that name what is not there, and the entries that need them.
void drop_unworkable(View& view, const SetupKeys& keys);
[[nodiscard]] bool is_workable(Expectation expectation, const View& view, const SetupKeys& keys);

/// Gives each path in formulas and braces another, as when a thing's name or id has changed.
void rewrite_paths(View& view, const Rewrite& rewrite);
void rewrite_paths(Expectation& expectation, const Rewrite& rewrite);
void rewrite_paths(std::string& prose, const Rewrite& rewrite);
/// Puts numbers in place of the keys, for a run that is saved without its setup.
void freeze(Experiment& experiment, const SetupKeys& keys);

}  // namespace ballpit
