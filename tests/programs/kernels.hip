// Users' kernels. In plain C++ each is a function, which the test calls once for each thread.
#include <rocrand_np/kernel.h>

using namespace rocrand_np;

#if defined(__CUDACC__) || defined(__HIP__)
#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#else
#define KERNEL extern "C" void
#define THREAD thread_number
extern "C" {
unsigned thread_number;
}
#endif

using U64 = unsigned long long;

template <class E>
RR_INLINE void put_words(Rng<E>&& rng, U64 count, unsigned* out) {
  for (U64 i = 0; i < count; ++i) out[i] = rng.word();
}

#define SPAWNED(E)                                                        \
  KERNEL spawned_##E(U64 seed, U64 first, U64 count, unsigned* out) {     \
    put_words(Rng<E>(seed, first + THREAD), count, out + THREAD * count); \
  }
#define WORDS(E)                                                                \
  SPAWNED(E)                                                                    \
  KERNEL words_##E(KernelState<E> state, U64 first, U64 count, unsigned* out) { \
    put_words(state.thread(first + THREAD), count, out + THREAD * count);       \
  }
WORDS(Philox4x32_10)
WORDS(MRG31k3p)
WORDS(MRG32k3a)
WORDS(XORWOW)
WORDS(LFSR113)
WORDS(Xorshift128)
WORDS(Threefry2x32_20)
WORDS(Threefry2x64_20)
WORDS(Threefry4x32_20)
WORDS(Threefry4x64_20)
WORDS(RocThreefry4x32_20)
WORDS(RocThreefry4x64_20)
SPAWNED(MT19937)
SPAWNED(MTGP32)

template <class T, class E>
RR_INLINE void put_reals(Rng<E>& rng, double*& out) {
  *out++ = rng.template random<T>();
  *out++ = rng.template standard_normal<T>();
  *out++ = rng.template exponential<T>(2.5);
  *out++ = rng.template uniform<T>(-1.7, 3.1);
  *out++ = rng.template normal<T>(0.3, 2.7);
  *out++ = rng.template lognormal<T>(0.1, 0.9);
}

#define VALUES(E)                                                                            \
  KERNEL values_##E(KernelState<E> state, KernelTable alias, KernelTable cdf, double* out) { \
    Rng<E> rng = state.thread(THREAD);                                                       \
    out += 18 * THREAD;                                                                      \
    put_reals<float>(rng, out);                                                              \
    put_reals<double>(rng, out);                                                             \
    *out++ = rng.integers(1000);                                                             \
    *out++ = rng.integers(-5, 1LL << 50);                                                    \
    *out++ = rng.poisson(0.7 * THREAD);                                                      \
    *out++ = rng.discrete(alias);                                                            \
    *out++ = rng.discrete(cdf);                                                              \
    *out++ = rng.draw<Gamma>({{0.5, 2}});                                                    \
  }
VALUES(Philox4x32_10)
VALUES(MRG31k3p)

KERNEL points(SobolState state, KernelTable cdf, double* out) {
  for (unsigned d = 0; d < state.dimensions; ++d) {
    double* at = out + (THREAD * state.dimensions + d) * 6;
    *at++ = state.random<float>(THREAD, d);
    *at++ = state.random(THREAD, d);
    *at++ = state.normal<float>(THREAD, d);
    *at++ = state.normal(THREAD, d, 1, 2);
    *at++ = state.lognormal(THREAD, d);
    *at++ = state.discrete(THREAD, d, cdf);
  }
}

KERNEL normal(KernelState<> state, double scale, double* out) {
  out[THREAD] = state.thread(THREAD).normal(0, scale);
}
