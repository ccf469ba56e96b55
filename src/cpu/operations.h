// The steps of common/operations.h on the CPU.
#pragma once

#include "../common/operations.h"
#include "interrupts.h"

namespace rocrand_np::cpu {

// `operation` points to the struct that `id` names.
void operate(int id, const void* operation, Poll poll, uint64_t threads);

}  // namespace rocrand_np::cpu
