#include "ballpit/instruments/formula.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

using Arguments = const double*;

struct Function {
  std::string_view name;
  std::size_t arity;
  double (*of)(Arguments);
};

/// Gauss's arithmetic-geometric mean, which gives the period of a wide swing.
double agm(Arguments of) {
  double high = of[0];
  double low = of[1];
  for (int i = 0; i < 32; ++i) high = (high + std::exchange(low, std::sqrt(high * low))) / 2;
  return high;
}

double compared(double low, double high) {
  return std::isunordered(low, high) ? NAN : low < high ? 1.0 : 0.0;
}

// A gap in what is measured has to stay a gap, so none of these passes over a NaN.
constexpr auto function_table = std::to_array<Function>({
    {"sqrt", 1, [](Arguments a) { return std::sqrt(a[0]); }},
    {"abs", 1, [](Arguments a) { return std::abs(a[0]); }},
    {"exp", 1, [](Arguments a) { return std::exp(a[0]); }},
    {"ln", 1, [](Arguments a) { return std::log(a[0]); }},
    {"log10", 1, [](Arguments a) { return std::log10(a[0]); }},
    {"sin", 1, [](Arguments a) { return std::sin(a[0]); }},
    {"cos", 1, [](Arguments a) { return std::cos(a[0]); }},
    {"tan", 1, [](Arguments a) { return std::tan(a[0]); }},
    {"asin", 1, [](Arguments a) { return std::asin(a[0]); }},
    {"acos", 1, [](Arguments a) { return std::acos(a[0]); }},
    {"atan", 1, [](Arguments a) { return std::atan(a[0]); }},
    {"tanh", 1, [](Arguments a) { return std::tanh(a[0]); }},
    {"floor", 1, [](Arguments a) { return std::floor(a[0]); }},
    {"atan2", 2, [](Arguments a) { return std::atan2(a[0], a[1]); }},
    {"hypot", 2, [](Arguments a) { return std::hypot(a[0], a[1]); }},
    {"min", 2, [](Arguments a) { return std::isnan(a[1]) ? a[1] : std::min(a[0], a[1]); }},
    {"max", 2, [](Arguments a) { return std::isnan(a[1]) ? a[1] : std::max(a[0], a[1]); }},
    {"agm", 2, agm},
    {"if", 3, [](Arguments a) { return std::isnan(a[0]) ? a[0] : a[a[0] != 0 ? 1 : 2]; }},
});

struct Operator {
  char sign;
  int rank;  ///< the higher binds tighter
  double (*of)(Arguments);
};
constexpr int rank_of_power = 4;
constexpr auto operator_table = std::to_array<Operator>({
    {'<', 1, [](Arguments a) { return compared(a[0], a[1]); }},
    {'>', 1, [](Arguments a) { return compared(a[1], a[0]); }},
    {'+', 2, [](Arguments a) { return a[0] + a[1]; }},
    {'-', 2, [](Arguments a) { return a[0] - a[1]; }},
    {'*', 3, [](Arguments a) { return a[0] * a[1]; }},
    {'/', 3, [](Arguments a) { return a[0] / a[1]; }},
    {'^', rank_of_power, [](Arguments a) { return std::pow(a[0], a[1]); }},
});

constexpr std::span<const Function> functions = function_table;
constexpr std::span<const Operator> operators = operator_table;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_'; }
bool is_in_name(char c) { return is_letter(c) || is_digit(c) || c == '.'; }

}  // namespace

class Formula::Parser {
 public:
  Parser(std::string_view text, Formula& formula) : text_(text), formula_(formula) {}

  void read_all() {
    eat('=');
    read_expression(1, 0);
    if (peek() != '\0' || at_ < text_.size()) refuse("an operator such as *");
  }

 private:
  char peek() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return at_ < text_.size() ? text_[at_] : '\0';
  }
  bool eat(char wanted) { return peek() == wanted && ++at_ > 0; }
  void pass(bool (*belongs)(char)) {
    while (at_ < text_.size() && belongs(text_[at_])) ++at_;
  }

  [[noreturn]] void refuse(const std::string& wanted) const {
    const std::string_view rest = text_.substr(at_);
    const bool means_power = rest.starts_with("²") || rest.starts_with("³") ||
                             (at_ > 0 && text_.substr(at_ - 1).starts_with("**"));
    throw Error("the formula needs " + wanted +
                (rest.empty() ? " at its end" : " before " + quote(rest)) +
                (means_power ? "; a power is written as in t^2" : ""));
  }

  // NOLINTBEGIN(misc-no-recursion): `depth` bounds it
  void read_expression(int least_rank, int depth) {
    if (depth > deepest)
      throw Error("the formula is nested too deep; the limit is " + std::to_string(deepest));
    if (eat('-')) {
      read_expression(rank_of_power, depth + 1);
      formula_.steps_.push_back({[](Arguments a) { return 0 - a[0]; }, 1});
    } else {
      eat('+');
      read_term(depth);
    }
    for (auto next = operators.end();
         (next = std::ranges::find(operators, peek(), &Operator::sign)) != operators.end() &&
         next->rank >= least_rank;) {
      ++at_;
      const bool is_power = next->rank == rank_of_power;  // which groups from the right
      read_expression(next->rank + (is_power ? 0 : 1), depth + (is_power ? 1 : 0));
      formula_.steps_.push_back({next->of, 2});
    }
  }

  void read_term(int depth) {
    if (eat('(')) {
      read_expression(1, depth + 1);
      if (!eat(')')) refuse("an operator or a )");
      return;
    }
    if (is_digit(peek()) || peek() == '.') return read_number();
    const std::size_t start = at_;
    const std::string name = read_name();
    const std::size_t size = at_ - start;
    if (eat('(')) return read_call(name, depth);
    if (name == "pi") return formula_.steps_.push_back({.number = std::numbers::pi});
    formula_.names_.push_back({name, start, size});
    formula_.steps_.emplace_back();
  }

  void read_call(const std::string& name, int depth) {
    const auto function = std::ranges::find(functions, name, &Function::name);
    if (function == functions.end()) {
      std::vector<std::string_view> known(functions.size());
      std::ranges::transform(functions, known.begin(), &Function::name);
      throw Error("the formula has an unknown function " + quote(name) + "; " +
                  suggest(name, known));
    }
    std::size_t count = 0;
    do {
      read_expression(1, depth + 1), ++count;
    } while (eat(','));
    if (!eat(')')) refuse("an operator or a )");
    if (count != function->arity) {
      throw Error("in a formula, " + name + " takes " + std::to_string(function->arity) +
                  (function->arity == 1 ? " number" : " numbers") + ", not " +
                  std::to_string(count));
    }
    formula_.steps_.push_back({function->of, count});
  }
  // NOLINTEND(misc-no-recursion)

  void read_number() {
    const std::size_t start = at_;
    pass([](char c) { return is_digit(c) || c == '.'; });
    const std::string_view rest = text_.substr(at_);
    const std::size_t digit = rest.find_first_not_of("+-", 1);
    if (digit <= 2 && (rest[0] | 32) == 'e' && is_digit(rest[digit])) at_ += digit, pass(is_digit);
    const std::optional<double> number = parse_number(text_.substr(start, at_ - start));
    if (!number) at_ = start, refuse("a number such as 1.5");
    formula_.steps_.push_back({.number = number});
  }

  std::string read_name() {
    std::string name;
    if (eat('\'')) {
      const std::size_t end = text_.find('\'', at_);
      if (end == std::string_view::npos) at_ = text_.size(), refuse("a closing '");
      name = text_.substr(at_, end - at_);
      at_ = end + 1;
    } else if (!is_letter(peek())) {
      refuse("a number or a name");
    }
    const std::size_t start = at_;
    pass(is_in_name);
    return name.append(text_.substr(start, at_ - start));
  }

  std::string_view text_;
  Formula& formula_;
  std::size_t at_ = 0;
};

Formula::Formula(std::string_view text) {
  if (text.size() > longest)
    throw Error("the formula is too long; the limit is " + with_commas(longest) + " characters");
  Parser(text, *this).read_all();
}

double Formula::value(std::span<const double> numbers) const {
  std::vector<double> stack;
  auto named = numbers.begin();
  for (const Step& step : steps_) {
    const std::size_t first = stack.size() - step.arity;
    const double result = step.function != nullptr ? step.function(&stack[first])
                          : step.number            ? *step.number
                                                   : *named++;
    stack.resize(first);
    stack.push_back(result);
  }
  return std::isfinite(stack[0]) ? stack[0] : NAN;
}

std::vector<double> Formula::look_up(
    const std::function<double(const std::string&)>& number_of) const {
  std::vector<double> numbers(names_.size());
  std::ranges::transform(names_, numbers.begin(), number_of, &Name::text);
  return numbers;
}

std::string with_names_rewritten(std::string formula, const Rewrite& rewrite) {
  if (formula.empty()) return formula;
  const std::vector<Formula::Name> names = Formula(formula).names();
  for (auto name = names.rbegin(); name != names.rend(); ++name) {
    if (const auto other = rewrite(name->text)) formula.replace(name->at, name->size, *other);
  }
  return formula;
}

std::string with_braces_rewritten(std::string text, const Rewrite& rewrite) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = text.find('{', at)) != std::string::npos;) {
    const std::size_t end = text.find_first_of("{}", at + 1);
    const bool is_closed = end != std::string::npos && text[end] == '}';
    if (const auto other = is_closed ? rewrite(text.substr(at + 1, end - at - 1)) : std::nullopt) {
      result.append(text, copied, at - copied).append(*other);
      copied = end + 1;
    }
    at = end;
  }
  return result.append(text, copied);
}

std::string as_formula_name(const std::string& path) {
  if (is_letter(path[0]) && std::ranges::all_of(path, is_in_name)) return path;
  const auto [thing, key] = split_path(path);
  const bool has_plain_key = !thing.empty() && std::ranges::all_of(key, is_in_name);
  return has_plain_key ? "'" + thing + "'." + key : "'" + path + "'";
}

std::pair<std::string, std::string> split_path(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  const std::string_view thing = path.substr(0, dot == std::string_view::npos ? 0 : dot);
  return {std::string(thing == "world" ? "" : thing), std::string(path.substr(dot + 1))};
}

std::optional<Subject> numbered_thing(std::string_view text) {
  const std::pair<std::string, std::string> parts = split_path(text);
  const double id = parse_number(parts.second).value_or(-1);
  std::optional<Subject> thing;
  for_each_kind([&](auto info) {
    if (parts.first == schema_of(info.kind).name && id >= 0 && id < no_id && id == std::floor(id))
      thing = Subject{info.kind, static_cast<Id>(id)};
  });
  return thing;
}

}  // namespace ballpit
