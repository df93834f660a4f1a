// The share of the processors that Linux's control groups allow, as in a container.
//
// This is all the file reading that the library does. oneTBB 2021 knows nothing of quotas, and the
// versions that do look at the process's own group but not at those above it.
#pragma once

#include <optional>
#include <string>

namespace ballpit {

/// The least quota of this process's group and its parents, rounded up to whole cores. Nothing if
/// none can be read. `root` goes before every path.
std::optional<int> cores_in_quota(const std::string& root = "");

}  // namespace ballpit
