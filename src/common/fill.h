// A bulk fill, as the bindings describe it to the CPU code and to the GPU library.
#pragma once

#include <rocrand_np/distributions.h>
#include <rocrand_np/engines.h>

namespace rocrand_np {

// A float32 entry is followed by its float64 twin.
using Distributions = List<Words, Random<float>, Random<double>, Uniform<float>, Uniform<double>,
                           Normal<float>, Normal<double>, LogNormal<float>, LogNormal<double>>;
enum DistributionId { kWords = 0, kRandom = 1, kUniform = 3, kNormal = 5, kLogNormal = 7 };

// Few enough for a GPU to unroll. The bindings merge axes, and flatten what still has more.
constexpr int kMaxAxes = 6;

// Where each element finds its two parameters. Axes run from the fastest to the slowest.
struct Broadcast {
  const void* data[2];  // of the output's type
  int axes;             // at least 1
  struct Axis {
    uint64_t length;
    uint64_t stride[2];  // in elements
  } axis[kMaxAxes];
};

struct Fill {
  int distribution;  // an index into Distributions
  void* out;
  uint64_t count;
  double scalars[2];        // the parameters, unless...
  const Broadcast* arrays;  // ...this is set
};

// Whether D::Fast applies: the parameters are scalars, and ones that it can take.
template <class D>
bool takes_fast_path(const Fill& fill) {
  using T = typename D::Type;
  return !fill.arrays && D::is_fast(T(fill.scalars[0]), T(fill.scalars[1]));
}

template <class T>
struct Tag {
  using type = T;
};

// Calls f(Tag<Item>{}) for the item at `index`.
template <class... Items, class F>
void visit(List<Items...>, int index, F&& f) {
  ((index-- == 0 ? f(Tag<Items>{}) : void()), ...);
}

}  // namespace rocrand_np
