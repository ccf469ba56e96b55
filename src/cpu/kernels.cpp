// Compiled once for each instruction set, with RR_KERNELS naming the result.
#include "kernels.h"

#include "tiles.h"
#include "transforms.h"

namespace {

void flip(void* sheet, const void* flips, uint32_t* out, size_t words) {
  const auto step = [&](auto zero, size_t i) RR_LAMBDA {
    using V = decltype(zero);
    uint32_t* const at = static_cast<uint32_t*>(sheet) + i;
    const V x = load<V>(at) ^ load<V>(static_cast<const uint32_t*>(flips) + i);
    store(at, x), store(out + i, x);
  };
  size_t i = 0;
  for (; i + kLanes <= words; i += kLanes) prefetch(out + i + kTileWords, kLanes), step(U32{}, i);
  for (; i < words; ++i) step(uint32_t{}, i);
}

void spread(const void* sheet, uint64_t pair, uint32_t* out, size_t words) {
  const auto* from = static_cast<const uint32_t*>(sheet);
  size_t i = 0;
  for (; i + kLanes <= words; i += kLanes) {
    prefetch(out + i + kTileWords, kLanes);
    store(out + i, load<Simd::U64>(from + i) ^ pair);
  }
  for (; i < words; ++i)
    out[i] = load<uint32_t>(from + i) ^ static_cast<uint32_t>(pair >> i % 2 * 32);
}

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

template <class E>
void add_rows([[maybe_unused]] const uint32_t* (&from)[8], [[maybe_unused]] uint32_t* sum) {
  if constexpr (E::family == Family::twister) TwisterJumps<E>::add_rows(from, sum);
}

template <class... E, class... D>
constexpr Kernels make_kernels(List<E...>, List<D...>) {
  return {kVectorBytes, {tile<E>...}, {add_rows<E>...}, {transform<D>...}, narrow,
          flip,         spread,       normalize,        correlate};
}

}  // namespace

const Kernels rocrand_np::cpu::RR_KERNELS = make_kernels(Engines{}, Distributions{});
