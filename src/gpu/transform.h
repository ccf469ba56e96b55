// The engine-free pass: turns words that are already in the output into values, for any
// parameters.
#pragma once

#include "../common/fill.h"
#include "platform.h"

namespace rocrand_np::gpu {

constexpr int kTransformThreads = 256;

template <class T>
struct TransformArguments {
  T* data;
  uint64_t count;
  T scalars[2];
  Broadcast arrays;  // of no axes when the scalars apply
};

template <class D, class T = typename D::Type>
__global__ void __launch_bounds__(kTransformThreads) transform_kernel(TransformArguments<T> args) {
  const uint64_t threads = uint64_t{gridDim.x} * kTransformThreads;
  const uint64_t first = uint64_t{blockIdx.x} * kTransformThreads + threadIdx.x;
  for (uint64_t i = first; i < args.count; i += threads) {
    T a = args.scalars[0], b = args.scalars[1];
    if (args.arrays.axes) {
      uint64_t rest = i, at_a = 0, at_b = 0;
      RR_UNROLL  // or the arguments would move to memory, to be indexed
          for (const Broadcast::Axis axis : args.arrays.axis) {
        if (rest == 0) continue;  // always so beyond the last axis
        const uint64_t outer = rest < axis.length ? 0 : rest / axis.length;
        at_a += (rest - outer * axis.length) * axis.stride[0];
        at_b += (rest - outer * axis.length) * axis.stride[1];
        rest = outer;
      }
      a = static_cast<const T*>(args.arrays.data[0])[at_a];
      b = static_cast<const T*>(args.arrays.data[1])[at_b];
    }
    const auto words = bit_cast<Array<uint32_t, D::words>>(T{args.data[i]});
    args.data[i] = D::value(Scalar{}, join_words<T>(words.at), a, b);
  }
}

template <class D, class T = typename D::Type>
void launch_transform(const Fill& fill, hipStream_t stream) {
  const uint64_t blocks = smaller<uint64_t>(divide_up(fill.count, kTransformThreads), 1 << 16);
  launch(transform_kernel<D>, blocks, kTransformThreads, stream,
         TransformArguments<T>{static_cast<T*>(fill.out),
                               fill.count,
                               {T(fill.scalars[0]), T(fill.scalars[1])},
                               fill.arrays ? *fill.arrays : Broadcast{}});
}

}  // namespace rocrand_np::gpu
