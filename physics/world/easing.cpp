#include "physics/world/easing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballpit/error.hpp"
#include "ballpit/support/random.hpp"
#include "physics/solver/sensing/ball_hits.hpp"
#include "physics/solver/solid/core.hpp"

namespace ballpit {
namespace {

// As shares of a radius:
constexpr double home_range = 0.25;     // how far a ball may go before it is indexed again
constexpr double longest_stride = 0.5;  // so that it cannot jump a wall
constexpr double most_overshoot = 0.1;  // going too far gets a crowd apart in far fewer rounds
constexpr double most_coasting = 0.05;  // and so does going on a little the way that it went
constexpr double least_gap = 1e-4;

constexpr int rounds_alone = 16;  // in which placed balls give way, and the others stay
constexpr double inertia = 0.9;   // the share of its last move that a ball in a crowd makes again
constexpr int rounds_to_judge = 256;
constexpr double least_progress = 0.05;  // over so many rounds
constexpr int most_escapes = 6;
constexpr double tight_fit = 0.5;  // the share of their give that balls may be left pressed by

}  // namespace

void Easing::take_in(Id id, const Ball& ball, bool placed) {
  const auto disc = static_cast<std::uint32_t>(discs_.size());
  const Vec2 at = ball.position();
  discs_.push_back({id, filter_of(ball), 0, ball.pinned, placed, false, ball.r, at, at, at, at});
  index(disc);
  if (placed) wake(disc);
}

void Easing::take_in_from_a_wall(Id id, const Ball& ball) {
  take_in(id, ball, true);
  discs_.back().was_in_a_wall = true;
}

/// Spares a hopeless case the rounds.
bool Easing::fits_by_area() const {
  double area = 0;
  for (const Disc& disc : discs_) {
    const double r = disc.r * (1 - squeezed_);
    if (disc.placed && !disc.pinned && disc.filter == Filter{}) area += std::numbers::pi * r * r;
  }
  return area <= settings_.width * settings_.height;
}

void Easing::index(std::uint32_t disc) {
  Disc& ball = discs_[disc];
  ball.home = ball.pos;
  ball.entry = static_cast<std::uint32_t>(disc_of_entry_.size());
  disc_of_entry_.push_back(disc);
  homes_.enter({ball.pos, ball.r * (1 + home_range)}, ball.filter, ball.entry);
}

void Easing::wake(std::uint32_t disc) {
  if (!std::exchange(discs_[disc].queued, true)) queue_.push_back(disc);
}

void Easing::move(std::uint32_t disc, Vec2 by) {
  Disc& ball = discs_[disc];
  const auto is_in_a_wall = [&](Vec2 at) {
    return !walls_.empty() && walls_.is_in_one({at, ball.r}, ball.filter, near_walls_);
  };
  const int strides =
      walls_.empty() ? 1
                     : 1 + static_cast<int>(std::min(length(by) / (longest_stride * ball.r), 1e5));
  for (int stride = 0; stride < strides; ++stride) {
    const Vec2 wanted = ball.pos + by / strides;
    const Vec2 place =
        walls_.place_clear(settings_, {wanted, ball.r}, ball.filter, near_walls_).value_or(wanted);
    if (is_in_a_wall(place) && !is_in_a_wall(ball.pos)) break;  // they leave it no space
    ball.pos = place;
  }
  wake(disc);
  if (!overlaps({ball.home, home_range * ball.r}, {ball.pos, 0})) index(disc);
}

double Easing::room_wanted(const Disc& a, const Disc& b) const {
  const double reach = a.r + b.r;
  const double r = std::min(a.r, b.r);
  const double had = std::min(length(b.start - a.start), reach);
  const bool is_compression = !(a.placed || b.placed) || reach - had <= tolerated_ * r;
  return std::min(is_compression ? had : reach, reach - squeezed_ * r);
}

/// Returns how much too close they were.
double Easing::part(std::uint32_t one, std::uint32_t other) {
  const Disc& a = discs_[one];
  const Disc& b = discs_[other];
  const double distance = length(b.pos - a.pos);
  const double excess = room_wanted(a, b) - distance;
  if (excess <= solver::least_overlap) return 0;
  const double r = std::min(a.r, b.r);
  deepest_ = std::max(deepest_, (a.r + b.r - distance - squeezed_ * r) / (rule::give_share * r));
  if (b.pinned && a.placed) trapped_.emplace_back(one, other);

  // A row that is too long has to buckle, and balls on one spot have to go some way.
  Random random(std::uint64_t{a.id} << 32 | b.id, static_cast<std::uint64_t>(round_));
  Vec2 normal = distance > 0 ? (b.pos - a.pos) / distance : direction_at(random.uniform(0, 1));
  if (round_ >= rounds_alone && !gently_) normal += perpendicular(normal) * random.either_way(0.2);

  const auto mobility = [&](const Disc& own, const Disc& against) {
    const bool stays = round_ < rounds_alone && !own.placed && against.placed && !against.pinned;
    return own.pinned || stays ? 0 : against.r * against.r;
  };
  const double a_share = mobility(a, b) / (mobility(a, b) + mobility(b, a));
  const double gain =
      excess + (gently_ ? 0 : std::min(excess / 2, most_overshoot * r) + least_gap * r);
  if (a_share > 0) move(one, normal * (-gain * a_share));
  if (a_share < 1) move(other, normal * (gain * (1 - a_share)));
  wake(one);
  return excess;
}

double Easing::make_room_for(std::uint32_t disc, const Others& others) {
  discs_[disc].queued = false;
  const Circle circle{discs_[disc].pos, discs_[disc].r};
  others.fetch(circle, discs_[disc].filter);
  Disc& ball = discs_[disc];
  near_.clear();
  homes_.for_each_in(
      circle, ball.filter,
      [&](std::uint32_t entry) { return discs_[disc_of_entry_[entry]].entry != entry; },
      [&](std::uint32_t entry) {
        const Disc& other = discs_[disc_of_entry_[entry]];
        if (&other != &ball && overlaps(circle, {other.pos, other.r}) &&
            ball.filter.meets(other.filter) && !(ball.pinned && other.pinned) &&
            !others.may_overlap(ball.id, other.id))
          near_.push_back(disc_of_entry_[entry]);
      });
  if (round_ == 0 && (first_overlaps_ += near_.size()) > limits::pairs) solver::refuse_overlaps();
  std::ranges::sort(near_, {}, [&](std::uint32_t each) { return discs_[each].id; });
  double excess = 0;
  for (const std::uint32_t other : near_) excess += part(disc, other);
  const Vec2 last_move = ball.pos - std::exchange(ball.before, ball.pos);
  if (excess > 0 && round_ > rounds_alone && !gently_ && !ball.pinned)
    move(disc, last_move * std::min(inertia, most_coasting * ball.r / length(last_move)));
  return excess;
}

/// Until all are apart, and then returns true, or until they get no farther.
bool Easing::go_round(const Others& others) {
  double least_excess = endless;
  double least_before = endless;
  for (int rounds = 1; !queue_.empty(); ++rounds, ++round_) {
    std::vector<std::uint32_t> turns = std::exchange(queue_, {});
    std::ranges::sort(turns, {}, [&](std::uint32_t each) { return discs_[each].id; });
    deepest_ = 0;
    trapped_.clear();
    double excess = 0;
    for (const std::uint32_t disc : turns) excess += make_room_for(disc, others);
    least_excess = std::min(least_excess, excess);
    if (rounds % rounds_to_judge == 0 &&
        least_excess >= (1 - least_progress) * std::exchange(least_before, least_excess))
      return false;
  }
  return true;
}

/// Takes each over the pinned ball that holds it, but not through a wall. Returns whether any is.
bool Easing::free_the_trapped() {
  for (const auto& [disc, pinned] : trapped_) {
    Random random(discs_[disc].id, static_cast<std::uint64_t>(round_));
    const Vec2 over = discs_[pinned].pos - discs_[disc].pos;
    move(disc, turned(over, direction_at(random.either_way(0.15))) * 2);
  }
  return !trapped_.empty();
}

/// A ball that was in a wall may have been sent into a full pocket, and has no claim to that side.
bool Easing::free_the_walled_in() {
  bool any = false;
  for (const std::uint32_t disc : std::vector(queue_)) {
    Disc& ball = discs_[disc];
    if (!ball.was_in_a_wall) continue;
    Random random(ball.id, static_cast<std::uint64_t>(round_));
    const Vec2 middle = Vec2{settings_.width, settings_.height} / 2 - ball.pos;
    const double share = std::min(random.uniform(2, 4) * ball.r / length(middle), 1.0);
    ball.pos += middle * share;
    move(disc, {});
    any = true;
  }
  return any;
}

bool Easing::find_room(const Others& others) {
  if (!fits_by_area()) return false;
  for (int escapes = 0; escapes <= most_escapes; ++escapes) {
    for (const bool gently : {false, true}) {
      gently_ = gently;
      if (go_round(others)) return true;
    }
    if (deepest_ <= tight_fit) return true;
    if (!free_the_trapped() && !free_the_walled_in()) break;
  }
  return false;
}

std::vector<std::pair<Id, Vec2>> Easing::solve(const Others& others) {
  for (const std::uint32_t disc : queue_) {
    const Disc& ball = discs_[disc];
    if (!ball.pinned && clamp_into(settings_, {ball.pos, ball.r}) != ball.pos) move(disc, {});
  }
  bool found = find_room(others);
  if (!found && settings_.spring != solid) {
    squeezed_ = solver::softness_of(settings_);
    found = find_room(others);
  }
  if (!found) {
    throw Error(
        "there is no room for these balls to lie apart; use fewer or smaller balls, or give "
        "them more space");
  }

  std::vector<std::pair<Id, Vec2>> places;
  for (const Disc& disc : discs_) {
    if (disc.pos != disc.start) places.emplace_back(disc.id, disc.pos);
  }
  std::ranges::sort(places, {}, &std::pair<Id, Vec2>::first);
  return places;
}

}  // namespace ballpit
