import cupy

import rocrand_np as rr

source = """#include <rocrand_np/kernel.h>
extern "C" __global__ void draw(rocrand_np::KernelState<> state, int* out) {
  out[threadIdx.x] = state.thread(threadIdx.x).integers(1000); }"""
draw = cupy.RawKernel(source, "draw", ("-std=c++17", f"-I{rr.get_include()}"))
bits, out = rr.Philox4x32_10(42), cupy.empty(256, "int32")
draw((1,), (256,), (bits.kernel_state(threads=256, words_per_thread=2), out))
print(*out[:5].get())
