// A thread's generator, and the argument that gives each thread a share of one stream.
#pragma once

#include "arguments.h"
#include "reader.h"
#include "seed_sequence.h"

namespace rocrand_np {

template <class E>
struct KernelState;

/// One thread's generator. Each method gives what `Generator`'s does at the same place in the
/// stream. `T` is `float`, which takes one word, or `double`, which takes two.
///
/// A copy would repeat the numbers, so there is none: pass it by reference.
template <class E = Philox4x32_10>
class Rng {
 public:
  /// The stream of Python's `E(seed).spawn(index + 1)[index]`.
  RR_INLINE Rng(uint64_t seed, uint64_t index)
      : Rng(SeedSequence(seed, index).state<E>(), int64_t{0x7fff'ffff'ffff'ffff}) {}

  Rng(const Rng&) = delete;
  Rng& operator=(const Rng&) = delete;

  // Checking once, here, leaves the loops that draw as they were.
  RR_INLINE ~Rng() { check(); }

  /// Stops the program if the thread has drawn more than its share, unless `NDEBUG` is defined.
  /// The destructor calls it.
  RR_INLINE void check() const {
    RR_ASSERT(left_ >= 0, "a thread drew more than words_per_thread, or its index is too large");
  }

  /// 32 random bits. One word.
  RR_INLINE uint32_t word() { return --left_, reader_.next(); }

  /// In [0, 1).
  template <class T = double>
  RR_INLINE T random() {
    return draw<Random<T>>();
  }

  /// In [low, high).
  template <class T = double>
  RR_INLINE T uniform(RealOf<T> low = 0, RealOf<T> high = 1) {
    return draw<Uniform<T>>({{low, high}});
  }

  /// Normal.
  template <class T = double>
  RR_INLINE T normal(RealOf<T> loc, RealOf<T> scale) {
    return draw<Normal<T>>({{loc, scale}});
  }

  /// Normal, with mean 0 and deviation 1.
  template <class T = double>
  RR_INLINE T standard_normal() {
    return normal_quantile(Scalar{}, bits<Normal<T>>());
  }

  /// The exponential of a normal.
  template <class T = double>
  RR_INLINE T lognormal(RealOf<T> mean = 0, RealOf<T> sigma = 1) {
    return draw<LogNormal<T>>({{mean, sigma}});
  }

  /// Exponential, with this mean.
  template <class T = double>
  RR_INLINE T exponential(RealOf<T> scale = 1) {
    return draw<Exponential<T>>({{scale}});
  }

  /// In [low, high), without modulo bias. Two words, or three for a range above 2^32.
  RR_INLINE int64_t integers(int64_t low, int64_t high) {
    RR_ASSERT(low < high, "low >= high");
    const uint64_t least = low;
    const Array<uint64_t, 2> range{{least, high - least - 1}};
    if (range[1] >> 32) return WideIntegers::value(Scalar{}, bits<WideIntegers>(), range);
    return Integers::value(Scalar{}, bits<Integers>(), range);
  }

  /// In [0, high).
  RR_INLINE int64_t integers(int64_t high) { return integers(0, high); }

  /// Poisson, as `Generator.poisson` gives for an array of rates. Two words.
  RR_INLINE int64_t poisson(double lam) { return draw<Poisson>({{lam}}); }

  /// A value of the table. Two words.
  RR_INLINE int64_t discrete(const KernelTable& table) { return table.value(bits<Alias>()); }

  /// Any struct of `rocrand_np/distributions/`, as in `draw<Gamma>({{shape, scale}})`.
  template <class D>
  RR_INLINE typename D::Type draw(const typename D::Parameters& parameters = {}) {
    return checked_value<D>(bits<D>(), parameters);
  }

 private:
  friend struct KernelState<E>;

  RR_INLINE Rng(const typename E::State& state, int64_t words) : reader_(state), left_(words) {}

  template <class D>
  RR_INLINE auto bits() {
    uint32_t words[D::words];
    RR_UNROLL
    for (int i = 0; i < D::words; ++i) words[i] = word();
    return join_words<D>(words);
  }

  Reader<E> reader_;
  int64_t left_;
};

/// The words that `bit_generator.kernel_state(threads, words_per_thread)` reserved. Take it by
/// value, with the bit generator's class as `E`.
template <class E = Philox4x32_10>
struct KernelState {
  static_assert(E::family != Family::twister, "a Twister's state is too large for each thread");

  uint64_t tag;
  uint64_t threads;           ///< The number of shares.
  uint64_t words_per_thread;  ///< The size of each.
  typename E::State start;

  /// The generator for share number `index`. From `threads` on, shares have no words.
  RR_INLINE Rng<E> thread(uint64_t index) const {
    RR_REQUIRE(tag == kFirstEngineTag + index_in<E>(Engines{}),
               "the argument is not from kernel_state() of this engine");
    typename E::State state = start;
    skip_words<E>(state, index * words_per_thread);
    return Rng<E>(state, static_cast<int64_t>(index < threads ? words_per_thread : 0));
  }
};

}  // namespace rocrand_np
