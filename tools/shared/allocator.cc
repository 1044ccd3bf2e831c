#include "tools/shared/allocator.h"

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
