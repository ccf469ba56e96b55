// The inner loops of a CPU fill, which are compiled once for each instruction set.
//
// An engine writes a tile of words where the values will stand, and a distribution then turns them
// into values while they are in cache. So there is a loop for each engine and for each
// distribution, not for each pair.
#pragma once

#include "../common/fill.h"

namespace rocrand_np::cpu {

constexpr int kTileWords = 2048;

// The most that one transform may cover: a tile, and what an aligned one left over.
constexpr int kMaxTransformWords = kTileWords + 32;

// A linear engine's lanes start at multiples of 2^kLaneBits words into a tile.
constexpr int kLaneBits = 6;

// Writes a tile and moves `state` past it. A counter-based state must stand at the start of a
// block. A linear one needs jump_multiples(kLaneBits, ...) across a tile. The tile at `next` is
// prefetched.
using TileKernel = void(void* state, const void* lane_jumps, uint32_t* out, const uint32_t* next);

// Turns the words at `data` into `count` values. `a` and `b` point to the parameters: one each if
// `scalars`, and otherwise `count` each, followed by 64 readable bytes.
using TransformKernel = void(void* data, size_t count, const void* a, const void* b, bool scalars);

struct Kernels {
  TileKernel* tile[Engines::size];
  TransformKernel* transform[Distributions::size];
};

extern const Kernels kernels_avx512, kernels_avx2, kernels_baseline;

}  // namespace rocrand_np::cpu
