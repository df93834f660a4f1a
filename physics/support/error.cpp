#include "ballpit/error.hpp"

#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

std::string in_engine_units(const Error::Amount& amount) {
  return (amount.is_limit ? with_commas(amount.value) : to_text(amount.value)) +
         (amount.quantity == quantities::length ? " px" : "");
}

std::string message_of(const Error::Facts& facts, const Error::Wording& wording) {
  std::string text = facts.file + (facts.line > 0 ? ":" + std::to_string(facts.line) : "");
  if (!text.empty()) text += ": ";
  for (const Error::Piece& piece : facts.pieces) {
    if (const auto* const key = std::get_if<Error::Key>(&piece)) {
      text += wording.key.empty() ? key->name : wording.key;
    } else if (const auto* const amount = std::get_if<Error::Amount>(&piece)) {
      text += wording.amount ? wording.amount(*amount) : in_engine_units(*amount);
    } else {
      text += std::get<std::string>(piece);
    }
  }
  return text + wording.advice;
}

}  // namespace

Error::Error(Facts facts, const Wording& wording)
    : runtime_error(message_of(facts, wording)), facts(std::move(facts)) {}

Error Error::after(std::string words) const {
  Facts longer = facts;
  longer.pieces.insert(longer.pieces.begin(), std::move(words));
  return {std::move(longer), {}};
}

}  // namespace ballpit
