// Sobol points inside a kernel.
#pragma once

#include "../sobol.h"
#include "arguments.h"

namespace rocrand_np {

/// The points that `Sobol.kernel_state(n)` reserved. Take it by value. Each method gives element
/// `[point, dimension]` of what Sobol's method of that name would have returned.
struct SobolState {
  uint64_t tag, table, first, middle;
  uint64_t points;      ///< n.
  uint64_t dimensions;  ///< d.

  /// In [0, 1).
  template <class T = double>
  RR_INLINE T random(uint64_t point, uint32_t dimension) const {
    return draw<Fraction<T>>(coordinate(point, dimension), {});
  }

  /// The normal quantile.
  template <class T = double>
  RR_INLINE T normal(uint64_t point, uint32_t dimension, RealOf<T> loc = 0,
                     RealOf<T> scale = 1) const {
    return draw<Normal<T>>(coordinate(point, dimension) ^ middle, {{loc, scale}});
  }

  /// The exponential of that.
  template <class T = double>
  RR_INLINE T lognormal(uint64_t point, uint32_t dimension, RealOf<T> mean = 0,
                        RealOf<T> sigma = 1) const {
    return draw<LogNormal<T>>(coordinate(point, dimension) ^ middle, {{mean, sigma}});
  }

  /// The quantile of a table that was made with `method="cdf"`.
  RR_INLINE int64_t discrete(uint64_t point, uint32_t dimension, const KernelTable& table) const {
    RR_REQUIRE(table.is_cdf, "Sobol points need a table with method='cdf'");
    return table.value(coordinate(point, dimension) ^ middle);
  }

 private:
  RR_INLINE uint64_t coordinate(uint64_t point, uint32_t dimension) const {
    RR_REQUIRE(tag == kSobolTag, "the argument is not from kernel_state() of a Sobol engine");
    RR_ASSERT(point < points && dimension < dimensions, "no such Sobol point or dimension");
    const SobolColumn<uint64_t> column{reinterpret_cast<const uint64_t*>(table) + dimension,
                                       static_cast<uint32_t>(dimensions)};
    const uint64_t entry = column.point(first + point);  // its high word lies first
    return entry << 32 | entry >> 32;
  }

  template <class D>
  static RR_INLINE typename D::Type draw(uint64_t bits, const typename D::Parameters& p) {
    using Word = Bits<Scalar, typename D::Type>;
    return checked_value<D>(static_cast<Word>(bits >> (64 - 32 * D::words)), p);
  }
};

}  // namespace rocrand_np
