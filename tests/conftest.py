from pathlib import Path

import hypothesis
import pytest
from helpers import ENGINES, Backend, is_emulated

import rocrand_np as rr
from rocrand_np import _bit_generator, _devices, _runtime

hypothesis.settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("repeatable")

INSTRUCTION_SETS = _bit_generator.instruction_sets()


def pytest_addoption(parser):
    parser.addoption(
        "--standin-library",
        type=Path,
        help="use hip-python alone, with this GPU library (test_standin.py sets it)",
    )


def pytest_configure(config):
    if library := config.getoption("standin_library"):
        _devices.RUNTIMES[:] = [_runtime.HipRuntime]
        _devices.library_path = lambda kind: library


def pytest_report_header():
    gpus = [f"{gpu.name} through {gpu._runtime.bindings}" for gpu in rr.devices()]
    return f"instruction sets: {', '.join(INSTRUCTION_SETS)}; GPUs: {', '.join(gpus) or 'none'}"


def pytest_runtest_setup(item):
    if (item.get_closest_marker("gpu") or item.get_closest_marker("hardware")) and not rr.devices():
        pytest.skip("no GPU")
    if item.get_closest_marker("heavy") and item.get_closest_marker("gpu") and is_emulated():
        pytest.skip("too slow on an emulated GPU")
    if item.get_closest_marker("exclusive") and hasattr(item.config, "workerinput"):
        pytest.skip("run it without -n")


@pytest.fixture(params=ENGINES, ids=lambda engine: engine.__name__)
def engine(request):
    return request.param


@pytest.fixture(params=["cpu", pytest.param("gpu", marks=pytest.mark.gpu)])
def device(request):
    return request.param


@pytest.fixture(params=[*INSTRUCTION_SETS, pytest.param("gpu", marks=pytest.mark.gpu)])
def backend(request):
    """Each instruction set, and the GPU."""
    if request.param == "gpu":
        yield Backend("gpu")
    else:
        _bit_generator.use_instruction_set(request.param)
        yield Backend("cpu")
        _bit_generator.use_instruction_set(INSTRUCTION_SETS[0])
