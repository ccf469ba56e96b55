// Compiled once for each instruction set, with RR_KERNELS naming the result.
#include "kernels.h"

#include "tiles.h"
#include "transforms.h"

namespace {

void normalize(const Normalize job) {
  for (uint64_t row = 0, i = 0; row < job.rows; ++row) {
    const auto totals = job.totals(row);
    for (const uint64_t end = i + job.columns; i < end; ++i) job.finish(i, totals);
  }
}

// A strip of the factor stays in cache while rows pass it.
void correlate(const Correlate job) {
  constexpr int kRows = 8, kBand = 64;
  for (uint64_t band = 0; band < job.rows; band += kBand) {
    for (uint64_t column = 0; column < job.columns; column += kLanes / 2) {
      for (uint64_t row = band; row < smaller(band + kBand, job.rows); row += kRows)
        job.block<Simd, kRows>(row, column);
    }
  }
}

template <class... E, class... D>
constexpr Kernels make_kernels(List<E...>, List<D...>) {
  return {{tile<E>...}, {transform<D>...}, narrow, normalize, correlate};
}

}  // namespace

const Kernels rocrand_np::cpu::RR_KERNELS = make_kernels(Engines{}, Distributions{});
