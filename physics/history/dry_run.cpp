#include "physics/history/dry_run.hpp"

#include "physics/model/spawn.hpp"
#include "physics/schema/kinds.hpp"

namespace ballpit {
namespace {

constexpr std::size_t most_dry_work = 1'000'000;  // balls emitted, plus frames for each emitter

}  // namespace

DryRun::DryRun(const World& start, Births births)
    : start_(start), parts_(start.parts()), births_(std::move(births)) {
  births_.forget_future(parts_);
}

void DryRun::run_to(std::int64_t frame) {
  const auto is_live = [](const Emitter& each) {
    return each.emitted < each.limit && (each.rate > 0 || each.due > 0.5);
  };
  std::vector<Ball> balls;
  for (Progress& progress = parts_.progress; progress.frame < frame; ++progress.frame) {
    if (lost_count_ || std::ranges::none_of(parts_.emitters, is_live)) {
      progress.frame = frame;
      return;
    }
    const std::vector<int> before = emitted_counts_of(parts_);
    balls.clear();
    for (Emitter& emitter : parts_.emitters)
      emit(emitter, parts_.settings.seed, limits::balls, balls);
    progress.next_ball += static_cast<Id>(balls.size());
    births_.record_emissions(before, parts_);
    work_ += before.size() + balls.size();
    lost_count_ = work_ > most_dry_work;
  }
}

void DryRun::play(LoggedEdit& edit) {
  run_to(edit.frame);
  if (lost_count_ && std::holds_alternative<Add<Ball>>(edit.edit)) return;
  try {
    edit.play(*this, births_);
  } catch (const Error&) {
    edit.refused = true;  // the real run says why, when it gets there
  }
}

bool DryRun::has(Kind kind, Id id) const {
  bool found = false;
  if (kind != Kind::ball) {
    with_kind(kind, [&](auto info) { found = find_by_id(parts_.*info.list, id) != nullptr; });
  } else if (!removed_balls_.contains(id)) {
    found = id < start_.parts().progress.next_ball ? start_.has(kind, id)
                                                   : id < parts_.progress.next_ball || lost_count_;
  }
  return found;
}

void DryRun::remove_balls(const std::vector<Id>& ids) {
  removed_balls_.insert(ids.begin(), ids.end());
  std::erase_if(parts_.links, [&](const Link& link) {
    return removed_balls_.contains(link.ball) ||
           removed_balls_.contains(link.other.value_or(no_id));
  });
}

void DryRun::apply(const Edit& edit) {
  const auto add = [&]<class Thing>(const Add<Thing>& some) {
    for (Thing thing : some.things) {
      check_fields(thing);
      thing.id = (parts_.progress.*KindOf<Thing>::counter)++;
      if (!std::is_same_v<Thing, Ball>) (parts_.*KindOf<Thing>::list).push_back(std::move(thing));
    }
  };
  const auto change = [&](const Change& one) {
    with_kind(one.kind, [&](auto info) {
      if (auto* const thing = find_by_id(parts_.*info.list, one.id)) assign(*thing, one.values);
    });
  };
  const auto remove = [&](const Remove& some) {
    if (some.kind == Kind::ball) return remove_balls(some.ids);
    const std::set<Id> ids(some.ids.begin(), some.ids.end());
    with_kind(some.kind, [&](auto info) {
      std::erase_if(parts_.*info.list, [&](const auto& thing) { return ids.contains(thing.id); });
    });
  };
  std::visit(
      Overloaded{add, change, remove, [](const Set&) {}, [](const Hand&) {}, [](const Kick&) {}},
      edit);
}

void DryRun::await(std::span<const Subject> subjects) {
  const auto is_to_come = [&](const Subject& subject) {
    if (subject.kind != Kind::ball) return false;
    if (!subject.origin) return subject.id >= parts_.progress.next_ball;
    const Origin ball = *subject.origin;
    if (ball.emitter == no_id || births_.id_of(ball)) return false;
    const std::optional<Id> emitter =
        births_.id_of({Kind::emitter, ball.maker, no_id, ball.emitter});
    return emitter && has(Kind::emitter, *emitter);
  };
  constexpr std::int64_t longest_wait = 1 << 20;
  for (std::int64_t frames = 1; frames < longest_wait && std::ranges::any_of(subjects, is_to_come);
       frames *= 2)
    run_to(parts_.progress.frame + frames);
}

std::optional<Origin> origin_of(const Expectation& expectation, const Births& births) {
  const std::optional<Subject> subject = subject_of(expectation, {});
  if (!subject || subject->name) return std::nullopt;
  return births.origin_of(subject->kind, subject->id);
}

Traced trace(const Experiment& experiment, const World& start) {
  DryRun run(start, Births(start.parts()));
  Traced traced{.edits = {}, .expected = {}, .view = experiment.view};
  const auto forget_origin = [](Subject& subject) { return subject.origin.reset(), true; };
  const Lookup origins = origins_in(run.births(), run.parts());
  // A name means the first range to bear it.
  const auto tie_ranges = [&] {
    for (Probe& probe : traced.view.probes) {
      if (probe.range && !probe.origin) repoint(probe, origins);
    }
  };
  follow(traced.view, forget_origin);
  tie_ranges();
  traced.edits.reserve(experiment.edits.size());
  for (TimedEdit timed : experiment.edits) {
    run.run_to(timed.frame);
    name_ranges(timed.edit, run.parts());
    LoggedEdit edit(std::move(timed), traced.edits.size() + 1, run.births());
    traced.edits.push_back(edit);
    run.play(edit);
    tie_ranges();
  }
  for (const Expectation& each : experiment.expectations) {
    if (each.ball && *each.ball >= run.parts().progress.next_ball) run.run_to(each.frame);
    traced.expected.push_back(origin_of(each, run.births()));
  }
  run.await(subjects_of(traced.view));
  follow(traced.view, [&](Subject& subject) { return subject.name || origins(subject); });
  return traced;
}

}  // namespace ballpit
