// Draws from the integer tables that discrete_tables.h builds. The parameters are the table's
// address, the number of leading bits that index it, and an offset for the result.
#pragma once

#include "distribution.h"

namespace rocrand_np {

struct DiscreteTable {
  const uint64_t* entries;
  uint32_t bits;
  uint64_t offset;
};

template <class Self>
struct FromTable : Distribution<Self, uint64_t, 3, Form::single> {
  static constexpr unsigned integers = 0b111;
  static RR_INLINE DiscreteTable prepare(const Array<double, 3>& p) {
    const auto whole = bit_cast<Array<uint64_t, 3>>(p);
    return {reinterpret_cast<const uint64_t*>(whole[0]), static_cast<uint32_t>(whole[1]), whole[2]};
  }
};

// Walker's alias method. An entry is its column's threshold, with the alias in its low bits.
struct Alias : FromTable<Alias> {
  static constexpr const char* name = "alias";
  static constexpr Fusion fusion = Fusion::philox;
  static constexpr int fast_bits = 11;  // such a table fits a GPU's shared memory
  static RR_INLINE bool is_fast(const Parameters& p) { return prepare(p).bits <= fast_bits; }

  template <class L>
  static RR_INLINE uint64_t value(const L& lanes, uint64_t bits, const DiscreteTable& table) {
    const uint32_t column = static_cast<uint32_t>(bits >> 32) >> (32 - table.bits);
    const uint32_t mask = ~0u >> (32 - table.bits);
    const uint64_t entry = lanes.gather(table.entries, column);
    const uint32_t alias = static_cast<uint32_t>(entry) & mask;
    const uint32_t own = 0 - uint32_t{(bits << table.bits | mask) < entry};  // a branch would stall
    return table.offset + (alias ^ ((alias ^ column) & own));
  }
};

// The value is the number of bounds at or below the bits. The table starts with that number for
// each 2^-bits of the range and for its end, and the bounds follow.
struct Cdf : FromTable<Cdf> {
  static constexpr const char* name = "cdf";

  template <class L>
  static RR_INLINE uint64_t value(const L&, uint64_t bits, const DiscreteTable& table) {
    const uint64_t* guide = table.entries + (bits >> (64 - table.bits));
    const uint64_t* bounds = table.entries + (uint64_t{1} << table.bits) + 1;
    uint64_t low = guide[0], high = guide[1];
    while (low < high) {
      const uint64_t middle = (low + high) / 2;
      const bool past = bounds[middle] <= bits;
      low = past ? middle + 1 : low, high = past ? high : middle;
    }
    return table.offset + low;
  }
};

}  // namespace rocrand_np
