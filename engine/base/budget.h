// What one statement may use, and what ends it if it wants more.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "engine/base/memory.h"

namespace qe {

// Thrown when a statement is cancelled, or runs out of time, memory or disk. It is not an Error, so
// code that defers or masks a row's error lets it through.
struct Stopped {
  std::string reason;
  bool cancelled = false;
};

struct Progress {
  std::chrono::milliseconds elapsed;
  size_t memory;   // The bytes that the session holds.
  size_t spilled;  // The bytes that it has in the temporary folder.
  // How much of its files and tables the statement has read, from 0 to 1, if that is known.
  std::optional<double> share_read;
};

enum class Resource : uint8_t { kMemory, kDisk };

struct Budget {
  std::optional<std::chrono::milliseconds> time;
  // A limit on the bytes that the session holds, as its Accountant counts them.
  std::optional<size_t> memory = InstalledMemory() / 5 * 4;
  // Where rows go that do not fit in memory. If it is empty, they go to $TMPDIR, or else /tmp.
  std::string temp_dir;
  // A limit on the bytes there. By default it is 90% of what is free when spilling starts.
  std::optional<size_t> disk;
  // Called ten times a second, on the thread that began the statement.
  std::function<void(const Progress&)> on_progress;
  // For tests. It is asked before each counted allocation and each write of spilled rows, on any
  // thread. If it returns false, that fails as if the system had refused.
  std::function<bool(Resource)> grants;
};

}  // namespace qe
