// The device's tables of jumps from the start of a fill to the start of each thread's run.
#pragma once

#include <rocrand_np/advance.h>

#include <map>
#include <memory>
#include <mutex>

#include "platform.h"

namespace rocrand_np::gpu {

// A thread's number is two digits in this base, and the table has a jump for each.
constexpr int kDigitBits = 11;
constexpr uint32_t kDigits = 1 << kDigitBits;

// Copies on a stream of its own, so as not to wait for the caller's queued work.
inline void* upload(const void* data, size_t bytes) {
  void* memory;
  check(hipMalloc(&memory, bytes));
  std::unique_ptr<void, hipError_t (*)(void*)> memory_owner(memory, hipFree);
  hipStream_t stream;
  check(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  std::shared_ptr<void> stream_owner(stream, hipStreamDestroy);
  check(hipMemcpyAsync(memory, data, bytes, hipMemcpyHostToDevice, stream));
  check(hipStreamSynchronize(stream));
  return memory_owner.release();
}

// For runs of 2^run_bits words on the current device: the low digit's jumps, then the high
// digit's. Made on first use and kept for good.
template <class E>
const typename E::Jump* jump_table(int run_bits) {
  static std::mutex mutex;
  static std::map<std::pair<int, int>, void*> tables;
  int device;
  check(hipGetDevice(&device));
  const std::lock_guard<std::mutex> lock(mutex);
  void*& table = tables[{device, run_bits}];
  if (!table) {
    auto jumps = jump_multiples<E>(run_bits, kDigits);
    const auto high = jump_multiples<E>(run_bits + kDigitBits, kDigits);
    jumps.insert(jumps.end(), high.begin(), high.end());
    table = upload(jumps.data(), jumps.size() * sizeof jumps[0]);
  }
  return static_cast<const typename E::Jump*>(table);
}

}  // namespace rocrand_np::gpu
