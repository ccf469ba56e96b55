// The last stage of every fused kernel: four words become one store.
#pragma once

#include <rocrand_np/distributions.h>

#include "lanes.h"

namespace rocrand_np::gpu {

template <class D>
struct Output {
  typename D::Stored* data;
  uint64_t words;  // that the values take
  Ready<D> ready;
};

// Writes one thread block's share of the output, which starts at word `first` and has at most
// `span` words.
template <class D>
class Writer {
  using T = typename D::Stored;
  static constexpr int kValues = 4 / D::words;
  using Values = Array<uint32_t, kValues * sizeof(T) / 4>;

  LanesFor<D> lanes_;
  T* data_;
  Ready<D> ready_;
  uint32_t words_;
  bool whole_;

 public:
  __device__ Writer(const Output<D>& out, uint64_t first, uint32_t span)
      : lanes_(out.ready),
        data_(out.data + first / D::words),
        ready_(out.ready),
        words_(smaller<uint64_t>(out.words - first, span)),
        whole_(words_ == span && reinterpret_cast<uintptr_t>(data_) % 16 == 0) {}

  __device__ uint32_t words() const { return words_; }

  // Whether every quad of the span is wanted and aligned.
  __device__ bool whole() const { return whole_; }

  // The bytes of the values that four words give.
  __device__ Values values(const Quad& words) const {
    Array<T, kValues> row;
    RR_UNROLL
    for (int i = 0; i < kValues; ++i) row.at[i] = value(words.at + i * D::words);
    return bit_cast<Values>(row);
  }

  // `at` counts words from the start of the share.
  __device__ void write_whole(uint32_t at, const Values& values) const {
    store_values(data_ + at / D::words, values);
  }

  __device__ void write(uint32_t at, const Values& values) const {
    if (at + 4 <= words_ && reinterpret_cast<uintptr_t>(data_) % sizeof values == 0)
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
    return D::value(lanes_, join_words<D>(words), ready_);
  }
};

}  // namespace rocrand_np::gpu
