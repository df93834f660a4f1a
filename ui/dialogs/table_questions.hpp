// Asks what a table's columns hold, and for a radius if it has none.
#pragma once

#include <array>

#include "ui/request.hpp"

namespace ballpit::ui {

class TableQuestions {
 public:
  /// Keeps the answers so far if it is the same table again.
  void start(const UnreadTable& table);
  /// Returns the request once the user has answered.
  std::optional<ask::Open> show(bool& is_cancelled);

 private:
  void show_columns();
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] TableOptions answers() const;

  UnreadTable table_;
  std::vector<std::string> names_;
  std::string_view length_unit_;  // empty for what the file says
  std::array<char, 32> radius_{};
};

}  // namespace ballpit::ui
