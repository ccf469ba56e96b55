// The last stage of every fused kernel: four words become 16 bytes of output.
#pragma once

#include <rocrand_np/distributions.h>

#include <type_traits>

#include "lanes.h"

namespace rocrand_np::gpu {

template <class T>
struct Output {
  T* data;
  uint64_t words;  // that the values take
  T a, b;          // the parameters
};

// Writes one thread block's share of the output, which starts at word `first` and has at most
// `span` words.
template <class D>
class Writer {
  using T = typename D::Type;
  static constexpr int kValues = 4 / D::words;

  std::conditional_t<D::uses_normal_quantile && D::words == 1, SharedTableLanes, Scalar> lanes_;
  T* data_;
  T a_, b_;
  uint32_t words_;
  bool whole_;

 public:
  __device__ Writer(const Output<T>& out, uint64_t first, uint32_t span)
      : data_(out.data + first / D::words),
        a_(out.a),
        b_(out.b),
        words_(smaller<uint64_t>(out.words - first, span)),
        whole_(words_ == span && reinterpret_cast<uintptr_t>(out.data) % 16 == 0) {}

  __device__ uint32_t words() const { return words_; }

  // Whether every quad of the span is wanted and aligned.
  __device__ bool whole() const { return whole_; }

  // The bytes of the values that four words give.
  __device__ Quad values(const Quad& words) const {
    Row<T, kValues> row;
    RR_UNROLL
    for (int i = 0; i < kValues; ++i) row.at[i] = value(words.at + i * D::words);
    return bit_cast<Quad>(row);
  }

  // `at` counts words from the start of the share.
  __device__ void write_whole(uint32_t at, const Quad& values) const {
    store_quad(data_ + at / D::words, values);
  }

  __device__ void write(uint32_t at, const Quad& values) const {
    if (at + 4 <= words_ && reinterpret_cast<uintptr_t>(data_) % 16 == 0)
      return write_whole(at, values);
    RR_UNROLL
    for (int i = 0; i < kValues; ++i) {
      if (at + i * D::words < words_)
        data_[at / D::words + i] = bit_cast<Array<T, kValues>>(values)[i];
    }
  }

  // For kernels whose threads do not hold quads.
  __device__ T* place(uint32_t at) const { return data_ + at / D::words; }
  __device__ T value(const uint32_t* words) const {
    return D::value(lanes_, join_words<T>(words), a_, b_);
  }
};

}  // namespace rocrand_np::gpu
