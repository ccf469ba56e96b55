// Bringing together items whose places are known and evenly spread. They go to a bucket of 2^11
// places, and then to one place in it, which leaves very few to compare.
#pragma once

#include "fill.h"

namespace rocrand_np {

struct Buckets {
  uint64_t items;
  uint64_t* scratch;
  int index_bits;  // enough for `items`

  static constexpr int kPlaceBits = 11, kPlaces = 1 << kPlaceBits;
  static constexpr int kLabelBits = 10;  // of the bucket's number, which an entry keeps

  // Room for the items of 2^bits buckets. Their chance of more is below 10^-50.
  static RR_INLINE constexpr uint32_t capacity(int bits = 0) {
    return ((kPlaces + 16) << bits) + (776 << (bits + 1) / 2);
  }

  RR_INLINE uint64_t count() const { return (items + kPlaces - 1) / kPlaces; }

  // An entry is a label, the place within the bucket, a fraction of a place, and the index.
  RR_INLINE int fraction_bits() const { return 64 - kLabelBits - kPlaceBits - index_bits; }

  RR_INLINE uint64_t entry(uint64_t position, uint64_t index, uint64_t& bucket) const {
    bucket = position >> (kPlaceBits + fraction_bits());
    return position << index_bits | index;
  }

  static RR_INLINE uint32_t label(uint64_t entry) { return entry >> (64 - kLabelBits); }
  static RR_INLINE uint32_t place(uint64_t entry) {
    return entry >> (64 - kLabelBits - kPlaceBits) & (kPlaces - 1);
  }
  RR_INLINE uint64_t fraction(uint64_t entry) const {
    return entry << (kLabelBits + kPlaceBits) >> (64 - fraction_bits());
  }
  RR_INLINE uint64_t index(uint64_t entry) const {
    return entry & ((uint64_t{1} << index_bits) - 1);
  }
  RR_INLINE bool tie(uint64_t a, uint64_t b) const { return (a ^ b) >> index_bits == 0; }
};

inline Buckets buckets_for(uint64_t items, uint64_t* scratch) {
  return {items, scratch, items < 2 ? 0 : 64 - __builtin_clzll(items - 1)};
}

// A GPU's stores must come in runs, so it deals to few bins at a time: first to parts of 2^bits
// buckets, and then from some parts together to their buckets.
struct Levels {
  static constexpr uint32_t kBins = 1 << Buckets::kLabelBits;
  int bits;
  uint64_t parts, together;  // the latter is 0 if each part is a bucket
  uint64_t counters;         // the scratch that a 32-bit count of each part and bucket takes

  explicit Levels(const Buckets& buckets) {
    const bool is_flat = buckets.count() <= kBins;
    const int half = (buckets.index_bits - Buckets::kPlaceBits + 1) / 2;
    bits = is_flat ? 0 : smaller(half, Buckets::kLabelBits);
    parts = (buckets.count() + (1 << bits) - 1) >> bits;
    together = is_flat ? 0 : smaller<uint64_t>(parts, 8192 >> bits);
    counters = (parts + (parts << bits) + 31) / 32 * 16;
  }
};

// The numbers of scratch that `items` need.
inline uint64_t bucket_scratch(uint64_t items, bool on_gpu) {
  const Buckets buckets = buckets_for(items, nullptr);
  if (!on_gpu)
    return buckets.count() + 1 +
           (buckets.count() == 1 ? items : buckets.count() * Buckets::capacity());
  const Levels levels(buckets);
  return levels.counters + levels.parts * Buckets::capacity(levels.bits) +
         (levels.together << levels.bits) * Buckets::capacity();
}

}  // namespace rocrand_np
