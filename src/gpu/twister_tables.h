// The device's tables of jumps from the start of a Twister's fill to the start of each run.
#pragma once

#include <array>
#include <list>

#include "jump_tables.h"

namespace rocrand_np::gpu {

// For the current device. Hold the result until the launch is queued: a table that is no longer
// among the latest is freed, and hipFree waits only for queued work.
template <class E>
std::shared_ptr<void> twister_table(uint32_t variant, uint32_t run, uint32_t runs) {
  constexpr size_t kKept = 20;
  using Key = std::array<uint32_t, 3>;
  using Latest = std::list<std::pair<Key, std::shared_ptr<void>>>;
  static std::mutex mutex;
  static auto& devices = *new std::map<int, Latest>;  // never destroyed: the runtime may go first
  int device;
  check(hipGetDevice(&device));
  const std::lock_guard<std::mutex> lock(mutex);
  Latest& latest = devices[device];
  for (const auto& [key, table] : latest) {
    if (key == Key{variant, run, runs}) return table;
  }

  const Gf2Ring ring = TwisterJumps<E>::ring(variant);
  const auto unit = ring.factor(ring.power_of_x(&run, 1).data());
  std::vector<typename E::Terms> jumps(runs, {{1}});
  for (uint32_t i = 1; i < runs; ++i) ring.multiply(jumps[i - 1].at, unit, jumps[i].at);
  if (latest.size() == kKept) latest.pop_back();
  const std::shared_ptr<void> table(upload(jumps.data(), jumps.size() * sizeof jumps[0]), hipFree);
  latest.emplace_front(Key{variant, run, runs}, table);
  return table;
}

}  // namespace rocrand_np::gpu
