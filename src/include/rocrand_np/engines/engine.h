// What every engine has. An engine is a stream of 32-bit words, given by static members:
//
//   name, State, fields       the state is an array of words, which `fields` names in order
//   next(state)               the next word
//   native(word)              the published generator's output for that word
//   seed_words, seed(words)   a sound state from any words
//   seed_rocrand(seed)        the state of rocrand_init(seed, 0, 0)
//   fault(state)              why the state is unusable, or null
//   spacing_bits              subsequences are 2^spacing_bits words apart...
//   subsequence_bits          ...and 2^subsequence_bits of them do not overlap
//
// A counter-based engine gets most of these from CounterEngine. A linear one adds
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
};

struct Engine {
  static constexpr bool counter_based = false;
  static RR_INLINE uint64_t native(uint32_t word) { return word; }
};

}  // namespace rocrand_np
