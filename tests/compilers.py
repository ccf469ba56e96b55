"""The compilers that users give our headers to."""

import importlib
import os
import shutil
import sys
import warnings
from functools import cache

import pytest
from helpers import run

import rocrand_np as rr

COMMON = ["-std=c++17", f"-I{rr.get_include()}"]
WARNINGS = ["-Wall", "-Wextra", "-Werror"]
LIBRARY_FLAGS = {
    "c++": ["-O1", "-fPIC", *WARNINGS, *os.environ.get("SANITIZERS", "").split()],
    "c++ -march=native": ["-O2", "-ffp-contract=fast", "-fPIC"],
    "nvcc": ["-x", "cu", "-arch=native", "-Werror=all-warnings", "-Xcompiler", "-fPIC"],
}


def need(program):
    if not shutil.which(program):
        pytest.skip(f"no {program}")


def shared_library(compiler, source, folder, *flags):
    need(compiler.split()[0])
    library = folder / "library.so"
    run(
        *compiler.split(),
        *COMMON,
        *LIBRARY_FLAGS[compiler],
        *flags,
        "-shared",
        source,
        "-o",
        library,
    )
    return str(library)


def hipcc(*arguments):
    need("hipcc")
    flags = [*COMMON, *WARNINGS, "-Wno-unused-command-line-argument"]
    return run("hipcc", *flags, *arguments, env=os.environ | {"HIP_PLATFORM": "amd"})


def with_hiprtc(*arguments):
    """Run Python with hipRTC. Debian's ROCm has none, so HIPRTC_ROOT may name another."""
    pytest.importorskip("hip")
    root = os.environ.get("HIPRTC_ROOT") or os.environ.get("ROCM_PATH", "/opt/rocm")
    if not os.path.exists(f"{root}/lib/libhiprtc.so"):
        pytest.skip("no hipRTC")
    return run(sys.executable, *arguments, env=os.environ | {"ROCM_PATH": root})


def nvrtc(source, *flags):
    """The PTX."""
    api = pytest.importorskip("cuda.bindings.nvrtc")
    try:
        _, program = api.nvrtcCreateProgram(source.encode(), b"kernel.cu", 0, [], [])
    except RuntimeError:
        pytest.skip("no NVRTC")
    options = [flag.encode() for flag in (*COMMON, "-arch=compute_90", *flags)]
    (status,) = api.nvrtcCompileProgram(program, len(options), options)
    log = bytes(api.nvrtcGetProgramLogSize(program)[1])
    api.nvrtcGetProgramLog(program, log)
    assert (status, log.decode().strip("\0")) == (0, ""), log.decode()
    code = bytes(api.nvrtcGetPTXSize(program)[1])
    api.nvrtcGetPTX(program, code)
    return code.decode()


@cache
def _numba_cuda_error():
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            importlib.import_module("numba.cuda.cudaimpl")
    except AttributeError as error:
        return error


def numba_cuda():
    pytest.importorskip("numba_cuda")
    if error := _numba_cuda_error():
        pytest.skip(f"numba-cuda needs an older NumPy: {error}", allow_module_level=True)
    return sys.modules["numba.cuda"]
