#include "fuzz/dialect.h"

#include "engine/session/session.h"

namespace qe::fuzz {

SessionOptions Dialect::ForSession(size_t threads) const {
  return {.threads = threads, .language = language, .promql = promql};
}

}  // namespace qe::fuzz
