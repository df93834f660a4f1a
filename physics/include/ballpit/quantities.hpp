// The kinds of number that keys and measures are, each with its unit in the engine and in SI.
#pragma once

#include <array>
#include <string_view>

namespace ballpit {

/// The default is a pure number.
struct Quantity {
  std::string_view noun{};   ///< for messages
  std::string_view plain{};  ///< what a bare number is in
  std::string_view si{};

  friend bool operator==(const Quantity&, const Quantity&) = default;
};

namespace quantities {
inline constexpr Quantity length{"a length", "px", "m"};
inline constexpr Quantity area{"an area", "px²", "m²"};
inline constexpr Quantity time{"a time", "frames", "s"};
inline constexpr Quantity rate{"a rate", "1/frame", "1/s"};
inline constexpr Quantity mass{"a mass", "mass", "kg"};
inline constexpr Quantity density{"a mass per area", "mass/px²", "kg/m²"};
inline constexpr Quantity speed{"a speed", "px/frame", "m/s"};
inline constexpr Quantity acceleration{"an acceleration", "px/frame²", "m/s²"};
inline constexpr Quantity momentum{"a momentum", "mass px/frame", "kg m/s"};
inline constexpr Quantity force{"a force", "mass px/frame²", "N"};
inline constexpr Quantity energy{"an energy", "mass px²/frame²", "J"};
inline constexpr Quantity stiffness{"a stiffness", "mass/frame²", "N/m"};
inline constexpr Quantity pressure{"a force per length", "mass/frame²", "N/m"};
inline constexpr Quantity damping{"a force per speed", "mass/frame", "N s/m"};
inline constexpr Quantity angle{"an angle", "deg", "deg"};
inline constexpr Quantity spin{"a rate of turning", "rad/frame", "rad/s"};
inline constexpr Quantity angular_momentum{"an angular momentum", "mass px²/frame", "kg m²/s"};
inline constexpr Quantity fluid{"a mass per volume", "mass/px³", "kg/m³"};
inline constexpr Quantity gravitation{"a constant of gravitation", "px³/mass/frame²", "N m²/kg²"};
inline constexpr Quantity charge{"a charge", "charge", "C"};
inline constexpr Quantity coulomb{"a Coulomb constant", "mass px³/frame²/charge²", "N m²/C²"};
inline constexpr Quantity electric{"an electric field", "mass px/frame²/charge", "V/m"};
inline constexpr Quantity magnetic{"a magnetic field", "mass/frame/charge", "T"};
inline constexpr std::array all{
    length,   area,        time,   rate,      mass,     density, speed, acceleration,
    momentum, force,       energy, stiffness, damping,  angle,   spin,  angular_momentum,
    fluid,    gravitation, charge, coulomb,   electric, magnetic};
/// Stands for the quantity of what another key of the same table names.
inline constexpr Quantity of_subject{"as its subject"};
}  // namespace quantities

}  // namespace ballpit
