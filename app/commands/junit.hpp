// What `check` finds, and its report for a CI server.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ballpit::app {

enum class Verdict : std::uint8_t { passed, failed, unreadable, updated };

struct Outcome {
  Verdict verdict;
  std::string subject;
  std::string detail;
  std::optional<double> new_value{};  ///< what --update would write
  std::string why{};
};

struct Report {
  std::string scene;
  std::string title{};
  std::vector<Outcome> outcomes{};
};

/// Of the outcomes with this verdict, or with any.
std::ptrdiff_t count_in(std::span<const Report> reports, std::optional<Verdict> verdict = {});
std::string junit_xml(const std::vector<Report>& reports);

}  // namespace ballpit::app
