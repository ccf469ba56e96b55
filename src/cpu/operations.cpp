#include "operations.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

#include "instruction_sets.h"
#include "threads.h"

namespace rocrand_np::cpu {
namespace {

// Calls part(first, length) on threads, for chunks that each take a few tenths of a millisecond.
template <class Part>
void share(Poll poll, uint64_t threads, uint64_t count, uint64_t chunk, Part part) {
  in_steps(poll, count, 32 * chunk * std::min<uint64_t>(threads, 8),
           [&](uint64_t first, uint64_t end) {
             in_chunks(std::min(threads, (end - first) / chunk / 2), end - first, chunk,
                       [&](uint64_t at, uint64_t length) { part(first + at, length); });
           });
}

void sort_bucket(const Order order, uint64_t first, uint64_t end) {
  uint64_t* const sorted = order.data + first;
  const uint64_t count = end - first, places = smaller<uint64_t>(order.count, order.kPlaces);
  uint32_t starts[Order::kPlaces + 1];
  std::fill_n(starts, places + 1, 0);
  for (uint64_t i = first; i < end; ++i) ++starts[order.place(order.entries[i]) + 1];
  std::partial_sum(starts, starts + places, starts);
  for (uint64_t i = first; i < end; ++i)
    sorted[starts[order.place(order.entries[i])]++] = order.entries[i];

  // Passes without branches leave the insertion sort almost nothing to mispredict.
  for (int pass = 0; pass < 3 && count; ++pass) {
    uint64_t largest = sorted[0];
    for (uint64_t i = 1; i < count; ++i) {
      const uint64_t both = largest ^ sorted[i];
      largest = std::max(largest, sorted[i]);
      sorted[i - 1] = both ^ largest;
    }
    sorted[count - 1] = largest;
  }
  for (uint64_t i = 1; i < count; ++i) {
    for (uint64_t* at = sorted + i; at > sorted && order.before(at[0], at[-1]); --at)
      std::swap(at[0], at[-1]);
  }
  for (uint64_t i = 0; i < count; ++i) sorted[i] = order.index(sorted[i]);
}

void run(const Order order, Poll poll, uint64_t threads) {
  std::fill_n(order.ends, order.buckets(), 0);
  for_each(poll, order.count, [order](uint64_t i) {
    uint64_t bucket;
    order.entry(i, bucket), ++order.ends[bucket];
  });
  std::exclusive_scan(order.ends, order.ends + order.buckets(), order.ends, uint64_t{0});
  for_each(poll, order.count, [order](uint64_t i) {
    uint64_t bucket;
    const uint64_t entry = order.entry(i, bucket);
    uint64_t* const to = order.entries + order.ends[bucket]++;
    *to = entry;
    __builtin_prefetch(to + 8, 1);
  });
  share(poll, threads, order.buckets(), 16, [&](uint64_t bucket, uint64_t count) {
    for (; count--; ++bucket)
      sort_bucket(order, bucket ? order.ends[bucket - 1] : 0, order.ends[bucket]);
  });
}

void run(const Sample sample, Poll poll, uint64_t) {
  for_each(poll, sample.count, [sample](uint64_t i) { sample.targets[i] = sample.target(i); });
  if (sample.population / 16 < sample.count) {  // the array is then cheaper than the lists
    const std::unique_ptr<uint64_t[]> memory(new uint64_t[sample.population]);
    uint64_t* const items = memory.get();
    for_each(poll, sample.population, [items](uint64_t i) { items[i] = i; });
    return for_each(poll, sample.count, [sample, items](uint64_t i) {
      __builtin_prefetch(items + sample.targets[std::min(i + 32, sample.count - 1)], 1);
      sample.out[i] = std::exchange(items[sample.targets[i]], items[i]);
    });
  }
  for_each(poll, sample.lists, [sample](uint64_t i) { sample.heads[i] = 0; });
  for_each(poll, sample.count, [sample](uint64_t i) {
    sample.next[i] = std::exchange(sample.heads[sample.targets[i] & (sample.lists - 1)], i + 1);
  });
  for_each(poll, sample.count, [sample](uint64_t i) { sample.out[i] = sample.item(i); });
}

void run(const Normalize job, Poll poll, uint64_t threads) {
  share(poll, threads, job.rows, (1 << 15) / (job.columns + 1) + 1,
        [&](uint64_t row, uint64_t count) {
          Normalize part = job;
          part.data = static_cast<char*>(job.data) + row * job.columns * job.item_bytes,
          part.rows = count;
          kernels().normalize(part);
        });
}

void run(const Correlate job, Poll poll, uint64_t threads) {
  const uint64_t rows = (1 << 20) / ((job.columns + 1) * (job.columns + 32)) / 8 * 8 + 8;
  share(poll, threads, job.rows, rows, [&](uint64_t row, uint64_t count) {
    Correlate part = job;
    part.out = static_cast<char*>(job.out) + row * job.columns * job.item_bytes;
    part.normals += row * job.columns, part.rows = count;
    kernels().correlate(part);
  });
}

}  // namespace

void operate(int id, const void* operation, Poll poll, uint64_t threads) {
  visit(List<Order, Sample, Normalize, Correlate>{}, id, [&](auto o) {
    run(*static_cast<const typename decltype(o)::type*>(operation), poll, threads);
  });
}

}  // namespace rocrand_np::cpu
