#include "tools/shared/deferred_signals.h"

#include <atomic>
#include <csignal>

namespace qe::tools {
namespace {

// A signal handler can reach nothing else.
std::atomic<Session*> session_to_cancel = nullptr;
std::atomic<int> deferred_signal = 0;

void Defer(int signal) {
  std::signal(signal, SIG_DFL);
  deferred_signal = signal;
  session_to_cancel.load()->Cancel();
}

// A signal that the process was told to ignore stays ignored.
void HandleEndings(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM}) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

DeferredSignals::DeferredSignals(Session& session) {
  session_to_cancel = &session;
  HandleEndings(Defer);
}

DeferredSignals::~DeferredSignals() {
  HandleEndings(SIG_DFL);
  if (deferred_signal != 0) std::raise(deferred_signal);
}

}  // namespace qe::tools
