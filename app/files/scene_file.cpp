#include "app/files/scene_file.hpp"

#include "app/files/fitting_units.hpp"
#include "app/files/text_file.hpp"
#include "physics/history/playback.hpp"
#include "physics/schema/kinds.hpp"

namespace ballpit::app {

Scale SceneFile::scale() const {
  const View& view = experiment.view;
  return {view.scale().units, view.display.si.value_or(view.units || !view.spellings.empty())};
}

void SceneFile::put_on_earth() {
  constexpr std::string_view gravity = "9.81 m/s2";
  const Field& field = schema_of<Settings>().field("gravity");
  try {
    experiment.scene.settings.gravity = Scale{scale().units}.read(field, gravity);
  } catch (const Error& error) {
    throw FileError(name, 0, std::string("unless it is given, ") + error.what());
  }
  experiment.view.spellings.note(field.name, experiment.scene.settings.gravity,
                                 std::string(gravity));
}

void rethrow_located(const SceneFile& file) {
  const auto located = [&](int line, const Error& error) {
    return FileError(file.name, static_cast<std::size_t>(line),
                     with_fitting_units(file.scale().retell(error.what()), file.text));
  };
  try {
    throw;
  } catch (const EntryError& error) {
    const auto lines = file.lines.find(error.table);
    throw located(lines != file.lines.end() && error.index < lines->second.size()
                      ? lines->second[error.index]
                      : 0,
                  error);
  } catch (const EditError& error) {
    throw located(file.experiment.edits[error.index].line, error);
  } catch (const Error& error) {
    throw located(0, error);
  }
}

}  // namespace ballpit::app
