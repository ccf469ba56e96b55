// Instantiates every distribution, as a user's program or kernel would.
#include "../../src/common/fill.h"

using namespace rocrand_np;

#if !defined(__CUDACC__)
#define __global__
#endif

template <class D>
__global__ void draw_one(const uint32_t* words, const typename D::Parameters* p,
                         typename D::Type* out) {
  if constexpr (D::form == Form::row) {
    D::value(Scalar{}, join_words<D>(words), *p,
             [&](uint64_t i, uint64_t count) { out[i] = count; });
  } else {
    *out = D::value(Scalar{}, join_words<D>(words), D::prepare(*p));
  }
}

template <class... D>
auto addresses(List<D...>) {
  return Array<void*, sizeof...(D)>{{reinterpret_cast<void*>(draw_one<D>)...}};
}

auto kept = addresses(Distributions{});
