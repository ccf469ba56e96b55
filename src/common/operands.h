// Arrays of any numeric type and strides, broadcast together.
#pragma once

#include <rocrand_np/math/half.h>

#include <type_traits>

namespace rocrand_np {

// The bindings merge axes, so few arrays need more.
constexpr int kMaxAxes = 6, kMaxOperands = 5;

struct Operands {
  struct Operand {
    const char* data;  // null for a scalar
    char kind;         // NumPy's: f, i or u
    char bytes;
  } operand[kMaxOperands];

  int axes;  // at least 1, from the fastest to the slowest
  struct Axis {
    uint64_t length;
    int64_t stride[kMaxOperands];  // in bytes
  } axis[kMaxAxes];

  // How far element `index` is into each of the first N.
  template <int N>
  RR_INLINE Array<int64_t, N> offsets(uint64_t index) const {
    Array<int64_t, N> at{};
    RR_NO_UNROLL
    for (int i = 0; i < axes; ++i) {
      const uint64_t outer = i + 1 < axes ? index / axis[i].length : 0;
      const uint64_t along = index - outer * axis[i].length;
      RR_UNROLL
      for (int k = 0; k < N; ++k) at[k] += along * axis[i].stride[k];
      index = outer;
    }
    return at;
  }
};

struct HalfBits {
  uint16_t bits;
  template <class To>
  RR_INLINE explicit operator To() const {
    return static_cast<To>(from_half<float>(uint32_t{bits}));
  }
};

// Calls f with the operand's data as a pointer to its own type.
template <class F>
RR_INLINE auto with_type(const Operands::Operand& x, F f) {
  const void* at = x.data;
  const bool is_signed = x.kind == 'i';
  if (x.bytes == 8) {
    if (x.kind == 'f') return f(static_cast<const double*>(at));
    return is_signed ? f(static_cast<const int64_t*>(at)) : f(static_cast<const uint64_t*>(at));
  }
  if (x.bytes == 4) {
    if (x.kind == 'f') return f(static_cast<const float*>(at));
    return is_signed ? f(static_cast<const int32_t*>(at)) : f(static_cast<const uint32_t*>(at));
  }
  if (x.bytes == 2) {
    if (x.kind == 'f') return f(static_cast<const HalfBits*>(at));
    return is_signed ? f(static_cast<const int16_t*>(at)) : f(static_cast<const uint16_t*>(at));
  }
  return is_signed ? f(static_cast<const int8_t*>(at)) : f(static_cast<const uint8_t*>(at));
}

// The item `offset` bytes on, as the bits of an int64 or of a double. Only an array of integers
// may be read as integers.
template <class T>
RR_INLINE uint64_t read_item(const T* data, int64_t offset, bool integer) {
  const T item = *reinterpret_cast<const T*>(reinterpret_cast<const char*>(data) + offset);
  if constexpr (std::is_integral_v<T>) {
    if (integer) return static_cast<uint64_t>(item);
  }
  return bit_cast<uint64_t>(static_cast<double>(item));
}

RR_INLINE uint64_t read_operand(const Operands::Operand& x, int64_t offset, bool integer) {
  return with_type(x, [&](auto* data) { return read_item(data, offset, integer); });
}

}  // namespace rocrand_np
