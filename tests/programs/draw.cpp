// A user's program: prints the bits of a few values from each engine. As CUDA, it draws in a
// kernel.
#include <rocrand_np/distributions.h>
#include <rocrand_np/engines.h>

#include <cinttypes>
#include <cstdio>

using namespace rocrand_np;

constexpr int kRounds = 2000, kValues = 6 * kRounds;

template <class E>
RR_INLINE void draw_all(double* out) {
  uint32_t words[E::seed_words];
  for (int i = 0; i < E::seed_words; ++i) words[i] = (i + 1u) * 0x9E3779B9u;
  typename E::State state = E::seed(words);
  RR_NO_UNROLL
  for (int i = 0; i < kRounds; ++i) {
    *out++ = draw<Uniform<float>, E>(state, {{-1.7f, 3.1f}});
    *out++ = draw<Uniform<double>, E>(state, {{-1.7, 3.1}});
    *out++ = draw<Normal<float>, E>(state, {{0.3f, 2.7f}});
    *out++ = draw<Normal<double>, E>(state, {{0.3, 2.7}});
    *out++ = draw<LogNormal<float>, E>(state, {{0.1f, 0.9f}});
    *out++ = draw<LogNormal<double>, E>(state, {{0.1, 0.9}});
  }
}

#if defined(__CUDACC__)
template <class E>
__global__ void kernel(double* out) {
  draw_all<E>(out);
}
#endif

template <class E>
void print() {
  static double values[kValues];
#if defined(__CUDACC__)
  double* on_device;
  cudaMalloc(&on_device, sizeof values);
  kernel<E><<<1, 1>>>(on_device);
  cudaMemcpy(values, on_device, sizeof values, cudaMemcpyDeviceToHost);
#else
  draw_all<E>(values);
#endif
  for (double value : values) std::printf("%a\n", value);
}

template <class... E>
void print_all(List<E...>) {
  (print<E>(), ...);
}

int main() { print_all(Engines{}); }
