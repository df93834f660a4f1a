#include "ballpit/history/setup.hpp"

#include "ballpit/schema/settings.hpp"
#include "physics/history/dry_run.hpp"
#include "physics/solver/links/links.hpp"
#include "physics/world/spawn.hpp"

namespace ballpit {
namespace {

constexpr std::size_t most_beside_skipping_fill = 1000;  // listed balls, for Fill::skip_occupied

bool swings(const Scene& scene) {
  const auto has_period = [](const auto& wall) { return wall.period > 0; };
  return std::ranges::any_of(scene.segments, has_period) ||
         std::ranges::any_of(scene.arcs, has_period) ||
         std::ranges::any_of(scene.fields, has_period);
}

/// Gives every key that names a ball its new id. A smaller fill may no longer have the ball.
template <class Thing>
void renumber(Thing& thing, const std::map<Id, Id>& ball_ids) {
  for (const Field& field : schema_of<Thing>().fields) {
    if (!field.names_a_ball || field.get(&thing) == Value{}) continue;
    const auto found = ball_ids.find(static_cast<Id>(std::get<double>(field.get(&thing))));
    if (found == ball_ids.end() && std::is_same_v<Thing, Link>)
      throw Error("a link holds a ball that this count leaves out; erase the link first");
    field.put(&thing, found == ball_ids.end() ? Value{} : Value(found->second));
  }
}

}  // namespace

SetupBuilder::SetupBuilder(Scene start, const Births& births)
    : settings(start.settings),
      fills(start.fills),
      start_(start),
      births_(births),
      progress_(start.progress) {
  const std::size_t listed = start.balls.size();
  const std::vector<FillPlace> places = expand_fills(start);
  // The box may have been another size when a thing was built.
  start.settings.width = start.settings.height = limits::box_side;
  built_ = std::make_shared<DryRun>(std::move(start), births);
  for (std::size_t i = 0; i < places.size(); ++i)
    fill_places_[built_->state.balls.tags[listed + i].id] = {places[i].fill, places[i].turn};
  for (std::size_t i = 0; i < start_.links.size(); ++i) {
    if (!start_.links[i].length) measured_links_.insert(built_->parts().links[i].id);
  }
  note_ranges();
}

void SetupBuilder::note_ranges() {
  for (const Range& range : built_->parts().ranges) ranges_[range.name] = range.id;
}

bool SetupBuilder::rename(Subject& subject) const {
  const auto known = subject.name ? ranges_.find(*subject.name) : ranges_.end();
  if (known == ranges_.end()) return true;
  const Range* const range = find_by_id(built_->parts().ranges, known->second);
  if (range != nullptr) subject.name = range->name;
  return range != nullptr;
}

std::optional<Id> SetupBuilder::id_of(Origin origin) const {
  const std::optional<Id> id = built_->births.id_of(origin);
  return id && built_->has(origin.kind, *id) ? id : std::nullopt;
}

/// An edit about something that only comes later has to stay at its frame.
void SetupBuilder::build(const LoggedEdit& edit) {
  const bool adds =
      !std::holds_alternative<Change>(edit.edit) && !std::holds_alternative<Remove>(edit.edit);
  // Changing or erasing an emitted ball is something that happened, and nothing built.
  const bool comes_later = std::ranges::any_of(edit.subjects, [&](const LoggedEdit::Named& each) {
    return !id_of(each.origin) && (adds || each.origin.emitter == no_id);
  });
  if (edit.refused) return;
  LoggedEdit played = edit;
  if (!adds || !comes_later) {
    for (const LoggedEdit& place : edit.places) build(place);
    play(played);
  }
  if (comes_later || played.refused) timed_.emplace_back(edit).by_hand = false;
}

void SetupBuilder::play(LoggedEdit& edit) {
  // A ball keeps the colour that its id gave it in the run.
  if (auto* const add = std::get_if<Add<Ball>>(&edit.edit)) {
    for (Id index = 0; index < add->things.size(); ++index) {
      const std::optional<Id> id = births_.id_of({Kind::ball, edit.maker, no_id, index});
      if (id && !add->things[index].color) add->things[index].color = palette_color(*id);
    }
  }
  if (const auto* const add = std::get_if<Add<Link>>(&edit.edit)) {
    for (Id index = 0; index < add->things.size(); ++index) {
      if (!add->things[index].length)
        measured_links_.insert(built_->parts().progress.next_link + index);
    }
  }
  edit.frame = start_.progress.frame;
  built_->play(edit);
  for (const LoggedEdit::Named& each : edit.subjects) {
    if (each.origin.kind == Kind::ball) touched_balls_.insert(each.id);
  }
  note_ranges();
  changed_ = changed_ || edit.as_played();
}

void SetupBuilder::take(std::span<const LoggedEdit> log, std::int64_t until) {
  std::vector<Assignment> tuned;
  for (const LoggedEdit& edit : log) {
    if (!edit.by_hand || edit.frame > until) {
      timed_.push_back(edit);
    } else if (const auto* const set = std::get_if<Set>(&edit.edit); set && !edit.refused) {
      tuned.insert(tuned.end(), set->values.begin(), set->values.end());
    } else if (edit.builds()) {
      build(edit);
    }
  }
  set(tuned);
}

void SetupBuilder::set(const std::vector<Assignment>& values) {
  const Settings old = checked(settings);
  assign(settings, values);
  // Only a saved run takes overlap as compression. In a plain setup all balls are eased apart.
  if (progress_.start_energy && is_firmer(settings, old))
    progress_ = {.frame = progress_.frame}, changed_ = true;
  for (LoggedEdit& edit : timed_) {
    if (auto* const set = std::get_if<Set>(&edit.edit); set && edit.frame == progress_.frame)
      drop_keys(set->values, values);
  }
}

std::vector<Id> SetupBuilder::links_as_measured() const {
  std::vector<Id> ids;
  for (const Link& link : built_->parts().links) {
    if (measured_links_.contains(link.id) &&
        link.length == solver::length_of(link, built_->state.balls))
      ids.push_back(link.id);
  }
  return ids;
}

bool SetupBuilder::set(Origin thing, const Assignment& value) {
  const std::optional<Id> id = id_of(thing);
  if (!id) return false;
  const std::vector<Id> following =
      thing.kind == Kind::ball ? links_as_measured() : std::vector<Id>{};
  built_->apply(Change{thing.kind, *id, {value}});
  for (const Id link : following) built_->apply(Change{Kind::link, link, {{"length", {}}}});
  if (thing.kind == Kind::ball) touched_balls_.insert(*id);
  return changed_ = true;
}

std::optional<Value> SetupBuilder::get(Origin thing, std::string_view key) const {
  std::optional<Value> value;
  if (const std::optional<Id> id = id_of(thing)) {
    with_kind(thing.kind, [&](auto info) {
      const auto found = existing<ThingOf<decltype(info)>>(*id, built_->state);
      value = schema_of(thing.kind).field(key).get(&found);
    });
  }
  return value;
}

void SetupBuilder::start_afresh() {
  const std::int64_t shift = swings(built_->parts()) ? 0 : progress_.frame;  // a swing goes by that
  for (LoggedEdit& edit : timed_) edit.frame -= shift;
  progress_ = {.frame = progress_.frame - shift};
  built_->apply(Hand{});
  for (Link& link : built_->state.scene.links) link.unload();
  // Only as a saved run does a solid pile stay as it lies, and is not eased apart.
  const World world(start_);
  const auto presses = [](const Contact& contact) { return contact.force > 0; };
  if (settings.spring == solid && std::ranges::any_of(world.contacts(), presses)) {
    progress_.start_energy = world.measures().energy;
    progress_.pace = start_.progress.pace;
  }
  changed_ = true;
}

/// Takes the balls that their fills will make again out of the list, and has those omit the rest.
void SetupBuilder::return_to_fills(Scene& scene,
                                   std::map<std::pair<int, int>, Id>& in_fills) const {
  const auto stays = [&](Id id) {
    return fill_places_.contains(id) && !touched_balls_.contains(id);
  };
  const auto staying =
      static_cast<std::size_t>(std::ranges::count_if(scene.balls, stays, &Ball::id));
  if (scene.balls.size() - staying > most_beside_skipping_fill &&
      std::ranges::any_of(fills, &Fill::skip_occupied))
    return;
  scene.fills = fills;
  for (const auto& [id, place] : fill_places_) {
    std::string& omit = scene.fills[static_cast<std::size_t>(place.first)].omit;
    if (stays(id)) {
      in_fills[place] = id;
    } else {
      omit += (omit.empty() ? "" : " ") + std::to_string(place.second);
    }
  }
  std::erase_if(scene.balls, [&](const Ball& ball) { return stays(ball.id); });
}

/// Counts the ids afresh, and leaves out whatever would come out the same by itself.
Script SetupBuilder::finish() const {
  Script script{start_, built_->births, timed_};
  Scene& scene = script.scene;
  // A saved run that has not been built on keeps its ids, and so its hash.
  if (changed_ || !fills.empty()) {
    scene = scene_from(built_->state);
    scene.progress = progress_;
    script.births = Births(Scene{});
    std::map<std::pair<int, int>, Id> in_fills;
    return_to_fills(scene, in_fills);
    for (const Id id : links_as_measured()) find_by_id(scene.links, id)->length.reset();

    std::map<Id, Id> ball_ids;
    for (Id next = 0; Ball & ball : scene.balls) {
      if (ball.color == palette_color(next)) ball.color.reset();
      ball.placed = ball.placed && progress_.start_energy;
      ball_ids[ball.id] = next++;
    }
    for_each_kind([&](auto info) {
      scene.progress.*info.counter = 0;
      for (Id next = 0; auto& thing : scene.*info.list)
        script.births.record(next++,
                             built_->births.origin_of(info.kind, std::exchange(thing.id, no_id)));
    });
    Scene expanded = scene;
    expanded.settings = settings;
    const std::uint64_t newcomers = Origin::new_maker();
    for (auto next = static_cast<Id>(scene.balls.size());
         const FillPlace place : expand_fills(expanded)) {
      const auto old = in_fills.find({place.fill, place.turn});
      if (old != in_fills.end()) ball_ids[old->second] = next;
      script.births.record(next, old != in_fills.end()
                                     ? built_->births.origin_of(Kind::ball, old->second)
                                     : Origin{.maker = newcomers, .index = next});
      ++next;
    }

    for_each_thing(scene, [&]<class Thing>(Thing& thing) {
      if constexpr (!std::is_same_v<Thing, Ball>) renumber(thing, ball_ids);
    });
    renumber(scene.hand, ball_ids);
    const auto is_lost = [&](Id id) {
      return !ball_ids.contains(id) || touched_balls_.contains(id);
    };
    std::erase_if(scene.grips,
                  [&](const Grip& it) { return is_lost(it.ball) || is_lost(it.other); });
    for (Grip& grip : scene.grips)
      grip.ball = ball_ids[grip.ball], grip.other = ball_ids[grip.other];
  }
  scene.settings = settings;
  if (scene.progress.start_energy)
    *scene.progress.start_energy +=
        World(scene).measures().energy - World(start_).measures().energy;
  return script;
}

}  // namespace ballpit
