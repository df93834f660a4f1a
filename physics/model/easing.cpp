#include "physics/model/easing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballpit/error.hpp"
#include "physics/rule.hpp"
#include "physics/solver/sensing/ball_hits.hpp"
#include "physics/support/random.hpp"

namespace ballpit {
namespace {

constexpr std::uint32_t none = 0xffffffff;

// As shares of a radius:
constexpr double home_range = 0.25;     // how far a ball may go before it is indexed again
constexpr double longest_move = 0.5;    // so that it cannot jump a wall
constexpr double most_overshoot = 0.1;  // going too far gets a crowd apart in far fewer rounds
constexpr double least_gap = 1e-4;

constexpr int rounds_alone = 16;  // in which placed balls give way, and the others stay
constexpr int rounds_to_judge = 256;
constexpr double least_progress = 0.05;    // over so many rounds
constexpr double harmless_overlap = 0.02;  // of the give, which may be left in a tight fit

constexpr int most_escapes = 6;

[[noreturn]] void refuse_overfull() {
  throw Error(
      "there is no room for these balls to lie apart; use fewer or smaller balls, or give "
      "them more space");
}

}  // namespace

void Easing::take_in(Id id, const Ball& ball, bool placed) {
  const auto disc = static_cast<std::uint32_t>(discs_.size());
  const Vec2 at = ball.position();
  discs_.push_back({id, filter_of(ball), ball.pinned, placed, false, ball.r, at, at, at});
  entry_of_disc_.push_back(static_cast<std::uint32_t>(home_of_entry_.size()));
  homes_.enter({at, ball.r * (1 + home_range)}, entry_of_disc_.back());
  home_of_entry_.push_back(disc);
  if (placed) wake(disc);
}

/// Spares a hopeless case the rounds.
void Easing::check_area() const {
  double area = 0;
  for (const Disc& disc : discs_) {
    if (!disc.pinned && disc.filter == Filter{}) area += std::numbers::pi * disc.r * disc.r;
  }
  if (softness_ == 0 && area > settings_.width * settings_.height) refuse_overfull();
}

void Easing::wake(std::uint32_t disc) {
  if (!std::exchange(discs_[disc].queued, true)) queue_.push_back(disc);
}

void Easing::move(std::uint32_t disc, Vec2 by) {
  Disc& ball = discs_[disc];
  const Vec2 wanted = ball.pos + by;
  const Vec2 place =
      walls_.place_clear(settings_, {wanted, ball.r}, ball.filter, near_walls_).value_or(wanted);
  // Where walls leave no space, it stays out.
  if (!walls_.empty() && walls_.is_in_one({place, ball.r}, ball.filter, near_walls_) &&
      !walls_.is_in_one({ball.pos, ball.r}, ball.filter, near_walls_))
    return;
  ball.pos = place;
  wake(disc);
  if (overlaps({ball.home, home_range * ball.r}, {ball.pos, 0})) return;
  ball.home = ball.pos;
  home_of_entry_[std::exchange(entry_of_disc_[disc], home_of_entry_.size())] = none;
  home_of_entry_.push_back(disc);
  homes_.enter({ball.pos, ball.r * (1 + home_range)}, entry_of_disc_[disc]);
}

double Easing::room_wanted(const Disc& a, const Disc& b) const {
  const double reach = a.r + b.r;
  const double had = std::min(length(b.start - a.start), reach);
  const bool is_compression =
      !(a.placed || b.placed) || reach - had <= softness_ * std::min(a.r, b.r);
  return is_compression ? had : reach;
}

/// Returns how much too close they were.
double Easing::part(std::uint32_t one, std::uint32_t other, int round) {
  const Disc& a = discs_[one];
  const Disc& b = discs_[other];
  const double distance = length(b.pos - a.pos);
  const double excess = room_wanted(a, b) - distance;
  if (excess <= solver::least_overlap) return 0;
  const double r = std::min(a.r, b.r);
  deepest_ = std::max(deepest_, excess / (rule::give_share * r));
  if (b.pinned && a.placed) trapped_.emplace_back(one, other);

  // A row that is too long has to buckle, and balls on one spot to go some way.
  Random random(std::uint64_t{a.id} << 32 | b.id, static_cast<std::uint64_t>(round));
  Vec2 normal = distance > 0 ? (b.pos - a.pos) / distance : direction_at(random.uniform(0, 1));
  if (round >= rounds_alone) normal += perpendicular(normal) * random.either_way(0.2);

  const auto mobility = [&](const Disc& own, const Disc& against) {
    const bool stays = round < rounds_alone && !own.placed && against.placed && !against.pinned;
    return own.pinned || stays ? 0 : against.r * against.r;
  };
  const double a_share = mobility(a, b) / (mobility(a, b) + mobility(b, a));
  const double gain = excess + std::min(0.9 * excess, most_overshoot * r) + least_gap * r;
  if (a_share > 0) move(one, normal * -std::min(gain * a_share, longest_move * a.r));
  if (a_share < 1) move(other, normal * std::min(gain * (1 - a_share), longest_move * b.r));
  wake(one);
  return excess;
}

double Easing::make_room_for(std::uint32_t disc, int round, const Others& others) {
  discs_[disc].queued = false;
  const Circle circle{discs_[disc].pos, discs_[disc].r};
  others.fetch(circle);
  const Disc& ball = discs_[disc];
  near_.clear();
  homes_.for_each_in(
      circle, [&](std::uint32_t entry) { return home_of_entry_[entry] == none; },
      [&](std::uint32_t entry) {
        const Disc& other = discs_[home_of_entry_[entry]];
        if (&other != &ball && overlaps(circle, {other.pos, other.r}) &&
            ball.filter.meets(other.filter) && !(ball.pinned && other.pinned) &&
            !others.may_overlap(ball.id, other.id))
          near_.push_back(home_of_entry_[entry]);
      });
  std::ranges::sort(near_, {}, [&](std::uint32_t each) { return discs_[each].id; });
  double excess = 0;
  for (const std::uint32_t other : near_) excess += part(disc, other, round);
  return excess;
}

/// Takes each over the pinned ball that holds it, but not through a wall. Returns whether any is.
bool Easing::free_the_trapped(int round) {
  for (const auto& [disc, pinned] : trapped_) {
    const Disc& ball = discs_[disc];
    const Vec2 over = discs_[pinned].pos - ball.pos;
    Random random(ball.id, static_cast<std::uint64_t>(round));
    const Vec2 way = turned(over, direction_at(random.either_way(0.15))) * 2;
    const int moves = static_cast<int>(std::min(length(way) / (longest_move * ball.r), 1e4)) + 1;
    for (int i = 0; i < moves; ++i) move(disc, way / moves);
  }
  return !trapped_.empty();
}

std::vector<std::pair<Id, Vec2>> Easing::solve(const Others& others) {
  check_area();
  for (const std::uint32_t disc : std::vector(queue_)) {
    const Disc& ball = discs_[disc];
    if (!ball.pinned && clamp_into(settings_, {ball.pos, ball.r}) != ball.pos) move(disc, {});
  }
  int escapes = 0;
  double least_excess = endless;
  double least_before = endless;
  for (int round = 0; !queue_.empty(); ++round) {
    std::vector<std::uint32_t> turns = std::exchange(queue_, {});
    std::ranges::sort(turns, {}, [&](std::uint32_t each) { return discs_[each].id; });
    deepest_ = 0;
    trapped_.clear();
    double excess = 0;
    for (const std::uint32_t disc : turns) excess += make_room_for(disc, round, others);
    least_excess = std::min(least_excess, excess);
    if (round % rounds_to_judge != rounds_to_judge - 1) continue;
    if (least_excess < (1 - least_progress) * std::exchange(least_before, least_excess)) continue;
    if (deepest_ <= harmless_overlap) break;
    if (++escapes > most_escapes || !free_the_trapped(round)) refuse_overfull();
    least_excess = least_before = endless;
  }

  std::vector<std::pair<Id, Vec2>> places;
  for (const Disc& disc : discs_) {
    if (disc.pos != disc.start) places.emplace_back(disc.id, disc.pos);
  }
  std::ranges::sort(places, {}, &std::pair<Id, Vec2>::first);
  return places;
}

}  // namespace ballpit
