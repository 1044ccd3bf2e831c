#include "engine/base/control_groups.h"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"

namespace qe {
namespace {

namespace fs = std::filesystem;

bool ListsController(const std::string& list, std::string_view controller) {
  const std::vector<std::string> names = absl::StrSplit(list, ',');
  return std::ranges::count(names, controller) > 0;
}

std::vector<std::string> LinesOfFile(const fs::path& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(std::move(line));
  return lines;
}

// In /proc/self/mountinfo, a space in a path is \040.
fs::path UnescapedMountPath(const std::string& field) {
  std::string path;
  return absl::CUnescape(field, &path) ? path : field;
}

// Finds the groups' folders. An empty `controller` stands for version 2, which names none.
class Hierarchies {
 public:
  explicit Hierarchies(const fs::path& root)
      : root_(root),
        groups_(LinesOfFile(root / "proc/self/cgroup")),
        mounts_(LinesOfFile(root / "proc/self/mountinfo")) {
    std::erase_if(mounts_,
                  [](const std::string& line) { return line.find(" cgroup") == line.npos; });
  }

  // The folders of the process's group and of the ancestors that are mounted.
  std::vector<fs::path> Folders(std::string_view controller) const {
    std::vector<fs::path> folders;
    const std::optional<fs::path> group = OwnGroup(controller);
    if (!group) return folders;
    for (const std::string& line : mounts_) {
      // ID PARENT DEVICE GROUP MOUNT_POINT OPTIONS... - TYPE SOURCE CONTROLLERS
      const std::vector<std::string> fields = absl::StrSplit(line, ' ');
      if (fields.size() < 10) continue;
      const std::string& type = fields[fields.size() - 3];
      if (controller.empty() ? type != "cgroup2"
                             : type != "cgroup" || !ListsController(fields.back(), controller))
        continue;
      folders.push_back(root_ / UnescapedMountPath(fields[4]).relative_path());
      // A container may see only its own group, mounted as the top.
      for (const fs::path& name : group->lexically_relative(UnescapedMountPath(fields[3]))) {
        if (name == ".." || name == ".") break;
        folders.push_back(folders.back() / name);
      }
    }
    return folders;
  }

 private:
  std::optional<fs::path> OwnGroup(std::string_view controller) const {
    for (const std::string& line : groups_) {
      // ID:CONTROLLERS:PATH
      const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
      if (fields.size() == 3 && ListsController(fields[1], controller)) return fields[2];
    }
    return std::nullopt;
  }

  fs::path root_;
  std::vector<std::string> groups_;
  std::vector<std::string> mounts_;
};

// Where there is no limit, a file holds "max" or -1.
std::optional<size_t> ReadPositive(std::istream& file) {
  int64_t number = 0;
  return file >> number && number > 0 ? std::optional<size_t>(number) : std::nullopt;
}

std::optional<size_t> ReadPositive(const fs::path& path) {
  std::ifstream file(path);
  return ReadPositive(file);
}

std::optional<size_t> CoresOfQuota(std::optional<size_t> quota, std::optional<size_t> period) {
  if (!quota || !period) return std::nullopt;
  return (*quota + *period - 1) / *period;
}

void TightenLimit(std::optional<size_t>& limit, std::optional<size_t> other) {
  if (other) limit = std::min(limit.value_or(SIZE_MAX), *other);
}

}  // namespace

ControlGroupLimits ReadControlGroupLimits(const fs::path& root) {
  const Hierarchies hierarchies(root);
  ControlGroupLimits limits;
  for (const fs::path& folder : hierarchies.Folders("")) {
    TightenLimit(limits.memory, ReadPositive(folder / "memory.max"));
    std::ifstream cpu(folder / "cpu.max");
    const std::optional<size_t> quota = ReadPositive(cpu);
    TightenLimit(limits.cores, CoresOfQuota(quota, ReadPositive(cpu)));
  }
  for (const fs::path& folder : hierarchies.Folders("memory"))
    TightenLimit(limits.memory, ReadPositive(folder / "memory.limit_in_bytes"));
  for (const fs::path& folder : hierarchies.Folders("cpu")) {
    TightenLimit(limits.cores, CoresOfQuota(ReadPositive(folder / "cpu.cfs_quota_us"),
                                            ReadPositive(folder / "cpu.cfs_period_us")));
  }
  return limits;
}

const ControlGroupLimits& OwnControlGroupLimits() {
  static const ControlGroupLimits limits = ReadControlGroupLimits("/");
  return limits;
}

}  // namespace qe
