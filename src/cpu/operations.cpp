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

void sort_bucket(const Order order, const uint64_t* entries, uint64_t* sorted, uint64_t count) {
  const uint64_t places = smaller<uint64_t>(order.buckets.items, Buckets::kPlaces);
  uint32_t starts[Buckets::kPlaces + 1];
  std::fill_n(starts, places + 1, 0);
  for (uint64_t i = 0; i < count; ++i) ++starts[Buckets::place(entries[i]) + 1];
  std::partial_sum(starts, starts + places, starts);
  for (uint64_t i = 0; i < count; ++i) sorted[starts[Buckets::place(entries[i])]++] = entries[i];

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
  for (uint64_t i = 0; i < count; ++i) sorted[i] = order.buckets.index(sorted[i]);
}

void run(const Order order, Poll poll, uint64_t threads) {
  constexpr uint64_t capacity = Buckets::capacity();
  uint64_t* const starts = order.buckets.scratch;
  uint64_t* const entries = std::fill_n(starts, order.buckets.count() + 1, 0);
  for_each(poll, order.buckets.items, [=](uint64_t i) {
    uint64_t bucket;
    const uint64_t entry = order.entry(i, order.key(i), bucket), at = starts[bucket]++;
    if (at == capacity) throw std::runtime_error("the keys of an order are not random");
    uint64_t* const to = entries + bucket * capacity + at;
    *to = entry;
    __builtin_prefetch(to + 8, 1);
  });
  std::exclusive_scan(starts, entries, starts, uint64_t{0});
  share(poll, threads, order.buckets.count(), 16, [&](uint64_t i, uint64_t count) {
    for (; count--; ++i)
      sort_bucket(order, entries + i * capacity, order.data + starts[i], starts[i + 1] - starts[i]);
  });
}

template <class F>
void in_parallel(Poll poll, uint64_t threads, uint64_t count, F f) {
  share(poll, threads, count, 1 << 15, [f](uint64_t i, uint64_t length) {
    while (length--) f(i++);
  });
}

void shuffle_array(const Sample sample, Poll poll, uint64_t threads) {
  const auto target = [=](uint64_t i) -> uint32_t& { return sample.words[3 * i]; };
  uint32_t* const items = reinterpret_cast<uint32_t*>(sample.scratch + sample.after_words());
  in_parallel(poll, threads, sample.count, [=](uint64_t i) { target(i) = sample.target(i); });
  in_parallel(poll, threads, sample.population, [=](uint64_t i) { items[i] = i; });
  for_each(poll, sample.count, [=](uint64_t i) {
    __builtin_prefetch(items + target(std::min(i + 32, sample.count - 1)), 1);
    sample.out[i] = std::exchange(items[target(i)], items[i]);
  });
}

// The steps whose targets agree in their low bits form a list. A link is a step plus 1, or 0.
struct StepLists {
  struct Step {
    uint64_t target, next;
  };
  Step* steps;
  uint64_t* heads;
  uint64_t count;  // a power of two

  uint64_t* head(uint64_t place) const { return heads + (place & (count - 1)); }

  uint64_t item(uint64_t step) const {
    for (uint64_t place = steps[step].target;; place = step) {
      uint64_t link = *head(place);  // a list runs from its latest step
      while (link && (link > step || steps[link - 1].target != place)) link = steps[link - 1].next;
      if (!link) return place;
      step = link - 1;
    }
  }
};

void run(const Sample sample, Poll poll, uint64_t threads) {
  if (!sample.lists()) return shuffle_array(sample, poll, threads);
  uint64_t* const rest = sample.scratch + sample.after_words();
  auto* const steps = reinterpret_cast<StepLists::Step*>(rest);
  const StepLists lists{steps, rest + 2 * sample.count, sample.lists()};
  const auto head_ahead = [=](uint64_t i, uint64_t by) {
    return lists.head(steps[std::min(i + by, sample.count - 1)].target);
  };
  in_parallel(poll, threads, sample.count, [=](uint64_t i) { steps[i].target = sample.target(i); });
  in_parallel(poll, threads, lists.count, [=](uint64_t i) { lists.heads[i] = 0; });
  for_each(poll, sample.count, [=](uint64_t i) {
    __builtin_prefetch(head_ahead(i, 32), 1);
    steps[i].next = std::exchange(*lists.head(steps[i].target), i + 1);
  });
  in_parallel(poll, threads, sample.count, [=](uint64_t i) {
    __builtin_prefetch(head_ahead(i, 32));
    __builtin_prefetch(steps + *head_ahead(i, 16) - 1);
    sample.out[i] = lists.item(i);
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
