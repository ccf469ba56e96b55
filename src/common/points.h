// Sobol points as a fill's source of words, in place of an engine.
#pragma once

#include <rocrand_np/sobol.h>

#include "fill.h"

namespace rocrand_np {

// An element takes one coordinate. The table's entries are as wide as the distribution's words, and
// lie in memory as those would: the high word first.
struct Points {
  const void* table;  // kSobolRows by `dimensions`
  uint32_t dimensions;
  bool fortran;
  uint64_t first, count;  // of the points
  uint32_t last_word;     // is xored into each entry's second word

  // The output is lines, in each of which this many dimensions take turns.
  RR_INLINE uint32_t period() const { return fortran ? 1 : dimensions; }
  RR_INLINE uint64_t line_length() const { return count * period(); }

  template <class Word>
  RR_INLINE SobolColumn<Word> column(uint32_t dimension) const {
    return {static_cast<const Word*>(table) + dimension, dimensions};
  }
  template <class Word>
  RR_INLINE Word entry(uint64_t index, uint32_t dimension) const {
    return column<Word>(dimension).point(index) ^ static_cast<Word>(uint64_t{last_word} << 32);
  }
};

}  // namespace rocrand_np
