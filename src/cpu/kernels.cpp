// Compiled once for each instruction set, with RR_KERNELS naming the result.
#include "kernels.h"

#include "simd.h"
#include "table_reader.h"

namespace {

using namespace rocrand_np::cpu;
using U32 = Simd::U32;

// Asks for the memory of the tile after this one, while this one is computed.
RR_INLINE void prefetch(const uint32_t* at, int words) {
  RR_UNROLL
  for (int i = 0; i < words; i += 16) __builtin_prefetch(at + i, 1);
}

template <class E>
void counter_tile(typename E::State& state, uint32_t* out, const uint32_t* next) {
  constexpr uint32_t blocks = kTileWords / 4;
  constexpr int kWays = 4;  // independent vectors hide the multiplier's latency
  const typename E::State start = state;
  E::skip(state, kTileWords);
  if (start.counter[0] > ~blocks) {  // the low word carries: one tile in 2^23
    for (uint32_t i = 0; i < blocks; ++i) store(out + 4 * i, E::block(start, i));
    return;
  }
  // In this order, each row of the transposed blocks holds consecutive ones.
  U32 counters{};
  for (int i = 0; i < kLanes; ++i) counters[i] = start.counter[0] + i % 4 / 2 * kGroups + i / 4;
  for (int done = 0; done < kTileWords; done += 2 * kLanes * kWays) {
    prefetch(next + done, 2 * kLanes * kWays);
    Array<U32, 4> x[kWays];
    RR_UNROLL
    for (int way = 0; way < kWays; ++way, counters += kLanes / 2) {
      x[way][0] = counters;
      for (int k = 1; k < 4; ++k) x[way][k] = splat<U32>(start.counter[k]);
    }
    E::template encrypt<EvenLanes>(start.key, x);
    RR_UNROLL
    for (int way = 0; way < kWays; ++way) {
      const Array<U32, 2> rows = EvenLanes::rows(x[way]);
      store(out + done + 2 * way * kLanes, rows[0]);
      store(out + done + (2 * way + 1) * kLanes, rows[1]);
    }
  }
}

// Each lane jumps to a run of its own and steps through it.
template <class E>
void linear_tile(typename E::State& state, const typename E::Jump* lane_jumps, uint32_t* out,
                 const uint32_t* next) {
  constexpr int kWays = E::run_bits <= 7 ? 2 : 1;  // more lanes hide latency, but each must jump
  constexpr int run = kTileWords / (kWays * kLanes);
  using Jumps = Array<U32, E::Jump::size>;
  static const auto jumps = [&] {
    Array<Jumps, kWays> by{};
    for (int lane = 0; lane < kWays * kLanes; ++lane) {
      for (int k = 0; k < Jumps::size; ++k) {
        by[lane / kLanes][k][lane % kLanes] = lane_jumps[lane * run >> kLaneBits][k];
      }
    }
    return by;
  }();

  Array<U32, E::State::size> lanes[kWays];
  RR_UNROLL
  for (int way = 0; way < kWays; ++way) lanes[way] = E::template jump<Simd>(state, jumps[way]);
  for (int done = 0; done < run; done += 4) {
    prefetch(next + done * kWays * kLanes, 4 * kWays * kLanes);
    Array<U32, 4> words[kWays];
    RR_UNROLL
    for (int i = 0; i < 4 * kWays; ++i) {
      words[i % kWays][i / kWays] = E::template next<Simd>(lanes[i % kWays]);
    }
    RR_UNROLL
    for (int way = 0; way < kWays; ++way) {
      const Array<U32, 4> quads = transpose(words[way]);
      RR_UNROLL
      for (int k = 0; k < 4; ++k)
        store_groups(out + (way * kLanes + k) * run + done, 4 * run, quads[k]);
    }
  }
  RR_UNROLL
  for (int k = 0; k < E::State::size; ++k) state[k] = lanes[kWays - 1][k][kLanes - 1];
}

template <class E>
void tile(void* state, const void* lane_jumps, uint32_t* out, const uint32_t* next) {
  auto& typed = *static_cast<typename E::State*>(state);
  if constexpr (E::counter_based) {
    counter_tile<E>(typed, out, next);
  } else {
    linear_tile<E>(typed, static_cast<const typename E::Jump*>(lane_jumps), out, next);
  }
}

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
