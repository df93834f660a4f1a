// Between Python's values and the library's. Each throws Error for what does not fit.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "ballpit/io/scene_file.hpp"
#include "ballpit/schema/key_path.hpp"

namespace ballpit::python {

namespace py = pybind11;

py::object to_python(const Value& value, double factor);
py::array_t<std::int64_t> to_python(std::span<const Id> ids);

/// What a call's bare numbers are in.
struct Numbers {
  Scale scale;
  bool are_in_doubt;  ///< so one that needs_unit() is refused

  /// `si` is True, False or None. With None they are in px and frames, unless the file has [units].
  Numbers(const SceneFile& file, py::handle si);
};
/// For the error.
std::string doubt_about(std::string_view name);
/// Takes `si` out of the keys.
Numbers numbers_of(const SceneFile& file, const py::dict& keys);

/// Text is read as on the command line.
Value value_from(py::handle object, const Field& field, const Numbers& numbers);

/// Keyword arguments for so many things of one kind. Each is one value, or one for every thing.
class KeyColumns {
 public:
  KeyColumns(Kind kind, const py::kwargs& keys, const World& world, const Numbers& numbers);

  /// How many things the arrays among them are for, if there are any.
  [[nodiscard]] std::optional<std::size_t> count() const { return count_; }
  [[nodiscard]] std::vector<Assignment> row(std::size_t index) const;
  void need_required_keys() const;

 private:
  Kind kind_;
  std::vector<std::pair<std::string, std::vector<Value>>> columns_;
  std::optional<std::size_t> count_;
};

struct Things {
  Kind kind = Kind::ball;
  std::vector<Id> ids{};
};
/// From a name, a path such as "segment.2", a ball's id or an array of them.
Things things_from(py::handle object, const World& world);

/// From one pair, or a pair for each.
std::vector<Vec2> pairs_from(py::handle object, std::size_t count);

}  // namespace ballpit::python
