#include "tools/shared/allocator.h"

#include "engine/base/memory.h"

#ifdef QE_HAS_MIMALLOC
#include "mimalloc.h"
#endif

namespace qe::tools {

void PreferLargePages() {
#ifdef QE_HAS_MIMALLOC
  mi_option_enable(mi_option_large_os_pages);
#endif
}

void ReleaseFreePages() {
#ifdef QE_HAS_MIMALLOC
  mi_collect(true);
#else
  TrimHeap();
#endif
}

}  // namespace qe::tools
