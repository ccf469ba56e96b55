// From a source of words, which has read_some as WordStream does, to part of a fill.
#pragma once

#include "instruction_sets.h"
#include "parameters.h"

namespace rocrand_np::cpu {

// Turns words into a fill's elements.
class Converter {
 public:
  Converter(const Fill& fill, const DistributionInfo& info, uint64_t count)
      : fill_(fill),
        info_(info),
        fast_(info.takes_fast_path(fill)),
        parameters_(fill, info.drawing_parameters, fill.arrays ? count : 0) {}

  void operator()(const uint32_t* words, void* values, uint64_t first, size_t count) {
    if (fill_.arrays) parameters_.gather(first, count);
    kernels().transform[fill_.distribution]({words, values, count, parameters_.columns,
                                             !fill_.arrays, fast_, fill_.item_bytes,
                                             fill_.columns});
  }

 private:
  const Fill& fill_;
  const DistributionInfo& info_;
  const bool fast_;
  ParameterBuffer parameters_;
};

// For values as wide as their words, which the engine writes where the values will stand.
template <class Source>
void fill_in_place(Source& source, const Fill& fill, const DistributionInfo& info, uint64_t first,
                   uint64_t count) {
  Converter convert(fill, info, count);
  uint32_t* const out = static_cast<uint32_t*>(fill.out);
  uint32_t *done = out + first * info.words, *made = done;
  uint32_t* const end = done + count * info.words;
  const int shift = info.words / 2;
  while (made != end) {
    made += source.read_some(made, end - made);
    // Stopping at a cache line leaves the next transform aligned, and never splits a value.
    uint32_t* const stop = made - (made == end ? 0 : reinterpret_cast<uintptr_t>(made) % 64 / 4);
    if (stop <= done || fill.distribution == 0) continue;
    convert(done, done, (done - out) >> shift, (stop - done) >> shift);
    done = stop;
  }
}

template <class Source>
void fill_through_buffer(Source& source, const Fill& fill, const DistributionInfo& info,
                         uint64_t first, uint64_t count) {
  Converter convert(fill, info, count);
  alignas(64) uint32_t words[kTileWords], values[kTileWords];
  const size_t most = kTileWords / info.words / 16 * 16;
  for (const uint64_t end = first + count; first < end; first += count) {
    count = std::min<uint64_t>(end - first, most);
    for (size_t made = 0, wanted = count * info.words; made < wanted;)
      made += source.read_some(words + made, wanted - made);
    void* const out = static_cast<char*>(fill.out) + first * fill.columns * fill.item_bytes;
    const bool direct = info.has_rows || info.lane_bytes == fill.item_bytes;
    convert(words, direct ? out : values, first, count);
    if (!direct) kernels().narrow(values, info.kind, info.lane_bytes, out, fill.item_bytes, count);
  }
}

// One thread's work.
template <class Source>
void fill_range(Source& source, const Fill& fill, uint64_t first, uint64_t count) {
  const DistributionInfo& info = *distribution_info(fill.distribution);
  const bool in_place =
      !info.has_rows && 4 * info.words == fill.item_bytes && info.lane_bytes == fill.item_bytes;
  (in_place ? fill_in_place<Source> : fill_through_buffer<Source>)(source, fill, info, first,
                                                                   count);
}

}  // namespace rocrand_np::cpu
