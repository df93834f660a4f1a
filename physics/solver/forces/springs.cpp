// The links that have a `spring`. Rods and ropes are in links/.
#include "ballpit/schema/kinds.hpp"
#include "physics/solver/forces/force_law.hpp"
#include "physics/solver/links/links.hpp"

namespace ballpit::solver {
namespace {

/// Returns its tension.
double pull(const Link& link, double spring, const Balls& balls, Forces& forces) {
  const Slot first = balls.slot_of(link.ball);
  const Slot second = link.other ? balls.slot_of(*link.other) : first;
  const auto [distance, pulls] =
      Course(link, balls.midpoint[first],
             link.other ? balls.midpoint[second] : link.anchor.value_or(Vec2{}));
  const double stretch = distance - link.length.value_or(0);
  if (link.slack && stretch <= 0) return 0;
  const Vec2 far_vel = link.other ? balls.vel[second] : Vec2{};
  const double stretching = link.over.empty()
                                ? dot(far_vel - balls.vel[first], pulls[0])
                                : -dot(balls.vel[first], pulls[0]) - dot(far_vel, pulls[1]);
  const double by_spring = rule::spring_force(spring, stretch);
  double by_damper = link.damping * stretching;
  if (link.slack) by_damper = larger(by_damper, -by_spring);
  for (std::size_t end = 0; end < (link.other ? 2 : 1); ++end) {
    forces.add(end == 0 ? first : second, pulls[end] * (by_spring + by_damper), Cause::tension);
    forces.lossy(end == 0 ? first : second) += pulls[end] * by_damper;
  }
  return by_spring + by_damper;
}

/// A spring to an anchor counts twice, as its far end does not give.
void demand_for_links_of(Id ball, const State& state, Demands& demands) {
  double spring = 0;
  double damping = 0;
  for (const Id id : state.links_of.at(ball)) {
    const Link& link = *find_by_id(state.scene.links, id);
    for (int ends = link.other ? 1 : 2; link.spring && ends > 0; --ends)
      spring += *link.spring, damping += link.damping;
  }
  demands.stiffness = std::max(demands.stiffness, spring);
  demands.damping = std::max(demands.damping, damping);
}

class Springs : public ForceLaw {
  void add_forces(const Step& step, double /*squeeze*/, Forces& forces) override {
    tensions_.clear();
    for (const Link& link : step.state.scene.links)
      tensions_.push_back(link.spring ? pull(link, *link.spring, step.state.balls, forces) : 0);
  }

  [[nodiscard]] bool is_lossy(const Scene& scene) const override { return !scene.links.empty(); }

  void book(State& state, double dt) override {
    for (std::size_t i = 0; i < tensions_.size(); ++i)
      state.scene.links[i].tension += tensions_[i] * dt;
  }

  void add_energy(const State& state, Some some, int sign, Energy& energy) const override {
    for (const Link& link : some.links) {
      if (!link.spring) continue;
      const double stretch = length_of(link, state.balls) - link.length.value_or(0);
      if (!link.slack || stretch > 0)
        energy.elastic.add(sign * rule::spring_energy(*link.spring, stretch));
    }
  }

  void add_demands(const State& state, Some some, Demands& demands) const override {
    std::unordered_set<Id> ends;
    for (const Link& link : some.links) {
      if (link.spring) ends.insert({link.ball, link.other.value_or(link.ball)});
    }
    for (const Id ball : ends) demand_for_links_of(ball, state, demands);
  }

  std::vector<double> tensions_;  // in this step, beside the links
};

}  // namespace

std::unique_ptr<ForceLaw> springs_law() { return std::make_unique<Springs>(); }

}  // namespace ballpit::solver
