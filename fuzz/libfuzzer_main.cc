// Built once for each target, which QE_FUZZ_TARGET names.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "fuzz/targets/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (const std::optional<std::string> finding = qe::fuzz::QE_FUZZ_TARGET(bytes)) {
    std::fprintf(stderr, "%s\n", finding->c_str());
    std::abort();
  }
  return 0;
}
