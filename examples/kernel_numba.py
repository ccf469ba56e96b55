"""Random walks in a Numba CUDA kernel."""

import numpy as np
from numba import cuda

import rocrand_np as rr
import rocrand_np.numba  # the device functions

WALKS, STEPS = 2**16, 100


@cuda.jit
def walk(state, ends):
    i = cuda.grid(1)
    if i < len(ends):
        rng = state.thread(i)
        position = 0.0
        for _ in range(STEPS):
            position += rng.standard_normal(np.float32)  # one word
        ends[i] = position


ends = cuda.device_array(WALKS)
walk[WALKS // 256, 256](rr.Philox4x32_10(42).kernel_state(WALKS, STEPS), ends)

steps = rr.default_rng(42).standard_normal((WALKS, STEPS), np.float32)  # the same, on the CPU
assert (ends.copy_to_host() == steps.cumsum(1, dtype=float)[:, -1]).all()
print(f"deviation after {STEPS} steps: {ends.copy_to_host().std():.1f}")
