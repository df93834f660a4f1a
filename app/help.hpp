// What --help says beyond the flags, and the manual page, which is made from the same words.
// A header, so that CLI11 is compiled only once.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "app/files/data_formats.hpp"
#include "ballpit/schema/fields.hpp"

namespace ballpit::app {

inline constexpr std::string_view exit_status_help =
    "0 success, 1 an expectation failed, 2 bad usage, input or output.";

inline constexpr std::string_view units_help =
    "In a scene with [units], give each value its unit, as in gravity=1.62m/s2. There gravity is "
    "9.81 m/s2 unless given.";

inline std::string default_of(const Field& world_key) {
  const Settings defaults;
  return key_text(world_key, world_key.get(&defaults), {});
}

/// Printed after CLI11's help. Given it as a footer, CLI11 2.5 would reflow the table as prose.
inline std::string help_ending() {
  std::string text = "World keys, for --set and --vary, with their defaults:\n";
  for (const Field& field : schema_of<Settings>().fields)
    text += fmt::format("  {:<15}{:<10}{}\n", field.name, default_of(field), field.help);
  return fmt::format("{}\n{}\n\nExit status: {}\n", text, units_help, exit_status_help);
}

namespace roff {

/// One line of text, in which nothing is taken for markup.
inline std::string line(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    if (letter == '\\') {
      escaped += "\\e";
    } else if (letter == '-') {
      escaped += "\\-";
    } else {
      escaped += letter == '\n' ? ' ' : letter;
    }
  }
  return escaped + '\n';
}

inline std::string entry(std::string_view term, std::string_view meaning) {
  return ".TP\n.B " + line(term) + line(meaning);
}

/// As in "--frames N" or "SCENE...".
inline std::string usage_of(const CLI::Option& option) {
  if (option.get_positional())
    return option.get_name() + (option.get_expected_max() > 1 ? "..." : "");
  return option.get_name() + (option.get_expected_max() > 0 ? " " + option.get_type_name() : "");
}

inline std::string synopsis_of(const CLI::App& command) {
  std::string arguments;
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_required()) {
      arguments += usage_of(*option) + " ";
    } else if (option->get_positional()) {
      arguments += "[" + usage_of(*option) + "] ";
    }
  }
  return fmt::format(".B {}{}\n{}.br\n", command.get_parent() != nullptr ? "ballpit " : "",
                     command.get_name(), line(arguments + "[OPTIONS]"));
}

inline std::string options_of(const CLI::App& command) {
  std::string text;
  for (const CLI::Option* option : command.get_options())
    text += entry(usage_of(*option), option->get_description());
  return text;
}

}  // namespace roff

inline std::string manual_page(const CLI::App& program, std::string_view version) {
  const auto commands = program.get_subcommands([](const CLI::App*) { return true; });
  std::string page = fmt::format(
      ".TH BALLPIT 1 \"\" \"Ballpit {}\" \"User Commands\"\n.nh\n.ad l\n"
      ".SH NAME\nballpit \\- a bouncing-balls physics sandbox\n.SH SYNOPSIS\n{}",
      version, roff::synopsis_of(program));
  for (const CLI::App* command : commands) page += roff::synopsis_of(*command);
  page += ".SH DESCRIPTION\n" + roff::line(program.get_description());
  page += ".SH OPTIONS\n" + roff::options_of(program) + ".SH COMMANDS\n";
  for (const CLI::App* command : commands) {
    page += fmt::format(".SS ballpit {}\n{}{}", command->get_name(),
                        roff::line(command->get_description()), roff::options_of(*command));
  }
  page += ".SH WORLD KEYS\n" + roff::line("For --set and --vary, with their defaults.") +
          roff::line(units_help);
  for (const Field& field : schema_of<Settings>().fields)
    page += roff::entry(fmt::format("{}={}", field.name, default_of(field)), field.help);
  page += ".SH EXIT STATUS\n" + roff::line(exit_status_help);
  return page + ".SH SEE ALSO\n" +
         roff::line(
             "The full manual, with the window, the scene format and the physics, is in "
             "share/doc/ballpit under the prefix of the installation, such as /usr.");
}

}  // namespace ballpit::app
