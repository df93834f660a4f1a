// A rig's bounce off the walls.
//
// A push on one ball moves them all, by a pattern that leaves every rod's length alone. With those
// patterns the law is the same as for a ball in a wedge: find the least impulses that stop the rig
// running into any wall, and give back `bounce` times each. Ropes take no part.
#include <algorithm>

#include "physics/rule.hpp"
#include "physics/solver/links/rods.hpp"

namespace ballpit::solver {
namespace {

// Other forces may bring a ball to the wall sooner than its speed says.
constexpr double steps_of_foresight = 1.25;
constexpr std::size_t most_touches = 64;
constexpr int most_rounds = 64;

bool is_clear(const Balls& balls, Slot slot, double dt, const Walls& walls) {
  return balls.clearance[slot] >
         (taxicab(balls.vel[slot]) + walls.top_speed()) * (steps_of_foresight * dt);
}

using Pattern = std::vector<Vec2>;

/// The velocities that a unit impulse on one body gives.
Pattern pattern_of(Rig& rig, std::size_t pushed, Vec2 direction) {
  for (Rig::Body& body : rig.bodies) body.vel = {};
  rig.bodies[pushed].vel = direction * rig.bodies[pushed].inv_mass;
  const auto find_excess = [&](Rig::Tie& tie) {
    return tie.excess = tie.rope ? 0 : rig.parting(tie);
  };
  for (int sweep = 0; sweep < 400; ++sweep) {
    double worst = 0;
    for (Rig::Tie& tie : rig.ties) worst = std::max(worst, std::abs(find_excess(tie)));
    if (worst < 1e-10 * rig.bodies[pushed].inv_mass) break;
    rig.correct_directly();
    for (Rig::Tie& tie : rig.ties) {
      if (!tie.direct && find_excess(tie) != 0) rig.correct(tie);
    }
  }
  Pattern pattern(rig.bodies.size());
  std::ranges::transform(rig.bodies, pattern.begin(), &Rig::Body::vel);
  return pattern;
}

class Impact {
 public:
  Impact(Rig& rig, Balls& balls, RigBooks& books) : rig_(rig), balls_(balls), books_(books) {}

  /// Takes in the faces that some ball is about to run into.
  void look_ahead(bool has_spin, double dt, const Surroundings& around, Flyer& flyer) {
    const double time = steps_of_foresight * dt;
    for (std::size_t body = 0; body < rig_.bodies.size(); ++body) {
      const Slot slot = rig_.bodies[body].slot;
      if (is_clear(balls_, slot, dt, around.walls)) continue;
      const Flight flight = flight_of(balls_, slot, has_spin);
      flyer.look_around(flight, time, around);
      const auto faces = flyer.faces_near(flight, around.time, time, around.settings);
      const auto gap_if_due = [&](const Face& face) {
        const double speed = face.parting(flight.vel);
        return speed < -1e-9 && face.gap + speed * time < 0 ? face.gap : endless;
      };
      double nearest = endless;
      for (const Face& face : faces) nearest = std::min(nearest, gap_if_due(face));
      // A fast ball must not bounce off what lies behind the wall in its way.
      for (const Face& face : faces) {
        if (gap_if_due(face) < nearest + flight.r) add(body, face, dt);
      }
    }
  }

  [[nodiscard]] bool is_due() const {
    return std::ranges::any_of(touches_,
                               [&](const Touch& touch) { return parting(touch) < -1e-9; });
  }

  /// Of the touches that have been taken in since the last call.
  void report_hits(const Surroundings& around) {
    for (; reported_ < touches_.size(); ++reported_) {
      const Touch& touch = touches_[reported_];
      const Rig::Body& body = rig_.bodies[touch.body];
      books_.hits->about(body.id, {0, around.settings.gravity})
          ->note(touch.face, balls_.circle(body.slot), balls_.vel[body.slot], around.time);
    }
  }

  /// With `dead`, nothing is given back.
  void bounce(bool dead) {
    for (Touch& touch : touches_) touch.impulse = 0, touch.before = parting(touch);
    for (int sweep = 0; sweep < 1000; ++sweep) {
      double worst = 0;
      for (Touch& touch : touches_) {
        const double more = std::max(-parting(touch) / touch.give, -touch.impulse);
        push(touch, more);
        worst = std::max(worst, std::abs(more) * touch.give);
      }
      if (worst < 1e-11) break;
    }
    bool elastic = true;
    bool bumps = false;
    for (Touch& touch : touches_) {
      if (touch.impulse == 0) continue;
      elastic = elastic && touch.face.material.bounce == 1;
      bumps = bumps || touch.face.material.bounce > 1;
      if (!dead)
        push(touch, rebound_speed(-touch.impulse * touch.give, touch.face.material) / touch.give);
    }
    for (const Touch& touch : touches_) {
      const double loss = -touch.impulse * (touch.before + parting(touch)) / 2;
      books_.work += touch.impulse * touch.face.speed - (bumps ? loss : 0);
      books_.lost += elastic || bumps ? 0 : loss;
      books_.box_impulse += touch.face.box ? touch.impulse : 0;
      if (books_.loads != nullptr) books_.loads->add(touch.face, touch.impulse, 0);
    }
    for (Touch& touch : touches_) {
      if (!dead && touch.impulse > 0 && touch.face.is_rough()) rub(touch);
    }
  }

 private:
  struct Touch {
    std::size_t body;
    Face face;
    Pattern normal;
    double give;  ///< speed off the face for each unit of impulse
    Pattern along{};
    double impulse = 0;
    double before = 0;
  };

  void add(std::size_t body, const Face& face, double dt) {
    const auto is_it = [&](const Touch& touch) {
      return touch.body == body && touch.face.normal == face.normal;
    };
    if (touches_.size() == most_touches || std::ranges::any_of(touches_, is_it)) return;
    if (touches_.empty()) {
      rig_.aim(balls_, balls_.pos);
      // While a rod is being drawn to its length, the rig is no rigid body.
      const auto is_closing = [&](const Rig::Tie& tie) {
        return !tie.rope && rig_.jerks(tie, dt) &&
               std::abs(length(rig_.span(tie, balls_.pos)) - tie.length) > 0.1;
      };
      if (std::ranges::any_of(rig_.ties, is_closing)) return;
    }
    Pattern pattern = pattern_of(rig_, body, face.normal);
    const double give = dot(pattern[body], face.normal);
    // A ball that its rods hold fast cannot bounce. A moving wall then stretches them.
    if (give > 1e-9 * rig_.bodies[body].inv_mass)
      touches_.push_back({body, face, std::move(pattern), give});
  }

  [[nodiscard]] double parting(const Touch& touch) const {
    return touch.face.parting(balls_.vel[rig_.bodies[touch.body].slot]);
  }

  void apply(const Pattern& pattern, double impulse) {
    for (std::size_t i = 0; impulse != 0 && i < pattern.size(); ++i)
      balls_.vel[rig_.bodies[i].slot] += pattern[i] * impulse;
  }

  void push(Touch& touch, double impulse) {
    apply(touch.normal, impulse);
    touch.impulse += impulse;
  }

  void rub(Touch& touch) {
    const Face& face = touch.face;
    const Rig::Body& body = rig_.bodies[touch.body];
    const double r = balls_.r[body.slot];
    double& spin = balls_.spin[body.slot];
    if (touch.along.empty()) touch.along = pattern_of(rig_, touch.body, perpendicular(face.normal));
    const double rim_give = rule::spin_acceleration(1.0, body.inv_mass, r) * r;

    const double slip = face.slip(balls_.vel[body.slot], spin * r);
    const double give = dot(touch.along[touch.body], perpendicular(face.normal)) + rim_give;
    const double sliding =
        rule::friction_force(-slip / give, face.material.friction, touch.impulse);
    apply(touch.along, sliding);
    if (books_.loads != nullptr) books_.loads->add(face, 0, sliding);
    spin -= sliding * rim_give / r;

    const double roll = (spin - face.turning) * r;
    const double rolling =
        rule::friction_force(-roll / rim_give, face.material.rolling, touch.impulse);
    spin += rolling * rim_give / r;
    books_.lost -=
        sliding * (slip + sliding * give / 2) + rolling * (roll + rolling * rim_give / 2);
    books_.work += sliding * face.run + rolling * face.turning * r;
  }

  Rig& rig_;
  Balls& balls_;
  RigBooks& books_;
  std::vector<Touch> touches_;
  std::size_t reported_ = 0;
};

}  // namespace

bool bounce_rig(Rig& rig, Balls& balls, bool has_spin, double dt, const Surroundings& around,
                Flyer& flyer, RigBooks& books) {
  bool all_clear = true;
  for (Rig::Body& body : rig.bodies) {
    body.slot = balls.slot_of(body.id, body.slot);
    all_clear = all_clear && is_clear(balls, body.slot, dt, around.walls);
  }
  if (all_clear || std::ranges::all_of(rig.ties, &Rig::Tie::rope)) return false;
  Impact impact(rig, balls, books);
  for (int round = 0; round < most_rounds; ++round) {
    impact.look_ahead(has_spin, dt, around, flyer);
    if (!impact.is_due()) return round > 0;
    if (books.hits != nullptr) impact.report_hits(around);
    impact.bounce(round >= most_rounds - 4);
  }
  return true;
}

}  // namespace ballpit::solver
