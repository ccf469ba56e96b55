// Letting Ctrl-C stop long work.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>

namespace rocrand_np::cpu {

// Returns nonzero if the work must stop. The bindings then hold the error to raise.
using Poll = int (*)();

// Calls part(first, end) for each `step` of `count` items, and polls between them.
template <class Part>
void in_steps(Poll poll, uint64_t count, uint64_t step, Part part) {
  for (uint64_t first = 0; first < count; first += step) {
    if (first && poll()) throw std::runtime_error("interrupted");
    part(first, std::min(count, first + step));
  }
}

// The same for f(i), where each is a memory access or so.
template <class F>
void for_each(Poll poll, uint64_t count, F f) {
  in_steps(poll, count, 1 << 19, [f](uint64_t i, uint64_t end) {
    for (; i < end; ++i) f(i);
  });
}

}  // namespace rocrand_np::cpu
