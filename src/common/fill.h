// A bulk fill, as the bindings describe it to the CPU code and to the GPU library.
#pragma once

#include <rocrand_np/distributions.h>
#include <rocrand_np/engines.h>

#include "checkpoints.h"
#include "operands.h"
#include "window.h"

namespace rocrand_np {

// Words must come first. Entries with one name are that distribution's dtypes. Where there is no
// float32 one, the float64 values are rounded.
using Distributions =
    List<Words, HalfRandom, Random<float>, Random<double>, Fraction<float>, Fraction<double>,
         HalfUniform, Uniform<float>, Uniform<double>, HalfNormal, Normal<float>, Normal<double>,
         LogNormal<float>, LogNormal<double>, Exponential<float>, Exponential<double>,
         Rayleigh<float>, Rayleigh<double>, Weibull<float>, Weibull<double>, Pareto<float>,
         Pareto<double>, Power<float>, Power<double>, Gumbel<float>, Gumbel<double>, Laplace<float>,
         Laplace<double>, Logistic<float>, Logistic<double>, Cauchy<float>, Cauchy<double>,
         Triangular<float>, Triangular<double>, Gamma, LogGamma, ChiSquare, StudentT, Beta, FisherF,
         NoncentralChiSquare, NoncentralF, Wald, VonMises, TruncatedNormal, Integers, WideIntegers,
         Alias, Cdf, Poisson, Binomial, Hypergeometric, NegativeBinomial, Geometric, LogSeries,
         Zipf, Multinomial, MultivariateHypergeometric>;

struct Fill {
  int distribution;  // an index into Distributions
  int item_bytes;    // of the output, which may be narrower than the values
  void* out;
  uint64_t count;    // of elements...
  uint64_t columns;  // ...each of which is this many values
  uint64_t largest;  // see Rules
  bool is_signed;
  uint64_t scalars[kMaxOperands];  // the bits of doubles or int64s
  const Operands* arrays;          // null if every parameter is a scalar
  uint32_t* scratch;               // device memory, if rr_gpu_scratch_words asks for any
  const Window* window;      // null if the words are consecutive; if not, the engine ends anywhere
  Checkpoints* checkpoints;  // for a Twister on a GPU
};

// A parameter in D's own form, from the bits of a double or an int64.
template <class D, class Real = typename D::Real>
RR_INLINE Real as_parameter(uint64_t bits) {
  return static_cast<Real>(bit_cast<double>(bits));
}

template <class D>
RR_INLINE typename D::Parameters as_parameters(const uint64_t* bits) {
  typename D::Parameters p{};
  RR_UNROLL
  for (int k = 0; k < p.size; ++k) p[k] = as_parameter<D>(bits[k]);
  return p;
}

// Whether D::Fast applies: the parameters are scalars, and ones that it can take.
template <class D>
bool takes_fast_path(const Fill& fill) {
  return !fill.arrays && D::is_fast(as_parameters<D>(fill.scalars));
}

// Stores a value as item `index` of an output that is `bytes` wide.
template <class T>
RR_INLINE void put_item(void* out, uint64_t index, int bytes, T value) {
  if (bytes == sizeof value) {
    static_cast<T*>(out)[index] = value;
  } else if constexpr (T(0.5) != 0) {
    static_cast<float*>(out)[index] = static_cast<float>(value);
  } else if (bytes == 4) {
    static_cast<uint32_t*>(out)[index] = static_cast<uint32_t>(value);
  } else if (bytes == 2) {
    static_cast<uint16_t*>(out)[index] = static_cast<uint16_t>(value);
  } else {
    static_cast<uint8_t*>(out)[index] = static_cast<uint8_t>(value);
  }
}

template <class T>
struct Tag {
  using type = T;
};

// Calls f(Tag<Item>{}) for the item at `index`.
template <class... Items, class F>
void visit(List<Items...>, int index, F&& f) {
  (void)((index-- == 0 && (f(Tag<Items>{}), true)) || ...);
}

}  // namespace rocrand_np
