// The distribution list with its types erased.
#pragma once

#include <vector>

#include "../common/fill.h"

namespace rocrand_np::cpu {

// rocrand_np/distributions/distribution.h explains the members that a distribution has too.
struct DistributionInfo {
  const char* name;
  char kind;  // of a value: f, or u for any integer
  int lane_bytes, stored_bytes, words, parameters, drawing_parameters;
  unsigned integers;
  bool has_rows, is_slow;  // the second, beside memory
  bool (*takes_fast_path)(const Fill&);

  // Applies the rules to `count` elements, and returns the first rule that any breaks. Parameter k
  // of element i is parameters[k][i], in the distribution's own form.
  int (*check)(const Rules&, const void* const* parameters, size_t count);
  void (*check_scalars)(Rules&, const uint64_t* scalars);

  // For those that have steps: if the variance is within the limit, gives the weights and returns
  // the first one's value. Otherwise returns -1.
  int64_t (*tabulate)(const uint64_t* scalars, double limit, std::vector<double>& weights);
};

constexpr int kDistributionCount = Distributions::size;

const DistributionInfo* distribution_info(int index);

}  // namespace rocrand_np::cpu
