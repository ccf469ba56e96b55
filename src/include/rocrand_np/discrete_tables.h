// Builds the tables for distributions/discrete.h, on the host, in O(n) time.
//
// Each category gets a whole number of the 2^64 values of two words: none if its weight is 0, and
// otherwise its share to within 2^-60.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "distributions/discrete.h"

namespace rocrand_np {

// Enough for `count` columns, which must be below 2^32.
inline int table_bits(size_t count) {
  int bits = 1;
  while (size_t{1} << bits < count) ++bits;
  return bits;
}

// Calls end(i, bound) with the first value beyond each category, until one reaches 2^64, and
// returns that category. Weights must be finite, not negative and not all 0.
template <class End>
size_t share_out(const double* weights, size_t count, End end) {
  int exponent;
  std::frexp(*std::max_element(weights, weights + count), &exponent);
  // Two factors, as one could overflow. The sum fits 127 bits.
  const double first = std::ldexp(1, -exponent / 2),
               second = std::ldexp(1, 32 - exponent + exponent / 2);
  const auto whole = [&](size_t i) {
    const double scaled = weights[i] * first * second;
    const int64_t high = static_cast<int64_t>(scaled);
    return __uint128_t(high) << 62 | static_cast<int64_t>((scaled - high) * 0x1p62);
  };
  __uint128_t total = 0, sum = 0;
  for (size_t i = 0; i < count; ++i) total += whole(i);
  const int shift = 64 - __builtin_clzll(total >> 64);
  const uint64_t divisor = total >> shift;
  const uint64_t reciprocal = static_cast<uint64_t>(~__uint128_t{0} / divisor);  // less 2^64
  size_t i = 0;
  for (uint64_t part; (part = (sum += whole(i)) >> shift) < divisor; ++i) {
    end(i, part + static_cast<uint64_t>(__uint128_t{part} * reciprocal >> 64));
  }
  return i;
}

// Writes 2^table_bits(count) entries.
inline void build_alias_table(const double* weights, size_t count, uint64_t* table) {
  const int bits = table_bits(count);
  const size_t columns = size_t{1} << bits;
  const uint64_t full = uint64_t{1} << (64 - bits);
  std::vector<uint64_t> shares(columns);
  uint64_t start = 0;
  const size_t last = share_out(
      weights, count, [&](size_t i, uint64_t end) { shares[i] = end - start, start = end; });
  if (start == 0) return std::fill(table, table + columns, last);  // its share would not fit
  shares[last] = 0 - start;

  // Each short column is topped up from the first that has enough, which may leave that one short.
  for (size_t i = 0; i < columns; ++i) table[i] = i;
  for (size_t reached = 0, giver = 0; reached < columns; ++reached) {
    for (size_t i = reached; i <= reached && shares[i] < full; i = giver) {
      while (shares[giver] < full) ++giver;
      table[i] = shares[i] << bits | giver;
      shares[giver] -= full - shares[i];
    }
  }
}

// Writes at most 2^table_bits(count) + count entries.
inline void build_cdf_table(const double* weights, size_t count, uint64_t* table) {
  const int bits = table_bits(count);
  const size_t columns = size_t{1} << bits;
  uint64_t* const bounds = table + columns + 1;
  table[columns] = share_out(weights, count, [&](size_t i, uint64_t end) { bounds[i] = end; });
  for (size_t i = 0, passed = 0; i < columns; table[i++] = passed) {
    while (passed < table[columns] && bounds[passed] <= i << (64 - bits)) ++passed;
  }
}

// The weights of a law of count_laws.h, down to 2^-66 of the mode's. Returns the first one's count.
template <class Law>
int64_t tabulate(const Law& law, std::vector<double>& weights) {
  constexpr double least = 0x1p-66;
  double first = law.mode();
  weights = {1};
  for (double weight = 1; first > 0; --first) {
    const auto [rise, fall] = law.step(first - 1).at;
    if (!((weight *= fall / rise) > least)) break;
    weights.push_back(weight);
  }
  std::reverse(weights.begin(), weights.end());
  for (double weight = 1, k = law.mode();; ++k) {
    const auto [rise, fall] = law.step(k).at;
    if (!((weight *= rise / fall) > least)) break;
    weights.push_back(weight);
  }
  return static_cast<int64_t>(first);
}

}  // namespace rocrand_np
