// From words to a distribution's values, for the instruction set being compiled.
#pragma once

#include "kernels.h"
#include "simd.h"
#include "table_reader.h"

namespace {

using namespace rocrand_np::cpu;

// The parameters of the lanes from element i on, prepared.
template <class D, class L>
RR_INLINE auto prepare_at(const Transform& job, size_t i) {
  using V = typename LaneTypes<L, typename D::Type>::Real;
  Array<V, D::Parameters::size> p{};
  RR_UNROLL
  for (int k = 0; k < D::drawing_parameters; ++k) {
    p[k] = load<V>(static_cast<const typename D::Real*>(job.parameters[k]) + i);
  }
  return D::prepare(p);
}

template <class D>
RR_INLINE auto load_bits(const uint32_t* at) {
  const auto words = load<Simd::U32>(at);
  if constexpr (D::words == 1) return words;
  if constexpr (D::words == 2) return (Simd::U64)shuffle<swap_pairs>(words, words);  // high first
}

// Several vectors at a time hide the polynomials' latency. Returns the elements done.
template <class D, class T = typename D::Type>
RR_INLINE size_t transform_interleaved(const Transform& job) {
  constexpr size_t width = kVectorBytes / sizeof(T), ways = 2 * D::words;
  const size_t count = job.count / (ways * width) * (ways * width);
  if (!count) return 0;
  const auto ready = prepare_at<D, Simd>(job, 0);
  const uint32_t* const words = job.words;
  T* const out = static_cast<T*>(job.values);
  const auto value = [&](const auto& lanes, size_t i) RR_LAMBDA {
    return D::value(lanes, load_bits<D>(words + i * D::words), ready);
  };
  TableReader<D> tables;
  tables.prepare(count, value);
  for (size_t i = 0; i < count; i += ways * width) {
    Value<Simd, T> values[ways];
    RR_UNROLL
    for (size_t way = 0; way < ways; ++way)
      values[way] = value(tables.at(i + way * width), i + way * width);
    RR_UNROLL
    for (size_t way = 0; way < ways; ++way) store(out + i + way * width, values[way]);
  }
  return count;
}

// A sampler is one long chain of dependent steps. Doing its first apart shortens that.
struct PrimedLanes : Simd {
  static constexpr bool has_first_block = true;
  const Array<U64, 2>& first_block;
};

// A last, partial vector repeats its first element's words.
template <class D>
RR_INLINE auto load_bits(const Transform& job, size_t i) {
  const size_t count = (job.count - i) * D::words;
  const uint32_t* words = job.words + i * D::words;
  uint32_t padded[kLanes];
  if (count < kLanes) {
    for (size_t k = 0; k < kLanes; ++k) padded[k] = words[k < count ? k : k % D::words];
    words = padded;
  }
  return load_bits<D>(words);
}

__attribute__((noinline)) void first_blocks(const Transform& job, Array<Simd::U64, 2>* blocks) {
  for (size_t i = 0; i < job.count; i += kLanes / 2) {
    *blocks++ = Draws<Simd>({}, load_bits<Gamma>(job, i)).block(0, 0);
  }
}

template <class D, class T = typename D::Type>
RR_INLINE void transform_vectors(const Transform& job, size_t i) {
  constexpr size_t width = kVectorBytes / sizeof(T);
  constexpr bool primed = D::form == Form::looping;
  [[maybe_unused]] Array<Simd::U64, 2> blocks[primed ? kMaxTransformWords / kLanes + 1 : 1];
  if constexpr (primed) first_blocks(job, blocks);
  decltype(prepare_at<D, Simd>(job, 0)) ready{};
  RR_NO_UNROLL
  for (const size_t first = i; i < job.count; i += width) {
    if (i == first || !job.scalars) ready = prepare_at<D, Simd>(job, job.scalars ? 0 : i);
    const size_t count = smaller(job.count - i, width);
    const auto bits = load_bits<D>(job, i);
    if constexpr (D::form == Form::row) {
      D::value(Simd{}, bits, ready, [&](uint64_t column, Simd::U64 counts) RR_LAMBDA {
        for (size_t k = 0; k < count; ++k)
          put_item(job.values, (i + k) * job.columns + column, job.item_bytes, counts[k]);
      });
    } else {
      Value<Simd, T> values;
      if constexpr (primed) values = D::value(PrimedLanes{{}, blocks[i / width]}, bits, ready);
      if constexpr (!primed) values = D::value(Simd{}, bits, ready);
      T padded[width], *const out = static_cast<T*>(job.values) + i;
      store(count < width ? padded : out, values);
      if (count < width) __builtin_memcpy(out, padded, count * sizeof(T));
    }
  }
}

template <class D>
RR_INLINE void transform_singly(const Transform& job) {
  const uint32_t* const words = job.words;
  uint64_t* const out = static_cast<uint64_t*>(job.values);
  const auto fixed = prepare_at<D, Scalar>(job, 0);
  for (size_t i = 0, count = job.scalars ? job.count : 0; i < count; ++i) {
    store(out + i, D::value(Scalar{}, join_words<D>(words + i * D::words), fixed));
  }
  for (size_t i = 0, count = job.scalars ? 0 : job.count; i < count; ++i) {
    store(out + i,
          D::value(Scalar{}, join_words<D>(words + i * D::words), prepare_at<D, Scalar>(job, i)));
  }
}

// A row is one chain of steps, which scalar instructions finish sooner.
template <class D>
RR_INLINE void transform_one_row(const Transform& job) {
  D::value(Scalar{}, join_words<D>(job.words), prepare_at<D, Scalar>(job, 0),
           [&](uint64_t column, uint64_t count)
               RR_LAMBDA { put_item(job.values, column, job.item_bytes, count); });
}

template <class D>
void transform(const Transform job) {
  if constexpr (D::form == Form::row) {
    if (job.count == 1) return transform_one_row<D>(job);
  }
  if constexpr (D::form == Form::single) {
    transform_singly<D>(job);
  } else if constexpr (D::form == Form::straight) {
    transform_vectors<D>(job, job.fast ? transform_interleaved<typename D::Fast>(job) : 0);
  } else {
    transform_vectors<D>(job, 0);
  }
}

template <class From>
RR_INLINE void narrow_from(const void* __restrict from, void* __restrict to, size_t count,
                           int bytes) {
  RR_UNROLL
  for (int size = 1; size < int{sizeof(From)}; size *= 2) {  // a loop for each, to be vectorized
    if (size != bytes) continue;
    for (size_t i = 0; i < count; ++i) put_item(to, i, size, static_cast<const From*>(from)[i]);
  }
}

void narrow(const void* from, char kind, int from_bytes, void* to, int bytes, size_t count) {
  if (from_bytes == 4) return narrow_from<uint32_t>(from, to, count, bytes);
  if (kind == 'f') return narrow_from<double>(from, to, count, 4);
  narrow_from<uint64_t>(from, to, count, bytes);
}

}  // namespace
