// Fills from Sobol points. A line of the output is cut into sheets of 2^k points. Each thread keeps
// its 16 bytes' place in a sheet, and goes from one sheet to the next with an xor.
#pragma once

#include "../common/points.h"
#include "lanes.h"

namespace rocrand_np::gpu {

constexpr int kPointThreads = 256;

// Leaves the words for the general kernel.
template <class Word>
struct Coordinates : Distribution<Coordinates<Word>, Word, 0> {
  template <class L, class P>
  static __device__ Word value(const L&, Word bits, const P&) {
    if constexpr (sizeof bits == 8) return bits << 32 | bits >> 32;
    return bits;
  }
};

template <class D>
struct PointArguments {
  Points points;
  char* out;
  int item_bytes, k;
  uint32_t blocks_across, blocks_along, steps;  // of a sheet, of a line, and for each thread
  Ready<D> ready;
};

template <class D>
__global__ void __launch_bounds__(kPointThreads) points_kernel(PointArguments<D> args) {
  using T = typename D::Type;
  using Word = Bits<Scalar, T>;
  constexpr int kOwn = 16 / sizeof(T);
  const LanesFor<D> lanes(args.ready);
  const Points& points = args.points;
  const uint32_t period = points.period(), sheet = period << args.k;
  const uint32_t across = blockIdx.x % args.blocks_across, along = blockIdx.x / args.blocks_across;
  const uint32_t line = along / args.blocks_along,
                 place = (across * kPointThreads + threadIdx.x) * kOwn;
  if (place >= sheet) return;

  // Places shift back so that stores are aligned, which puts the first few before the line.
  const uint64_t length = points.line_length();
  char* const out = args.out + line * length * args.item_bytes;
  const uint32_t shift = reinterpret_cast<uintptr_t>(out) / sizeof(T) % kOwn;
  const uint64_t first_sheet = uint64_t{along % args.blocks_along} * args.steps;
  uint64_t element = first_sheet * sheet + place - shift;

  // The thread's points have at most two values of index >> k, so those behind follow a step later.
  Word x[kOwn], always[kOwn], often[kOwn];
  uint32_t dimensions[kOwn];
  bool behind[kOwn];
  uint64_t index = 0;
  RR_UNROLL
  for (int i = kOwn - 1; i >= 0; --i) {
    const uint32_t ahead = sheet + place + i - shift, dimension = line + ahead % period;
    const uint64_t own = points.first + ((first_sheet - 1) << args.k) + ahead / period;
    if (i == kOwn - 1) index = own;
    behind[i] = (own ^ index) >> args.k;
    const SobolColumn<Word> column = points.column<Word>(dimensions[i] = dimension);
    x[i] = points.entry<Word>(own, dimension);
    always[i] = column[args.k - 1], often[i] = column[args.k];
  }

  // Whether every step is one whole store.
  const bool whole = args.item_bytes == sizeof(T) && element < length &&
                     element + uint64_t{args.steps - 1} * sheet + kOwn <= length;
  uint32_t last_row = sobol_row(index, args.k);
  RR_NO_UNROLL
  for (uint32_t step = 0; step < args.steps; ++step, element += sheet) {
    Array<T, kOwn> values;
    RR_UNROLL
    for (int i = 0; i < kOwn; ++i)
      values[i] =
          D::value(lanes, join_words<D>(bit_cast<Array<uint32_t, D::words>>(x[i]).at), args.ready);
    if (__builtin_expect(whole, 1) ||
        (element < length && element + kOwn <= length && args.item_bytes == sizeof(T))) {
      store_values(out + element * sizeof(T), bit_cast<Quad>(values));
    } else {
      RR_UNROLL
      for (int i = 0; i < kOwn; ++i) {
        if (element + i < length) put_item(out, element + i, args.item_bytes, values[i]);
      }
    }
    const uint32_t row = sobol_row(index += uint64_t{1} << args.k, args.k);
    if (!behind[0] && row == static_cast<uint32_t>(args.k)) {  // every other step needs no loads
      RR_UNROLL
      for (int i = 0; i < kOwn; ++i) x[i] ^= always[i] ^ often[i];
    } else {
      const uint32_t now = row * points.dimensions, late = last_row * points.dimensions;
      RR_UNROLL
      for (int i = 0; i < kOwn; ++i)
        x[i] ^= always[i] ^
                static_cast<const Word*>(points.table)[dimensions[i] + (behind[i] ? late : now)];
    }
    last_row = row;
  }
}

template <class D>
void launch_points(const Points& points, const Fill& fill, const Ready<D>& ready,
                   hipStream_t stream) {
  constexpr uint32_t own = 16 / sizeof(typename D::Type), span = own * kPointThreads;
  const uint32_t period = points.period(), lines = points.dimensions / period;
  int k = 2;  // whole blocks, or enough that the last one wastes little
  while ((period << k) % span && period << k < 8 * span && uint64_t{1} << k < points.count) ++k;
  const uint32_t sheet = period << k, across = divide_up(sheet, span);
  const uint64_t sheets = divide_up(points.line_length() + own - 1, sheet);
  // Enough steps to pay for finding the first points, shared evenly among a line's blocks.
  const uint64_t most = fill.count * D::words < 1 << 20   ? 1
                        : fill.count * D::words < 1 << 25 ? 16
                                                          : 96;
  const uint32_t along = divide_up(sheets, most), steps = divide_up(sheets, along);
  launch(points_kernel<D>, uint64_t{across} * along * lines, kPointThreads, stream,
         PointArguments<D>{points, static_cast<char*>(fill.out), fill.item_bytes, k, across, along,
                           steps, ready});
}

}  // namespace rocrand_np::gpu
