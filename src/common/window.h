// A box within a larger array, whose elements take the words that they would in the whole.
#pragma once

#include <rocrand_np/config.h>

namespace rocrand_np {

// Each axis leaves out part of the array, so 2^63 elements cannot need more.
constexpr int kMaxWindowAxes = 40;

// The box is runs of consecutive words. The engine stands at the start of the first.
struct Window {
  uint64_t run;  // all counts are of words
  int axes;      // along which runs repeat, fastest first
  uint64_t length[kMaxWindowAxes], stride[kMaxWindowAxes];

  // The place in the stream of the box's word number `index`.
  RR_INLINE uint64_t place(uint64_t index) const {
    uint64_t at = index % run;
    index /= run;
    RR_NO_UNROLL
    for (int i = 0; i < axes; index /= length[i++]) at += index % length[i] * stride[i];
    return at;
  }
};

}  // namespace rocrand_np
