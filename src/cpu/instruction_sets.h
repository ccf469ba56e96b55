// The run-time choice among the compiled kernels.
#pragma once

#include <atomic>
#include <vector>

#include "kernels.h"

namespace rocrand_np::cpu {

struct InstructionSet {
  const char* name;
  const Kernels* kernels;
};

// The ones that this processor can run, fastest first.
inline const std::vector<InstructionSet>& instruction_sets() {
  static const auto sets = [] {
    std::vector<InstructionSet> found;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
      if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
          __builtin_cpu_supports("avx512vl")) {
        found.push_back({"avx512", &kernels_avx512});
      }
      found.push_back({"avx2", &kernels_avx2});
    }
#endif
#if defined(__aarch64__)
    found.push_back({"neon", &kernels_baseline});
#else
    found.push_back({"portable", &kernels_baseline});
#endif
    return found;
  }();
  return sets;
}

// An index into instruction_sets(). All give the same bits, so it may change at any time.
inline std::atomic<int> chosen_instruction_set{0};

inline const Kernels& kernels() { return *instruction_sets()[chosen_instruction_set].kernels; }

}  // namespace rocrand_np::cpu
