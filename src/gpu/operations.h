// The steps of common/operations.h on the GPU.
#pragma once

#include "../common/operations.h"
#include "platform.h"

namespace rocrand_np::gpu {

constexpr int kThreads = 256;

__device__ inline unsigned long long* atomic(uint64_t* at) {
  return reinterpret_cast<unsigned long long*>(at);
}

// Runs Work{}(operation, i) for each i below `count`.
template <class Operation>
struct EachArguments {
  Operation operation;
  uint64_t count;
};
template <class Work, class Operation>
__global__ void __launch_bounds__(kThreads)
    each_kernel(RR_IN_PLACE const EachArguments<Operation> args) {
  const uint64_t threads = uint64_t{gridDim.x} * kThreads;
  for (uint64_t i = uint64_t{blockIdx.x} * kThreads + threadIdx.x; i < args.count; i += threads)
    Work{}(in_place(args).operation, i);
}
template <class Work, class Operation>
void for_each(const Operation& operation, uint64_t count, hipStream_t stream) {
  launch(each_kernel<Work, Operation>, smaller<uint64_t>(divide_up(count, kThreads), 1 << 20),
         kThreads, stream, EachArguments<Operation>{operation, count});
}

// Replaces each of `count` numbers with the sum of those before it. A whole block calls this.
template <class T>
__device__ void scan(T* numbers, uint64_t count) {
  __shared__ T sums[kThreads];
  const uint64_t share = (count + kThreads - 1) / kThreads, first = threadIdx.x * share;
  const uint64_t end = smaller(first + share, count);
  T own = 0;
  for (uint64_t i = first; i < end; ++i) own += numbers[i];
  T sum = own;
  for (uint32_t reach = 1; reach < kThreads; reach *= 2) {
    sums[threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.x >= reach) sum += sums[threadIdx.x - reach];
    __syncthreads();
  }
  sum -= own;
  for (uint64_t i = first; i < end; ++i) own = numbers[i], numbers[i] = sum, sum += own;
  __syncthreads();
}

struct ToBucket {
  __device__ void operator()(const Order& order, uint64_t i) const {
    uint64_t bucket;
    const uint64_t entry = order.entry(i, bucket), at = atomicAdd(atomic(order.starts + bucket), 1);
    if (at >= Order::kCapacity) trap();
    order.entries[bucket * Order::kCapacity + at] = entry;
  }
};

static __global__ void __launch_bounds__(kThreads) scan_buckets(Order order) {
  scan(order.starts, order.buckets() + 1);
}

static __global__ void __launch_bounds__(kThreads) sort_buckets(Order order) {
  __shared__ uint64_t sorted[Order::kCapacity];
  __shared__ uint32_t ends[Order::kPlaces];
  const uint64_t first = order.starts[blockIdx.x];
  const uint32_t count = order.starts[blockIdx.x + 1] - first;
  const uint64_t* const entries = order.entries + uint64_t{blockIdx.x} * Order::kCapacity;

  for (uint32_t i = threadIdx.x; i < Order::kPlaces; i += kThreads) ends[i] = 0;
  __syncthreads();
  for (uint32_t i = threadIdx.x; i < count; i += kThreads)
    atomicAdd(&ends[order.place(entries[i])], 1);
  __syncthreads();
  scan(ends, Order::kPlaces);
  for (uint32_t i = threadIdx.x; i < count; i += kThreads)
    sorted[atomicAdd(&ends[order.place(entries[i])], 1)] = entries[i];
  __syncthreads();
  for (uint32_t i = threadIdx.x; i < count; i += kThreads) {
    const uint32_t place = order.place(sorted[i]), start = place ? ends[place - 1] : 0;
    uint32_t rank = start;
    RR_NO_UNROLL
    for (uint32_t other = start, end = ends[place]; other < end; ++other)
      rank += order.before(sorted[other], sorted[i]);
    order.data[first + rank] = order.index(sorted[i]);
  }
}

inline void run(const Order& order, hipStream_t stream) {
  check(hipMemsetAsync(order.starts, 0, 8 * (order.buckets() + 1), stream));
  for_each<ToBucket>(order, order.count, stream);
  launch(scan_buckets, 1, kThreads, stream, order);
  launch(sort_buckets, order.buckets(), kThreads, stream, order);
}

struct ListStep {
  __device__ void operator()(const Sample& sample, uint64_t i) const {
    const uint64_t target = sample.target(i);
    sample.steps[i] = {target, atomicExch(atomic(sample.head(target)), i + 1)};
  }
};
struct TraceItem {
  __device__ void operator()(const Sample& sample, uint64_t i) const {
    sample.out[i] = sample.item(i);
  }
};

inline void run(const Sample& sample, hipStream_t stream) {
  check(hipMemsetAsync(sample.heads, 0, 8 * sample.lists, stream));
  for_each<ListStep>(sample, sample.count, stream);
  for_each<TraceItem>(sample, sample.count, stream);
}

// A thread sums each row, and then the block divides them together.
static __global__ void __launch_bounds__(kThreads) normalize_rows(Normalize job) {
  __shared__ Array<double, 2> totals[kThreads];
  const uint64_t first = uint64_t{blockIdx.x} * kThreads,
                 rows = smaller<uint64_t>(job.rows - first, kThreads);
  if (threadIdx.x < rows) totals[threadIdx.x] = job.totals(first + threadIdx.x);
  __syncthreads();
  for (uint64_t i = threadIdx.x, end = rows * job.columns; i < end; i += kThreads)
    job.finish(first * job.columns + i, totals[i / job.columns]);
}

inline void run(const Normalize& job, hipStream_t stream) {
  launch(normalize_rows, divide_up(job.rows, kThreads), kThreads, stream, job);
}

// `Together` threads take blocks of the same columns, which narrows a wave's loads of the factor.
template <int Rows, int Columns, int Together>
struct CorrelateBlock {
  __device__ void operator()(const Correlate& job, uint64_t i) const {
    const uint32_t across = (job.columns + Columns - 1) / Columns;
    const uint64_t group = i / Together, row = (group / across * Together + i % Together) * Rows;
    if (row < job.rows) job.block<Scalar, Rows, Columns>(row, group % across * Columns);
  }
  static void run(const Correlate& job, hipStream_t stream) {
    for_each<CorrelateBlock>(
        job, divide_up(job.rows, Rows * Together) * Together * divide_up(job.columns, Columns),
        stream);
  }
};

inline void run(const Correlate& job, hipStream_t stream) {
  (job.columns < 32 ? CorrelateBlock<4, 1, 1>::run : CorrelateBlock<4, 4, 4>::run)(job, stream);
}

struct GatherItem {
  __device__ void operator()(const Gather& job, uint64_t i) const {
    const auto* operand = job.operands.operand;
    const Operands::Operand &to = operand[0], &from = operand[1], &index = operand[2];
    auto at = job.operands.offsets<3>(i);
    if (index.data) at[1] += job.step * *reinterpret_cast<const int64_t*>(index.data + at[2]);
    const uint64_t item = read_operand({from.data, 'u', to.bytes}, at[1], true);
    put_item(const_cast<char*>(to.data) + at[0], 0, to.bytes, item);
  }
};

inline void run(const Gather& job, hipStream_t stream) {
  for_each<GatherItem>(job, job.count, stream);
}

}  // namespace rocrand_np::gpu
