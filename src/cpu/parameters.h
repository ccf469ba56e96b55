// The parameters of a run of elements, side by side as the kernels want them.
#pragma once

#include <algorithm>

#include "distribution_info.h"
#include "kernels.h"

namespace rocrand_np::cpu {

class ParameterBuffer {
 public:
  const void* columns[kMaxOperands];

  // For the first `parameters`, in runs of at most `most` elements.
  ParameterBuffer(const Fill& fill, int parameters, uint64_t most)
      : fill_(fill), info_(*distribution_info(fill.distribution)), parameters_(parameters) {
    const size_t count = std::min<uint64_t>(most, capacity()) + kVectorSlack / 4;
    for (int k = 0; k < parameters; ++k) {
      columns[k] = &values_[k];
      if (is_array(k)) continue;
      if (info_.lane_bytes == 4) {
        std::fill_n(values_[k].single, count, as_parameter<Words>(fill.scalars[k]));
      } else {
        std::fill_n(values_[k].bits, count, fill.scalars[k]);
      }
    }
  }

  size_t capacity() const { return kMaxTransformWords * 4 / info_.lane_bytes; }

  void gather(uint64_t first, size_t count) {
    for (int k = 0; k < parameters_; ++k) {
      if (!is_array(k)) continue;
      with_type(fill_.arrays->operand[k], [&](auto* data) {
        if (info_.lane_bytes == 4) {
          walk(k, first, count, values_[k].single,
               [&](int64_t at) { return as_parameter<Words>(read_item(data, at, false)); });
        } else {
          const bool integer = info_.integers >> k & 1;
          walk(k, first, count, values_[k].bits,
               [&](int64_t at) { return read_item(data, at, integer); });
        }
      });
    }
  }

 private:
  bool is_array(int k) const { return fill_.arrays && fill_.arrays->operand[k].data; }

  template <class T, class Read>
  void walk(int k, uint64_t first, size_t count, T* __restrict to, Read read) const {
    const Operands& arrays = *fill_.arrays;
    uint64_t index[kMaxAxes] = {};
    int64_t at = 0;
    for (int i = 0; i < arrays.axes; first /= arrays.axis[i++].length) {
      index[i] = first % arrays.axis[i].length;
      at += index[i] * arrays.axis[i].stride[k];
    }
    T* const end = to + count;
    while (to != end) {
      const int64_t stride = arrays.axis[0].stride[k];
      uint64_t moved = std::min<uint64_t>(end - to, arrays.axis[0].length - index[0]);
      for (uint64_t i = 0; i < moved; ++i) *to++ = read(at + i * stride);
      for (int i = 0; i < arrays.axes; ++i, moved = 1) {
        const Operands::Axis& axis = arrays.axis[i];
        at += moved * axis.stride[k];
        if ((index[i] += moved) < axis.length) break;
        at -= axis.length * axis.stride[k];
        index[i] = 0;
      }
    }
    std::fill_n(end, kVectorSlack / sizeof(T), end[-1]);  // spare lanes need valid parameters too
  }

  const Fill& fill_;
  const DistributionInfo& info_;
  const int parameters_;
  union alignas(64) {
    float single[kMaxTransformWords + kVectorSlack / 4];
    uint64_t bits[kMaxTransformWords / 2 + kVectorSlack / 4];
  } values_[kMaxOperands];
};

}  // namespace rocrand_np::cpu
