"""A number from 0 to 999 for each thread, through hip-python and hipRTC."""

import ctypes
from typing import Any

import numpy as np
from hip import hip, hiprtc

import rocrand_np as rr

SOURCE = b"""
#include <rocrand_np/kernel.h>
extern "C" __global__ void draw(rocrand_np::KernelState<> state, int* out) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = state.thread(i).integers(1000);
}
"""


def check(result: tuple[Any, ...]) -> Any:
    if result[0]:
        raise RuntimeError(result[0].name)
    return result[-1]


def compile_for(arch: str, source: bytes = SOURCE) -> bytearray:
    program = check(hiprtc.hiprtcCreateProgram(source, b"draw.hip", 0, [], []))
    flags = [f"--offload-arch={arch}".encode(), b"-std=c++17", f"-I{rr.get_include()}".encode()]
    if hiprtc.hiprtcCompileProgram(program, len(flags), flags)[0]:
        log = bytearray(check(hiprtc.hiprtcGetProgramLogSize(program)))
        hiprtc.hiprtcGetProgramLog(program, log)
        raise RuntimeError(log.decode())
    code = bytearray(check(hiprtc.hiprtcGetCodeSize(program)))
    check(hiprtc.hiprtcGetCode(program, code))
    return code


def run() -> None:
    arch = check(hip.hipGetDeviceProperties(0)).gcnArchName.decode()
    module = check(hip.hipModuleLoadData(compile_for(arch)))
    kernel = check(hip.hipModuleGetFunction(module, b"draw"))
    out = rr.DeviceArray(1024, np.int32)
    state = rr.Philox4x32_10(42).kernel_state(threads=1024, words_per_thread=2)
    arguments = state.as_ctypes(), ctypes.c_void_p(out.ptr)
    check(hip.hipModuleLaunchKernel(kernel, 4, 1, 1, 256, 1, 1, 0, None, None, arguments))
    print(*out.get()[:5])


if __name__ == "__main__":
    if any(gpu.vendor == "AMD" for gpu in rr.devices()):
        run()
    else:
        print(f"no AMD GPU: compiled {len(compile_for('gfx942'))} bytes for gfx942")
