// The engine list. The CPU fills, the GPU library, the bindings and the tests all follow it.
#pragma once

#include "engines/mrg31k3p.h"
#include "engines/philox.h"
#include "engines/xorwow.h"

namespace rocrand_np {

template <class... Items>
struct List {
  static constexpr int size = sizeof...(Items);
};

using Engines = List<Philox4x32_10, MRG31k3p, XORWOW>;

}  // namespace rocrand_np
