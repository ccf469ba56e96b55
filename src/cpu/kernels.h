// The inner loops of a CPU fill, which are compiled once for each instruction set.
//
// An engine writes a tile of words where the values will stand, and a distribution then turns them
// into values while they are in cache. So there is a loop for each engine and for each
// distribution, not for each pair.
#pragma once

#include <rocrand_np/twister_jumps.h>

#include "../common/operations.h"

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

// How far past their count the parameters of a Transform must be readable, and valid.
constexpr size_t kVectorSlack = 64;

// Turns words into `count` elements, which may replace them if they take as much room.
struct Transform {
  const uint32_t* words;
  void* values;  // as wide as the distribution's lanes, or for rows as `item_bytes`
  size_t count;
  const void* const* parameters;  // a column of each
  bool scalars, fast;             // whether each column is constant, and D::Fast applies
  int item_bytes;
  uint64_t columns;
};

struct Kernels {
  int vector_bytes;
  TileKernel* tile[Engines::size];
  AddRows* add_rows[Engines::size];  // for the Twisters
  void (*transform[Distributions::size])(Transform);
  void (*narrow)(const void* from, char kind, int from_bytes, void* to, int bytes, size_t count);
  // For Sobol points: out = (sheet ^= flips), and out = sheet ^ a repeated pair of words.
  void (*flip)(void* sheet, const void* flips, uint32_t* out, size_t words);
  void (*spread)(const void* sheet, uint64_t pair, uint32_t* out, size_t words);
  void (*normalize)(Normalize);
  void (*correlate)(Correlate);
};

extern const Kernels kernels_avx512, kernels_avx2, kernels_baseline;

}  // namespace rocrand_np::cpu
