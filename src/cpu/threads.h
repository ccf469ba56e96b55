// Sharing a fill among threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <future>
#include <system_error>
#include <vector>

namespace rocrand_np::cpu {

// Below this many words for each thread, starting one costs more than it saves.
constexpr uint64_t kWordsPerThread = 1 << 18;

// Calls part(first, length) for the chunks of `count` items, on up to `threads` threads, this one
// included. None outlives the call, so a fork never inherits a pool.
template <class Part>
void in_chunks(uint64_t threads, uint64_t count, uint64_t chunk, Part part) {
  std::atomic<uint64_t> taken{0};
  const auto work = [&] {
    for (uint64_t at; (at = taken.fetch_add(chunk)) < count;) part(at, std::min(chunk, count - at));
  };
  std::vector<std::future<void>> helpers;  // each waits in its destructor, and passes errors on
  helpers.reserve(threads);
  try {
    while (helpers.size() + 1 < threads) helpers.push_back(std::async(std::launch::async, work));
  } catch (const std::system_error&) {  // the threads that did start take the others' share
  }
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace rocrand_np::cpu
