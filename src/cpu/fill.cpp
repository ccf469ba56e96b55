#include "fill.h"

#include <future>
#include <system_error>

#include "instruction_sets.h"
#include "parameters.h"

namespace rocrand_np::cpu {
namespace {

// Turns words into a fill's elements.
class Converter {
 public:
  Converter(const Fill& fill, const DistributionInfo& info, uint64_t count)
      : fill_(fill),
        info_(info),
        fast_(info.takes_fast_path(fill)),
        parameters_(fill, info.drawing_parameters, fill.arrays ? count : 0) {}

  void operator()(const uint32_t* words, void* values, uint64_t first, size_t count) {
    if (fill_.arrays) parameters_.gather(first, count);
    kernels().transform[fill_.distribution]({words, values, count, parameters_.columns,
                                             !fill_.arrays, fast_, fill_.item_bytes,
                                             fill_.columns});
  }

 private:
  const Fill& fill_;
  const DistributionInfo& info_;
  const bool fast_;
  ParameterBuffer parameters_;
};

// For values as wide as their words, which the engine writes where the values will stand.
void fill_in_place(WordStream& stream, const Fill& fill, const DistributionInfo& info,
                   uint64_t first, uint64_t count) {
  Converter convert(fill, info, count);
  uint32_t* const out = static_cast<uint32_t*>(fill.out);
  uint32_t *done = out + first * info.words, *made = done;
  uint32_t* const end = done + count * info.words;
  const int shift = info.words / 2;
  while (made != end) {
    made += stream.read_some(made, end - made);
    // Stopping at a cache line leaves the next transform aligned, and never splits a value.
    uint32_t* const stop = made - (made == end ? 0 : reinterpret_cast<uintptr_t>(made) % 64 / 4);
    if (stop <= done || fill.distribution == 0) continue;
    convert(done, done, (done - out) >> shift, (stop - done) >> shift);
    done = stop;
  }
}

void fill_through_buffer(WordStream& stream, const Fill& fill, const DistributionInfo& info,
                         uint64_t first, uint64_t count) {
  Converter convert(fill, info, count);
  alignas(64) uint32_t words[kTileWords], values[kTileWords];
  const size_t most = kTileWords / info.words / 16 * 16;
  for (const uint64_t end = first + count; first < end; first += count) {
    count = std::min<uint64_t>(end - first, most);
    for (size_t made = 0, wanted = count * info.words; made < wanted;)
      made += stream.read_some(words + made, wanted - made);
    void* const out = static_cast<char*>(fill.out) + first * fill.columns * fill.item_bytes;
    const bool direct = info.has_rows || info.lane_bytes == fill.item_bytes;
    convert(words, direct ? out : values, first, count);
    if (!direct) kernels().narrow(values, info.kind, info.lane_bytes, out, fill.item_bytes, count);
  }
}

// One thread's work.
void fill_range(WordStream& stream, const Fill& fill, uint64_t first, uint64_t count) {
  const DistributionInfo& info = *distribution_info(fill.distribution);
  const bool in_place =
      !info.has_rows && 4 * info.words == fill.item_bytes && info.lane_bytes == fill.item_bytes;
  (in_place ? fill_in_place : fill_through_buffer)(stream, fill, info, first, count);
}

// Runs `work` on up to `threads` threads, this one included. None outlives the call, so a fork
// never inherits a pool.
template <class Work>
void run_on_threads(uint64_t threads, Work work) {
  std::vector<std::future<void>> helpers;  // each waits in its destructor, and passes errors on
  helpers.reserve(threads);
  try {
    while (helpers.size() + 1 < threads) helpers.push_back(std::async(std::launch::async, work));
  } catch (const std::system_error&) {  // the threads that did start take the others' share
  }
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace

int check_parameters(const Fill& fill) {
  const DistributionInfo& info = *distribution_info(fill.distribution);
  Rules rules{fill.largest, fill.is_signed};
  if (!fill.arrays) return info.check_scalars(rules, fill.scalars), rules.broken;
  ParameterBuffer parameters(fill, info.parameters, fill.count);
  int broken = Rules::none;
  for (uint64_t first = 0; first < fill.count; first += parameters.capacity()) {
    const size_t count = std::min<uint64_t>(parameters.capacity(), fill.count - first);
    parameters.gather(first, count);
    broken = std::min(broken, info.check(rules, parameters.columns, count));
  }
  return broken;
}

Rules describe_rule(const Fill& fill, int number) {
  Rules rules{fill.largest, fill.is_signed, number};
  distribution_info(fill.distribution)->check_scalars(rules, fill.scalars);
  return rules;
}

void fill(WordStream& stream, const Fill& fill, uint64_t first, uint64_t count, uint64_t threads) {
  const uint64_t words = distribution_info(fill.distribution)->words;
  const uint64_t jump_words = stream.engine()->jump_words;
  threads =
      std::min(threads, count * words * fill.columns / std::max(kWordsPerThread, 2 * jump_words));
  if (threads < 2) return fill_range(stream, fill, first, count);

  // Several chunks for each thread even out slow cores, where jumps are cheap. Large ones keep two
  // threads from faulting on the same huge page.
  const uint64_t share =
      jump_words ? (count - 1) / threads + 1 : std::min<uint64_t>(count / (4 * threads), 1 << 20);
  const uint64_t chunk = share / kTileWords * kTileWords + kTileWords;
  uint32_t start[kMaxStateWords], end[kMaxStateWords];
  stream.get_state(start);
  std::atomic<uint64_t> taken{0};
  run_on_threads(threads, [&] {
    WordStream own(stream.engine());
    for (uint64_t at; (at = taken.fetch_add(chunk)) < count;) {
      own.set_state(start);
      own.skip(at * words);
      fill_range(own, fill, first + at, std::min(chunk, count - at));
      if (count - at <= chunk) own.get_state(end);
    }
  });
  stream.set_state(end);
}

}  // namespace rocrand_np::cpu
