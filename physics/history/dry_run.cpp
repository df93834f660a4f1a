#include "physics/history/dry_run.hpp"

#include "ballpit/history/subjects.hpp"
#include "physics/world/spawn.hpp"

namespace ballpit {
namespace {

constexpr std::size_t most_dry_work = 1'000'000;  // balls emitted, plus frames for each emitter

}  // namespace

DryRun::DryRun(Scene scene, Births births)
    : state(state_from(std::move(scene))), births(std::move(births)) {
  this->births.forget_future(parts());
}

bool DryRun::has_lost_count() const { return work_ > most_dry_work; }

void DryRun::run_to(std::int64_t frame) {
  const auto is_live = [](const Emitter& each) {
    return each.emitted < each.limit && (each.rate > 0 || each.due > 0.5);
  };
  for (Progress& progress = state.scene.progress; progress.frame < frame; ++progress.frame) {
    if (has_lost_count() || std::ranges::none_of(parts().emitters, is_live)) {
      progress.frame = frame;
      return;
    }
    const std::vector<int> before = emitted_counts_of(parts());
    std::vector<Ball> balls;
    for (Emitter& emitter : state.scene.emitters)
      emit(emitter, parts().settings, limits::balls - state.balls.count(), balls);
    for (Ball& ball : balls) ball.id = progress.next_ball++, state.balls.append(ball);
    births.record_emissions(before, parts());
    work_ += before.size() + balls.size();
  }
}

void DryRun::apply(const Edit& edit) {
  try {
    carry_out(edit, state);
  } catch (const Error&) {
    if (!has_lost_count()) throw;  // or it may be about one of the balls that were not counted
  }
}

void DryRun::play(LoggedEdit& edit) {
  run_to(edit.frame);
  if (has_lost_count() && std::holds_alternative<Add<Ball>>(edit.edit)) return;
  try {
    edit.play(*this, births);
  } catch (const Error&) {
    edit.refused = true;  // the real run says why, when it gets there
  }
}

void DryRun::await(std::span<const Subject> subjects) {
  const auto is_to_come = [&](const Subject& subject) {
    if (subject.kind != Kind::ball) return false;
    if (!subject.origin) return subject.id >= parts().progress.next_ball;
    return !births.id_of(*subject.origin) && births.may_come(*subject.origin);
  };
  constexpr std::int64_t longest_wait = 1 << 20;
  for (std::int64_t frames = 1; frames < longest_wait && std::ranges::any_of(subjects, is_to_come);
       frames *= 2)
    run_to(parts().progress.frame + frames);
}

std::vector<LoggedEdit> trace(Experiment& experiment, const World& start) {
  DryRun run(start.snapshot(), Births(start.parts()));
  View& view = experiment.view;
  const Lookup origins = origins_in(run.births, run.parts());
  // A name means the first range to bear it.
  const auto tie_ranges = [&] {
    for (Probe& probe : view.probes) {
      if (probe.of && probe.of->name && !probe.of->origin) repoint(probe, origins);
    }
  };
  follow(view, [](Subject& subject) { return subject.origin.reset(), true; });
  tie_ranges();
  std::vector<LoggedEdit> edits;
  for (TimedEdit timed : experiment.edits) {
    run.run_to(timed.frame);
    name_ranges(timed.edit, run.parts());
    LoggedEdit edit = edits.emplace_back(std::move(timed), run.births);
    run.play(edit);
    tie_ranges();
  }
  // An expectation knows a range by its name alone, as that is what it is called at its frame.
  const Lookup by_id = [&](Subject& subject) { return subject.name || origins(subject); };
  for (Expectation& each : experiment.expectations) {
    if (each.kind() == Kind::ball && !run.has(Kind::ball, each.of.value_or(Subject{}).id))
      run.run_to(each.frame);
    repoint(each, by_id);
  }
  run.await(subjects_of(view));
  follow(view, by_id);
  return edits;
}

}  // namespace ballpit
