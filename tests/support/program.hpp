// The real program, run in a scratch folder.
#pragma once

#include <sstream>

#include "tests/support/checks.hpp"
#include "tests/support/process.hpp"

namespace ballpit::testing {

inline Words split(const std::string& text, char separator) {
  Words parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}
inline Words lines_of(const std::string& text) { return split(text, '\n'); }

inline std::string source_file(const std::string& path) { return BALLPIT_SOURCE_DIR "/" + path; }

class Program : public Folder {
 public:
  /// The arguments are split at spaces. `wrapper` goes before the program, as in {"env", "A=1"}.
  static Words command(const std::string& arguments, Words wrapper = {}) {
    wrapper.emplace_back(BALLPIT_PROGRAM);
    for (const std::string& word : split(arguments, ' ')) wrapper.push_back(word);
    return wrapper;
  }
  [[nodiscard]] Result attempt(const std::string& arguments, Words wrapper = {}) const {
    return run(command(arguments, std::move(wrapper)));
  }

  /// Requires success, and returns the standard output.
  std::string output(const std::string& arguments, Words wrapper = {}) const {
    const Result result = attempt(arguments, std::move(wrapper));
    INFO(arguments, "\n", result.out, result.err);
    REQUIRE(result.status == 0);
    return result.out;
  }

  /// Checks for status 2 and one line of message, and returns that.
  [[nodiscard]] std::string refusal(const std::string& arguments, Words wrapper = {}) const {
    const Result result = attempt(arguments, std::move(wrapper));
    INFO(arguments, "\n", result.err);
    CHECK(result.status == 2);
    CHECK(lines_of(result.err).size() == 1);
    return result.err;
  }

  [[nodiscard]] std::string hash(const std::string& run_arguments, Words wrapper = {}) const {
    const std::string json = output("run " + run_arguments + " --json", std::move(wrapper));
    return json.substr(json.find(R"("hash": ")") + 9, 16);
  }

  /// Debian's own Python, which has ASE, as an independent reader of the outputs.
  [[nodiscard]] std::string python(const std::string& code) const {
    const Result result = run({"/usr/bin/python3", "-X", "utf8", "-c", code});
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result.out;
  }
};

}  // namespace ballpit::testing
