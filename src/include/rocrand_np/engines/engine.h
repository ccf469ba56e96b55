// What every engine has. An engine is a stream of 32-bit words, given by static members:
//
//   name, State, fields       the state is an array of words, which `fields` names in order
//   next(state)               the next word
//   native_words, native(x)   the published generator's output for so many words, joined
//   seed_words, seed(words)   a sound state from any words
//   seed_rocrand(seed)        the state of rocrand_init(seed, 0, 0), where its seed is one number
//   fault(state)              why the state is unusable, or null
//   spacing_bits              subsequences are 2^spacing_bits words apart...
//   subsequence_bits          ...and 2^subsequence_bits of them do not overlap
//
// A counter-based engine gets most of these from CounterEngine, and twister.h describes that
// family. A linear engine, whose state fits in registers, adds
//
//   Jump                      a polynomial in the step, as an array of words
//   no_jump(), one_step(), compose(a, b)
//   run_bits                  a jump costs little beside 2^run_bits steps
//   jump<L>(state, by)        the state after a jump, which may differ in each lane
//
// and takes lanes in `next` too.
#pragma once

#include "../lanes.h"

namespace rocrand_np {

struct Field {
  const char* name;
  int words;
  int bits = 32;  // of each number, whose low word comes first
};

// Each has its own way to jump and to fill.
enum class Family { linear, counter, twister };

struct Engine {
  static constexpr Family family = Family::linear;
  static constexpr int native_words = 1;
  static RR_INLINE uint64_t native(uint64_t joined) { return joined; }
};

}  // namespace rocrand_np
