// A call of rocRAND's host API, as the bindings describe it to either device.
#pragma once

#include <rocrand/layer/states.h>
#include <rocrand/layer/table.h>

#include "../fill.h"

namespace rocrand_np::roc {

// Only Sobol points tell long words from others.
enum Kind : int {
  kWords,
  kUniformHalf,
  kUniformFloat,
  kUniformDouble,
  kNormalHalf,
  kNormalFloat,
  kNormalDouble,
  kPoisson,
  kLongWords
};

template <Kind K>
struct KindTag {
  static constexpr Kind kind = K;
};
template <class... More>
using KindsAnd = List<KindTag<kWords>, KindTag<kUniformHalf>, KindTag<kUniformFloat>,
                      KindTag<kUniformDouble>, KindTag<kNormalHalf>, KindTag<kNormalFloat>,
                      KindTag<kNormalDouble>, KindTag<kPoisson>, More...>;
using Kinds = KindsAnd<>;
using PointKinds = KindsAnd<KindTag<kLongWords>>;

// In the order of rocRAND's type numbers, from 401.
using HostEngines = List<XORWOW, MRG32k3a, MTGP32, Philox4x32_10, MRG31k3p, LFSR113, MT19937,
                         Threefry2x32_20, Threefry2x64_20, RocThreefry4x32_20, RocThreefry4x64_20>;

struct Parameters {
  double mean, stddev;  // or for Poisson counts, the rate
  float mean_float, stddev_float;
  bool exponentiate;
  Table table;  // of no entries if a rounded normal stands in
};

struct Call {
  int kind, item_bytes;
  char* out;
  uint64_t bytes;
  Parameters parameters;
};

// A pseudo-random generator's place in its order.
struct Place {
  int engine;          // in HostEngines
  uint32_t start[17];  // a linear engine's seeded state, or a counter-based one's present one
  uint64_t seed, offset;
  uint32_t* states;        // of the lanes or the Twisters, on the generator's device
  uint32_t cursor, width;  // the next lane, or MT19937's next group and the inputs of its last
};

// Stores the group that starts at byte `at`, or as much as the call wants. An xor of each byte's
// place with `flip` can reverse the values.
template <int N>
RR_INLINE void put_bytes(const Call& call, uint64_t at, const Array<uint32_t, N>& group,
                         uint32_t flip = 0) {
  RR_UNROLL
  for (uint32_t i = 0; i < 4 * N; ++i) {
    if (at + (i ^ flip) < call.bytes)
      call.out[at + (i ^ flip)] = static_cast<char>(group[i / 4] >> i % 4 * 8);
  }
}

}  // namespace rocrand_np::roc
