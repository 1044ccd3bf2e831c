#include "engine/io/text/text_file.h"

#include <set>
#include <utility>

#include "fmt/core.h"

namespace qe {

std::vector<std::string> DistinctNames(const std::vector<std::string>& written) {
  const std::set<std::string> all(written.begin(), written.end());
  std::set<std::string> taken = {""};
  std::vector<std::string> names;
  for (const std::string& wanted : written) {
    std::string name = wanted;
    for (size_t number = names.size() + 1;
         taken.contains(name) || (name != wanted && all.contains(name)); ++number) {
      name = fmt::format("{}_{}", wanted.empty() ? "column" : wanted, number);
    }
    taken.insert(name);
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace qe
