// Faster table look-ups, for a tile of normals.
//
// Loading rows is fastest when their addresses have long been in memory. A first pass therefore
// runs the distribution on lanes that only note them, and the compiler drops the rest of that pass.
#pragma once

#include "kernels.h"
#include "simd.h"

namespace {

template <class T>
using Offset = Bits<Scalar, T>;  // of a row, in elements

template <class T>
struct NotingLanes : Simd {
  Offset<T>* offsets;

  template <int Width>
  RR_INLINE auto look_up(const Row<T, Width>* table, Bits<Simd, T> index) const {
    store(offsets, index * Width);
    return Array<Value<Simd, T>, decltype(Scalar::look_up(table, 0))::size>{};
  }
};

template <class T>
struct LoadingLanes : Simd {
  const Offset<T>* offsets;

  template <int Width>
  RR_INLINE auto look_up(const Row<T, Width>* table, Bits<Simd, T>) const {
    return load_rows(table, offsets);
  }
};

// Supplies the lanes for each vector of a tile of distribution D.
template <class D, class T = typename D::Real, bool = D::uses_normal_quantile>
struct TableReader {
  template <class Evaluate>
  RR_INLINE void prepare(size_t, Evaluate) {}
  RR_INLINE Simd at(size_t) const { return {}; }
};

template <class D, class T>
struct TableReader<D, T, true> {
  alignas(64) Offset<T> offsets[cpu::kMaxTransformWords / D::words];

  template <class Evaluate>
  RR_INLINE void prepare(size_t count, Evaluate evaluate) {
    for (size_t i = 0; i < count; i += kVectorBytes / sizeof(T)) {
      evaluate(NotingLanes<T>{{}, offsets + i}, i);
    }
  }
  RR_INLINE LoadingLanes<T> at(size_t i) const { return {{}, offsets + i}; }
};

#if defined(__AVX512F__)
// The upper 32 rows of the float32 normal table fit in registers. They serve all but one word in
// 65,536.
struct RegisterLanes : Simd {
  static constexpr int kFirst = tables::normal_pieces_rows - 32;
  Array<Array<F32, 2>, 6> columns;  // indexed by the row modulo 32

  RR_INLINE Array<F32, 6> look_up(const Row<float, 8>* table, U32 index) const {
    const __mmask16 rare = _mm512_cmplt_epi32_mask((__m512i)index, _mm512_set1_epi32(kFirst));
    Array<F32, 6> c;
    RR_UNROLL
    for (int k = 0; k < 6; ++k) {
      c[k] = _mm512_permutex2var_ps(columns[k][0], (__m512i)index, columns[k][1]);
    }
    if (__builtin_expect(rare, 0)) {
      RR_UNROLL
      for (int k = 0; k < 6; ++k) {
        c[k] = _mm512_mask_i32gather_ps(c[k], rare, (__m512i)(index * 8), table->at + k, 4);
      }
    }
    return c;
  }
};

template <class D>
struct TableReader<D, float, true> {
  RegisterLanes lanes;

  template <class Evaluate>
  RR_INLINE void prepare(size_t, Evaluate) {
    static const RegisterLanes loaded = [] {
      RegisterLanes upper{};
      for (int i = upper.kFirst; i < tables::normal_pieces_rows; ++i) {
        const Row<float, 8>& row = tables::normal_pieces()[i];
        for (int k = 0; k < 6; ++k) upper.columns[k][i / 16 % 2][i % 16] = row.at[k];
      }
      return upper;
    }();
    lanes = loaded;
  }
  RR_INLINE const RegisterLanes& at(size_t) const { return lanes; }
};
#endif

}  // namespace
