// Hashes that are the same on every run, so that estimates built on them are too.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace qe {

constexpr uint64_t HashCombine(uint64_t seed, uint64_t word) {
  uint64_t hash = (seed ^ word) * 0x9E3779B97F4A7C15 + 0x632BE59BD9B4E019;
  hash = (hash ^ (hash >> 32)) * 0xD6E8FEB86659FD93;
  return hash ^ (hash >> 29);
}

inline uint64_t HashBytes(std::string_view bytes) {
  uint64_t hash = bytes.size() << 56;
  uint64_t word = 0;
  for (; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    hash = HashCombine(hash, word);
  }
  word = 0;
  for (const char byte : bytes) word = word << 8 | static_cast<uint8_t>(byte);
  return HashCombine(hash, word);
}

}  // namespace qe
