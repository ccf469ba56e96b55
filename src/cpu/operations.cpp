#include "operations.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "instruction_sets.h"

namespace rocrand_np::cpu {
namespace {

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

void run(const Order order) {
  uint64_t bucket;
  std::fill_n(order.ends, order.buckets(), 0);
  for (uint64_t i = 0; i < order.count; ++i) order.entry(i, bucket), ++order.ends[bucket];
  std::exclusive_scan(order.ends, order.ends + order.buckets(), order.ends, uint64_t{0});
  for (uint64_t i = 0; i < order.count; ++i) {
    const uint64_t entry = order.entry(i, bucket);
    uint64_t* const to = order.entries + order.ends[bucket]++;
    *to = entry;
    __builtin_prefetch(to + 8, 1);
  }
  for (bucket = 0; bucket < order.buckets(); ++bucket) {
    sort_bucket(order, bucket ? order.ends[bucket - 1] : 0, order.ends[bucket]);
  }
}

void run(const Sample sample) {
  for (uint64_t i = 0; i < sample.count; ++i) sample.targets[i] = sample.target(i);
  if (sample.population / 16 < sample.count) {  // the array is then cheaper than the lists
    std::vector<uint64_t> items(sample.population);
    std::iota(items.begin(), items.end(), 0);
    for (uint64_t i = 0; i < sample.count; ++i)
      sample.out[i] = std::exchange(items[sample.targets[i]], items[i]);
    return;
  }
  std::fill_n(sample.heads, sample.lists, 0);
  for (uint64_t i = 0; i < sample.count; ++i) {
    sample.next[i] = std::exchange(sample.heads[sample.targets[i] & (sample.lists - 1)], i + 1);
  }
  for (uint64_t i = 0; i < sample.count; ++i) sample.out[i] = sample.item(i);
}

}  // namespace

void operate(int id, const void* operation) {
  if (id == kOrder) run(*static_cast<const Order*>(operation));
  if (id == kSample) run(*static_cast<const Sample*>(operation));
  if (id == kNormalize) kernels().normalize(*static_cast<const Normalize*>(operation));
  if (id == kCorrelate) kernels().correlate(*static_cast<const Correlate*>(operation));
}

}  // namespace rocrand_np::cpu
