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

bool ListsController(const std::string& list, const std::string& controller) {
  return (',' + list + ',').find(',' + controller + ',') != std::string::npos;
}

// A line of /proc/self/cgroup is ID:CONTROLLERS:PATH. Version 2 lists no controller.
std::optional<fs::path> OwnGroup(const fs::path& root, const std::string& controller) {
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string line; std::getline(lines, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() == 3 && ListsController(fields[1], controller)) return fields[2];
  }
  return std::nullopt;
}

// In /proc/self/mountinfo, a space in a path is \040.
fs::path UnescapedMountPath(const std::string& field) {
  std::string path;
  return absl::CUnescape(field, &path) ? path : field;
}

// The folders of the process's group and of the ancestors that are mounted. An empty `controller`
// asks for those of version 2.
std::vector<fs::path> GroupFolders(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  const std::optional<fs::path> group = OwnGroup(root, controller);
  if (!group) return folders;
  std::ifstream lines(root / "proc/self/mountinfo");
  for (std::string line; std::getline(lines, line);) {
    // ID PARENT DEVICE GROUP MOUNT_POINT OPTIONS... - TYPE SOURCE CONTROLLERS
    const std::vector<std::string> fields = absl::StrSplit(line, ' ');
    if (fields.size() < 10) continue;
    const std::string& type = fields[fields.size() - 3];
    if (controller.empty() ? type != "cgroup2"
                           : type != "cgroup" || !ListsController(fields.back(), controller))
      continue;
    folders.push_back(root / UnescapedMountPath(fields[4]).relative_path());
    // A container may see only its own group, mounted as the top.
    for (const fs::path& name : group->lexically_relative(UnescapedMountPath(fields[3]))) {
      if (name == "..") break;
      folders.push_back(folders.back() / name);
    }
  }
  return folders;
}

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
  ControlGroupLimits limits;
  for (const fs::path& folder : GroupFolders(root, "")) {
    TightenLimit(limits.memory, ReadPositive(folder / "memory.max"));
    std::ifstream cpu(folder / "cpu.max");
    const std::optional<size_t> quota = ReadPositive(cpu);
    TightenLimit(limits.cores, CoresOfQuota(quota, ReadPositive(cpu)));
  }
  for (const fs::path& folder : GroupFolders(root, "memory"))
    TightenLimit(limits.memory, ReadPositive(folder / "memory.limit_in_bytes"));
  for (const fs::path& folder : GroupFolders(root, "cpu")) {
    TightenLimit(limits.cores, CoresOfQuota(ReadPositive(folder / "cpu.cfs_quota_us"),
                                            ReadPositive(folder / "cpu.cfs_period_us")));
  }
  return limits;
}

}  // namespace qe
