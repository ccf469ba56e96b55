// The last stage of every fused kernel: four words become 16 bytes of output.
#pragma once

#include <rocrand_np/distributions.h>

#include <type_traits>

#include "platform.h"

namespace rocrand_np::gpu {

template <class T>
struct Output {
  T* data;
  uint64_t words;  // that the values take
  T a, b;          // the parameters
};

// Reads the float32 normal table from a copy in shared memory. Coefficients are stored in pairs,
// so that two rows share a bank only when one is 256 times rarer than the other.
class SharedTableLanes : public Scalar {
  struct alignas(8) Pair {
    float at[2];
  };
  static constexpr int kRows = tables::normal_pieces_rows;
  const Pair* pairs_;

 public:
  // Every thread of the block must construct one.
  __device__ SharedTableLanes() {
    __shared__ Pair pairs[3 * kRows];
    for (unsigned i = threadIdx.x; i < 3 * kRows; i += blockDim.x) {
      const float* source = tables::normal_pieces()[i % kRows].at + i / kRows * 2;
      pairs[i] = {{source[0], source[1]}};
    }
    __syncthreads();
    pairs_ = pairs;
  }

  __device__ Array<float, 6> look_up(const Row<float, 8>*, uint32_t index) const {
    const Pair p = pairs_[index], q = pairs_[kRows + index], r = pairs_[2 * kRows + index];
    return {{p.at[0], p.at[1], q.at[0], q.at[1], r.at[0], r.at[1]}};
  }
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

  // `at` counts words from the start of the share.
  __device__ void write_whole(uint32_t at, const Quad& quad) const {
    store_quad(data_ + at / D::words, bit_cast<Quad>(values(quad)));
  }

  __device__ void write(uint32_t at, const Quad& quad) const {
    const Row<T, kValues> row = values(quad);
    T* to = data_ + at / D::words;
    if (at + 4 <= words_ && reinterpret_cast<uintptr_t>(data_) % 16 == 0) {
      store_quad(to, bit_cast<Quad>(row));
    } else {
      RR_UNROLL
      for (int i = 0; i < kValues; ++i) {
        if (at + i * D::words < words_) to[i] = row.at[i];
      }
    }
  }

 private:
  __device__ Row<T, kValues> values(const Quad& quad) const {
    Row<T, kValues> row;
    RR_UNROLL
    for (int i = 0; i < kValues; ++i) {
      row.at[i] = D::value(lanes_, join_words<T>(quad.at + i * D::words), a_, b_);
    }
    return row;
  }
};

}  // namespace rocrand_np::gpu
