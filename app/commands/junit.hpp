// What `check` finds, and its report for a CI server.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ballpit::app {

enum class Verdict : std::uint8_t { passed, failed, unreadable, updated };

struct Outcome {
  Verdict verdict;
  std::string subject;
  std::string detail;
  std::optional<double> new_value{};  ///< what --update would write
};

struct Report {
  std::string scene;
  std::string title{};
  std::vector<Outcome> outcomes{};

  [[nodiscard]] std::ptrdiff_t count(Verdict verdict) const {
    return std::ranges::count(outcomes, verdict, &Outcome::verdict);
  }
};

std::string junit_xml(const std::vector<Report>& reports);

}  // namespace ballpit::app
