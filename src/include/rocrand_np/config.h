// Qualifiers and plain types that host and device code share.
#pragma once

// hipRTC and NVRTC have no standard headers, and compile no host code.
#if defined(__CUDACC_RTC__) || defined(__HIPCC_RTC__)
#define RR_HAS_HOST 0
namespace rocrand_np {
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long long;
using int32_t = int;
using int64_t = long long;
}  // namespace rocrand_np
#else
#define RR_HAS_HOST 1
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif
#endif

// Inlining is forced because one program holds this code compiled for several instruction sets,
// and the linker would keep any one of the out-of-line copies.
#if defined(__HIP__)
#define RR_INLINE __attribute__((host, device, always_inline)) inline
#elif defined(__CUDACC__)
#define RR_INLINE __host__ __device__ __forceinline__
#else
#define RR_INLINE __attribute__((always_inline)) inline
#endif

#if defined(__CUDACC_RTC__)
#define RR_LAMBDA
#define RR_COPY ::memcpy
#else
#define RR_LAMBDA __attribute__((always_inline))
#define RR_COPY __builtin_memcpy
#endif

#if defined(__CUDA_ARCH__) || defined(__clang__)
#define RR_UNROLL _Pragma("unroll")
#define RR_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)  // nvcc's host pass accepts neither spelling
#define RR_UNROLL
#define RR_NO_UNROLL
#else
#define RR_UNROLL _Pragma("GCC unroll 64")
#define RR_NO_UNROLL _Pragma("GCC unroll 1")
#endif

// Defines name(type), which returns coefficients by value, so that they become immediate operands.
// A double takes NVIDIA two instructions to make, but only one to load from constant memory.
#define RR_TERMS_BY_VALUE(name, type, count, ...) \
  RR_INLINE Array<type, count> name(type) { return {{__VA_ARGS__}}; }
#define RR_FLOAT_TERMS(name, count, ...) RR_TERMS_BY_VALUE(name, float, count, __VA_ARGS__)
#if defined(__CUDACC__) && !defined(__HIP__)
#if defined(__CUDA_ARCH__)
#define RR_DEVICE_OR_HOST(device, ...) device
#else
#define RR_DEVICE_OR_HOST(device, ...) __VA_ARGS__
#endif
#define RR_DOUBLE_TERMS(name, count, ...)                                      \
  static __constant__ Array<double, count> name##_in_memory = {{__VA_ARGS__}}; \
  RR_INLINE Array<double, count> name(double) {                                \
    return RR_DEVICE_OR_HOST(name##_in_memory, {{__VA_ARGS__}});               \
  }
#else
#define RR_DOUBLE_TERMS(name, count, ...) RR_TERMS_BY_VALUE(name, double, count, __VA_ARGS__)
#endif

namespace rocrand_np {

// hipRTC and NVRTC have no <type_traits>.
template <class A, class B>
constexpr bool same_type = false;
template <class A>
inline constexpr bool same_type<A, A> = true;

template <bool First, class A, class B>
struct Choice {
  using type = A;
};
template <class A, class B>
struct Choice<false, A, B> {
  using type = B;
};
template <bool First, class A, class B>
using Either = typename Choice<First, A, B>::type;

// std::array is not available in device code.
template <class T, int N>
struct Array {
  static constexpr int size = N;
  T at[N];
  RR_INLINE constexpr T& operator[](int i) { return at[i]; }
  RR_INLINE constexpr const T& operator[](int i) const { return at[i]; }
};

// An array aligned for 16-byte loads and stores.
template <class T, int N>
struct alignas(16) Row {
  T at[N];
};

template <class To, class From>
RR_INLINE To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  RR_COPY(&to, &from, sizeof to);
  return to;
}

// Any type, from or to memory that is aligned only as `at` is.
template <class V, class T>
RR_INLINE V load(const T* at) {
  if constexpr (sizeof(V) == sizeof(T)) {
    return bit_cast<V>(T{*at});  // nvcc's memcpy would read bytes
  } else {
    V v;
    RR_COPY(&v, at, sizeof v);
    return v;
  }
}
template <class V, class T>
RR_INLINE void store(T* at, const V& v) {
  RR_COPY(at, &v, sizeof v);
}

}  // namespace rocrand_np
