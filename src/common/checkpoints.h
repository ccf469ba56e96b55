// What a GPU keeps of a Twister between fills.
#pragma once

#include <rocrand_np/config.h>

namespace rocrand_np {

// Sets of terms in device memory: those at the end of the last fill, and checkpoints at even steps
// along the stream, from which blocks of threads can start without a jump. The bindings give the
// memory and order the streams that use it. The GPU library keeps the rest.
struct Checkpoints {
  static constexpr uint32_t kClosest = 1 << 13;  // words between two
  static constexpr uint32_t kMost = 1 << 13;
  static constexpr uint32_t kOwnSlots = 2;  // for the end of a fill, in turn

  void* memory;
  uint32_t slots;  // its size. It may grow between fills, if the contents move with it
  uint64_t taken;  // words since the host's state. Set it to 0 to start from that again

  uint32_t variant, latest;  // the parameter set, and the slot of the next word's terms
  uint32_t count, spacing;   // checkpoint i is (i + 1) spacing words past their origin...
  uint64_t offset;           // ...and the next word this many

  // Looking ahead in proportion to the use so far bounds the work that may be wasted.
  static uint64_t span_for(uint64_t words, uint64_t taken) { return words + 4 * taken; }

  // Enough for a fill to run at full speed.
  static uint32_t slots_for(uint64_t words, uint64_t taken) {
    uint32_t wanted = 1;
    while (wanted < kMost && uint64_t{wanted} * kClosest < span_for(words, taken)) wanted *= 2;
    return kOwnSlots + wanted;
  }
};

}  // namespace rocrand_np
