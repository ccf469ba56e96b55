// Fills from Sobol points on the CPU.
#pragma once

#include "../common/points.h"

namespace rocrand_np::cpu {

// Writes `count` of the fill's elements from number `first`.
void fill_points(const Points& points, const Fill& fill, uint64_t first, uint64_t count,
                 uint64_t threads);

}  // namespace rocrand_np::cpu
