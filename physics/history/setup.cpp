#include "physics/history/setup.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "physics/history/dry_run.hpp"
#include "physics/schema/kinds.hpp"
#include "physics/schema/settings.hpp"

namespace ballpit {
namespace {

constexpr std::size_t most_beside_skipping_fill = 1000;  // listed balls, for Fill::skip_occupied

bool swings(const Scene& scene) {
  const auto has_period = [](const auto& wall) { return wall.period > 0; };
  return std::ranges::any_of(scene.segments, has_period) ||
         std::ranges::any_of(scene.arcs, has_period);
}

/// A saved run does, so there a ball that is built in another has to say so.
bool takes_overlap_as_compression(const Scene& scene) {
  return scene.progress.start_energy && scene.settings.rule == Rule::accurate;
}

}  // namespace

bool Drafted::find(Subject& subject) const {
  if (subject.name) {
    const auto renamed = range_names.find(*subject.name);
    if (renamed == range_names.end()) return false;
    subject.name = renamed->second;
  }
  return ids_in(births)(subject);
}

Draft::Draft(Scene start, const Births& births)
    : start_(start), scene_(std::move(start)), births_(births) {
  const std::size_t listed = scene_.balls.size();
  const std::vector<FillPlace> places = expand_fills(scene_);
  scene_.fills = start_.fills;
  for_each_kind([&](auto info) {
    Id& next = scene_.progress.*info.counter;
    for (auto& thing : scene_.*info.list) {
      if (thing.id == no_id) thing.id = next;
      next = std::max(next, thing.id + 1);
      auto& notes = notes_[info.kind];
      notes.emplace_hint(notes.end(), thing.id, Note{births.origin_of(info.kind, thing.id)});
    }
  });
  for (std::size_t i = 0; i < places.size(); ++i)
    notes_[Kind::ball].at(scene_.balls[listed + i].id).place = places[i];
  for (Link& link : scene_.links) {
    notes_[Kind::link].at(link.id).measured = !link.length;
    if (!link.length) link.length = distance_across(link);
  }
  for (Range& range : scene_.ranges) {
    if (range.name.empty()) range.name = "range " + std::to_string(range.id);
    range_names_[range.name] = range.name;
  }
}

double Draft::distance_across(const Link& link) const {
  const Vec2 end =
      link.other ? find_by_id(scene_.balls, *link.other)->position() : link.anchor.value_or(Vec2{});
  return link.length_between(find_by_id(scene_.balls, link.ball)->position(), end);
}

std::optional<Id> Draft::id_of(Origin origin) const {
  const auto built = built_.find(origin);
  const std::optional<Id> id = built != built_.end() ? built->second : births_.id_of(origin);
  const auto notes = notes_.find(origin.kind);
  if (!id || notes == notes_.end()) return std::nullopt;
  const auto note = notes->second.find(*id);
  return note != notes->second.end() && note->second.origin == origin ? id : std::nullopt;
}

void Draft::touch(std::optional<Id> ball) {
  if (ball) notes_[Kind::ball].at(*ball).touched = true;
}

template <class Thing>
void Draft::add(const Add<Thing>& add, std::uint64_t serial) {
  using Info = KindOf<Thing>;
  for (Id index = 0; index < add.things.size(); ++index) {
    Thing thing = add.things[index];
    Note note{{.kind = Info::kind, .maker = serial, .index = index}};
    built_[note.origin] = thing.id = (scene_.progress.*Info::counter)++;
    if constexpr (std::is_same_v<Thing, Ball>) {
      if (!thing.color) thing.color = palette_color(births_.id_of(note.origin).value_or(thing.id));
      thing.placed = takes_overlap_as_compression(scene_);
    } else if constexpr (std::is_same_v<Thing, Link>) {
      touch(thing.ball), touch(thing.other);
      thing.unload();
      note.measured = !thing.length;
      if (!thing.length) thing.length = distance_across(thing);
    } else if constexpr (std::is_same_v<Thing, Range>) {
      touch(thing.follow);
      range_names_[thing.name] = thing.name;
    }
    notes_[Info::kind].emplace(thing.id, note);
    (scene_.*Info::list).push_back(std::move(thing));
  }
}

void Draft::change(const Change& change) {
  with_kind(change.kind, [&](auto info) {
    using Thing = ThingOf<decltype(info)>;
    Thing& thing = *find_by_id(scene_.*info.list, change.id);
    [[maybe_unused]] const Thing old = thing;
    assign(thing, change.values);
    if constexpr (std::is_same_v<Thing, Ball>) {
      touch(thing.id);
      if (thing.position() != old.position() || thing.r != old.r || thing.pinned != old.pinned ||
          thing.layer != old.layer || thing.mask != old.mask)
        thing.placed = takes_overlap_as_compression(scene_);
    } else if constexpr (std::is_same_v<Thing, Link>) {
      touch(thing.ball), touch(thing.other);
      if (!thing.length) thing.length = distance_across(thing);
    } else if constexpr (std::is_same_v<Thing, Range>) {
      touch(thing.follow);
      for (auto& names : range_names_) {
        if (names.second == old.name) names.second = thing.name;
      }
      range_names_[thing.name] = thing.name;
    }
  });
}

void Draft::remove(const Remove& remove) {
  const std::set<Id> ids(remove.ids.begin(), remove.ids.end());
  const auto is_gone = [&](std::optional<Id> id) { return id && ids.contains(*id); };
  if (remove.kind == Kind::ball) {
    std::erase_if(scene_.links, [&](const Link& link) {
      return (is_gone(link.ball) || is_gone(link.other)) && notes_[Kind::link].erase(link.id) > 0;
    });
    for (Range& range : scene_.ranges) {
      if (!is_gone(range.follow)) continue;
      const Ball& ball = *find_by_id(scene_.balls, *std::exchange(range.follow, std::nullopt));
      range.x = ball.x, range.y = ball.y;
    }
    if (is_gone(scene_.hand.ball)) scene_.hand = {};
  }
  for (const Id id : ids) {
    if (const auto place = notes_[remove.kind].at(id).place) erased_.push_back(*place);
    if (remove.kind == Kind::range)
      std::erase_if(range_names_, [&](const auto& names) {
        return names.second == find_by_id(scene_.ranges, id)->name;
      });
    notes_[remove.kind].erase(id);
  }
  with_kind(remove.kind, [&](auto info) {
    std::erase_if(scene_.*info.list, [&](const auto& thing) { return is_gone(thing.id); });
  });
}

/// Returns whether the edit still has to be played at its frame, as it is about something that
/// only comes later.
bool Draft::build(LoggedEdit edit) {
  const bool adds =
      !std::holds_alternative<Change>(edit.edit) && !std::holds_alternative<Remove>(edit.edit);
  bool comes_later = false;
  for (LoggedEdit::Subject& subject : edit.subjects) {
    subject.id = id_of(subject.origin).value_or(no_id);
    // Changing or erasing an emitted ball is something that happened, and nothing built.
    comes_later = comes_later || (subject.id == no_id && (adds || subject.origin.emitter == no_id));
  }
  const std::optional<Edit> present = edit.as_played();
  if (!present || (adds && comes_later)) return comes_later && !edit.refused;
  std::visit(
      Overloaded{[&]<class Thing>(const Add<Thing>& some) { add(some, edit.serial); },
                 [&](const Change& one) { change(one); }, [&](const Remove& some) { remove(some); },
                 [](const Set&) {}, [](const Hand&) {}, [](const Kick&) {}},
      *present);
  changed_ = true;
  return comes_later;
}

void Draft::take(std::span<const LoggedEdit> log, std::int64_t until) {
  for (const LoggedEdit& edit : log) {
    if (!edit.by_hand || edit.frame > until) {
      timed_.push_back(edit);
    } else if (edit.builds() && build(edit)) {
      timed_.push_back(edit);
      timed_.back().by_hand = false;
    }
  }
}

void Draft::set(const std::vector<Assignment>& settings) {
  const Settings old = checked(scene_.settings);
  assign(scene_.settings, settings);
  if (takes_overlap_as_compression(scene_) &&
      (old.rule == Rule::classic || (scene_.settings.spring == solid && old.spring != solid)))
    forget_compression();
  for (LoggedEdit& edit : timed_) {
    auto* const set = std::get_if<Set>(&edit.edit);
    if (set == nullptr || edit.frame != start_.progress.frame) continue;
    std::erase_if(set->values, [&](const Assignment& value) {
      return std::ranges::count(settings, value.key, &Assignment::key) > 0;
    });
  }
}

bool Draft::set(Origin thing, const Assignment& value) {
  const std::optional<Id> id = id_of(thing);
  if (!id) return false;
  std::vector<Link*> following;
  for (Link& link : scene_.links) {
    if (thing.kind == Kind::ball && notes_[Kind::link].at(link.id).measured &&
        link.length == distance_across(link))
      following.push_back(&link);
  }
  change({thing.kind, *id, {value}});
  for (Link* const link : following) link->length = distance_across(*link);
  changed_ = true;
  return true;
}

std::optional<Value> Draft::get(Origin thing, std::string_view key) const {
  std::optional<Value> value;
  if (const std::optional<Id> id = id_of(thing)) {
    with_kind(thing.kind, [&](auto info) {
      value = schema_of(thing.kind).field(key).get(find_by_id(scene_.*info.list, *id));
    });
  }
  return value;
}

/// Makes it a plain setup, in which a World eases all balls apart.
void Draft::forget_compression() {
  Progress& progress = scene_.progress;
  progress.start_energy.reset();
  progress.work = progress.dissipated = 0;
  for (Ball& ball : scene_.balls) ball.placed = false;
  changed_ = true;
}

void Draft::start_afresh() {
  const std::int64_t frame = scene_.progress.frame;
  shift_ = swings(scene_) ? 0 : frame;  // a wall's swing goes by the frame's number
  const double pace = scene_.progress.pace;
  scene_.progress = {.frame = frame - shift_};
  scene_.hand = {};
  for (Link& link : scene_.links) link.unload();
  // Only as a saved run does a solid pile stay as it lies, and is not eased apart.
  const World world(start_);
  const auto presses = [](const Contact& contact) { return contact.force > 0; };
  if (scene_.settings.spring == solid && std::ranges::any_of(world.contacts(), presses)) {
    scene_.progress.start_energy = world.measures().energy;
    scene_.progress.pace = pace;
  } else {
    forget_compression();
  }
  changed_ = true;
}

/// Counts the ids afresh, and leaves out whatever would come out the same by itself.
Scene Draft::tidy_scene(std::map<Id, Id>& ball_ids, Births& births) const {
  Scene tidy = scene_;
  const auto note_of = [&](Kind kind, Id id) -> const Note& { return notes_.at(kind).at(id); };
  const auto stays_in_fill = [&](const Ball& ball) {
    return note_of(Kind::ball, ball.id).place && !note_of(Kind::ball, ball.id).touched;
  };
  const auto listed = static_cast<std::size_t>(std::ssize(tidy.balls) -
                                               std::ranges::count_if(tidy.balls, stays_in_fill));
  if (listed > most_beside_skipping_fill && std::ranges::any_of(tidy.fills, &Fill::skip_occupied))
    tidy.fills.clear();

  const auto omit = [&](FillPlace place) {
    if (tidy.fills.empty()) return;
    std::string& turns = tidy.fills[static_cast<std::size_t>(place.fill)].omit;
    turns += (turns.empty() ? "" : " ") + std::to_string(place.turn);
  };
  std::ranges::for_each(erased_, omit);
  std::map<std::pair<int, int>, Id> in_fills;
  std::erase_if(tidy.balls, [&](const Ball& ball) {
    const std::optional<FillPlace> place = note_of(Kind::ball, ball.id).place;
    const bool stays = !tidy.fills.empty() && stays_in_fill(ball);
    if (stays) in_fills[{place->fill, place->turn}] = ball.id;
    if (place && !stays) omit(*place);
    return stays;
  });
  for (Link& link : tidy.links) {
    if (note_of(Kind::link, link.id).measured && link.length == distance_across(link))
      link.length.reset();
  }

  for_each_kind([&](auto info) {
    tidy.progress.*info.counter = 0;
    Id next = 0;
    for (auto& thing : tidy.*info.list) {
      births.record(next, note_of(info.kind, thing.id).origin);
      if constexpr (std::is_same_v<ThingOf<decltype(info)>, Ball>) {
        ball_ids[thing.id] = next;
        thing.color = thing.color.value_or(palette_color(thing.id));
        if (thing.color == palette_color(next)) thing.color.reset();
      }
      thing.id = no_id;
      ++next;
    }
  });
  Scene expanded{.settings = tidy.settings,
                 .balls = tidy.balls,
                 .fills = tidy.fills,
                 .segments = tidy.segments,
                 .arcs = tidy.arcs};
  auto next = static_cast<Id>(tidy.balls.size());
  for (const FillPlace place : expand_fills(expanded)) {
    const auto old = in_fills.find({place.fill, place.turn});
    if (old != in_fills.end()) ball_ids[old->second] = next;
    // A ball that is new to a fill needs an origin that no edit has.
    births.record(next, old != in_fills.end()
                            ? note_of(Kind::ball, old->second).origin
                            : Origin{.maker = Origin::untraced - 1, .index = next});
    ++next;
  }
  return tidy;
}

Drafted Draft::finish(std::int64_t until, std::span<const Subject> awaited) const {
  Drafted drafted{{}, Births(Scene{}), range_names_};
  Scene& scene = drafted.experiment.scene;
  std::map<Id, Id> ball_ids;
  scene = tidy_scene(ball_ids, drafted.births);
  // Returns false for a ball that a smaller fill no longer has.
  const auto renumber = [&](Id& id) {
    return ball_ids.contains(id) && (id = ball_ids.at(id), true);
  };
  const auto keep_if = [](auto& things, auto test) {
    std::remove_reference_t<decltype(things)> kept;
    for (auto& thing : things) {
      if (test(thing)) kept.push_back(std::move(thing));
    }
    things = std::move(kept);
  };
  const std::size_t links = scene.links.size();
  keep_if(scene.links, [&](Link& link) {
    return renumber(link.ball) && (!link.other || renumber(*link.other));
  });
  if (scene.links.size() < links)
    throw Error("a link holds a ball that this count leaves out; erase the link first");
  for (Range& range : scene.ranges) {
    if (range.follow && !renumber(*range.follow)) range.follow.reset();
  }
  if (scene.hand.ball && !renumber(*scene.hand.ball)) scene.hand = {};
  const auto is_untouched = [&](Id ball) {
    return ball_ids.contains(ball) && !notes_.at(Kind::ball).at(ball).touched;
  };
  keep_if(scene.grips, [&](Grip& grip) {
    return is_untouched(grip.ball) && is_untouched(grip.other) && renumber(grip.ball) &&
           renumber(grip.other);
  });

  // A saved run that has not been built on keeps its ids, and so its hash.
  if (!changed_ && scene_.fills.empty()) {
    scene = start_;
    scene.settings = scene_.settings;
    drafted.births = births_;
  }
  const World world(scene);
  if (scene.progress.start_energy)
    *scene.progress.start_energy += world.measures().energy - World(start_).measures().energy;

  DryRun run(world, std::move(drafted.births));
  for (LoggedEdit edit : timed_) {
    edit.frame -= shift_;
    run.play(edit);
    std::optional<Edit> played = edit.as_played();
    if (!played) continue;
    if (const auto* const ranges = std::get_if<Add<Range>>(&*played)) {
      for (const Range& range : ranges->things) drafted.range_names[range.name] = range.name;
    } else if (const auto* const change = std::get_if<Change>(&*played);
               change != nullptr && change->kind == Kind::range) {
      const std::string& name = find_by_id(run.parts().ranges, change->id)->name;
      drafted.range_names[name] = name;
    }
    drafted.experiment.edits.push_back(
        {edit.frame, std::move(*played), edit.by_hand, edit.line, edit.move});
  }
  run.run_to(until - shift_);
  run.await(awaited);
  drafted.births = run.births();
  return drafted;
}

}  // namespace ballpit
