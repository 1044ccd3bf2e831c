// How finely the vectorized engine cuts its work. No result depends on it.
#pragma once

#include <cstddef>

namespace qe {

// Both are at least 1.
struct VectorSettings {
  size_t morsel_size = 32768;  // The most rows in one thread's task.
  size_t vector_size = 2048;   // The most rows in one batch.
};

}  // namespace qe
