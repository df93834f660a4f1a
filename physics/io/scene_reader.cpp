#include "ballpit/io/scene_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "ballpit/history/setup_keys.hpp"
#include "ballpit/io/scene_warnings.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/schema/key_path.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/schema/settings.hpp"
#include "ballpit/support/text.hpp"
#include "ballpit/support/threads.hpp"
#include "physics/io/toml_cures.hpp"

namespace ballpit {
namespace {

toml::table parse(const TomlPiece& piece, const std::string& file) {
  try {
    return toml::parse(piece.text);
  } catch (const toml::parse_error& error) {
    throw syntax_error(piece, file, error.source().begin.line, error.description());
  }
}

/// Any value can depend on [units], so it is looked for first, wherever it is.
std::optional<Units> units_in(const std::vector<TomlPiece>& pieces, const std::string& file) {
  std::optional<Units> units;
  for (const TomlPiece& piece : pieces) {
    if (piece.text.find("units") == std::string_view::npos) continue;
    const toml::table root = parse(piece, file);
    const toml::node* blamed = root.get("units");
    if (blamed == nullptr) continue;
    try {
      if (units) throw Error("[units] appears twice; merge the two");
      if (!blamed->is_table()) throw Error("units must be one table of keys: [units]");
      Units& found = units.emplace();
      for (const auto& [key, node] : *blamed->as_table()) {
        blamed = &node;
        const Field& field = schema_of<Units>().field(key.str());
        need_decoded(node.value_or(std::string_view()));
        field.put(&found, read_base_unit(field, node.value_or(std::string("1"))));
      }
    } catch (const Error& error) {
      throw FileError(file,
                      blamed->source().begin.line + static_cast<std::size_t>(piece.lines_before),
                      error.what());
    }
  }
  return units;
}

template <class Entry>
constexpr bool names_subject = std::is_base_of_v<Signal, Entry> || std::is_same_v<Entry, Mark>;

class SceneReader {
 public:
  SceneReader(const std::string& name, const std::optional<Units>& units) : file_{name} {
    file_.experiment.view.units = units;
    file_.demands_units = units.has_value();
  }

  void read(toml::table root, int lines_before) {
    lines_before_ = lines_before;
    if (const toml::node* format = root.get("format"))
      migrate_from(checked_format(*format));  // before keys it may explain
    for (const auto& [key, node] : root) {
      if (!may_name_things(key.str())) read_top(key.str(), node);
    }
    for (auto entry = root.begin(); entry != root.end();)
      entry = may_name_things(entry->first.str()) ? std::next(entry) : root.erase(entry);
    waiting_.emplace_back(std::move(root), lines_before);
  }

  SceneFile finish() && {
    Experiment& experiment = file_.experiment;
    std::ranges::stable_sort(experiment.edits, {}, &TimedEdit::frame);
    things_ = SetupKeys(experiment);
    for (const auto& [root, lines_before] : waiting_) {
      lines_before_ = lines_before;
      for (const auto& [key, node] : root) read_top(key.str(), node);
    }
    const std::int64_t start = experiment.scene.progress.frame;
    const auto check_not_past = [&](std::int64_t frame, int line) {
      if (frame >= start) return;
      throw FileError(
          file_.name, static_cast<std::size_t>(line),
          fmt::format("frame {} is in the past: this scene starts at frame {}", frame, start));
    };
    for (const TimedEdit& edit : experiment.edits) check_not_past(edit.frame, edit.line);
    for (std::size_t i = 0; i < experiment.expectations.size(); ++i) {
      const Expectation& each = experiment.expectations[i];
      const std::int64_t unread = each.starting_trace().end();
      if (unread <= each.frame) check_not_past(unread, file_.lines["expect"][i]);
    }
    if (file_.demands_units && !names_gravity_ && !misfit_) file_.put_on_earth();
    if (experiment.view.units && !names_coulomb_)
      experiment.scene.settings.coulomb = real_coulomb(*experiment.view.units);
    finish_view();
    if (misfit_) throw file_.located(*misfit_);
    return std::move(file_);
  }

 private:
  /// These wait until all the things have been read.
  static bool may_name_things(std::string_view key) {
    return key == "view" || key == "probe" || key == "slider" || key == "mark" || key == "expect";
  }

  [[nodiscard]] int line_of(const toml::node& node) const {
    return static_cast<int>(node.source().begin.line) + lines_before_;
  }

  [[noreturn]] void refuse(const toml::node& node, const std::string& why) const {
    throw FileError(file_.name, static_cast<std::size_t>(line_of(node)), why);
  }

  /// Runs `action`, and points any Error at the node.
  template <class Action>
  auto at(const toml::node& node, Action action) const {
    try {
      return action();
    } catch (Error& error) {
      error.facts.line = static_cast<std::size_t>(line_of(node));
      throw file_.located(error);
    }
  }

  static std::optional<double> number_in(const toml::node& node) {
    if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
    return node.value_exact<double>();
  }

  /// A number, or text that is one with a unit.
  std::optional<double> amount_in(const Field& field, const toml::node& node) {
    const auto* const text = node.as_string();
    const bool is_real = text != nullptr && field.is_real(text->get());
    if (is_real && !file_.experiment.view.units)
      throw Error(field.key(), " can be \"real\" only in a scene with [units]");
    if (text == nullptr || !(is_real || has_unit(text->get()))) {
      const std::optional<double> bare = number_in(node);
      if (bare && (file_.demands_units || field.always_has_unit)) refuse_bare(field, *bare);
      return bare;
    }
    View& view = file_.experiment.view;
    double value = 0;
    try {
      value = Scale{view.scale().units}.read(field, text->get());
    } catch (Error& error) {
      if (!error.facts.misfit) throw;
      // Reading goes on, so that the advice on [units] can suit the other sizes too.
      error.facts.line = static_cast<std::size_t>(line_of(node));
      if (!misfit_) misfit_ = error;
      value = error.facts.misfit->first.value;
      view.spellings.note(field.name, value, text->get());
      return std::clamp(value, field.allowed.min, field.allowed.max);
    }
    // A saved crowd has millions of these, which saving would spell the same way again.
    const bool is_long_and_plain = view.units &&
                                   text->get() == with_unit(value, field.quantity.plain) &&
                                   value != to_digits(value, 8);
    if (!is_long_and_plain) view.spellings.note(field.name, value, text->get());
    return value;
  }

  std::optional<Vec2> point_in(const Field& field, const toml::node& node) {
    const toml::array* const pair = node.as_array();
    if (pair == nullptr || pair->size() != 2) return std::nullopt;
    const auto x = amount_in(field, pair->front());
    const auto y = amount_in(field, pair->back());
    return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
  }

  std::vector<Vec2> points_in(const Field& field, const toml::array& list) {
    std::vector<Vec2> points;
    for (const toml::node& each : list) {
      const std::optional<Vec2> point = point_in(field, each);
      if (!point)
        throw Error(fmt::format("{} must be a list of points such as [[100, 500]]", field.name));
      points.push_back(*point);
    }
    return points;
  }

  /// An empty array clears an optional key, as TOML has no null.
  Value value_of(const Field& field, const toml::node& node) {
    need_decoded(node.value_or(std::string_view()));
    const bool is_number = field.type == FieldType::number || field.type == FieldType::whole;
    if (const auto number = is_number ? amount_in(field, node) : number_in(node)) return *number;
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* array = node.as_array()) {
      if (array->empty()) return {};
      if (field.type == FieldType::points) return points_in(field, *array);
      if (const auto point = point_in(field, node)) return *point;
    }
    throw Error(fmt::format(
        "{} must be a number, true or false, text, or a point such as [100, 500]", field.name));
  }

  [[nodiscard]] const toml::table& table_of(const toml::node& node, std::string_view name) const {
    if (!node.is_table())
      refuse(node,
             fmt::format("{0} must be one table of keys: [{0}], or {0} = {{ key = value }}", name));
    return *node.as_table();
  }

  /// With a `subject`, only the keys that take its quantity, and otherwise only the rest.
  template <class Thing>
  std::vector<Assignment> read_values(const toml::table& table, const Thing* subject = nullptr) {
    std::vector<Assignment> values;
    values.reserve(table.size());
    for (const auto& entry : table) {
      if (std::is_same_v<Thing, Reference> && entry.first == "points") continue;
      if (names_subject<Thing> && entry.first == "of") continue;
      at(entry.second, [&] {
        const Field& field = schema_of<Thing>().field(entry.first.str());
        if (field.takes_subject() != (subject != nullptr) || formula_in(field, entry.second))
          return;
        Value value;
        if constexpr (HasSubject<Thing>) {
          if (subject) value = value_of(field.as(quantity_of_key(*subject, field)), entry.second);
        }
        if (subject == nullptr) value = value_of(field, entry.second);
        field.check(value);
        if (field.name == "formula") static_cast<void>(Formula(std::get<std::string>(value)));
        values.push_back({std::string(field.name), std::move(value)});
      });
    }
    if (table.contains("speed") || table.contains("direction")) order_aim(table, values);
    return values;
  }

  /// What is at rest has no direction, so its speed goes first.
  void order_aim(const toml::table& table, std::vector<Assignment>& values) const {
    if (table.contains("vx") || table.contains("vy"))
      refuse(table, "give vx and vy, or speed and direction, but not both kinds");
    std::stable_partition(values.begin(), values.end(),
                          [](const Assignment& it) { return it.key == "speed"; });
  }

  static std::optional<std::string> formula_in(const Field& field, const toml::node& node) {
    const std::string_view text = trimmed(node.value_or(std::string_view()));
    if (!field.takes_formula || !text.starts_with('=')) return std::nullopt;
    return std::string(text);
  }

  /// Until they are worked out, their keys hold 1.
  template <class Thing>
  void read_formulas(const toml::table& table, Thing& thing) const {
    for (const Field& field : schema_of<Thing>().fields) {
      const toml::node* const node = table.get(field.name);
      const auto text = node != nullptr ? formula_in(field, *node) : std::nullopt;
      if (!text) continue;
      at(*node, [&] {
        const Formula formula(*text);
        for (const Formula::Name& name : formula.names()) {
          if (name.text != "t") static_cast<void>(things_.number(name.text, file_.experiment.view));
        }
      });
      thing.formulas.emplace(field.name, *text);
      field.put(&thing, 1.0);
    }
  }

  Subject subject_named(const toml::node& node) const {
    const std::string name = node.value_or(std::string());
    if (name.empty()) throw Error("of must be a thing's name, in quotes");
    const auto found = find_named(name, things_.scene());
    if (!found) throw Error(nothing_named(name, things_.scene()));
    const bool has_id = found->first != Kind::range && find_named(name, file_.experiment.scene);
    return has_id ? Subject{found->first, found->second} : Subject{found->first, no_id, name};
  }

  /// Puts ids in place of the names of things.
  template <class Thing>
  void find_subjects(const toml::table& table, Thing& thing) const {
    const Scene& scene = file_.experiment.scene;
    if constexpr (std::is_same_v<Thing, Slider>) {
      if (KeyPath::has_name(thing.key)) thing.key = KeyPath(thing.key, scene).text();
    } else if constexpr (std::is_same_v<Thing, Display>) {
      const std::string key(trimmed(thing.ghost.substr(0, thing.ghost.find('='))));
      if (KeyPath::has_name(key) && key != thing.ghost)
        thing.ghost.replace(0, thing.ghost.find('='), KeyPath(key, scene).text());
    } else if constexpr (names_subject<Thing>) {
      const toml::node* const node = table.get("of");
      if (node == nullptr) return;
      const Subject subject = at(*node, [&] { return subject_named(*node); });
      if constexpr (std::is_same_v<Thing, Mark>) {
        if (subject.kind != Kind::ball || subject.name || table.contains("ball"))
          throw Error("a mark is of one ball that the scene starts with");
        thing.ball = subject.id;
      } else if (std::exchange(thing.of, subject)) {
        throw Error("of already says which thing this is about; remove the id");
      }
    }
  }

  template <class Thing>
  Thing read_thing(const toml::node& node) {
    const Schema& schema = schema_of<Thing>();
    const toml::table& table = table_of(node, schema.name);
    Thing thing;
    const std::vector<Assignment> values = read_values<Thing>(table);
    if constexpr (std::is_same_v<Thing, Settings>) {
      at(node, [&] { assign_settings(thing, values); });
    } else {
      at(node, [&] { assign(thing, values), find_subjects(table, thing); });
    }
    if constexpr (requires { thing.formulas; }) read_formulas(table, thing);
    const auto need = [&](std::string_view key) {
      if (!table.contains(key))
        refuse(node, fmt::format("this {} has no {}; add {} = ...", schema.name, key, key));
    };
    for (const Field& field : schema.fields) {
      const bool has_stand_in = (field.name == "measure" && table.contains("formula")) ||
                                (field.name == "ball" && table.contains("of"));
      if (field.required && !has_stand_in) need(field.name);
    }
    if (table.contains("direction")) need("speed");
    if constexpr (std::is_same_v<Thing, Range>) {
      if (!thing.follow) need("x"), need("y");
    }
    if constexpr (HasSubject<Thing>) {
      if constexpr (requires { thing.below; }) {
        if (table.contains("below")) thing.below = 0;  // until its quantity is known
        at(node, [&] { static_cast<void>(thing.info()); });
      }
      at(node, [&] { static_cast<void>(thing.quantity()); });
      assign(thing, read_values<Thing>(table, &thing));
    }
    if constexpr (std::is_same_v<Thing, Reference>) {
      if (thing.formula.empty()) need("points");
      reference_points_.push_back(table.contains("points") ? pairs_in(*table.get("points"))
                                                           : toml::array());
    }
    if constexpr (std::is_same_v<Thing, Expectation>) at(node, [&] { thing.check(); });
    return thing;
  }

  template <class Visit>
  void for_each_entry(const toml::node& node, std::string_view name, Visit visit) const {
    if (!node.is_array())
      refuse(node, fmt::format("write each {0} under its own [[{0}]], with double brackets", name));
    for (const toml::node& entry : *node.as_array()) visit(entry);
  }

  template <class Thing>
  void read_list(const toml::node& node, std::vector<Thing>& list) {
    std::vector<int>& lines = file_.lines[schema_of<Thing>().name];
    for_each_entry(node, schema_of<Thing>().name, [&](const toml::node& entry) {
      list.push_back(read_thing<Thing>(entry));
      lines.push_back(line_of(entry));
      if constexpr (requires { typename PartOf<Thing>; })
        at(entry, [&] { check_count(PartOf<Thing>::kind, list.size()); });
    });
  }

  template <class Thing>
  void read_single(const toml::node& node, Thing& thing) {
    std::vector<int>& lines = file_.lines[schema_of<Thing>().name];
    if (!lines.empty())
      refuse(node, fmt::format("[{}] appears twice; merge the two", schema_of<Thing>().name));
    thing = read_thing<Thing>(node);
    lines.push_back(line_of(node));
  }

  /// Their quantities come from probes, which may not have been read yet.
  [[nodiscard]] toml::array pairs_in(const toml::node& node) const {
    const auto is_pair = [](const toml::node& each) {
      return each.is_array() && each.as_array()->size() == 2;
    };
    const toml::array* const points = node.as_array();
    if (points == nullptr || !std::all_of(points->begin(), points->end(), is_pair))
      refuse(node, "points must be a list of pairs, as in [[0, 1], [2, 3]]");
    return *points;
  }

  void finish_view() {
    View& view = file_.experiment.view;
    try {
      for (std::size_t i = 0; i < view.probes.size(); ++i)
        blame<Probe>(i, [&] { static_cast<void>(view.probes[i].info()); });
      for (std::size_t i = 0; i < view.references.size(); ++i) {
        blame<Reference>(i, [&] {
          const auto [along, up] = view.axes_of(view.needed_probe(view.references[i].probe));
          const auto coordinate = [&](const Quantity& quantity, const toml::node& node) {
            const Field field = point_field(quantity);
            const Value value = value_of(field, node);
            field.check(value);
            return std::get<double>(value);
          };
          for (const toml::node& pair : reference_points_[i]) {
            view.references[i].points.push_back({coordinate(along, pair.as_array()->front()),
                                                 coordinate(up, pair.as_array()->back())});
          }
        });
      }
      blame<Display>(0, [&] { static_cast<void>(view.ghost_setting(file_.demands_units)); });
      view.check();
      work_out(file_.experiment);
    } catch (const Error& error) {
      throw file_.located(error);
    }
  }

  [[nodiscard]] int checked_format(const toml::node& node) const {
    const double format = number_in(node).value_or(0);
    if (format > scene_format) {
      refuse(node,
             fmt::format("format {} is newer than this Ballpit reads (format {}); upgrade Ballpit",
                         to_text(format), scene_format));
    }
    if (!(format >= 1) || format != std::floor(format))
      refuse(node, fmt::format("format must be a whole number from 1 to {}, with no quotes",
                               scene_format));
    return static_cast<int>(format);
  }

  /// All that sets an old file apart: before format 3, [units] changed no default and let any
  /// number go bare.
  void migrate_from(int format) {
    if (format < 3) file_.demands_units = false;
  }

  void read_top(std::string_view key, const toml::node& node) {
    Experiment& experiment = file_.experiment;
    Scene& scene = experiment.scene;
    bool done = key == "format" || key == "units";
    std::vector<std::string_view> known{"format", "title", "about",  "units", "view",     "world",
                                        "fill",   "edit",  "expect", "hand",  "progress", "grip"};
    const auto try_list = [&]<class Thing>(std::vector<Thing>& list) {
      known.push_back(schema_of<Thing>().name);
      if (key == known.back()) read_list(node, list), done = true;
    };
    for_each_list(experiment.view, try_list);
    for_each_kind([&](auto info) { try_list(scene.*info.list); });
    if (done) return;
    if (key == "title" || key == "about") {
      if (!node.is_string()) refuse(node, fmt::format("{} must be text in quotes", key));
      at(node, [&] { need_decoded(node.as_string()->get()); });
      (key == "title" ? experiment.title : experiment.about) = node.as_string()->get();
      return;
    }
    if (key == "world") {
      names_gravity_ = table_of(node, key).contains("gravity");
      names_coulomb_ = table_of(node, key).contains("coulomb");
      return read_single(node, scene.settings);
    }
    if (key == "view") return read_single(node, experiment.view.display);
    if (key == "hand") return read_single(node, scene.hand);
    if (key == "progress") return read_single(node, scene.progress);
    if (key == "fill") return read_list(node, scene.fills);
    if (key == "grip") return read_list(node, scene.grips);
    if (key == "expect") return read_list(node, experiment.expectations);
    if (key == "edit")
      return for_each_entry(node, key,
                            [&](const toml::node& entry) { read_edit(table_of(entry, key)); });
    if (std::ranges::count(schema_of<Settings>().fields, key, &Field::name) > 0) {
      refuse(node, fmt::format("{} belongs under [world]", key));
    }
    refuse(node, fmt::format("unknown key {}; {}", quote(key), suggest(key, known)));
  }

  /// An [[edit]] with several actions applies them in the order written.
  void read_edit(const toml::table& table) {
    std::vector<std::pair<toml::source_position, std::string_view>> actions;
    for (const auto& [key, node] : table) {
      if (key != "frame" && key != "by_hand") actions.emplace_back(node.source().begin, key.str());
    }
    std::ranges::sort(actions, [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<TimedEdit> edits;
    edits.reserve(actions.size());
    for (const auto& [position, key] : actions) {
      edits.push_back(
          {.edit = read_action(key, *table.get(key)), .line = line_of(*table.get(key))});
    }
    if (edits.empty())
      refuse(table, "this edit does nothing; add an action such as set = { gravity = 0 }");
    if (!table.contains("frame")) refuse(table, "this edit has no frame; add frame = ...");
    const auto frame = static_cast<std::int64_t>(
        checked_number(schema_of<Progress>().field("frame"), *table.get("frame")));
    const toml::node* const by_hand = table.get("by_hand");
    const std::string_view said =
        by_hand != nullptr ? by_hand->value_or(std::string_view()) : "edit";
    const auto word = std::ranges::find(by_hand_words, said) - by_hand_words.begin();
    if (word == std::ssize(by_hand_words))
      refuse(*by_hand, R"(by_hand is "edit", "drag" or "drop")");
    for (TimedEdit& edit : edits) {
      edit.frame = frame;
      edit.by_hand = by_hand != nullptr;
      if (std::holds_alternative<Change>(edit.edit)) edit.move = static_cast<WallMove>(word);
      file_.experiment.edits.push_back(std::move(edit));
    }
  }

  double checked_number(const Field& field, const toml::node& node) {
    return at(node, [&] {
      const Value value = value_of(field, node);
      field.check(value);
      return std::get<double>(value);
    });
  }

  template <class Visit>
  static void for_one_or_many(const toml::node& node, Visit visit) {
    if (!node.is_array()) return visit(node);
    for (const toml::node& each : *node.as_array()) visit(each);
  }

  template <class Thing>
  Edit read_action_on(std::string_view verb, const toml::node& node) {
    const auto id_in = [&](const toml::node& id) {
      return static_cast<Id>(checked_number(schema_of<Thing>().field("id"), id));
    };
    if (verb == "add") {
      Add<Thing> add;
      for_one_or_many(
          node, [&](const toml::node& each) { add.things.push_back(read_thing<Thing>(each)); });
      return add;
    }
    if (verb == "remove") {
      Remove remove{PartOf<Thing>::kind, {}};
      for_one_or_many(node, [&](const toml::node& each) { remove.ids.push_back(id_in(each)); });
      return remove;
    }
    const toml::table& table = table_of(node, "a change");
    std::vector<Assignment> values = read_values<Thing>(table);
    if (!table.contains("id"))
      refuse(node, "this change has no id; say which one to change with id = ...");
    std::erase_if(values, [](const Assignment& value) { return value.key == "id"; });
    return Change{PartOf<Thing>::kind, id_in(*table.get("id")), std::move(values)};
  }

  Edit read_action(std::string_view key, const toml::node& node) {
    if (key == "set") return Set{read_values<Settings>(table_of(node, key))};
    if (key == "hand") return read_thing<Hand>(node);
    if (key == "kick") return read_thing<Kick>(node);
    std::optional<Edit> edit;
    std::vector<std::string> known{"frame", "set", "hand", "kick"};
    for_each_kind([&](auto info) {
      for (const std::string_view verb : {"add", "change", "remove"}) {
        known.push_back(fmt::format("{}_{}", verb, name_of(info.kind)));
        if (key == known.back()) edit = read_action_on<ThingOf<decltype(info)>>(verb, node);
      }
    });
    if (edit) return *edit;
    refuse(node, fmt::format("unknown edit key {}; {}", quote(key),
                             suggest(key, {known.begin(), known.end()})));
  }

  SceneFile file_;
  int lines_before_ = 0;
  bool names_gravity_ = false;
  bool names_coulomb_ = false;
  std::vector<std::pair<toml::table, int>> waiting_;  // with the lines before each
  SetupKeys things_;
  std::optional<Error> misfit_;  // the first value with a unit that is out of range
  std::vector<toml::array> reference_points_;
};

}  // namespace

SceneFile parse_scene_file(std::string_view text, const std::string& name) {
  if (text.find_first_not_of(" \t\n") == std::string_view::npos)
    throw FileError(name, 1, "the file is empty; for an empty box, write [world]");
  const std::vector<TomlPiece> pieces = outline_toml(text, name);
  SceneReader reader(name, units_in(pieces, name));
  const auto batch = static_cast<std::size_t>(std::min(default_threads(), 2));
  for (std::size_t first = 0; first < pieces.size(); first += batch) {
    std::vector<toml::table> tables(std::min(batch, pieces.size() - first));
    in_parallel(tables.size(), [&](std::size_t i) { tables[i] = parse(pieces[first + i], name); });
    for (std::size_t i = 0; i < tables.size(); ++i)
      reader.read(std::move(tables[i]), pieces[first + i].lines_before);
  }
  SceneFile file = std::move(reader).finish();
  file.warnings = scene_warnings(file, text);
  return file;
}

}  // namespace ballpit
