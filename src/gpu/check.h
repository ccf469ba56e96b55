// Applies a distribution's rules to parameters in device memory.
#pragma once

#include "transform.h"

namespace rocrand_np::gpu {

struct CheckArguments {
  Batch batch;
  int distribution;
  uint64_t largest;
  bool is_signed;
  uint32_t* broken;
};

template <class... D>
__device__ unsigned integer_parameters(List<D...>, int index) {
  unsigned integers = 0;
  ((integers |= index-- == 0 ? D::integers : 0), ...);
  return integers;
}

template <class... D>
__device__ void apply_rules(List<D...>, int index, Rules& rules, const uint64_t* bits) {
  (void)((index-- == 0 && (D::check(rules, as_parameters<D>(bits)), true)) || ...);
}

static __global__ void __launch_bounds__(kTransformThreads)
    check_kernel(RR_IN_PLACE const CheckArguments given) {
  const CheckArguments& args = in_place(given);
  const uint64_t element = uint64_t{blockIdx.x} * kTransformThreads + threadIdx.x;
  if (element >= args.batch.count) return;
  const unsigned integers = integer_parameters(Distributions{}, args.distribution);
  Rules rules{args.largest, args.is_signed};
  apply_rules(Distributions{}, args.distribution, rules,
              read_parameters<kMaxOperands>(args.batch, integers, element).at);
  if (rules.broken != Rules::none && static_cast<uint32_t>(rules.broken) < *args.broken)
    atomicMin(args.broken, rules.broken);
}

// The first rule that any element breaks. Waits for the stream.
inline int check_parameters(const Fill& fill, hipStream_t stream) {
  uint32_t broken = Rules::none;
  check(hipMemcpyAsync(fill.scratch, &broken, sizeof broken, hipMemcpyHostToDevice, stream));
  launch(check_kernel, divide_up(fill.count, kTransformThreads), kTransformThreads, stream,
         CheckArguments{whole_batch(fill), fill.distribution, fill.largest, fill.is_signed,
                        fill.scratch});
  check(hipMemcpyAsync(&broken, fill.scratch, sizeof broken, hipMemcpyDeviceToHost, stream));
  check(hipStreamSynchronize(stream));
  return broken;
}

}  // namespace rocrand_np::gpu
