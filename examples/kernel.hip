// Estimates pi, with a generator for each thread from a seed and an index alone.
// hipcc -std=c++17 -I"$(python -m rocrand_np include)" kernel.hip -o pi && ./pi
#include <hip/hip_runtime.h>
#include <rocrand_np/kernel.h>

#include <cstdio>

constexpr unsigned kBlocks = 64, kThreads = 256, kDarts = 256;

__global__ void throw_darts(unsigned* hits) {
  rocrand_np::Rng<> rng(/* seed */ 42, /* index */ blockIdx.x * blockDim.x + threadIdx.x);
  unsigned own = 0;
  for (unsigned i = 0; i < kDarts; ++i) {
    const float x = rng.random<float>(), y = rng.random<float>();
    own += x * x + y * y < 1;
  }
  atomicAdd(hits, own);
}

int main() {
  unsigned *on_gpu, hits = 0;
  if (hipMalloc(&on_gpu, sizeof hits) || hipMemset(on_gpu, 0, sizeof hits))
    return std::puts("no GPU"), 1;
  throw_darts<<<kBlocks, kThreads>>>(on_gpu);
  if (hipMemcpy(&hits, on_gpu, sizeof hits, hipMemcpyDeviceToHost)) return std::puts("failed"), 1;
  std::printf("pi is about %.3f\n", 4.0 * hits / (kBlocks * kThreads * kDarts));
}
