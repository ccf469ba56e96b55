// What the arguments from Python share. rocrand_np/_kernel_argument.py writes them.
#pragma once

#include "../distributions.h"
#include "checks.h"

namespace rocrand_np {

// An argument starts with its kind, as a launch does not check types. Engines follow in list order.
enum : uint64_t { kTableTag = 0x7272'6e70'0001'0000, kSobolTag, kFirstEngineTag };

// A parameter from which T is not deduced: the dtype decides the words taken, so it is explicit.
template <class T>
using RealOf = typename LaneTypes<Scalar, T>::Real;

// The value of distribution D from its bits. Parameters are checked as the host would.
template <class D, class Bits>
RR_INLINE typename D::Type checked_value(const Bits& bits, const typename D::Parameters& p) {
  Rules rules{~uint64_t{0} >> 1, true};
  D::check(rules, p);
  RR_ASSERT(rules.broken == Rules::none, "a distribution's parameters are out of range");
  return D::value(Scalar{}, bits, D::prepare(p));
}

/// A table of weights, from `Discrete.kernel_table()`.
struct KernelTable {
  uint64_t tag, entries, bits, offset, is_cdf;

  RR_INLINE int64_t value(uint64_t from) const {
    RR_REQUIRE(tag == kTableTag, "the argument is not from kernel_table()");
    const DiscreteTable table{reinterpret_cast<const uint64_t*>(entries),
                              static_cast<uint32_t>(bits), offset};
    return is_cdf ? Cdf::value(Scalar{}, from, table) : Alias::value(Scalar{}, from, table);
  }
};

}  // namespace rocrand_np
