// The engine list with its types erased. A state is an array of words.
#pragma once

#include <algorithm>

#include "../common/fill.h"

namespace rocrand_np::cpu {

// rocrand_np/engines/engine.h explains the members that an engine has too.
struct EngineInfo {
  int index;  // in Engines
  const char* name;
  const Field* fields;
  int field_count, state_words, seed_words, native_words, spacing_bits, subsequence_bits;
  uint64_t jump_words;  // as many as can be made in the time of a jump, if that is long
  void (*seed)(uint32_t* state, const uint32_t* words);
  void (*seed_rocrand)(uint32_t* state, uint64_t seed, uint32_t variant);
  const char* (*fault)(const uint32_t* state);
  void (*advance)(uint32_t* state, const uint32_t* distance, size_t limbs);
  uint64_t (*native)(uint64_t joined);
  // Moves back to where a tile can start, and returns the number of words.
  uint32_t (*rewind)(uint32_t* state);
  const void* (*lane_jumps)();  // for TileKernel
};

template <class... E>
constexpr size_t max_state_words(List<E...>) {
  return std::max({sizeof(typename E::State)...}) / sizeof(uint32_t);
}
constexpr size_t kMaxStateWords = max_state_words(Engines{});
constexpr int kEngineCount = Engines::size;

const EngineInfo* engine_info(int index);

}  // namespace rocrand_np::cpu
