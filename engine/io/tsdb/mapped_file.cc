#include "engine/io/tsdb/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"

#include "engine/io/tsdb/bytes.h"

namespace qe::tsdb {

MappedFile::MappedFile(std::string path) : path_(std::move(path)) {
  const auto require = [&](bool succeeded) {
    if (!succeeded) FailInFile(path_, std::generic_category().message(errno));
  };
  // Without O_NONBLOCK, a pipe in a file's place would be waited for.
  const int descriptor = open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  require(descriptor >= 0);
  const absl::Cleanup closer = [&] { close(descriptor); };
  struct stat status{};
  require(fstat(descriptor, &status) == 0);
  if (!S_ISREG(status.st_mode)) FailInFile(path_, "it is no plain file");
  if (status.st_size == 0) return;
  size_ = status.st_size;
  address_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
  require(address_ != MAP_FAILED);
}

MappedFile::~MappedFile() {
  if (address_ != nullptr) munmap(address_, size_);
}

}  // namespace qe::tsdb
