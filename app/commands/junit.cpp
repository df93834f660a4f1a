#include "app/commands/junit.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <map>
#include <pugixml.hpp>
#include <set>
#include <sstream>

namespace ballpit::app {
namespace {

/// XML has no way to write control characters, U+FFFE and U+FFFF, or bytes that are not UTF-8.
std::string writable(const std::string& text) {
  std::u32string characters = utf8::utf8to32(utf8::replace_invalid(text));
  for (char32_t& c : characters) {
    if ((c < ' ' && c != '\t' && c != '\r' && c != '\n') || c == 0xfffe || c == 0xffff) c = '?';
  }
  return utf8::utf32to8(characters);
}

/// Readers of JUnit merge the entries that share a name, so that a pass can hide a failure.
class DistinctNames {
 public:
  /// With " (2)" and so on after it if it has been used in this scope.
  std::string take(const std::string& wanted, const std::string& scope = "") {
    std::string name = writable(wanted);
    int& repeats = repeats_[{scope, name}];
    while (!taken_.emplace(scope, name).second)
      name = fmt::format("{} ({})", writable(wanted), ++repeats + 1);
    return name;
  }

 private:
  std::set<std::pair<std::string, std::string>> taken_;
  std::map<std::pair<std::string, std::string>, int> repeats_;
};

void put_counts(std::span<const Report> reports, pugi::xml_node node) {
  node.append_attribute("tests") = count_in(reports);
  node.append_attribute("failures") = count_in(reports, Verdict::failed);
  node.append_attribute("errors") = count_in(reports, Verdict::unreadable);
}

}  // namespace

std::ptrdiff_t count_in(std::span<const Report> reports, std::optional<Verdict> verdict) {
  std::ptrdiff_t count = 0;
  for (const Report& report : reports) {
    for (const Outcome& outcome : report.outcomes) count += !verdict || outcome.verdict == verdict;
  }
  return count;
}

std::string junit_xml(const std::vector<Report>& reports) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  DistinctNames names;
  for (const Report& report : reports) {
    const std::string scene = writable(report.scene);
    pugi::xml_node suite = suites.append_child("testsuite");
    suite.append_attribute("name") =
        names.take(report.title.empty() ? scene : report.title).c_str();
    put_counts({&report, 1}, suite);
    for (const Outcome& outcome : report.outcomes) {
      pugi::xml_node test = suite.append_child("testcase");
      test.append_attribute("classname") = scene.c_str();
      test.append_attribute("name") = names.take(outcome.subject, scene).c_str();
      const bool holds = outcome.verdict == Verdict::passed || outcome.verdict == Verdict::updated;
      pugi::xml_node detail = test.append_child(holds                                ? "system-out"
                                                : outcome.verdict == Verdict::failed ? "failure"
                                                                                     : "error");
      if (!holds) detail.append_attribute("message") = writable(outcome.detail).c_str();
      const bool explains = !holds && !outcome.why.empty();
      detail.text() = writable(outcome.detail + (explains ? "\nwhy: " + outcome.why : "")).c_str();
    }
  }
  put_counts(reports, suites);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace ballpit::app
