// The source of the generator's choices: a seed, or a fuzzer's bytes.
//
// A seed must mean the same under every compiler. So choices come from the engine's raw output,
// as the standard fixes that and not the distributions; and no expression makes two draws whose
// order C++ leaves open. Cat is how several go into one string.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <string_view>

namespace qe::fuzz {

class Entropy {
 public:
  explicit Entropy(uint64_t seed) : engine_(seed) {}
  // Each choice takes one byte. Once the bytes run out, every choice is the first option.
  explicit Entropy(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  size_t Below(size_t count) {
    if (engine_) return (*engine_)() % count;
    if (bytes_.empty()) return 0;
    const size_t choice = bytes_[0] % count;
    bytes_ = bytes_.subspan(1);
    return choice;
  }

  size_t Between(size_t min, size_t max) { return min + Below(max - min + 1); }
  bool Percent(size_t chance) { return Below(100) >= 100 - chance; }

  template <typename Items>
  auto Pick(const Items& items) {
    return items[Below(items.size())];
  }

  std::string OneOf(std::initializer_list<std::string_view> words) {
    return std::string(Pick(std::span(words)));
  }

 private:
  std::optional<std::mt19937_64> engine_;
  std::span<const uint8_t> bytes_;
};

// A braced list is evaluated from left to right, which arguments and the operands of + are not.
inline std::string Cat(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

template <typename Make>
std::string Repeat(size_t count, std::string_view separator, Make make) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += Cat({i == 0 ? "" : separator, make()});
  return text;
}

}  // namespace qe::fuzz
