#include "physics/io/toml_outline.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "ballpit/io/numbers.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/support/text.hpp"
#include "physics/io/toml_cures.hpp"

namespace ballpit {
namespace {

constexpr int deepest = 64;                     // levels of brackets and dotted keys
constexpr std::size_t piece_size = 1 << 18;     // bytes
constexpr std::size_t most_values = 4'000'000;  // in one piece

}  // namespace

std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char mark = text[at];
  const std::string triple(3, mark);
  const bool multiline = text.substr(at).starts_with(triple);
  for (at += multiline ? 3 : 1; at < text.size(); ++at) {
    if (text[at] == '\n' && !multiline) return at - 1;
    if (text[at] == '\\' && mark == '"' && !text.substr(at + 1).starts_with('\n')) {
      ++at;
    } else if (text[at] == mark && (!multiline || text.substr(at).starts_with(triple))) {
      return multiline ? std::min(text.find_first_not_of(mark, at), text.size()) - 1 : at;
    }
  }
  return text.size();
}

std::vector<TomlPiece> outline_toml(std::string_view text, std::string_view file) {
  std::vector<TomlPiece> pieces{{text, 0}};
  std::size_t at = 0;
  const auto piece_so_far = [&] {
    return pieces.back().text.substr(0, pieces.back().text.size() - (text.size() - at));
  };
  const auto lines_so_far = [&] {
    return pieces.back().lines_before + static_cast<int>(std::ranges::count(piece_so_far(), '\n'));
  };
  const auto refuse_if = [&](bool is_wrong, auto why) {
    if (is_wrong) throw FileError(file, static_cast<std::size_t>(lines_so_far()) + 1, why());
  };
  std::vector<int> depths{0};  // inside each open bracket
  int dots = 0;
  bool in_value = false;
  for (std::size_t values = 0, balls = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    if (c == '"' || c == '\'') at = std::min(end_of_string(text, at), text.size() - 1);
    if (c == '[' && depths.size() == 1 && !in_value) {
      const bool is_entry = text.substr(at).starts_with("[[");
      const std::string_view rest = text.substr(at + (is_entry ? 2 : 1), 40);
      const std::string_view name = trimmed(rest.substr(0, rest.find(']')));
      // toml++ takes it for granted that a name follows.
      refuse_if(name.empty() || name.find_first_of("[.=,{}#\n") == 0,
                [] { return "a table's name must follow the bracket, as in [world] or [[ball]]"; });
      refuse_if(name == "ball" && ++balls > limits::balls,
                [] { return "too many balls; the limit is " + with_commas(limits::balls); });
      if (is_entry && name.find('.') == std::string_view::npos &&
          piece_so_far().size() > piece_size) {
        const int lines = lines_so_far();
        pieces.back().text = piece_so_far();
        pieces.push_back({text.substr(at), lines});
        values = 0;
      }
    }
    if (c == '[' || c == '{') depths.push_back(depths.back() + std::exchange(dots, 0) + 1);
    if ((c == ']' || c == '}') && depths.size() > 1) depths.pop_back();
    dots = c == ',' || c == '\n' ? 0 : dots + (c == '.' ? 1 : 0);
    in_value = c == '=' || (in_value && (c != '\n' || depths.size() > 1));
    values += c == '=' || c == ',' || c == '[' || (c == '.' && !in_value) ? 1 : 0;
    refuse_if(depths.back() + dots > deepest, [] {
      return "nested too deep; the limit is " + std::to_string(deepest) + " levels";
    });
    refuse_if(values > most_values, [] {
      return "too many values in one table; the limit is " + with_commas(most_values) +
             ". Write many balls as [[ball]] entries or as a CSV table";
    });
    refuse_if((c & 0x80) != 0, [&] {
      const std::string cure = cure_for_line(text, lines_so_far() + 1);  // as for 9.81 m/s²
      return !cure.empty()
                 ? cure
                 : "this line has a typographic quote, dash or space, or another character "
                   "that is not ASCII, outside any text; retype it, or put the text in quotes";
    });
  }
  return pieces;
}

}  // namespace ballpit
