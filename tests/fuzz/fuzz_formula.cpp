// Reads any bytes as a formula. One that reads has a value or a gap, and keeps it when its names
// are written again.
#include <cmath>
#include <cstdlib>

#include "ballpit/error.hpp"
#include "ballpit/instruments/formula.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace ballpit;
  const std::string text(data, size);
  const auto value_of = [](const Formula& it) {
    return it.value(
        it.look_up([](const std::string& name) { return static_cast<double>(name.size()) / 3; }));
  };
  const Rewrite same = [](const std::string& name) { return as_formula_name(name); };
  with_braces_rewritten(text, same);
  try {
    const double value = value_of(Formula(text));
    const double again = value_of(Formula(with_names_rewritten(text, same)));
    if (std::isinf(value) || (value != again && !std::isnan(value))) std::abort();
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
