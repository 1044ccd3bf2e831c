// Lets a statement clean up after itself before a signal ends the process.
#pragma once

#include "engine/session/session.h"

namespace qe::tools {

// While it lives, SIGINT and SIGTERM cancel the session's statement. Its destructor then ends the
// process by that signal. A second signal ends it at once.
class DeferredSignals {
 public:
  explicit DeferredSignals(Session& session);
  ~DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
};

}  // namespace qe::tools
