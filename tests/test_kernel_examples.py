"""The examples that the manual includes."""

import os
import re
import sys

import pytest
from compilers import COMMON, hipcc, need, numba_cuda, with_hiprtc
from helpers import ROOT, run

import rocrand_np as rr

EXAMPLES = ROOT / "examples"
FIRST_FIVE = " ".join(map(str, rr.default_rng(42).integers(1000, size=5)))


def has(vendor):
    return any(gpu.vendor == vendor for gpu in rr.devices())


def test_the_hip_program_compiles_for_amd(tmp_path):
    hipcc("--offload-arch=gfx90a", EXAMPLES / "kernel.hip", "-o", tmp_path / "pi")
    assert os.access(tmp_path / "pi", os.X_OK)


@pytest.mark.hardware
def test_the_hip_program_runs(tmp_path):
    if has("AMD"):
        hipcc(EXAMPLES / "kernel.hip", "-o", tmp_path / "pi")
    else:  # HIP's names are CUDA's with another prefix
        need("nvcc")
        names = set(re.findall(r"\bhip([A-Z]\w+)", (EXAMPLES / "kernel.hip").read_text()))
        (tmp_path / "hip").mkdir()
        (tmp_path / "hip/hip_runtime.h").write_text(
            "".join(f"#define hip{x} cuda{x}\n" for x in names)
        )
        flags = [*COMMON, f"-I{tmp_path}", "-x", "cu", "-arch=native"]
        run("nvcc", *flags, EXAMPLES / "kernel.hip", "-o", tmp_path / "pi")
    assert float(run(tmp_path / "pi").split()[-1]) == pytest.approx(3.1416, abs=0.004)


def test_hiprtc():
    output = with_hiprtc(EXAMPLES / "kernel_hiprtc.py")
    assert (FIRST_FIVE if has("AMD") else "bytes for gfx942") in output


@pytest.mark.hardware
@pytest.mark.parametrize(
    ("library", "expected"), [("cupy", FIRST_FIVE), ("numba", "after 100 steps: 10.0")]
)
def test_python_kernels(library, expected):
    numba_cuda() if library == "numba" else pytest.importorskip(library)
    assert expected in run(sys.executable, EXAMPLES / f"kernel_{library}.py")
