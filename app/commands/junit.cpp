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

void put_counts(const Report& report, pugi::xml_node node) {
  node.append_attribute("tests") = report.outcomes.size();
  node.append_attribute("failures") = report.count(Verdict::failed);
  node.append_attribute("errors") = report.count(Verdict::unreadable);
}

}  // namespace

std::string junit_xml(const std::vector<Report>& reports) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  Report all;
  DistinctNames names;
  for (const Report& report : reports) {
    const std::string scene = writable(report.scene);
    pugi::xml_node suite = suites.append_child("testsuite");
    suite.append_attribute("name") =
        names.take(report.title.empty() ? scene : report.title).c_str();
    put_counts(report, suite);
    for (const Outcome& outcome : report.outcomes) {
      all.outcomes.push_back(outcome);
      pugi::xml_node test = suite.append_child("testcase");
      test.append_attribute("classname") = scene.c_str();
      test.append_attribute("name") = names.take(outcome.subject, scene).c_str();
      const bool holds = outcome.verdict == Verdict::passed || outcome.verdict == Verdict::updated;
      pugi::xml_node detail = test.append_child(holds                                ? "system-out"
                                                : outcome.verdict == Verdict::failed ? "failure"
                                                                                     : "error");
      detail.text() = writable(outcome.detail).c_str();
      if (!holds) detail.append_attribute("message") = detail.text().get();
    }
  }
  put_counts(all, suites);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace ballpit::app
