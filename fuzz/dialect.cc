#include "fuzz/dialect.h"

#include "engine/session/session.h"

namespace qe::fuzz {

SessionOptions Dialect::ForSession(size_t threads) const {
  return {.threads = threads, .reads_all_rows = true, .language = language, .promql = promql};
}

}  // namespace qe::fuzz
