// The buckets of common/buckets.h on the GPU. A job has these members:
//
//   buckets
//   key(i)                   reads what an item's entry is made of
//   entry(i, key, bucket)
//   finish(entry, place)     uses the entries that share a place
#pragma once

#include "../common/buckets.h"
#include "platform.h"

namespace rocrand_np::gpu {

constexpr uint32_t kBucketThreads = 256;
constexpr uint32_t kDealtEach = 16, kDealt = kDealtEach * kBucketThreads;  // by a thread, a block

// A counting sort's table, in shared memory. The whole block calls `clear` and `scan`.
template <uint32_t Size>
class Tally {
  static constexpr uint32_t kEach = Size / kBucketThreads;
  using Share = Row<uint32_t, kEach>;
  alignas(16) uint32_t numbers_[Size + 1];
  uint32_t sums_[kBucketThreads];

  __device__ Share& share() { return reinterpret_cast<Share*>(numbers_)[threadIdx.x]; }

 public:
  __device__ uint32_t& operator[](uint32_t i) { return numbers_[i]; }

  __device__ void clear() { share() = {}, __syncthreads(); }

  // Replaces each count with the sum of those before it. Number `Size` is then the total.
  __device__ void scan() {
    __syncthreads();
    auto own = bit_cast<Array<uint32_t, kEach>>(share());
    uint32_t total = 0;
    RR_UNROLL
    for (uint32_t& number : own.at) total += number, number = total - number;
    uint32_t sum = sums_[threadIdx.x] = total;
    RR_UNROLL
    for (uint32_t reach = 1; reach < kTeam; reach *= 2) {
      team_barrier();
      if (threadIdx.x % kTeam >= reach) sum += sums_[threadIdx.x - reach];
      team_barrier();
      sums_[threadIdx.x] = sum;
    }
    __syncthreads();
    RR_UNROLL
    for (uint32_t last = kTeam - 1; last + 1 < kBucketThreads; last += kTeam)
      sum += last < threadIdx.x ? sums_[last] : 0;
    RR_UNROLL
    for (uint32_t& number : own.at) number += sum - total;
    share() = bit_cast<Share>(own);
    if (threadIdx.x + 1 == kBucketThreads) numbers_[Size] = sum;
    __syncthreads();
  }
};

struct Bins {
  uint32_t* counts;
  uint64_t* entries;
  uint32_t capacity;

  __host__ __device__ Bins from(uint64_t bin) const {
    return {counts + bin, entries + bin * capacity, capacity};
  }
};

// Adds this block's share of `count` items to bins, sorted so that each bin gets one run.
// make(i, read(i), bin) is an item's entry. Those of bins beyond kBins are left out.
template <class Read, class Make>
__device__ void deal(uint64_t count, const Bins& to, Read read, Make make) {
  constexpr uint32_t bins = Levels::kBins;
  __shared__ uint64_t sorted[kDealt];
  __shared__ uint16_t sorted_bins[kDealt];
  __shared__ Tally<bins> starts;
  const uint64_t first = uint64_t{blockIdx.x} * kDealt;
  const uint32_t size = smaller<uint64_t>(count - first, kDealt);

  uint64_t entries[kDealtEach];
  uint32_t spots[kDealtEach];  // the bin, and the rank in it
  RR_UNROLL
  for (uint32_t k = 0; k < kDealtEach; ++k)
    entries[k] = read(first + smaller(k * kBucketThreads + threadIdx.x, size - 1));
  starts.clear();
  RR_UNROLL
  for (uint32_t k = 0; k < kDealtEach; ++k) {
    const uint32_t i = k * kBucketThreads + threadIdx.x;
    uint32_t bin = bins;
    if (i < size) entries[k] = make(first + i, entries[k], bin);
    spots[k] = bin < bins ? atomicAdd(&starts[bin], 1) * bins + bin : ~0u;
  }
  starts.scan();

  uint32_t shifts[bins / kBucketThreads];  // from a place in `sorted` to one in its bin
  RR_UNROLL
  for (uint32_t k = 0; k < bins / kBucketThreads; ++k) {
    const uint32_t bin = k * kBucketThreads + threadIdx.x, run = starts[bin + 1] - starts[bin];
    shifts[k] = run ? atomicAdd(to.counts + bin, run) : 0;
  }
  RR_UNROLL
  for (uint32_t k = 0; k < kDealtEach; ++k) {
    if (spots[k] == ~0u) continue;
    const uint32_t bin = spots[k] % bins, at = starts[bin] + spots[k] / bins;
    sorted[at] = entries[k], sorted_bins[at] = bin;
  }
  __syncthreads();
  RR_UNROLL
  for (uint32_t k = 0; k < bins / kBucketThreads; ++k) {
    uint32_t& start = starts[k * kBucketThreads + threadIdx.x];
    start = shifts[k] - start;
  }
  __syncthreads();
  for (uint32_t i = threadIdx.x, end = starts[bins]; i < end; i += kBucketThreads) {
    const uint32_t bin = sorted_bins[i], at = i + starts[bin];
    if (at >= to.capacity) trap();
    to.from(bin).entries[at] = sorted[i];
  }
}

template <class Job>
struct BucketArguments {
  Job job;
  Bins parts, buckets;  // the latter from the first bucket of this launch
  uint64_t first_part;
  int bits;
};

template <class Job>
__global__ void __launch_bounds__(kBucketThreads) deal_to_parts(BucketArguments<Job> args) {
  deal(
      args.job.buckets.items, args.parts.from(args.first_part),
      [&](uint64_t i) { return args.job.key(i); },
      [&](uint64_t i, uint64_t key, uint32_t& bin) {
        uint64_t bucket;
        const uint64_t entry = args.job.entry(i, key, bucket);
        return bin = (bucket >> args.bits) - args.first_part, entry;
      });
}

struct PartArguments {
  Bins parts, buckets;
  int bits;
};

// blockIdx.y numbers the parts.
static __global__ void __launch_bounds__(kBucketThreads) deal_to_buckets(PartArguments args) {
  const Bins part = args.parts.from(blockIdx.y);
  if (blockIdx.x * kDealt >= *part.counts) return;
  deal(
      *part.counts, args.buckets.from(blockIdx.y << args.bits),
      [&](uint64_t i) { return part.entries[i]; },
      [&](uint64_t, uint64_t entry, uint32_t& bin) {
        return bin = Buckets::label(entry) & ((1 << args.bits) - 1), entry;
      });
}

// The entries of one place, in no order.
struct Place {
  const uint64_t* entries;
  uint32_t count;
  uint64_t bucket;
  uint64_t first;  // how many items all earlier places have
};

template <class Job>
__global__ void __launch_bounds__(kBucketThreads) finish_buckets(BucketArguments<Job> args) {
  constexpr uint32_t each = (Buckets::capacity() + kBucketThreads - 1) / kBucketThreads;
  __shared__ uint64_t sorted[Buckets::capacity()];
  __shared__ Tally<Buckets::kPlaces> starts;
  __shared__ uint32_t earlier;  // items in earlier buckets, modulo 2^32
  const uint64_t bucket = (args.first_part << args.bits) + blockIdx.x;
  const Bins own = args.buckets.from(blockIdx.x);
  const uint32_t count = *own.counts;

  uint64_t entries[each];
  uint32_t ranks[each], sum = 0;
  RR_UNROLL
  for (uint32_t k = 0, i = threadIdx.x; k < each; ++k, i += kBucketThreads)
    entries[k] = i < count ? own.entries[i] : 0;
  RR_NO_UNROLL
  for (uint32_t i = threadIdx.x; i < bucket >> args.bits; i += kBucketThreads)
    sum += args.parts.counts[i];
  RR_NO_UNROLL
  for (uint32_t i = threadIdx.x; i < (blockIdx.x & ((1 << args.bits) - 1)); i += kBucketThreads)
    sum += *(own.counts - 1 - i);
  if (threadIdx.x == 0) earlier = 0;
  starts.clear();
  atomicAdd(&earlier, sum);
  RR_UNROLL
  for (uint32_t k = 0, i = threadIdx.x; k < each; ++k, i += kBucketThreads)
    ranks[k] = i < count ? atomicAdd(&starts[Buckets::place(entries[k])], 1) : 0;
  starts.scan();
  RR_UNROLL
  for (uint32_t k = 0, i = threadIdx.x; k < each; ++k, i += kBucketThreads) {
    if (i < count) sorted[starts[Buckets::place(entries[k])] + ranks[k]] = entries[k];
  }
  __syncthreads();

  const uint64_t expected = bucket * Buckets::kPlaces;
  const uint64_t first = expected + static_cast<int32_t>(earlier - static_cast<uint32_t>(expected));
  RR_NO_UNROLL
  for (uint32_t i = threadIdx.x; i < count; i += kBucketThreads) {
    const uint32_t place = Buckets::place(sorted[i]), start = starts[place];
    args.job.finish(sorted[i], {sorted + start, starts[place + 1] - start, bucket, first + start});
  }
}

// Also clears the `before` numbers that precede the scratch.
template <class Job>
void through_buckets(const Job& job, uint64_t before, hipStream_t stream) {
  const Levels levels(job.buckets);
  uint64_t* const scratch = job.buckets.scratch;
  check(hipMemsetAsync(scratch - before, 0, 8 * (before + levels.counters), stream));
  const Bins parts{reinterpret_cast<uint32_t*>(scratch), scratch + levels.counters,
                   Buckets::capacity(levels.bits)};
  BucketArguments<Job> args{job, parts, parts, 0, levels.bits};
  for (; args.first_part < levels.parts; args.first_part += Levels::kBins) {
    launch(deal_to_parts<Job>, divide_up(job.buckets.items, kDealt), kBucketThreads, stream, args);
  }
  args.first_part = 0;
  if (!levels.together)
    return launch(finish_buckets<Job>, levels.parts, kBucketThreads, stream, args);

  const Bins end = parts.from(levels.parts);
  for (; args.first_part < levels.parts; args.first_part += levels.together) {
    const uint64_t count = smaller(levels.together, levels.parts - args.first_part);
    args.buckets = {end.counts + (args.first_part << levels.bits), end.entries,
                    Buckets::capacity()};
    launch(deal_to_buckets, dim3(divide_up(parts.capacity, kDealt), count), kBucketThreads, stream,
           PartArguments{parts.from(args.first_part), args.buckets, levels.bits});
    launch(finish_buckets<Job>, count << levels.bits, kBucketThreads, stream, args);
  }
}

}  // namespace rocrand_np::gpu
