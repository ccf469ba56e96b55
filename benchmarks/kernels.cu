// The same jobs with our in-kernel API, with rocRAND's names over it, and with cuRAND.
#include <curand_kernel.h>
#include <rocrand/rocrand_kernel.h>
#include <rocrand_np/kernel.h>

using namespace rocrand_np;

#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)

// Setting up a stream, and drawing its first word.
#define SETUPS(E, ours, theirs)                                \
  KERNEL shares_##E(KernelState<E> state, unsigned* out) {     \
    out[THREAD] = state.thread(THREAD).word();                 \
  }                                                            \
  KERNEL spawned_##E(unsigned long long seed, unsigned* out) { \
    out[THREAD] = Rng<E>(seed, THREAD).word();                 \
  }                                                            \
  KERNEL rocrand_##E(unsigned long long seed, unsigned* out) { \
    ours state;                                                \
    rocrand_init(seed, THREAD, 0, &state);                     \
    out[THREAD] = rocrand(&state);                             \
  }                                                            \
  KERNEL curand_##E(unsigned long long seed, unsigned* out) {  \
    theirs state;                                              \
    curand_init(seed, THREAD, 0, &state);                      \
    out[THREAD] = curand(&state);                              \
  }
SETUPS(XORWOW, rocrand_state_xorwow, curandStateXORWOW_t)
SETUPS(MRG32k3a, rocrand_state_mrg32k3a, curandStateMRG32k3a_t)

// An Asian option's path, on which `steps(put)` calls put with N normals.
template <class T, int N, class Steps>
__device__ void path(int count, T* out, Steps steps) {
  T price = 100, sum = 0;
  for (int i = 0; i < count; i += N) {
    steps([&](T z) { sum += price += price * (T(0.0002) + T(0.01) * z); });
  }
  out[THREAD] = max(sum / count - 100, T{0});
}

#define PATHS(T, suffix)                                                           \
  KERNEL ours_##T(KernelState<> state, int count, T* out) {                        \
    Rng<> rng = state.thread(THREAD);                                              \
    path<T, 1>(count, out, [&](auto put) { put(rng.standard_normal<T>()); });      \
  }                                                                                \
  KERNEL ours_four_##T(KernelState<> state, int count, T* out) {                   \
    Rng<> rng = state.thread(THREAD);                                              \
    path<T, 4>(count, out, [&](auto put) {                                         \
      _Pragma("unroll") for (int k = 0; k < 4; ++k) put(rng.standard_normal<T>()); \
    });                                                                            \
  }                                                                                \
  KERNEL curand_##T(unsigned long long seed, int count, T* out) {                  \
    curandStatePhilox4_32_10_t state;                                              \
    curand_init(seed, THREAD, 0, &state);                                          \
    path<T, 1>(count, out, [&](auto put) { put(curand_normal##suffix(&state)); }); \
  }                                                                                \
  KERNEL curand_four_##T(unsigned long long seed, int count, T* out) {             \
    curandStatePhilox4_32_10_t state;                                              \
    curand_init(seed, THREAD, 0, &state);                                          \
    path<T, 4>(count, out, [&](auto put) {                                         \
      const auto z = curand_normal4##suffix(&state);                               \
      put(z.x), put(z.y), put(z.z), put(z.w);                                      \
    });                                                                            \
  }
PATHS(float, )
PATHS(double, _double)
