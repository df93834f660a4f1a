// Arithmetic that a scene's author writes. It has no loops, and can only read the numbers given it.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ballpit/instruments/subject.hpp"

namespace ballpit {

class Formula {
 public:
  static constexpr std::size_t longest = 1000;  ///< characters
  static constexpr int deepest = 32;            ///< brackets within brackets

  struct Name {
    std::string text;  ///< without its quotes
    std::size_t at;    ///< where it is written
    std::size_t size;
  };

  /// A leading = is passed over. Throws Error.
  explicit Formula(std::string_view text);

  /// Each use of one, in order.
  [[nodiscard]] const std::vector<Name>& names() const { return names_; }
  /// Takes a number for each of names(). NaN if it comes to no finite number.
  [[nodiscard]] double value(std::span<const double> numbers) const;
  [[nodiscard]] std::vector<double> look_up(
      const std::function<double(const std::string& name)>& number_of) const;

 private:
  class Parser;
  /// Works on the top `arity` numbers of a stack. With no function it adds a number or a name's.
  struct Step {
    double (*function)(const double* arguments) = nullptr;
    std::size_t arity = 0;
    std::optional<double> number{};
  };

  std::vector<Step> steps_;
  std::vector<Name> names_;
};

/// By key, for those of an entry that are written as "= ...".
using Formulas = std::map<std::string, std::string, std::less<>>;

/// Gives what is to stand for a name, or nothing to leave it.
using Rewrite = std::function<std::optional<std::string>(const std::string& name)>;
std::string with_names_rewritten(std::string formula, const Rewrite& rewrite);
/// Likewise for each {name} in some prose, braces and all.
std::string with_braces_rewritten(std::string text, const Rewrite& rewrite);
/// With quotes round the thing's name, if a formula needs them there.
std::string as_formula_name(const std::string& path);

/// "cue" and "speed", or "ball.0" and "vx". The first is empty for the world.
std::pair<std::string, std::string> split_path(std::string_view path);
/// The thing that "ball.3" means. Nothing for any other text.
std::optional<Subject> numbered_thing(std::string_view text);

}  // namespace ballpit
