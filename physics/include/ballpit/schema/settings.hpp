// The rules between the world's keys.
#pragma once

#include <vector>

#include "ballpit/edit.hpp"

namespace ballpit {

/// As a World holds them. Throws Error.
Settings checked(Settings settings);
/// As assign(), but it refuses to be asked for solid balls under the classic rule.
void assign_settings(Settings& settings, const std::vector<Assignment>& values);
/// Their spring, if their rule were changed to this one: each rule's default stands for the
/// other's.
double spring_under(Rule rule, const Settings& settings);
/// Whether overlap that was compression before may be too deep now.
bool is_firmer(const Settings& now, const Settings& before);
/// In frames, of two balls of this mass.
double soft_contact_time(const Settings& settings, double mass);

}  // namespace ballpit
