#include "ui/widgets/aim.hpp"

#include <cmath>
#include <numbers>

#include "ballpit/support/text.hpp"
#include "ballpit/support/turning.hpp"
#include "ui/widgets/field_row.hpp"

namespace ballpit::ui {
namespace {

constexpr int aim_digits = 12;  // so that what was typed comes back from the components

}  // namespace

double angle_of(Vec2 velocity) {
  return to_digits(std::atan2(0 - velocity.y, velocity.x) * (180 / std::numbers::pi), aim_digits);
}

Vec2 velocity_at(double speed, double degrees) {
  const Vec2 direction = direction_at(degrees / 360);
  return {speed * direction.x + 0.0, 0 - speed * direction.y};
}

Vec2 Aim::applied_to(Vec2 velocity) const {
  if (!speed) return velocity_at(to_digits(length(velocity), aim_digits + 2), angle);
  return velocity_at(*speed, velocity == Vec2{} ? angle : angle_of(velocity));
}

std::optional<Aim> edit_aim(Vec2 velocity) {
  static const Field speed{.name = "speed",
                           .help = "How fast it goes, in the direction of the angle.",
                           .quantity = quantities::speed,
                           .allowed = {0, 1e12},
                           .slider = {0, 30}};
  static const Field angle{
      .name = "angle",
      .help = "Its direction, anticlockwise from the right: 90 is straight up.",
      .quantity = quantities::angle,
      .allowed = {-360, 360},
      .slider = {-180, 180}};
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID kept = ImGui::GetID("angle at rest");
  double degrees = velocity == Vec2{} ? to_digits(storage.GetFloat(kept), 6) : angle_of(velocity);
  std::optional<Aim> aim;
  if (const auto value = edit_row(speed, length(velocity)))
    aim = {std::get<double>(*value), degrees};
  if (const auto value = edit_row(angle, degrees)) {
    degrees = std::get<double>(*value);
    if (velocity != Vec2{}) aim = {std::nullopt, degrees};
  }
  storage.SetFloat(kept, static_cast<float>(degrees));
  return aim;
}

}  // namespace ballpit::ui
