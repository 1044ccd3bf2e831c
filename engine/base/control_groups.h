// What Linux's control groups, of version 1 or 2, allow this process.
//
// A container or a systemd unit puts a process in a group, which is a folder under a mount such as
// /sys/fs/cgroup. The limits of the folders above it bind the process too.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace qe {

struct ControlGroupLimits {
  std::optional<size_t> memory;  // In bytes.
  std::optional<size_t> cores;   // The CPU quota, rounded up.
};

// The tightest limits of the process's groups and their ancestors. A file that cannot be read sets
// none. `root` stands for /, so that a test can give a tree of its own.
ControlGroupLimits ReadControlGroupLimits(const std::filesystem::path& root);

// The limits of this process, read on first use.
const ControlGroupLimits& OwnControlGroupLimits();

}  // namespace qe
