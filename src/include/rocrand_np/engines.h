// The engine list. The CPU fills, the GPU library, the bindings and the tests all follow it.
#pragma once

#include "engines/lfsr113.h"
#include "engines/mrg31k3p.h"
#include "engines/mrg32k3a.h"
#include "engines/mt19937.h"
#include "engines/mtgp32.h"
#include "engines/philox.h"
#include "engines/threefry.h"
#include "engines/xorshift128.h"
#include "engines/xorwow.h"

namespace rocrand_np {

template <class... Items>
struct List {
  static constexpr int size = sizeof...(Items);
};

template <class E, class First, class... Rest>
RR_INLINE constexpr uint64_t index_in(List<First, Rest...>) {
  if constexpr (same_type<E, First>) {
    return 0;
  } else {
    return 1 + index_in<E>(List<Rest...>{});
  }
}

// The first is the default, which the GPU library treats specially.
using Engines = List<Philox4x32_10, MRG31k3p, MRG32k3a, XORWOW, LFSR113, Xorshift128,
                     Threefry2x32_20, Threefry2x64_20, Threefry4x32_20, Threefry4x64_20,
                     RocThreefry4x32_20, RocThreefry4x64_20, MT19937, MTGP32>;

}  // namespace rocrand_np
