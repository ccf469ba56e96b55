#include "operations.h"

#include <algorithm>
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

void sort_bucket(const Order order, uint64_t bucket) {
  const uint64_t* const entries = order.entries + bucket * order.kCapacity;
  uint64_t* const sorted = order.data + order.starts[bucket];
  const uint64_t count = order.starts[bucket + 1] - order.starts[bucket];
  const uint64_t places = smaller<uint64_t>(order.count, order.kPlaces);
  uint32_t starts[Order::kPlaces + 1];
  std::fill_n(starts, places + 1, 0);
  for (uint64_t i = 0; i < count; ++i) ++starts[order.place(entries[i]) + 1];
  std::partial_sum(starts, starts + places, starts);
  for (uint64_t i = 0; i < count; ++i) sorted[starts[order.place(entries[i])]++] = entries[i];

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
  uint64_t* const end = std::fill_n(order.starts, order.buckets() + 1, 0);
  for_each(poll, order.count, [order](uint64_t i) {
    uint64_t bucket;
    const uint64_t entry = order.entry(i, bucket), at = order.starts[bucket]++;
    if (at == order.kCapacity) throw std::runtime_error("the keys of an order are not random");
    uint64_t* const to = order.entries + bucket * order.kCapacity + at;
    *to = entry;
    __builtin_prefetch(to + 8, 1);
  });
  std::exclusive_scan(order.starts, end, order.starts, uint64_t{0});
  share(poll, threads, order.buckets(), 16, [&](uint64_t bucket, uint64_t count) {
    while (count--) sort_bucket(order, bucket++);
  });
}

void run(const Sample sample, Poll poll, uint64_t threads) {
  const auto ahead = [sample](uint64_t i, uint64_t by) {
    return sample.steps[std::min(i + by, sample.count - 1)].target;
  };
  const auto in_parallel = [&](uint64_t count, auto f) {
    share(poll, threads, count, 1 << 15, [f](uint64_t i, uint64_t length) {
      while (length--) f(i++);
    });
  };
  in_parallel(sample.count, [sample](uint64_t i) { sample.steps[i].target = sample.target(i); });
  if (!sample.lists) {
    uint32_t* const items = reinterpret_cast<uint32_t*>(sample.heads);
    in_parallel(sample.population, [items](uint64_t i) { items[i] = i; });
    return for_each(poll, sample.count, [sample, items, ahead](uint64_t i) {
      __builtin_prefetch(items + ahead(i, 32), 1);
      sample.out[i] = std::exchange(items[sample.steps[i].target], items[i]);
    });
  }
  in_parallel(sample.lists, [sample](uint64_t i) { sample.heads[i] = 0; });
  for_each(poll, sample.count, [sample, ahead](uint64_t i) {
    __builtin_prefetch(sample.head(ahead(i, 32)), 1);
    sample.steps[i].next = std::exchange(*sample.head(sample.steps[i].target), i + 1);
  });
  in_parallel(sample.count, [sample, ahead](uint64_t i) {
    __builtin_prefetch(sample.head(ahead(i, 32)));
    __builtin_prefetch(sample.steps + *sample.head(ahead(i, 16)) - 1);
    sample.out[i] = sample.item(i);
  });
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
