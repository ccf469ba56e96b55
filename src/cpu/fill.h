// Bulk fills on the CPU.
#pragma once

#include "word_stream.h"

namespace rocrand_np::cpu {

// Below this many words for each thread, starting one costs more than it saves.
constexpr uint64_t kWordsPerThread = 1 << 18;

// The first fault among the parameters of the fill's elements. `out` is not used.
Fault check_parameters(const Fill& fill);

// Writes `count` of the fill's elements from number `first`, and moves the stream past their words.
void fill(WordStream& stream, const Fill& fill, uint64_t first, uint64_t count, int threads);

}  // namespace rocrand_np::cpu
