// Chooses a file, as ImGui has no dialog for it.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ballpit::ui {

class FileBrowser {
 public:
  struct Purpose {
    std::string title;
    std::string suggested_name;           ///< empty to choose a file that exists
    std::vector<std::string> extensions;  ///< lower case; a new name gets the first
  };

  void start(Purpose purpose);
  [[nodiscard]] bool is_opening() const { return purpose_.suggested_name.empty(); }
  /// Draws the contents of the dialog. Returns a path once one is chosen, or "" on Cancel.
  /// Without folders it asks only for a name.
  std::optional<std::string> show(bool has_folders);

 private:
  struct Entry {
    bool is_file;
    std::string name;
  };

  void enter(const std::filesystem::path& folder);
  void set_name(const std::string& name);
  bool show_folder();
  [[nodiscard]] std::filesystem::path with_ending(std::filesystem::path path) const;
  std::optional<std::string> accept(bool has_folders);

  Purpose purpose_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::array<char, 1024> name_{};
  std::string problem_;
  std::string replacing_;  // the existing file that the user has been warned of
  bool lists_all_ = false;
  bool wants_focus_ = false;
};

}  // namespace ballpit::ui
