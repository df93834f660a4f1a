#include "ballpit/io/value_updater.hpp"

#include <toml++/toml.h>

#include <cmath>

#include "ballpit/io/scene_file.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/support/text.hpp"
#include "physics/io/toml_outline.hpp"

namespace ballpit {
namespace {

struct WrittenValue {
  std::size_t start = 0;  ///< in the text
  std::string quoted{};   ///< empty for a bare number
};

/// Those of all the expectations, in order. One that has no value gets a blank.
std::vector<WrittenValue> written_values(std::string_view text, const std::string& name) {
  std::vector<WrittenValue> values;
  for (const TomlPiece& piece : outline_toml(text, name)) {
    const toml::table root = toml::parse(piece.text);
    const toml::array* const entries = root["expect"].as_array();
    if (entries == nullptr) continue;
    std::size_t at = piece.text.data() - text.data();
    toml::source_position here{1, 1};
    for (const toml::node& entry : *entries) {
      WrittenValue& written = values.emplace_back();
      const toml::node* const value = entry.as_table()->get("value");
      if (value == nullptr) continue;
      for (; here.line < value->source().begin.line; here = {here.line + 1, 1})
        at = text.find('\n', at) + 1;
      // A column is a character, of one or more bytes.
      for (; here.column < value->source().begin.column; ++here.column) {
        for (++at; (text[at] & 0xc0) == 0x80;) ++at;
      }
      written = {at, value->value_or(std::string())};
    }
  }
  return values;
}

/// The number to write before `unit`: ten digits, or as many as leave nearly all of the margin.
std::optional<double> number_before(std::string_view unit, double value,
                                    const Expectation& expectation, const Units& units) {
  const auto read = [&](double number) {
    return read_quantity(to_text(number).append(unit), expectation.quantity(), units, "value");
  };
  const double exact = value / read(1);
  for (int digits = 10; digits <= 17; ++digits) {
    const double number = to_digits(exact, digits);
    if (std::abs(read(number) - value) <= expectation.within.value_or(0) / 100) return number;
  }
  return std::nullopt;
}

class ValueUpdater {
 public:
  ValueUpdater(std::string_view text, const SceneFile& file) : text_(text), file_(file) {}

  UpdatedScene::Change update(const WrittenValue& old, const Expectation& expectation,
                              double value) {
    return old.quoted.empty() ? update_bare(old.start, expectation, value)
                              : update_quoted(old, expectation, value);
  }

  [[nodiscard]] const std::vector<Replacement>& replacements() const { return replacements_; }

 private:
  UpdatedScene::Change update_bare(std::size_t start, const Expectation& expectation,
                                   double value) {
    const std::string_view before =
        text_.substr(start, text_.find_first_of(" \t\n,}#", start) - start);
    const Quantity quantity = expectation.quantity();
    const Units units = file_.scale().units;
    std::string after = toml_number(number_before("", value, expectation, units).value_or(value));
    std::string written = after;
    if (file_.demands_units && needs_unit(point_field(quantity), value)) {  // it was a bare 0
      const auto in_si = number_before(" " + std::string(quantity.si), value, expectation, units);
      after = in_si ? with_unit(*in_si, quantity.si) : with_unit(value, quantity.plain);
      written = '"' + after + '"';
    }
    replacements_.push_back({start, before.size(), written});
    return {std::string(before), after};
  }

  UpdatedScene::Change update_quoted(const WrittenValue& old, const Expectation& expectation,
                                     double value) {
    const std::string_view digits = number_part(old.quoted);
    const std::string unit = old.quoted.substr(old.quoted.find(digits) + digits.size());
    const std::size_t start = text_.find_first_of("+-.0123456789", old.start);
    if (const auto number = number_before(unit, value, expectation, file_.scale().units)) {
      replacements_.push_back({start, digits.size(), to_text(*number)});
      return {old.quoted, to_text(*number) + unit};
    }
    const std::string exact = with_unit(value, expectation.quantity().plain);
    const char mark = text_[old.start];
    replacements_.push_back({start, text_.find(mark, start) + 1 - start, exact + mark});
    return {old.quoted, exact};
  }

  std::string_view text_;
  const SceneFile& file_;
  std::vector<Replacement> replacements_;
};

bool holds_values(const std::string& bytes, const NewValues& values) {
  try {
    const SceneFile file = parse_scene_file(decode_text(bytes, ""), "");
    return std::ranges::all_of(values, [&](const auto& each) {
      return file.experiment.expectations.at(each.first).accepts(each.second);
    });
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

UpdatedScene with_new_values(const std::string& bytes, const std::string& name,
                             const NewValues& values) {
  const std::string text = decode_text(bytes, name);
  const SceneFile file = parse_scene_file(text, name);
  const std::vector<WrittenValue> written = written_values(text, name);
  ValueUpdater updater(text, file);
  UpdatedScene updated;
  for (const auto& [i, value] : values)
    updated.changes[i] = updater.update(written[i], file.experiment.expectations[i], value);
  updated.bytes = replace_in_bytes(bytes, text, updater.replacements());
  if (!holds_values(updated.bytes, values))
    throw FileError(name, 0, "not updated: a value is spelled with escapes, so write it plainly");
  return updated;
}

}  // namespace ballpit
