#include "app/files/output_guard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "ballpit/io/builtin_scenes.hpp"
#include "ballpit/io/scene_file.hpp"
#include "ballpit/io/text_file.hpp"

namespace ballpit::app {
namespace {

/// A look at the first line that is no comment, which saves reading the whole of an old trajectory.
bool could_be_toml(const std::filesystem::path& path) {
  std::string start(4096, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  std::erase_if(start, [](char c) { return c == 0 || (c & 0x80) != 0; });  // ASCII from UTF-16 too
  std::istringstream lines(start);
  for (std::string line; std::getline(lines >> std::ws, line);) {
    if (!line.starts_with('#')) return line.find_first_of("[=") != std::string::npos;
  }
  return true;
}

/// A .toml file counts even with a mistake in it. Any other has to read as a scene.
bool holds_scene(const Destination& file) {
  std::error_code not_regular;
  if (std::filesystem::file_size(file.path, not_regular) == 0 || not_regular) return false;
  if (lowercase(file.name).ends_with(".toml") || lowercase(file.path.string()).ends_with(".toml"))
    return true;
  try {
    if (!could_be_toml(file.path)) return false;
    const SceneFile scene =
        parse_scene_file(decode_text(read_bytes(file.path), file.name), file.name);
    // Comments alone, as at the head of a log, read as an empty box.
    return !scene.lines.empty() || experiment_text(scene.experiment) != experiment_text({});
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

OutputGuard::OutputGuard(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {
  std::erase_if(inputs_, is_builtin);
}

bool OutputGuard::is_input(const Destination& output) const {
  return std::ranges::any_of(inputs_,
                             [&](const std::string& each) { return output.is_file(each); });
}

void OutputGuard::admit(const std::string& writer, const std::string& name, Content content) {
  if (name.empty()) throw Error(fmt::format("{} needs a file name", writer));
  const Destination output(name);
  for (const auto& [earlier_writer, earlier] : outputs_) {
    if (!output.collides_with(earlier)) continue;
    throw Error(fmt::format("{} and {} both write to {}; give each its own file", earlier_writer,
                            writer, (output.descriptor ? earlier : output).name));
  }
  const bool over_scene = holds_scene(output);
  // A stream would add to the input and not renew it.
  const bool renews =
      !output.descriptor && content == (over_scene ? Content::scene : Content::table_of_balls);
  for (const std::string& input : inputs_) {
    if (renews || !output.is_file(input)) continue;
    throw Error(
        fmt::format("{} would write over the input {}; give it a file of its own", writer, input));
  }
  if (over_scene && content != Content::scene) {
    throw Error(fmt::format("{} would write over the scene in {}; give it a file of its own",
                            writer, output.descriptor ? "the file that it goes to" : output.name));
  }
  outputs_.emplace_back(writer, output);
}

}  // namespace ballpit::app
