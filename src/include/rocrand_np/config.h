// Qualifiers and plain types that host and device code share.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Inlining is forced because one program holds this code compiled for several instruction sets,
// and the linker would keep any one of the out-of-line copies.
#if defined(__HIP__)
#define RR_INLINE __attribute__((host, device, always_inline)) inline
#elif defined(__CUDACC__)
#define RR_INLINE __host__ __device__ __forceinline__
#else
#define RR_INLINE __attribute__((always_inline)) inline
#endif

#define RR_LAMBDA __attribute__((always_inline))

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
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

// Any type, from or to memory that is aligned only as `at` is.
template <class V, class T>
RR_INLINE V load(const T* at) {
  if constexpr (sizeof(V) == sizeof(T)) {
    return bit_cast<V>(T{*at});  // nvcc's memcpy would read bytes
  } else {
    V v;
    __builtin_memcpy(&v, at, sizeof v);
    return v;
  }
}
template <class V, class T>
RR_INLINE void store(T* at, const V& v) {
  __builtin_memcpy(at, &v, sizeof v);
}

}  // namespace rocrand_np
