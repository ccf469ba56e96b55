"""Launches the kernels of programs/kernels.hip. As a script, makes one launch that may stop."""

import ctypes
import sys

import numpy as np
from helpers import TESTS

import rocrand_np as rr

SOURCE = TESTS / "programs/kernels.hip"


class OnHost:
    device = "cpu"

    def __init__(self, library):
        self.path, self.library = library, ctypes.CDLL(library)

    def __call__(self, name, threads, *arguments, out):
        given = [
            x.as_ctypes()
            if isinstance(x, rr.KernelArgument)
            else np.ctypeslib.as_ctypes_type(x.dtype)(x)
            for x in arguments
        ]
        for thread in range(threads):
            ctypes.c_uint.in_dll(self.library, "thread_number").value = thread
            self.library[name](*given, out.ctypes)
        return out


class OnGpu:
    device = "gpu"

    def __init__(self, compiler):
        import cupy

        self.path, self.cupy = compiler, cupy
        options = ("-std=c++17", f"-I{rr.get_include()}")
        self.module = cupy.RawModule(code=SOURCE.read_text(), options=options, backend=compiler)

    def __call__(self, name, threads, *arguments, out):
        out = self.cupy.asarray(out)
        self.module.get_function(name)((1,), (threads,), (*arguments, out))
        return out.get()


def misuse(launch, case):
    state, out = rr.Philox4x32_10(1).kernel_state(4, 3), np.zeros(64, np.uint32)
    if case == "negative scale":
        return launch("normal", 4, state, np.float64(-1), out=out)
    if case == "another engine":
        state = rr.Threefry2x64_20(1).kernel_state(4, 3)
    threads, count = {"overdraw": (4, 4), "extra thread": (5, 3)}.get(case, (4, 3))
    return launch("words_Philox4x32_10", threads, state, np.uint64(0), np.uint64(count), out=out)


if __name__ == "__main__":
    path, case = sys.argv[1:]
    misuse(OnHost(path) if path.endswith(".so") else OnGpu(path), case)
