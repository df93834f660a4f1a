// What the user can ask for. The interface only returns these; it changes nothing itself.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "ballpit/history/experiment.hpp"
#include "ui/draw/canvas.hpp"
#include "ui/status.hpp"

namespace ballpit::ui {
namespace ask {

struct Apply {
  Edit edit;
  std::uint64_t gesture = 0;  ///< the edits of one press of a button or key undo together
};
/// Where the pointer wants a segment or arc. While the run plays, the wall is driven there.
struct DragWall {
  enum class Part : std::uint8_t { whole, from, to };
  Kind kind;
  Id id;
  Part part;
  Vec2 target;  ///< for that end, or for the pivot of the whole
  std::uint64_t gesture = 0;
};
struct DropWall {};
struct Pause {
  bool paused;
};
struct Step {};
struct Speed {
  double times;
};
struct Seek {
  std::int64_t frame;
};
struct Undo {};
struct Redo {};
struct Restart {
  std::optional<Value> count{};
  std::optional<Value> seed{};
};
struct NewScene {};
/// Makes the present state the setup.
struct StartFromHere {};
struct Describe {
  std::string title;
  std::string about;
};
/// A changed copy of Status::view. Its new entries have no origin, and ids of the frame on show.
struct SetView {
  View view;
  std::uint64_t gesture = 0;
};
/// Moves one of the view's sliders.
struct Slide {
  std::size_t index;
  Value value;
  std::uint64_t gesture = 0;
};
/// Adds copies of these. A link, range or mark that names one of their balls gets the copy.
struct Insert {
  Scene things;
  std::uint64_t gesture = 0;
  View annotations{};  ///< of which only the marks, labels and rulers count
};
struct Open {
  std::string scene;
  TableOptions table{};
  bool is_from_gallery = false;  ///< and so not a file that has its name
};
/// Writes the setup, or the run if there are pins that need it.
struct Save {
  std::string path;
};
/// Writes the run, with its edits and pins.
struct SaveTest {
  std::string path;
};
/// Opens the unsaved work that was found at the start.
struct Recover {};
struct DiscardRecovered {};
struct Prefer {
  Preferences preferences;
};
struct Export {
  enum class What : std::uint8_t { picture, measures, speeds, plot_data, plot_picture };
  struct Row {
    bool of_ghost;
    std::vector<double> values;  ///< NaN for none
  };
  struct Table {
    std::vector<std::string> headings{};
    std::vector<Row> rows{};
  };

  What what;
  std::string path;
  Table table{};   ///< for plot_data
  Canvas image{};  ///< for plot_picture
};
/// Expects the present value.
struct Pin {
  Signal signal;
  std::uint64_t gesture = 0;
};
struct Unpin {
  std::size_t index;
};
struct DropGhost {};
struct FollowWindow {
  bool follows;
};
struct Quit {};
/// Shows a notice of the host's.
struct Tell {
  std::string text;
  bool is_error;
};
// Only a page offers these.
struct PickFile {};
struct CopyLink {};
struct SavePage {
  std::string name;
};
struct ShowCopies {};
struct ShowLicences {};

}  // namespace ask

using Request =
    std::variant<ask::Apply, ask::DragWall, ask::DropWall, ask::Pause, ask::Step, ask::Speed,
                 ask::Seek, ask::Undo, ask::Redo, ask::Restart, ask::Open, ask::Save, ask::Export,
                 ask::Pin, ask::Unpin, ask::DropGhost, ask::FollowWindow, ask::Quit, ask::NewScene,
                 ask::StartFromHere, ask::Describe, ask::Insert, ask::SaveTest, ask::Recover,
                 ask::DiscardRecovered, ask::Prefer, ask::SetView, ask::Slide, ask::Tell,
                 ask::PickFile, ask::CopyLink, ask::SavePage, ask::ShowCopies, ask::ShowLicences>;

template <class... Asks>
bool is_one_of(const Request& request) {
  return (std::holds_alternative<Asks>(request) || ...);
}

class Requests {
 public:
  void add(Request request) { list_.push_back(std::move(request)); }
  void edit(Edit edit) { add(ask::Apply{std::move(edit)}); }
  [[nodiscard]] std::size_t size() const { return list_.size(); }
  std::vector<Request> take() { return std::exchange(list_, {}); }

 private:
  std::vector<Request> list_;
};

}  // namespace ballpit::ui
