// A request's parameters, from its URL and its form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace qe::tools::serve {

// An empty value counts as none. A malformed one throws a Refusal that names the parameter.
class RequestParameters {
 public:
  // Adds those of a text such as "query=up&time=60". Of two values, the one added first counts.
  void AddEncoded(std::string_view text);

  std::string Text(std::string_view name) const;
  std::vector<std::string> All(std::string_view name) const;
  // These two are in milliseconds.
  std::optional<int64_t> Time(std::string_view name) const;
  std::optional<int64_t> Duration(std::string_view name) const;
  // The most results to return, by the parameter `limit`.
  size_t Limit() const;

 private:
  std::vector<std::pair<std::string, std::string>> values_;
};

}  // namespace qe::tools::serve
