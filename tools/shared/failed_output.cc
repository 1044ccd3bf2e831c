#include "tools/shared/failed_output.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <system_error>

#include "tools/shared/command_line.h"

namespace qe::tools {
namespace {

// Exit handlers can reach nothing else.
std::string program_name;
const std::terminate_handler kDefaultTerminate = std::get_terminate();

// For an allocation outside any statement, or in code that must not throw.
void ExitIfOutOfMemory() try {
  if (std::current_exception()) throw;
} catch (const std::bad_alloc&) {
  std::fprintf(stderr, "%s: limit error: out of memory\n", program_name.c_str());
  std::_Exit(kFailure);
} catch (...) {  // NOLINT(bugprone-empty-catch): the default handler reports any other.
}

}  // namespace

void ExitIfOutputFailed() {
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
  std::fprintf(stderr, "%s: cannot write the output: %s\n", program_name.c_str(),
               std::generic_category().message(errno).c_str());
  std::_Exit(kFailure);
}

void WatchOutput(const std::string& program) {
  program_name = program;
  std::atexit(ExitIfOutputFailed);
  std::set_terminate([] {
    ExitIfOutputFailed();
    if (std::ferror(stderr) != 0) std::_Exit(kFailure);
    ExitIfOutOfMemory();
    kDefaultTerminate();
  });
}

}  // namespace qe::tools
