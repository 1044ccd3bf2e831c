#include "engine/io/parquet/module.h"

#include <dlfcn.h>
#include <sys/mman.h>

#include <cstdlib>
#include <filesystem>

#include "engine/base/error.h"

namespace qe {
namespace {

namespace fs = std::filesystem;

// A bare name is looked up along the program's run path, to which the CMake target adds.
fs::path ModulePath() {
  std::error_code unknown;
  if (const char* path = std::getenv("QE_PARQUET_MODULE"); path != nullptr && *path != '\0')
    return fs::absolute(path, unknown);
  const fs::path beside = fs::read_symlink("/proc/self/exe", unknown).parent_path().parent_path() /
                          "lib/qe/libqe_parquet.so";
  return !unknown && fs::exists(beside, unknown) ? beside : beside.filename();
}

[[noreturn]] void FailLoading(std::string message) {
  throw Error(ErrorCategory::kUnsupported, std::move(message), std::nullopt,
              "to add it, run `ci/setup parquet && ci/build` in qe's source folder, or set "
              "QE_PARQUET_MODULE to the path of libqe_parquet.so");
}

// Arrow's libraries may load in less, but then fail to set themselves up, and crash at exit.
void RequireRoomForArrow() {
  constexpr size_t kBytes = size_t{96} << 20;
  void* room = mmap(nullptr, kBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED)
    Fail(ErrorCategory::kLimit, std::nullopt, "out of memory for the Parquet module");
  munmap(room, kBytes);
}

// Sets an environment variable while it lives, unless the user has set it.
class DefaultInEnvironment {
 public:
  DefaultInEnvironment(const char* name, const char* value)
      : name_(std::getenv(name) == nullptr ? name : nullptr) {
    setenv(name, value, /*replace=*/0);
  }
  ~DefaultInEnvironment() {
    if (name_ != nullptr) unsetenv(name_);
  }
  DefaultInEnvironment(const DefaultInEnvironment&) = delete;
  DefaultInEnvironment& operator=(const DefaultInEnvironment&) = delete;

 private:
  const char* name_;
};

const QeParquetModule& Load() {
  RequireRoomForArrow();
  const fs::path path = ModulePath();
  // Only the environment can keep Arrow from starting allocators of its own. They reserve a
  // gigabyte and a thread, and Arrow aborts if `ulimit -v` refuses them.
  const DefaultInEnvironment pool("ARROW_DEFAULT_MEMORY_POOL", "system");
  const DefaultInEnvironment threads("JE_ARROW_MALLOC_CONF", "background_thread:false");
  // It is never closed: Arrow does not expect to be unloaded.
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "QeParquetModule3") : nullptr;
  if (std::error_code unknown; entry == nullptr) {
    FailLoading(fs::exists(path, unknown)
                    ? fmt::format("cannot load the Parquet module: {}", dlerror())
                    : "Parquet needs a module that this build of qe lacks");
  }
  return *reinterpret_cast<decltype(&QeParquetModule3)>(entry)();
}

}  // namespace

const QeParquetModule& ParquetModule() {
  static const QeParquetModule& module = Load();
  return module;
}

void RequireSuccess(const char* message) {
  if (message == nullptr) return;
  if (*message == '\0') throw std::bad_alloc();
  throw Error(ErrorCategory::kInput, message);
}

}  // namespace qe
