// Builds rocRAND's tables, on the host.
#pragma once

#include <numeric>

#include "../../rocrand_np/discrete_tables.h"
#include "../../rocrand_np/distributions/count_laws.h"
#include "table.h"

namespace rocrand_np::roc {

constexpr double kLargestRate = 4.29e9;  // counts stay below 2^32

constexpr size_t table_bytes(size_t size) { return size * (2 * sizeof(double) + sizeof(unsigned)); }

// The table whose arrays are those bytes at `memory`.
inline Table table_at(void* memory, unsigned size, unsigned offset) {
  double* const reals = static_cast<double*>(memory);
  return {size, offset, reinterpret_cast<unsigned*>(reals + size + size), reals, reals + size};
}

// The order of every step decides which index a word gives, so it is rocRAND's.
inline void build_table(const double* weights, const Table& table) {
  const unsigned size = table.size;
  const double total = std::accumulate(weights, weights + size, 0.0), mean = 1.0 / size;
  std::vector<double> shares(size);
  std::vector<unsigned> small, large;
  const auto push = [&](unsigned i) { (shares[i] >= mean ? large : small).push_back(i); };
  for (unsigned i = 0; i < size; ++i) {
    shares[i] = weights[i] / total;
    table.probability[i] = 1, table.alias[i] = 0;
    push(i);
  }
  std::partial_sum(shares.begin(), shares.end(), table.cdf);
  while (!small.empty() && !large.empty()) {
    const unsigned taker = small.back(), giver = large.back();
    small.pop_back(), large.pop_back();
    table.probability[taker] = shares[taker] * size, table.alias[taker] = giver;
    shares[giver] = shares[giver] + shares[taker] - mean;
    push(giver);
  }
}

// The weights of the counts whose probability is at least 1e-12. Returns the first count.
inline unsigned poisson_weights(double rate, std::vector<double>& weights) {
  const int64_t first = tabulate(PoissonLaw<double>{rate}, weights);
  const double least = 1e-12 * std::accumulate(weights.begin(), weights.end(), 0.0);
  while (weights.back() < least) weights.pop_back();
  const auto kept =
      std::find_if(weights.begin(), weights.end(), [&](double x) { return x >= least; });
  const int64_t dropped = kept - weights.begin();
  weights.erase(weights.begin(), kept);
  return static_cast<unsigned>(first + dropped);
}

}  // namespace rocrand_np::roc
