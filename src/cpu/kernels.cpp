// Compiled once for each instruction set, with RR_KERNELS naming the result.
#include "kernels.h"

#include "simd.h"
#include "table_reader.h"
#include "tiles.h"

namespace {

using namespace rocrand_np::cpu;

// `count` fills whole vectors. `parameter(k, i)` gives parameter k for the one at element i.
template <class D, class Parameter>
RR_INLINE void transform_vectors(typename D::Type* data, size_t count, Parameter parameter) {
  using T = typename D::Type;
  constexpr size_t width = kVectorBytes / sizeof(T);
  constexpr int kWays = 2 * D::words;  // independent vectors hide the polynomials' latency
  const auto value = [&](const auto& lanes, size_t i) __attribute__((always_inline)) {
    U32 words = load<U32>(data + i);
    if constexpr (D::words == 2) words = shuffle<swap_pairs>(words, words);  // high word first
    return D::value(lanes, (Bits<Simd, T>)words, parameter(0, i), parameter(1, i));
  };
  TableReader<D> tables;
  tables.prepare(count, value);
  size_t i = 0;
  for (; i + kWays * width <= count; i += kWays * width) {
    Value<Simd, T> values[kWays];
    RR_UNROLL
    for (int way = 0; way < kWays; ++way)
      values[way] = value(tables.at(i + way * width), i + way * width);
    RR_UNROLL
    for (int way = 0; way < kWays; ++way) store(data + i + way * width, values[way]);
  }
  RR_NO_UNROLL
  for (; i < count; i += width) store(data + i, value(tables.at(i), i));
}

template <class D, class T = typename D::Type>
__attribute__((noinline)) void transform_whole(T* data, size_t count, const T* a, const T* b,
                                               bool scalars) {
  using V = Value<Simd, T>;
  if (scalars) {
    const V both[] = {splat<V>(*a), splat<V>(*b)};
    transform_vectors<typename D::Fast>(data, count, [&](int k, size_t) { return both[k]; });
  } else {
    transform_vectors<D>(data, count, [&](int k, size_t i) { return load<V>((k ? b : a) + i); });
  }
}

template <class D>
void transform(void* memory, size_t count, const void* a, const void* b, bool scalars) {
  using T = typename D::Type;
  constexpr size_t width = kVectorBytes / sizeof(T);
  T* data = static_cast<T*>(memory);
  const size_t rest = count % width, whole = count - rest;
  if (whole)
    transform_whole<D>(data, whole, static_cast<const T*>(a), static_cast<const T*>(b), scalars);
  if (!rest) return;
  T padded[width] = {};
  __builtin_memcpy(padded, data + whole, rest * sizeof(T));
  const size_t at = scalars ? 0 : whole;
  transform_whole<D>(padded, width, static_cast<const T*>(a) + at, static_cast<const T*>(b) + at,
                     scalars);
  __builtin_memcpy(data + whole, padded, rest * sizeof(T));
}

template <class... E, class... D>
constexpr Kernels make_kernels(List<E...>, List<D...>) {
  return {{tile<E>...}, {transform<D>...}};
}

}  // namespace

const Kernels rocrand_np::cpu::RR_KERNELS = make_kernels(Engines{}, Distributions{});
