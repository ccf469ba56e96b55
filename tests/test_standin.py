"""As near to an AMD card as we can get: the GPU tests again, through the real hip-python."""

import importlib.util
import os
import re
import shutil
import sys

import pytest
from helpers import ENGINES, ROOT, TESTS, run

import rocrand_np as rr
from rocrand_np import _devices, _runtime

STANDIN = TESTS / "standin"
SOURCES = sorted((ROOT / "src/gpu").glob("*.hip"))
needs_hip_python = pytest.mark.skipif(not importlib.util.find_spec("hip"), reason="no hip-python")


@pytest.fixture
def runtime(tmp_path):
    (tmp_path / "lib").mkdir()
    return tmp_path / "lib/libamdhip64.so"


def run_gpu_tests(runtime, library):
    paths = [str(runtime.parent), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
    places = {"ROCM_PATH": str(runtime.parents[1]), "LD_LIBRARY_PATH": os.pathsep.join(paths)}
    command = [sys.executable, "-m", "pytest", TESTS, "-m", "gpu", f"--standin-library={library}"]
    places["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    output = run(*command, "-v", "-p", "no:cacheprovider", env=os.environ | places)
    assert "through hip-python" in output
    assert re.search(r"memory_from_hip_malloc\S* PASSED", output)


@needs_hip_python
def test_kernels_and_runtime_on_the_host(runtime):
    compiler = ["c++", "-std=c++17", "-O1", "-fPIC", "-shared", "-Wall", "-Wextra", "-Werror"]
    run(*compiler, STANDIN / "host_runtime.cpp", "-o", runtime)
    library = runtime.with_name("kernels.so")
    headers = [f"-I{STANDIN}", f"-I{rr.get_include()}"]
    run(*compiler, *headers, "-x", "c++", *SOURCES, "-x", "none", runtime, "-o", library)
    run_gpu_tests(runtime, library)


@needs_hip_python
@pytest.mark.hardware
def test_runtime_forwarded_to_cuda(runtime):
    if rr.devices()[0].vendor != "NVIDIA" or not shutil.which("nvcc"):
        pytest.skip("needs an NVIDIA GPU and nvcc")
    run("nvcc", "-shared", "-Xcompiler", "-fPIC", STANDIN / "cuda_runtime.cpp", "-o", runtime)
    run_gpu_tests(runtime, _devices.library_path(_runtime.CudaRuntime))


@pytest.mark.skipif(not shutil.which("hipcc"), reason="no hipcc")
def test_no_kernel_spills_on_gfx90a(tmp_path):
    flags = [
        "-std=c++17",
        "-O3",
        "-ffp-contract=off",
        "--offload-arch=gfx90a",
        "--cuda-device-only",
        "-mllvm",
        "-disable-machine-licm",
    ]
    assembly, text = tmp_path / "library.s", ""
    for source in SOURCES:
        command = ["hipcc", *flags, f"-I{rr.get_include()}", "-S", source, "-o", assembly]
        run(*command, env=os.environ | {"HIP_PLATFORM": "amd"})
        text += assembly.read_text()
    kernels = text.count(".wavefront_size: 64")
    assert kernels >= 9 * len(ENGINES)
    for measure in ("vgpr_spill_count", "sgpr_spill_count", "private_segment_fixed_size"):
        assert re.findall(rf"\.{measure}: +(\d+)", text) == ["0"] * kernels, measure
