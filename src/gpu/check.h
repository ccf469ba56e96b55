// Applies a distribution's rules to parameters in device memory.
#pragma once

#include "transform.h"

namespace rocrand_np::gpu {

constexpr uint32_t kCheckTile = 8 * kTransformThreads;

struct CheckArguments {
  Batch batch;
  uint64_t largest;
  bool is_signed;
  uint32_t* broken;
};

template <class D>
__global__ void __launch_bounds__(kTransformThreads)
    check_kernel(RR_IN_PLACE const CheckArguments given) {
  const CheckArguments& args = in_place(given);
  const uint64_t first = uint64_t{blockIdx.x} * kCheckTile,
                 end = smaller(first + kCheckTile, args.batch.count);
  uint32_t broken = Rules::none;
  RR_NO_UNROLL
  for (uint64_t i = first + threadIdx.x; i < end; i += kTransformThreads) {
    Rules rules{args.largest, args.is_signed};
    D::check(rules,
             as_parameters<D>(read_parameters<D::parameters>(args.batch, D::integers, i).at));
    broken = smaller<uint32_t>(broken, rules.broken);
  }
  if (broken != Rules::none && broken < *args.broken) atomicMin(args.broken, broken);
}

// The first rule that any element breaks. Waits for the stream.
template <class D>
int check_parameters([[maybe_unused]] const Fill& fill, [[maybe_unused]] hipStream_t stream) {
  uint32_t broken = Rules::none;
  if constexpr (D::parameters > 0) {
    check(hipMemcpyAsync(fill.scratch, &broken, sizeof broken, hipMemcpyHostToDevice, stream));
    launch(
        check_kernel<D>, divide_up(fill.count, kCheckTile), kTransformThreads, stream,
        CheckArguments{whole_batch(fill, D::integers), fill.largest, fill.is_signed, fill.scratch});
    check(hipMemcpyAsync(&broken, fill.scratch, sizeof broken, hipMemcpyDeviceToHost, stream));
    check(hipStreamSynchronize(stream));
  }
  return broken;
}

}  // namespace rocrand_np::gpu
