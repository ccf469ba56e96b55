// Bounded integers, by scaling enough bits that no probability is off by 2^-32 of itself.
#pragma once

#include "distribution.h"

namespace rocrand_np {

// The parameters are low, high, and 1 if high is left out. Then come the two bounds as reals, whose
// signs tell an int64 from a uint64. This entry takes ranges up to 2^32.
struct Integers : Distribution<Integers, uint64_t, 5> {
  static constexpr const char* name = "integers";
  static constexpr bool is_cheap = true;
  static constexpr int drawing_parameters = 3;
  static constexpr unsigned integers = 0b111;
  static constexpr Fusion fusion = Fusion::all;

  static RR_INLINE void check(Rules& require, const Parameters& p) {
    check_bounds(require, p);
    require(prepare(p)[1] >> 32 == 0, "", Rules::needs_next);
  }

  static RR_INLINE void check_bounds(Rules& require, const Parameters& p) {
    const uint64_t low = bit_cast<uint64_t>(p[0]), high = bit_cast<uint64_t>(p[1]);
    const uint64_t last = high - bit_cast<uint64_t>(p[2]);
    const bool low_negative = p[3] < 0, last_negative = p[4] < 0 || last > high;
    const bool wrapped = p[4] < 0 && last >> 63 == 0;
    require(!low_negative || (require.is_signed && ~low <= require.largest),
            "low is out of bounds for the dtype");
    require(last_negative || last <= require.largest, "high is out of bounds for the dtype");
    require(!wrapped && (low_negative == last_negative ? low <= last : low_negative),
            "low >= high, or with endpoint=True, low > high");
  }

  // The least value, and the largest one's distance from it.
  template <class V, class U = BitsOf<V>>
  static RR_INLINE Array<U, 2> prepare(const Array<V, 5>& p) {
    return {{bit_cast<U>(p[0]), bit_cast<U>(p[1]) - bit_cast<U>(p[2]) - bit_cast<U>(p[0])}};
  }

  template <class L, class U>
  static RR_INLINE U value(const L&, U bits, const Array<U, 2>& p) {
    const U high = bits >> 32, low = bits & 0xffffffffu;
    const U carry = (L::multiply_low_words(bits, p[1]) + low) >> 32;
    return p[0] + ((L::multiply_low_words(high, p[1]) + high + carry) >> 32);
  }
};

struct WideIntegers : Integers {
  static constexpr const char* name = "wide_integers";
  using Fast = WideIntegers;
  static constexpr int words = 3;
  static constexpr Form form = Form::single;
  static constexpr Fusion fusion = Fusion::none;

  static RR_INLINE void check(Rules& require, const Parameters& p) { check_bounds(require, p); }

  template <class L>
  static RR_INLINE uint64_t value(const L&, const Array<uint32_t, 3>& bits,
                                  const Array<uint64_t, 2>& p) {
    const uint64_t range = p[1] + 1, high = uint64_from_words(bits[0], bits[1]);
    const uint64_t carried = Scalar::multiply_high(uint64_from_words(bits[2], 0), range);
    const uint64_t scaled = Scalar::multiply_high(high, range) + (high * range + carried < carried);
    return p[0] + (range ? scaled : high);  // 2^64 wraps to 0
  }
};

}  // namespace rocrand_np
