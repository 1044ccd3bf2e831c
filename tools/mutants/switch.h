// The switches of planted faults. ci/mutants includes this in each file of its copy of the engine,
// where `a < b` may have become `Less<0x1a2b3c4d>(a, b)`. The environment sets them:
//
//   QE_MUTANT=1a2b3c4d    switches that mutant on.
//   QE_MUTANT_TRACE=DIR   makes the folder DIR/1a2b3c4d once that mutant, if it were on, would have
//                         changed a value or skipped a statement.
#pragma once

#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <type_traits>

namespace qe_mutant {

enum class State : unsigned char { kUnknown, kOff, kOn };

// Threads may race to set this, but all of them write the same value.
template <unsigned kId>
inline State state = State::kUnknown;

// Runs when a mutant first matters, which may be before main. It leaves errno as it was.
[[gnu::cold, gnu::noinline]] inline State Consult(unsigned id) {
  const int saved = errno;
  if (const char* trace = std::getenv("QE_MUTANT_TRACE")) {
    char path[1024];
    std::snprintf(path, sizeof(path), "%s/%08x", trace, id);
    mkdir(path, 0700);
  }
  const char* chosen = std::getenv("QE_MUTANT");
  const bool on = chosen != nullptr && std::strtoul(chosen, nullptr, 16) == id;
  errno = saved;
  return on ? State::kOn : State::kOff;
}

// Whether the mutant takes effect. `matters` says whether that would make a difference this time.
template <unsigned kId>
[[gnu::always_inline]] constexpr bool On(bool matters = true) {
  if (std::is_constant_evaluated()) return false;
  if (__builtin_expect(state<kId> == State::kOff, 1) || !matters) return false;
  if (state<kId> == State::kUnknown) state<kId> = Consult(kId);
  return state<kId> == State::kOn;
}

template <unsigned kId>
constexpr bool Force(bool mutated, bool original) {
  return On<kId>(mutated != original) ? mutated : original;
}

template <unsigned kId>
constexpr bool Flip(bool original) {
  return original != On<kId>();
}

template <unsigned kId>
constexpr int Other(int zero_or_one) {
  return On<kId>() ? 1 - zero_or_one : zero_or_one;
}

template <unsigned kId>
constexpr bool Less(const auto& a, const auto& b) {
  return Force<kId>(a <= b, a < b);
}

template <unsigned kId>
constexpr bool AtMost(const auto& a, const auto& b) {
  return Force<kId>(a < b, a <= b);
}

template <unsigned kId>
constexpr bool Greater(const auto& a, const auto& b) {
  return Force<kId>(a >= b, a > b);
}

template <unsigned kId>
constexpr bool AtLeast(const auto& a, const auto& b) {
  return Force<kId>(a > b, a >= b);
}

}  // namespace qe_mutant
