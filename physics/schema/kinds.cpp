#include "ballpit/schema/kinds.hpp"

#include <cmath>

#include "ballpit/support/text.hpp"

namespace ballpit {

void check_count(Kind kind, std::size_t count) {
  const std::size_t limit = kind == Kind::ball ? limits::balls : limits::parts;
  if (count > limit)
    throw Error("too many " + name_of(kind) + "s; the limit is " +
                with_commas(static_cast<double>(limit)));
}

void convert_ids(Edit& edit, const std::function<Id(Kind, Id, std::size_t)>& convert) {
  const auto in_value = [&](Value& value, std::size_t part) {
    auto* const number = std::get_if<double>(&value);
    if (number != nullptr && *number >= 0 && *number < no_id && *number == std::floor(*number))
      *number = convert(Kind::ball, static_cast<Id>(*number), part);
  };
  const auto in_things = [&]<class Thing>(std::span<Thing> things) {
    for (const Field& field : schema_of<Thing>().fields) {
      for (std::size_t i = 0; field.names_a_ball && i < things.size(); ++i) {
        Value value = field.get(&things[i]);
        in_value(value, i);
        field.put(&things[i], value);
      }
    }
  };
  const auto in_change = [&](Change& change) {
    change.id = convert(change.kind, change.id, 0);
    for (const Field& field : schema_of(change.kind).fields) {
      for (Assignment& each : change.values) {
        if (field.names_a_ball && each.key == field.name) in_value(each.value, 0);
      }
    }
  };
  std::visit(Overloaded{[](Set&) {}, in_change,
                        [&]<class Thing>(Add<Thing>& add) { in_things(std::span(add.things)); },
                        [&](Hand& hand) { in_things(std::span<Hand>(&hand, 1)); },
                        [&](Kick& kick) { in_things(std::span<Kick>(&kick, 1)); },
                        [&](Remove& remove) {
                          for (std::size_t i = 0; i < remove.ids.size(); ++i)
                            remove.ids[i] = convert(remove.kind, remove.ids[i], i);
                        }},
             edit);
}

}  // namespace ballpit
