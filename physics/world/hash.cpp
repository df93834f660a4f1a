#include "physics/world/hash.hpp"

#include <bit>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/random.hpp"

namespace ballpit {
namespace {

class Hasher {
 public:
  void add(std::uint64_t word) { hash_ = scramble(hash_ + word) + 1; }
  void add(double number) { add(std::bit_cast<std::uint64_t>(number)); }
  void add(Vec2 point) { add(point.x), add(point.y); }
  void add(const std::vector<Vec2>& points) {
    add(std::uint64_t{points.size()});
    for (const Vec2 point : points) add(point);
  }
  void add(std::string_view text) {
    for (const char c : text) add(std::uint64_t{static_cast<unsigned char>(c)});
  }

  template <class Thing>
  void add_fields(const Thing& thing) {
    for (const Field& field : schema_of<Thing>().fields) {
      if (field.is_derived) continue;
      const Value value = field.get(&thing);
      if (field.optional) add(std::uint64_t{value.index()});
      std::visit(
          Overloaded{[](std::monostate) {}, [&](double number) { add(number); },
                     [&](bool flag) { add(flag ? 1.0 : 0.0); }, [&](Vec2 point) { add(point); },
                     [&](const std::vector<Vec2>& points) { add(points); },
                     [&](const std::string& text) { add(text); }},
          value);
    }
  }

  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0;
};

bool has_charge(const solver::State& state) {
  for (solver::Slot slot = 0; slot < state.balls.size(); ++slot) {
    if (!state.balls.is_vacant(slot) && state.balls.get(slot).charge != 0) return true;
  }
  return false;
}

}  // namespace

std::uint64_t hash_of(const solver::State& state) {
  Hasher hasher;
  // [units] sets it, which should not tell two runs apart that have no use for it.
  Settings settings = state.scene.settings;
  if (!has_charge(state)) settings.coulomb = 0;
  hasher.add_fields(settings);
  hasher.add_fields(state.scene.hand);
  hasher.add_fields(state.scene.progress);
  for_each_kind([&](auto info) {
    hasher.add(std::uint64_t{(state.scene.*info.list).size()});
    for (const auto& thing : state.scene.*info.list) hasher.add_fields(thing);
  });
  std::uint64_t all_balls = 0;  // a sum, so that the order of the slots does not matter
  for (solver::Slot slot = 0; slot < state.balls.size(); ++slot) {
    if (state.balls.is_vacant(slot)) continue;
    Hasher one;
    one.add_fields(state.balls.get(slot));
    all_balls += one.value();
  }
  hasher.add(all_balls);
  std::uint64_t all_grips = 0;
  state.grips.for_each([&](const Grip& grip) {
    Hasher one;
    one.add(std::uint64_t{grip.ball} << 32 | grip.other), one.add(grip.stretch),
        one.add(grip.twist);
    all_grips += one.value();
  });
  hasher.add(all_grips);
  return hasher.value();
}

}  // namespace ballpit
