#include "engine/io/parquet_module.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <vector>

#include "engine/base/error.h"

namespace qe {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> Candidates() {
  constexpr std::string_view kUnderPrefix = "lib/qe/libqe_parquet.so";
  std::error_code unknown;
  if (const char* path = std::getenv("QE_PARQUET_MODULE"); path != nullptr && *path != '\0')
    return {fs::absolute(path, unknown)};
  const fs::path installed = fs::path(QE_INSTALL_PREFIX) / kUnderPrefix;
  const fs::path program = fs::read_symlink("/proc/self/exe", unknown);
  if (unknown) return {installed};
  return {program.parent_path().parent_path() / kUnderPrefix, installed};
}

[[noreturn]] void FailLoading(std::string message) {
  throw Error(ErrorCategory::kUnsupported, std::move(message), std::nullopt,
              "to add it, run `ci/setup parquet && ci/build` in qe's source folder, or set "
              "QE_PARQUET_MODULE to the path of libqe_parquet.so");
}

const QeParquetModule& Load() {
  for (const fs::path& path : Candidates()) {
    if (std::error_code unknown; !fs::exists(path, unknown)) continue;
    // It is never closed: Arrow does not expect to be unloaded.
    void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* entry = library != nullptr ? dlsym(library, "QeParquetModule1") : nullptr;
    if (entry == nullptr) FailLoading(fmt::format("cannot load the Parquet module: {}", dlerror()));
    return *reinterpret_cast<decltype(&QeParquetModule1)>(entry)();
  }
  FailLoading("Parquet needs a module that this build of qe lacks");
}

}  // namespace

const QeParquetModule& ParquetModule() {
  static const QeParquetModule& module = Load();
  return module;
}

}  // namespace qe
