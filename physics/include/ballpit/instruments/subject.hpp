// Which thing is meant.
#pragma once

#include <compare>
#include <optional>
#include <string>

#include "ballpit/scene.hpp"

namespace ballpit {

/// A thing's lasting identity: where it came from. Ids count up in order of creation, so adding a
/// thing in the past moves those of all that came after it. An origin holds through that, and
/// through every restart, undo and second run.
struct Origin {
  static constexpr std::uint64_t setup = 0;
  /// For an id in a file that cannot be traced to any thing. It stands for itself.
  static constexpr std::uint64_t untraced = ~std::uint64_t{0};
  /// One that nothing has had yet.
  static std::uint64_t new_maker();

  Kind kind = Kind::ball;
  std::uint64_t maker = setup;  ///< the edit that added it, or added its emitter
  Id emitter = no_id;           ///< for an emitted ball, the `index` of its emitter
  /// Its id in the scene as opened, its place in the edit, or its turn at the emitter.
  Id index = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 mistakes the 0 in what this expands to
  friend std::strong_ordering operator<=>(const Origin&, const Origin&) = default;
};

/// How a file names a thing, and which thing that was found to be.
struct Subject {
  Kind kind = Kind::ball;
  Id id = no_id;
  /// A signal names a range in this way, and has no id for it. So too a thing that an edit adds.
  std::optional<std::string> name{};
  std::optional<Origin> origin{};  ///< without one, the id or name stands for itself

  friend bool operator==(const Subject&, const Subject&) = default;
};

}  // namespace ballpit
