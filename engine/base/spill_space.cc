#include "engine/base/spill_space.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <pthread.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace qe {
namespace {

// How many forks this process has been a party to, since it first asked.
uint64_t ForksSoFar() {
  static std::atomic<uint64_t> forks = 0;
  constexpr auto kCount = [] { ++forks; };
  [[maybe_unused]] static const int registered = pthread_atfork(kCount, nullptr, nullptr);
  return forks;
}

// Rounds up by at most an eighth, so that a freed slot often has just the size that is wanted next.
size_t CapacityFor(size_t bytes) {
  const size_t step = std::max<size_t>(std::bit_floor(bytes) / 8, 64);
  return (bytes / step + 1) * step;
}

// Returns -1 on failure. Where the file system cannot make a file without a name, the name is
// removed at once.
int OpenNameless(const std::string& folder) {
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, 0600);
  if (descriptor >= 0 || errno != EOPNOTSUPP) return descriptor;
  std::string path = folder + "/qe-spill-XXXXXX";
  const int named = mkostemp(path.data(), O_CLOEXEC);
  if (named >= 0) unlink(path.c_str());
  return named;
}

// Calls pread or pwrite until all bytes have moved. Returns 0, or else the error's number.
template <typename Move, typename Byte>
int MoveAll(Move move, int descriptor, Byte* bytes, size_t size, size_t offset) {
  for (size_t done = 0; done < size;) {
    const ssize_t count =
        move(descriptor, bytes + done, size - done, static_cast<off_t>(offset + done));
    if (count == 0) return EIO;
    if (count < 0 && errno != EINTR) return errno;
    done += std::max<ssize_t>(count, 0);
  }
  return 0;
}

}  // namespace

SpillSpace::Extent::Extent(std::shared_ptr<SpillSpace> space, size_t size)
    : space_(std::move(space)), size_(size), slot_(space_->BeginWrite(size)) {}

void SpillSpace::Extent::ReadInto(char* bytes) const {
  if (const int error = MoveAll(pread, slot_.file->descriptor, bytes, size_, slot_.offset))
    space_->FailOnDisk(error);
}

SpillSpace::~SpillSpace() {
  for (const File& file : files_) {
    if (file.descriptor >= 0) close(file.descriptor);
  }
}

std::unique_ptr<SpillSpace::Extent> SpillSpace::Write(std::string_view bytes) {
  const bool is_granted = !budget_.grants || budget_.grants(Resource::kDisk);
  auto extent = std::make_unique<Extent>(shared_from_this(), bytes.size());
  const auto& [file, offset, capacity] = extent->slot_;
  const int error =
      is_granted ? MoveAll(pwrite, file->descriptor, bytes.data(), bytes.size(), offset) : ENOSPC;
  EndWrite(*file);
  if (error != 0) FailOnDisk(error);
  return extent;
}

size_t SpillSpace::size() const {
  const std::lock_guard lock(mutex_);
  return size_;
}

SpillSpace::File& SpillSpace::IdleFile() {
  const auto idle = std::ranges::find_if(files_, [](const File& file) {
    return !file.is_being_written && file.forks_before == ForksSoFar();
  });
  if (idle != files_.end()) return *idle;
  if (files_.empty()) {
    const char* from_environment = std::getenv("TMPDIR");
    folder_ = from_environment != nullptr && *from_environment != '\0' ? from_environment : "/tmp";
    if (!budget_.temp_dir.empty()) folder_ = budget_.temp_dir;
  }
  const int descriptor = OpenNameless(folder_);
  if (descriptor < 0) FailOnDisk(errno);
  return files_.emplace_back(File{descriptor, ForksSoFar()});
}

SpillSpace::Slot SpillSpace::BeginWrite(size_t bytes) {
  const std::lock_guard lock(mutex_);
  File& file = IdleFile();
  Slot slot{&file, file.end, CapacityFor(bytes)};
  if (const auto free = file.free.lower_bound(slot.capacity);
      free != file.free.end() && free->first <= 2 * slot.capacity) {
    slot = {&file, free->second, free->first};
    file.free.erase(free);
  } else {
    if (struct statvfs disk{}; size_ == 0) {
      const bool is_known = fstatvfs(file.descriptor, &disk) == 0 && disk.f_blocks > 0;
      limit_ = budget_.disk.value_or(is_known ? disk.f_bavail * disk.f_frsize / 10 * 9 : SIZE_MAX);
    }
    if (size_ + slot.capacity > limit_) {
      throw Stopped{
          fmt::format("this statement needs more than the limit of {} in the temporary "
                      "folder '{}'",
                      FormatBytes(limit_), folder_)};
    }
    file.end += slot.capacity;
    size_ += slot.capacity;
  }
  file.is_being_written = true;
  ++file.extents;
  return slot;
}

void SpillSpace::EndWrite(File& file) {
  const std::lock_guard lock(mutex_);
  file.is_being_written = false;
}

void SpillSpace::Release(const Slot& slot) noexcept {
  // Truncating takes longer than a small query does, and so few bytes are no loss.
  constexpr size_t kKeptBytes = size_t{256} << 10;
  const std::lock_guard lock(mutex_);
  File& file = *slot.file;
  const bool is_shared = file.forks_before != ForksSoFar();
  if (--file.extents == 0 &&
      (is_shared || file.end <= kKeptBytes || ftruncate(file.descriptor, 0) == 0)) {
    if (is_shared) close(std::exchange(file.descriptor, -1));
    size_ -= std::exchange(file.end, 0);
    file.free.clear();
    return;
  }
  try {
    file.free.emplace(slot.capacity, slot.offset);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the slot just goes unused.
  }
}

void SpillSpace::FailOnDisk(int error_number) const {
  throw Stopped{fmt::format("this statement does not fit in memory, and cannot spill to '{}': {}",
                            folder_, std::generic_category().message(error_number))};
}

}  // namespace qe
