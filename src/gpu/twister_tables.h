// The device's tables of jumps from the start of a Twister's fill to the start of each run.
#pragma once

#include <list>

#include "jump_tables.h"

namespace rocrand_np::gpu {

// Each run pays for a jump: two for each unit of a large GPU, or four where jumps are cheaper.
template <class E>
constexpr int kTwisterRuns = E::size < 400 ? 512 : 256;

// For the current device. Hold the result until the launch is queued: a table that is no longer
// among the latest is freed, and hipFree waits only for queued work.
template <class E>
std::shared_ptr<void> twister_table(uint32_t variant, uint32_t run) {
  constexpr size_t kKept = 20;  // more than there are lengths of run
  using Key = std::pair<uint32_t, uint32_t>;
  using Latest = std::list<std::pair<Key, std::shared_ptr<void>>>;
  static std::mutex mutex;
  static auto& devices = *new std::map<int, Latest>;  // never destroyed: the runtime may go first
  int device;
  check(hipGetDevice(&device));
  const std::lock_guard<std::mutex> lock(mutex);
  Latest& latest = devices[device];
  for (const auto& [key, table] : latest) {
    if (key == Key{variant, run}) return table;
  }

  const Gf2Ring ring = TwisterJumps<E>::ring(variant);
  const Gf2Polynomial unit = ring.power_of_x(&run, 1);
  std::vector<typename E::Terms> jumps(kTwisterRuns<E>, {{1}});
  for (int i = 1; i < kTwisterRuns<E>; ++i)
    ring.multiply(jumps[i - 1].at, unit.data(), jumps[i].at);
  if (latest.size() == kKept) latest.pop_back();
  const std::shared_ptr<void> table(upload(jumps.data(), jumps.size() * sizeof jumps[0]), hipFree);
  latest.emplace_front(Key{variant, run}, table);
  return table;
}

}  // namespace rocrand_np::gpu
