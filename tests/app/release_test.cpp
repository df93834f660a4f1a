// What earlier releases saved still opens whole, and what they computed rightly stays the same.
#include <iomanip>
#include <map>

#include "ballpit/io/scene_file.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/schema/settings.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

std::string fixture(const std::string& name) { return source_file("tests/fixtures/" + name); }

/// Every value of an experiment, by the paths that list_values.py prints.
class ValueList {
 public:
  explicit ValueList(const Experiment& experiment) {
    const Scene& scene = experiment.scene;
    add("title", Value(experiment.title)), add("about", Value(experiment.about));
    if (experiment.view.units) add_thing("units", *experiment.view.units);
    add_thing("world", checked(scene.settings)), add_thing("view", experiment.view.display);
    add_thing("hand", scene.hand), add_thing("progress", scene.progress);
    add_list(scene.fills), add_list(scene.grips), add_list(experiment.expectations);
    for_each_kind([&](auto info) { add_list(scene.*info.list); });
    for_each_list(experiment.view, [&](const auto& list) { add_list(list); });
    for (std::size_t i = 0; i < experiment.edits.size(); ++i) {
      const std::string path = nth("edit", i) + ".";
      add(path + "frame", static_cast<double>(experiment.edits[i].frame));
      std::visit([&](const auto& edit) { this->add_edit(path, edit); }, experiment.edits[i].edit);
    }
  }

  std::map<std::string, Value> values;

 private:
  static std::string nth(const std::string& path, std::size_t i) {
    return path + "." + std::to_string(i);
  }
  void add(const std::string& path, const Value& value) {
    if (const auto* const point = std::get_if<Vec2>(&value)) {
      values[nth(path, 0)] = point->x, values[nth(path, 1)] = point->y;
    } else {
      values[path] = value;
    }
  }
  template <class Thing>
  void add_thing(const std::string& path, const Thing& thing) {
    for (const Field& field : schema_of<Thing>().fields)
      add(path + "." + std::string(field.name), field.get(&thing));
    if constexpr (std::is_same_v<Thing, Reference>) {
      for (std::size_t i = 0; i < thing.points.size(); ++i)
        add(nth(path + ".points", i), thing.points[i]);
    }
  }
  template <class Thing>
  void add_list(const std::vector<Thing>& list, const std::string& prefix = "") {
    for (std::size_t i = 0; i < list.size(); ++i)
      add_thing(nth(prefix + std::string(schema_of<Thing>().name), i), list[i]);
  }
  void add_edit(const std::string& path, const Hand& hand) { add_thing(path + "hand", hand); }
  void add_edit(const std::string& path, const Kick& kick) { add_thing(path + "kick", kick); }
  void add_edit(const std::string& path, const Set& set) {
    for (const Assignment& each : set.values) add(path + "set." + each.key, each.value);
  }
  template <class Thing>
  void add_edit(const std::string& path, const Add<Thing>& edit) {
    add_list(edit.things, path + "add_");
  }
  void add_edit(const std::string& path, const Change& change) {
    const std::string table = path + "change_" + name_of(change.kind) + ".";
    add(table + "id", static_cast<double>(change.id));
    for (const Assignment& each : change.values) add(table + each.key, each.value);
  }
  void add_edit(const std::string& path, const Remove& remove) {
    for (std::size_t i = 0; i < remove.ids.size(); ++i)
      add(nth(path + "remove_" + name_of(remove.kind), i), static_cast<double>(remove.ids[i]));
  }
};

void check_value(const Value& read, const std::string& listed) {
  if (const auto* const text = std::get_if<std::string>(&read)) {
    std::ostringstream json;
    json << std::quoted(*text);
    std::string escaped;
    for (const char c : json.str()) escaped += c == '\n' ? "\\n" : std::string(1, c);
    CHECK(escaped == listed);
  } else if (const auto* const flag = std::get_if<bool>(&read)) {
    CHECK((*flag ? "true" : "false") == listed);
  } else if (!std::holds_alternative<double>(read)) {
    CHECK(listed == "null");
  } else if (listed.starts_with('~')) {
    const double converted = std::stod(listed.substr(1));
    CHECK(std::get<double>(read) == Near{converted, 1e-14 * std::abs(converted)});
  } else {
    CHECK(std::get<double>(read) == std::stod(listed));
  }
}

TEST_CASE_FIXTURE(Program, "every value of an old scene is read, and is saved again") {
  int scenes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(fixture(""))) {
    const std::string name = entry.path();
    if (!name.ends_with(".toml")) continue;
    CAPTURE(name);
    ++scenes;
    const Experiment opened = parse_scene_file(read_file(name), name).experiment;
    const ValueList read(opened);
    const Result listing =
        run({"/usr/bin/python3", "-X", "utf8", source_file("tests/app/list_values.py"), name});
    REQUIRE_MESSAGE(listing.status == 0, listing.err);
    CHECK(lines_of(listing.out).size() >= 10);
    for (const std::string& line : lines_of(listing.out)) {
      CAPTURE(line);
      const Words parts = split(line, '\t');
      REQUIRE(read.values.contains(parts[0]));
      check_value(read.values.at(parts[0]), parts[1]);
    }

    for (const WorldKeys keys : {WorldKeys::all, WorldKeys::changed}) {
      const std::string saved = experiment_text(opened, keys);
      CHECK(saved.starts_with("format = 3\n"));
      Experiment reopened = parse_scene_file(saved, "saved").experiment;
      CHECK(reopened.view.ghost_setting().value_or(Assignment{}).value ==
            opened.view.ghost_setting().value_or(Assignment{}).value);
      reopened.view.display.ghost = opened.view.display.ghost;  // which may have gained its unit
      CHECK(ValueList(reopened).values == read.values);
    }
  }
  CHECK(scenes >= 22);
}

TEST_CASE_FIXTURE(Program, "scenes that were right end on the balls that release 1.1 did") {
  const Words lines = lines_of(read_file(fixture("release-1.1/end-states.txt")));
  REQUIRE(lines.size() == 10);
  for (const std::string& line : lines) {
    CAPTURE(line);
    const Words words = split(line, ' ');
    write("a.toml", read_file(fixture(words[0])));
    output("run a.toml --state end.csv --frames " + words[1]);
    CHECK(run({"sha256sum", "end.csv"}).out.substr(0, 64) == words[2]);
  }
}

TEST_CASE_FIXTURE(Program, "the expectations that release 1.1 saved still hold") {
  for (const std::string scene : {"machine", "lesson", "bare"}) {
    for (const std::string kind : {"-setup.toml", "-run.toml"})
      write(scene + kind, read_file(fixture("release-1.1/" + scene + kind)));
  }
  CHECK(output("check .").ends_with("\n8 passed, 0 failed\n"));
}

TEST_CASE_FIXTURE(Program, "before format 3, [units] changes no default and allows bare numbers") {
  const std::string scene = "units = {}\nball = [{ x = 100, y = 100, r = 10, vx = 2 }]\n";
  for (const std::string format : {"format = 1\n", "format = 2\n"}) {
    write("old.toml", format + scene);
    // Gravity is 0.1 px/frame², so it falls 5 px in 10 frames.
    output("run old.toml --frames 0 --set ball.0.vx=3 --save new.toml");
    const Words end = split(lines_of(output("run new.toml --frames 10 --state -")).at(1), ',');
    CHECK(std::stod(end.at(1)) == Near{130});
    CHECK(std::stod(end.at(2)) == Near{105});
    CHECK(hash("new.toml --frames 10") == hash("old.toml --frames 10 --set ball.0.vx=3"));
  }
  for (const std::string format : {"format = 3\n", ""}) {
    write("new.toml", format + scene);
    CHECK(refusal("run new.toml --frames 0") == Holds{"needs a unit"});
  }
}

TEST_CASE_FIXTURE(Program, "the CSV outputs keep their columns, and the classic rule its numbers") {
  const std::string outputs = " --stats stats.csv --state state.csv --events events.csv";
  const std::string varied = " --frames 20 --vary bounce=0.2,1 --vary gravity=0:0.2:2";
  write("a.toml", read_file(fixture("release-1.1/classic-setup.toml")));
  output("run a.toml --frames 90 --every 30" + outputs);
  write("sweep.csv", output("sweep a.toml" + varied));
  for (const std::string name : {"stats.csv", "state.csv", "events.csv", "sweep.csv"}) {
    const Words rows = lines_of(read(name));
    const Words old_rows = lines_of(read_file(fixture("release-1.1/" + name)));
    REQUIRE(rows.size() == old_rows.size());
    CHECK(rows[0] == lines_of(read_file(fixture("release-1.0/" + name)))[0]);
    const std::size_t hash_size = rows[0].ends_with(",hash") ? 16 : 0;
    for (std::size_t i = 1; i < rows.size(); ++i)
      CHECK(rows[i].substr(0, rows[i].size() - hash_size) ==
            old_rows[i].substr(0, old_rows[i].size() - hash_size));
  }
}

}  // namespace
}  // namespace ballpit::testing
