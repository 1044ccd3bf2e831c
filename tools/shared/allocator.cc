#include "tools/shared/allocator.h"

#include <cstdio>
#include <cstdlib>
#include <new>

#ifdef QE_HAS_MIMALLOC
#include "mimalloc.h"
#endif

namespace qe::tools {

void PreferLargePages() {
#ifdef QE_HAS_MIMALLOC
  mi_option_enable(mi_option_large_os_pages);
#endif
}

}  // namespace qe::tools

#ifdef QE_HAS_MIMALLOC
// Under a low `ulimit -v` even the first allocation fails, before anything could catch that.
[[gnu::constructor(101)]] static void RequireRoomToStart() {
  if (void* first = mi_malloc(1)) return mi_free(first);
  std::fputs("limit error: out of memory at start-up\n", stderr);
  std::_Exit(1);
}

// mimalloc's own operator new aborts without a word when memory runs out, unless the library was
// compiled as C++. These throw instead. Its operator delete frees what they return.
// NOLINTBEGIN(misc-new-delete-overloads)
void* operator new(size_t bytes) {
  if (void* memory = mi_malloc(bytes)) return memory;
  throw std::bad_alloc();
}

void* operator new(size_t bytes, std::align_val_t alignment) {
  if (void* memory = mi_malloc_aligned(bytes, static_cast<size_t>(alignment))) return memory;
  throw std::bad_alloc();
}

void* operator new[](size_t bytes) { return operator new(bytes); }

void* operator new[](size_t bytes, std::align_val_t alignment) {
  return operator new(bytes, alignment);
}
// NOLINTEND(misc-new-delete-overloads)
#endif
