// Bulk fills on the CPU.
#pragma once

#include "distribution_info.h"
#include "interrupts.h"
#include "threads.h"
#include "word_stream.h"

namespace rocrand_np::cpu {

// The first rule that the parameters of any element break, or Rules::none. `out` is not used.
int check_parameters(const Fill& fill, Poll poll);

// The result has that rule's message and kind.
Rules describe_rule(const Fill& fill, int number);

// Writes `count` of the fill's elements from number `first`, and moves the stream past their words.
void fill(WordStream& stream, const Fill& fill, uint64_t first, uint64_t count, uint64_t threads);

}  // namespace rocrand_np::cpu
