// How the vectorized engine cuts its work, and picks its methods. No result depends on it.
#pragma once

#include <cstddef>

#include "engine/base/hash.h"
#include "engine/vectorized/fast_paths.h"

namespace qe {

struct VectorSettings {
  size_t morsel_size = 32768;  // The most rows in one thread's task; at least 1.
  size_t vector_size = 2048;   // The most rows in one batch; at least 1.
  // For tests. Any number but 0 forces some fast paths on and others off, the same ones each time.
  // With vectors of fewer than 1,024 rows, it also makes hashes collide.
  size_t stress = 0;
  // For tests. Every operator then spills, however few its rows, and every page goes to disk.
  bool spills = false;
  FastPathLog* log = nullptr;

  // Whether to take a path that is right either way. `can_force` is false where it would take
  // absurd amounts of memory.
  bool Takes(FastPath path, bool pays, bool can_force = true) const {
    if (stress == 0) return Notes(path, pays);
    enum Mode : uint8_t { kLeftAlone, kForcedOn, kForcedOff, kModes };
    const uint64_t mode = HashCombine(stress, static_cast<uint64_t>(path)) % kModes;
    return Notes(path, mode != kForcedOff && (pays || (mode == kForcedOn && can_force)));
  }

  // Records a choice that the data forces, and returns it.
  bool Notes(FastPath path, bool taken) const {
    if (log != nullptr) log->Note(path, taken);
    return taken;
  }
};

}  // namespace qe
