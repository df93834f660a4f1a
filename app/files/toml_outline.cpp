#include "app/files/toml_outline.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "app/files/numbers.hpp"
#include "app/files/text_file.hpp"
#include "physics/schema/kinds.hpp"
#include "physics/support/text.hpp"

namespace ballpit::app {
namespace {

constexpr int deepest = 64;
constexpr std::size_t piece_size = 1 << 18;     // bytes
constexpr std::size_t most_values = 4'000'000;  // in one piece

class Outliner {
 public:
  Outliner(std::string_view text, std::string_view file) : text_(text), file_(file) {}

  std::vector<TomlPiece> run() && {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == '#') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (c == '"' || c == '\'') {
        skip_string(c);
      } else if (c == '[' && in_key_ && open_.empty() && !in_header_) {
        start_header();
      } else {
        punctuation(c);
        ++at_;
      }
    }
    cut();
    return std::move(pieces_);
  }

 private:
  struct Bracket {
    bool table;
    int depth;
  };

  [[noreturn]] void refuse(const std::string& why) const {
    throw FileError(file_, static_cast<std::size_t>(line_), why);
  }

  void deeper() {
    if (++depth_ > deepest)
      refuse("nested too deep; the limit is " + std::to_string(deepest) + " levels");
  }

  void count_value() {
    if (++values_ <= most_values) return;
    refuse("too many values in one table; the limit is " + with_commas(most_values) +
           ". Write many balls as [[ball]] entries or as a CSV table");
  }

  void cut() {
    pieces_.push_back({text_.substr(piece_start_, at_ - piece_start_), piece_line_ - 1});
    piece_start_ = at_;
    piece_line_ = line_;
    values_ = 0;
  }

  void skip_string(char mark) {
    const std::string triple(3, mark);
    const bool multiline = text_.substr(at_).starts_with(triple);
    for (at_ += multiline ? 3 : 1; at_ < text_.size(); ++at_) {
      if (text_[at_] == '\\' && mark == '"' && at_ + 1 < text_.size() && text_[at_ + 1] != '\n') {
        ++at_;
      } else if (text_[at_] == '\n') {
        if (!multiline) return;
        ++line_;
      } else if (text_[at_] == mark && (!multiline || text_.substr(at_).starts_with(triple))) {
        at_ = multiline ? std::min(text_.find_first_not_of(mark, at_), text_.size()) : at_ + 1;
        return;
      }
    }
  }

  void start_header() {
    const bool entry = text_.substr(at_).starts_with("[[");
    const std::string_view rest = text_.substr(at_ + (entry ? 2 : 1), 40);
    const std::string_view name = trimmed(rest.substr(0, rest.find(']')));
    // toml++ takes it for granted that a name follows.
    if (name.empty() || std::string_view("[.=,{}#\n").find(name[0]) != std::string_view::npos) {
      refuse("a table's name must follow the bracket, as in [world] or [[ball]]");
    }
    if (entry && name.find('.') == std::string_view::npos && at_ - piece_start_ > piece_size) cut();
    for_each_kind([&](auto info) {
      const std::size_t limit = info.kind == Kind::ball ? limits::balls : limits::parts;
      if (entry && name == info.name() && ++counts_[static_cast<std::size_t>(info.kind)] > limit) {
        refuse("too many " + info.name() + "s; the limit is " +
               with_commas(static_cast<double>(limit)));
      }
    });
    count_value();
    at_ += entry ? 2 : 1;
    in_header_ = true;
    depth_ = 1;
  }

  void punctuation(char c) {
    if ((c & 0x80) != 0)
      refuse(
          "this line has a typographic quote, dash or space outside any text; retype it in plain "
          "ASCII");
    if (c == '\n') {
      ++line_;
      if (in_header_) header_depth_ = depth_;
      if (open_.empty()) depth_ = header_depth_;
      in_key_ = in_key_ || open_.empty();
      in_header_ = false;
    } else if (c == '.' && in_key_) {
      count_value();
      deeper();
    } else if (c == '=') {
      count_value();
      in_key_ = false;
    } else if (c == '[' || c == '{') {
      deeper();
      open_.push_back({c == '{', depth_});
      in_key_ = c == '{';
    } else if (c == ',' && !open_.empty()) {
      if (!open_.back().table) count_value();
      depth_ = open_.back().depth;
      in_key_ = open_.back().table;
    } else if ((c == ']' || c == '}') && !open_.empty()) {
      depth_ = open_.back().depth - 1;
      open_.pop_back();
      in_key_ = false;
    }
  }

  std::string_view text_;
  std::string_view file_;
  std::size_t at_ = 0;
  int line_ = 1;
  bool in_key_ = true;
  bool in_header_ = false;
  int header_depth_ = 0;
  int depth_ = 0;
  std::vector<Bracket> open_;
  std::array<std::size_t, kind_count> counts_{};  // by Kind
  std::size_t values_ = 0;
  std::size_t piece_start_ = 0;
  int piece_line_ = 1;
  std::vector<TomlPiece> pieces_;
};

}  // namespace

std::vector<TomlPiece> outline_toml(std::string_view text, std::string_view file) {
  return Outliner(text, file).run();
}

}  // namespace ballpit::app
