// rocRAND's tables of weights, and draws from them.
#pragma once

#include "../../rocrand_np/math/arithmetic.h"

struct rocrand_discrete_distribution_st {
  unsigned size, offset;
  unsigned* alias;
  double *probability, *cdf;
};
using rocrand_discrete_distribution = rocrand_discrete_distribution_st*;

namespace rocrand_np::roc {

using Table = rocrand_discrete_distribution_st;

enum class Lookup { alias, cdf };

// For u in [0, 1].
template <Lookup By>
RR_INLINE unsigned look_up(const Table& table, double u) {
  unsigned low = 0, high = table.size - 1;
  if constexpr (By == Lookup::alias) {
    const double scaled = times(u, table.size);
    const unsigned i = scaled < high ? static_cast<unsigned>(scaled) : high;
    const unsigned own = 0 - unsigned{scaled - i < table.probability[i]};  // a branch would stall
    return table.offset + ((i & own) | (table.alias[i] & ~own));
  } else {
    while (low < high) {
      const unsigned middle = low + (high - low) / 2;
      const bool past = u > table.cdf[middle];
      low = past ? middle + 1 : low, high = past ? high : middle;
    }
    return table.offset + low;
  }
}

// What stands in for a Poisson count at large rates.
RR_INLINE unsigned rounded_normal(double normal, double rate) {
  const double count = round_down(times(root(rate), normal) + rate + 0.5);
  return static_cast<unsigned>(at_most(count, 0xffffffffu));
}

}  // namespace rocrand_np::roc
