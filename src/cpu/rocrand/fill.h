// rocRAND's host API on the CPU.
#pragma once

#include "../../common/points.h"
#include "../../common/rocrand/call.h"
#include "../kernels.h"

namespace rocrand_np::roc {

struct Cpu {
  const cpu::Kernels* kernels;  // the native ones in use, which also choose ours
  uint64_t threads;
};

// A call that is a multiple of this long, and then the rest, equals the whole call.
constexpr uint64_t kPartBytes = 1 << 21;

size_t bytes_of_states(int engine);

// Seeds place.states. Long work is done a part at a time: start with 0, and pass on what this
// returns until that is 0.
uint32_t start(const Cpu& cpu, const Place& place, uint32_t done);

// Makes a call of at least one value, and moves the place past it. Returns false if it has only
// done a part of some long work that must come first, and is to be called again.
bool fill(const Cpu& cpu, Place& place, const Call& call);

// Writes `count` of the call's values from number `first`.
void fill_points(const Cpu& cpu, const Points& points, const Call& call, uint64_t first,
                 uint64_t count);

}  // namespace rocrand_np::roc
