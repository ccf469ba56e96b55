// The steps of common/operations.h on the GPU.
#pragma once

#include "../common/operations.h"
#include "buckets.h"

namespace rocrand_np::gpu {

constexpr int kThreads = 256;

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

struct Ranking : Order {
  __device__ uint64_t index(uint64_t entry) const {
    return length == buckets.items ? buckets.index(entry) : buckets.index(entry) % length;
  }

  __device__ void finish(uint64_t entry, const Place& place) const {
    uint32_t rank = 0;
    RR_NO_UNROLL
    for (uint32_t i = 0; i < place.count; ++i) rank += before(place.entries[i], entry);
    data[place.first + rank] = index(entry);
  }
};

inline void run(const Order& order, hipStream_t stream) {
  through_buckets(Ranking{order}, 0, stream);
}

// Links the steps that share a target. A step takes its target itself, or what the latest such step
// before it left there. That is then marked in `out`, as the complement of the step's number.
struct Linking : Sample {
  Buckets buckets;

  // For a target below `count`, the last step that has it, plus 1. A bucket's lie together.
  __device__ uint64_t& last_step(uint64_t bucket, uint64_t row) const {
    return scratch[bucket * Buckets::kPlaces + row];
  }

  __device__ uint64_t key(uint64_t i) const { return target(i); }

  // Targets crowd towards the end, so neighbours go to different buckets.
  __device__ uint64_t entry(uint64_t i, uint64_t target, uint64_t& bucket) const {
    out[i] = target;
    const uint64_t row = target / buckets.count(), column = target - row * buckets.count();
    const uint64_t place = column * Buckets::kPlaces + row % Buckets::kPlaces;
    const uint64_t one = uint64_t{1} << buckets.fraction_bits();
    return buckets.entry(place * one + (row / Buckets::kPlaces & (one - 1)), i, bucket);
  }

  __device__ void finish(uint64_t entry, const Place& place) const {
    const bool has_target = population <= uint64_t{1}
                                              << (63 - Buckets::kLabelBits - Buckets::kPlaceBits);
    const uint64_t step = buckets.index(entry),
                   row = buckets.fraction(entry) * Buckets::kPlaces + Buckets::place(entry),
                   own = has_target ? row * buckets.count() + place.bucket : target(step);
    uint64_t earlier = 0;  // a step plus 1
    bool is_last = true;
    RR_NO_UNROLL
    for (uint32_t i = 0; i < place.count; ++i) {
      const uint64_t other = place.entries[i], link = buckets.index(other) + 1;
      if (other == entry || !buckets.tie(other, entry)) continue;
      if (!has_target && target(link - 1) != own) continue;
      is_last &= other < entry;
      if (other < entry && link > earlier) earlier = link;
    }
    if (earlier) out[step] = 0 - earlier;
    if (is_last && own < count) last_step(place.bucket, row) = step + 1;
  }
};

// A step leaves the item that stood at its own number.
struct Trace {
  __device__ void operator()(const Linking& job, uint64_t i) const {
    if (static_cast<int64_t>(job.out[i]) >= 0) return;
    uint64_t step = ~job.out[i];
    const uint64_t buckets = job.buckets.count();
    while (const uint64_t link = job.last_step(step % buckets, step / buckets)) step = link - 1;
    job.out[i] = step;
  }
};

inline void run(const Sample& sample, hipStream_t stream) {
  const Linking job{sample, buckets_for(sample.count, sample.scratch + sample.last_steps())};
  through_buckets(job, sample.last_steps(), stream);
  for_each<Trace>(job, sample.count, stream);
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
