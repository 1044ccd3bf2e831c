// Run-time dispatch for loops that the compiler can vectorize, so that one build runs anywhere.
#pragma once

namespace qe {

#if defined(__x86_64__)

template <typename Loop>
[[gnu::target("avx2,bmi,bmi2,fma,popcnt"), gnu::flatten]] auto RunWithAvx2(Loop loop) {
  return loop();
}

// Calls `loop`, compiled for the widest vectors that pay on this processor. It should capture by
// value: a store through a byte pointer could alias whatever it refers to.
template <typename Loop>
auto WithSimd(Loop loop) {
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                        __builtin_cpu_supports("fma");
  return has_avx2 ? RunWithAvx2(loop) : loop();
}

#else

template <typename Loop>
auto WithSimd(Loop loop) {
  return loop();
}

#endif

}  // namespace qe
