// Steps that methods on whole arrays take after a fill. They use no engine. Each is stated once
// here; the CPU and the GPU only share out the work.
#pragma once

#include "buckets.h"

namespace rocrand_np {

enum OperationId { kOrder, kSample, kNormalize, kCorrelate, kGather };

// Random orders of rows: the indices that would sort each row's keys. Keys are uniform, so an
// item's place is nearly known from its key alone. Ties go to a private stream.
struct Order {
  Buckets buckets;
  uint64_t* data;  // two words an item, and then the indices: flat on the CPU, in the row on a GPU
  uint64_t length;

  RR_INLINE uint64_t key(uint64_t i) const {
    // Adding a constant keeps a key uniform, and spreads those of a degenerate stream.
    return (data[i] << 32 | data[i] >> 32) + i * 0x9E3779B97F4A7C15;
  }

  RR_INLINE uint64_t entry(uint64_t i, uint64_t key, uint64_t& bucket) const {
    const uint64_t row_start = length == buckets.items ? 0 : i / length * length;
    const int bits = buckets.fraction_bits();
    const uint64_t in_row = __uint128_t{key} * (length << bits) >> 64;
    return buckets.entry((row_start << bits) + in_row, i, bucket);
  }

  RR_INLINE bool before(uint64_t a, uint64_t b) const {
    if (__builtin_expect(!buckets.tie(a, b) || a == b, 1)) return a < b;
    // Philox is a bijection, so these differ.
    const auto x = Draws<Scalar>({}, a).block(0, 0), y = Draws<Scalar>({}, b).block(0, 0);
    return x[0] != y[0] ? x[0] < y[0] : x[1] < y[1];
  }
};

// The first `count` items of a Fisher-Yates shuffle of 0, 1, ..., population - 1, without the
// array: step i swaps places i and target(i), so an item can be traced back through the steps.
struct Sample {
  uint64_t* out;
  uint64_t count, population;
  uint32_t* words;  // three a step; on the CPU, the start of `scratch`
  uint64_t* scratch;

  RR_INLINE uint64_t target(uint64_t i) const {
    return WideIntegers::value(Scalar{}, join_words<WideIntegers>(words + 3 * i),
                               {{i, population - 1 - i}});
  }

  // How many lists of steps the CPU keeps. With none, it shuffles an array of 32-bit items, which
  // is cheaper if that is not much longer than the sample.
  uint64_t lists() const {
    if (population <= smaller(16 * count, uint64_t{1} << 32)) return 0;
    return uint64_t{1} << (64 - __builtin_clzll(count | 1));
  }

  // How many the GPU keeps: one for each place of its buckets.
  uint64_t last_steps() const { return buckets_for(count, nullptr).count() * Buckets::kPlaces; }

  // In the scratch's numbers, and even, so that no step of a list straddles two cache lines.
  uint64_t after_words() const { return (3 * count + 3) / 4 * 2; }

  uint64_t scratch_size(bool on_gpu) const {
    if (on_gpu) return last_steps() + bucket_scratch(count, true);
    return after_words() + (lists() ? 2 * count + lists() : population / 2 + 1);
  }
};

// Divides each row of gamma variates by its sum.
struct Normalize {
  void* data;
  int item_bytes;
  uint64_t rows, columns;
  double log_factor;  // that of LogGamma if it made the items, and otherwise 0

  RR_INLINE double item(uint64_t i) const {
    return item_bytes == 8 ? static_cast<double*>(data)[i] : static_cast<float*>(data)[i];
  }

  RR_INLINE double weight(uint64_t i, double top) const {
    return log_factor == 0 ? item(i) : exp_of((item(i) - top) / log_factor);
  }

  // The row's largest logarithm, and its sum.
  RR_INLINE Array<double, 2> totals(uint64_t row) const {
    const uint64_t first = row * columns, end = first + columns;
    double top = item(first), sum = 0;
    for (uint64_t i = first; log_factor != 0 && i < end; ++i) top = at_least(top, item(i));
    for (uint64_t i = first; i < end; ++i) sum += weight(i, top);
    return {{top, sum}};
  }

  RR_INLINE void finish(uint64_t i, const Array<double, 2>& totals) const {
    put_item(data, i, item_bytes, weight(i, totals[0]) / totals[1]);
  }
};

// Turns rows of standard normals into correlated ones, with a pivoted Cholesky factor.
struct Correlate {
  void* out;
  int item_bytes;
  uint64_t rows, columns;
  const double* normals;
  const double* factor;    // upper triangular, with rows of `columns` + kPadding
  const double* mean;      // in the factor's order
  const uint64_t* pivots;  // the output's column for each of the factor's

  static constexpr int kPadding = 8;

  // `Rows` rows, by `Vectors` times as many columns as L has lanes, up to kPadding. Every sum runs
  // in the same order.
  template <class L, int Rows, int Vectors = 1>
  RR_INLINE void block(uint64_t row, uint64_t column) const {
    using V = typename L::F64;
    constexpr int lanes = sizeof(V) / 8;
    const uint32_t end = smaller<uint64_t>(column + Vectors * lanes, columns);
    V sums[Vectors][Rows] = {};
    const double *from[Rows], *weights = factor + column;
    RR_UNROLL
    for (int r = 0; r < Rows; ++r) from[r] = normals + smaller(row + r, rows - 1) * columns;
    for (uint32_t i = 0; i < end; ++i, weights += columns + kPadding) {
      RR_UNROLL
      for (int k = 0; k < Vectors * Rows; ++k) {
        V& sum = sums[k / Rows][k % Rows];
        sum = mad(load<V>(weights + k / Rows * lanes), from[k % Rows][i], sum);
      }
    }
    RR_UNROLL
    for (int k = 0; k < Vectors * lanes; ++k) {
      if (column + k >= columns) continue;
      const double centre = mean[column + k];
      const uint64_t at = row * columns + pivots[column + k];
      RR_UNROLL
      for (int r = 0; r < Rows; ++r) {
        const double sum = bit_cast<Array<double, lanes>>(sums[k / lanes][r])[k % lanes];
        if (row + r < rows) put_item(out, at + r * columns, item_bytes, sum + centre);
      }
    }
  }
};

// Copies operand 1 to operand 0, in items as wide as the latter's. If operand 2 is there, it holds
// int64s that each move the source by `step` bytes. On the CPU, NumPy does this.
struct Gather {
  Operands operands;
  uint64_t count;
  int64_t step;
};

}  // namespace rocrand_np
