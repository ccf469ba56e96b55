// Distributions of rows of counts. Each count is drawn given those before it, and a row takes two
// words. The first two parameters are a table's address and the length of a row.
#pragma once

#include "count_laws.h"

namespace rocrand_np {

template <class Self, int N>
struct RowOfCounts : Distribution<Self, uint64_t, N, Form::row> {
  static constexpr unsigned integers = ~0u;

  template <class L, class V, class Put>
  static RR_INLINE void value(const L& lanes, BitsOf<V> bits, const Array<V, N>& reals, Put put) {
    const auto p = bit_cast<Array<BitsOf<V>, N>>(reals);
    const auto* table =
        reinterpret_cast<const double*>(load<uint64_t>(reinterpret_cast<const char*>(&p[0])));
    const uint64_t columns = load<uint64_t>(reinterpret_cast<const char*>(&p[1]));
    Draws<L> draws(lanes, bits);
    BitsOf<V> left = p[2];
    for (uint64_t column = 0; column + 1 < columns; ++column) {
      const BitsOf<V> count =
          lanes.any(left != 0) ? Self::count(draws, table + column, left, p) : left;
      put(column, count);
      left -= count;
    }
    put(columns - 1, left);
  }
};

// Then come the number of trials, and where the row's entries start in the table. An entry is the
// chance of its column, given that no earlier one came up.
struct Multinomial : RowOfCounts<Multinomial, 4> {
  static constexpr const char* name = "multinomial";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require(bit_cast<int64_t>(p[2]) >= 0, "n < 0, or n does not fit an int64");
    require.room_for(static_cast<double>(bit_cast<int64_t>(p[2])));
  }
  template <class L, class U>
  static RR_INLINE U count(Draws<L>& draws, const double* entry, U left, const Array<U, 4>& p) {
    return BinomialSampler<typename L::F64>::of(left, L::gather(entry, p[3]))(draws);
  }
};

// Then comes the size of the sample. An entry is the number of items from its column on.
struct MultivariateHypergeometric : RowOfCounts<MultivariateHypergeometric, 3> {
  static constexpr const char* name = "multivariate_hypergeometric";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require.room_for(static_cast<double>(bit_cast<int64_t>(p[2])));
  }
  template <class L, class U>
  static RR_INLINE U count(Draws<L>& draws, const double* entry, U left, const Array<U, 3>&) {
    using V = typename L::F64;
    const V sample = L::to_real(bit_cast<typename L::I64>(left));
    return to_count(
        HypergeometricLaw<V>{as<V>(entry[0] - entry[1]), sample, as<V>(entry[0])}(draws));
  }
};

}  // namespace rocrand_np
