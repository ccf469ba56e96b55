// Table look-ups for SIMD lanes.
//
// Gather instructions are slow on most processors, so rows are loaded one by one and transposed.
// That is fastest when the rows' addresses are already in memory. A first pass therefore runs the
// distribution on lanes that only note them, and the compiler drops the rest of that pass.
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

  RR_INLINE Array<F32, 6> look_up(const Row<float, 8>* table, U32) const {
    Array<U32, 4> halves[2];
    RR_UNROLL
    for (int i = 0; i < 8; ++i) {
      halves[i % 2][i / 2] = load_groups([&](int group) {
        return reinterpret_cast<const float*>(table) + offsets[4 * group + i / 2] + i % 2 * 4;
      });
    }
    const Array<U32, 4> c = transpose(halves[0]), d = transpose(halves[1]);
    return {{(F32)c[0], (F32)c[1], (F32)c[2], (F32)c[3], (F32)d[0], (F32)d[1]}};
  }

  RR_INLINE Array<F64, 2> look_up(const Row<double, 2>* table, U64) const {
    const auto* rows = reinterpret_cast<const double*>(table);
    const U32 even = load_groups([&](int group) { return rows + offsets[2 * group]; });
    const U32 odd = load_groups([&](int group) { return rows + offsets[2 * group + 1]; });
    return {{(F64)shuffle<zip<2, 0>>(even, odd), (F64)shuffle<zip<2, 1>>(even, odd)}};
  }
};

// Supplies the lanes for each vector of a tile of distribution D.
template <class D, class T = typename D::Type, bool = D::uses_normal_quantile>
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
