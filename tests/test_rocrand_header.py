"""rocrand/rocrand_kernel.h, against rocRAND's own output."""

import ctypes
import re
from functools import cache

import numpy as np
import pytest
from compilers import hipcc, nvrtc, shared_library
from helpers import TESTS, data
from scipy import stats

from rocrand_np import rocrand

PROGRAM = TESTS / "programs/rocrand_script.cpp"
CALLS = re.findall(r'is\("(\w+)"\)', PROGRAM.read_text())
STREAMS = data("rocrand_device_streams")["engines"]
DISTRIBUTIONS = data("rocrand_device_distributions")
TABLE = DISTRIBUTIONS["discrete_table"]
STEP = np.dtype([("call", "u8"), ("n", "u8"), ("lambda", "f8")])
SCRIPT = np.dtype(
    [("seed", "u8", 4)]
    + [(name, "u8") for name in ("subsequence", "offset", "threads", "thread", "count", "made")]
    + [("vectors", "u8", 64), ("steps", STEP, 1024), ("results", "u8", 4096)]
)


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    @cache
    def library(compiler, name, *flags):
        folder = tmp_path_factory.mktemp("rocrand")
        state = f"-DSTATE=rocrand_state_{name}"
        return ctypes.CDLL(shared_library(compiler, PROGRAM, folder, state, *flags))

    return library


@pytest.fixture(params=["c++", pytest.param("nvcc", marks=pytest.mark.hardware)])
def compiler(request):
    return request.param


def follow(library, name, case, steps, weights=TABLE["weights"], status=0):
    """Steps are calls, or pairs of a call and its number. Results are 64 bits each."""
    script = np.zeros((), SCRIPT)
    script["seed"] = case.get("seed", 0)
    script["subsequence"] = case.get("subsequence", case.get("block", 0))
    for key, default in [("offset", 0), ("threads", 1), ("thread", 0)]:
        script[key] = case.get(key, default)
    if "sobol" in name:
        rngtype, count = getattr(rocrand.QRNG, name.upper()), case["dimension"] + 1
        row = rocrand.direction_vectors(rngtype, count)[-1].view("u8")
        script["vectors"][: len(row)] = row
        script["seed"] = rocrand.scramble_constants(rngtype, count)[-1]
    script["count"] = len(steps)
    for i, step in enumerate(steps):
        call, number = (step, 0) if isinstance(step, str) else step
        script["steps"][i] = CALLS.index(call), int(number), number
    given = np.array(weights, float)
    assert (
        library.run(script.ctypes, given.ctypes, given.size * given.ndim, TABLE["offset"]) == status
    )
    return script["results"][: script["made"]]


def assert_matches(found, call, expected):
    """`found` may go on beyond what is expected."""
    found = found[: len(expected)]
    if not re.search("uniform|normal", call):
        assert found.tolist() == expected, call
        return
    dtype = np.float64 if "double" in call else np.float32
    expected = np.array(expected, dtype)
    tolerance = 0 if "uniform" in call else 1e-5 if dtype is np.float32 else 1e-12
    error = abs(found.view("f8") - expected) / np.maximum(1, abs(expected))
    assert error.max() <= tolerance, call


def check_streams(library, name, on_gpu):
    for case in STREAMS[name]["cases"]:
        threads, thread = case.get("threads", 1), case.get("thread", 0)
        if threads > 1 and not on_gpu:  # one thread draws the whole block's outputs
            alone = {"seed": case["seed"], "block": case["block"]}
            found = follow(library, name, alone, ["rocrand4"] * 1024)[thread::threads]
            assert found[:16].tolist() == case["rocrand"]
            continue
        found = follow(library, name, case, ["rocrand"] * 1001).tolist()
        assert found[:16] == case["rocrand"]
        assert found[1000] == case.get("rocrand_at_1000", found[1000])
        assert follow(library, name, case, ["next"] * 16).tolist() == case.get("next", found[:16])
    for case in STREAMS[name]["skips"]:
        steps = [x for step in case["steps"] for x in [(step["op"], step["n"]), *["rocrand"] * 3]]
        expected = [x for step in case["steps"] for x in step["rocrand"]]
        assert follow(library, name, case, steps).tolist() == expected


def check_distributions(library, name):
    keeps_spares = name in ("xorwow", "mrg31k3p", "mrg32k3a", "philox4x32_10")
    for case in DISTRIBUTIONS["engines"][name]:
        outputs = dict(case["outputs"])
        calls, values = zip(*outputs.pop("mixed"), strict=True)
        for i, found in enumerate(follow(library, name, case, calls)[:, None]):
            is_spare = keeps_spares and calls[i] == "log_normal_double"
            assert_matches(found, "log_normal" if is_spare else calls[i], [values[i]])
        for call, expected in outputs.items():
            if keeps_spares and call.endswith("normal_double"):  # rocRAND rounds its spare
                np.testing.assert_allclose(expected, outputs[call + "2"], 1e-7)
                expected = outputs[call + "2"]
            for rate, known in expected.items() if "poisson" in call else [(0, expected)]:
                found = follow(library, name, case, [(call, float(rate))] * len(known))
                assert_matches(found, call, known)


@pytest.mark.parametrize("name", STREAMS)
def test_rocrands_vectors(build, compiler, name):
    check_streams(build(compiler, name), name, compiler == "nvcc")
    check_distributions(build(compiler, name), name)


def test_the_published_xorwow_values(build):
    cases = [{"seed": 123, "subsequence": thread} for thread in range(3)]
    found = [follow(build("c++", "xorwow"), "xorwow", case, ["rocrand"]).item() for case in cases]
    assert found == [2008776621, 1048137452, 1940051228]


@pytest.mark.parametrize(
    "other", ["c++ -march=native", pytest.param("nvcc", marks=pytest.mark.hardware)]
)
@pytest.mark.parametrize("name", ["mrg32k3a", "threefry2x64_20"])
def test_every_compiler_gives_the_same_bits(build, other, name):
    steps = [call for call in CALLS[:19] if call != "poisson"] + [
        ("poisson", x) for x in (9, 99, 5e3)
    ]
    found, expected = (
        follow(build(c, name), name, {"seed": 3}, steps * 45) for c in (other, "c++")
    )
    assert found.tolist() == expected.tolist()


@pytest.mark.parametrize(("name", "method"), [("xorwow", "cdf"), ("sobol32", "alias")])
def test_a_macro_forces_the_method(build, name, method):
    library, case = (
        build("c++", name, f"-DROCRAND_NP_DISCRETE={method}"),
        DISTRIBUTIONS["engines"][name][0],
    )
    expected = case["outputs"][f"discrete_{method}"]
    assert follow(library, name, case, ["discrete"] * 16).tolist() == expected
    assert expected != case["outputs"]["discrete"]


@pytest.mark.parametrize(("arch", "method"), [("gfx90a", "alias"), ("gfx1030", "cdf")])
def test_the_method_follows_the_gpu(tmp_path, arch, method):
    (tmp_path / "a.hip").write_text(f"""#include <rocrand/rocrand_kernel.h>
        using namespace rocrand_np::roc;
        static_assert(usual_lookup(rocrand_state_lfsr113::manner) == Lookup::{method});
        static_assert(usual_lookup(rocrand_state_xorwow::manner) == Lookup::alias);""")
    flags = [f"--offload-arch={arch}", "--cuda-device-only", "-S"]
    assert arch in hipcc(*flags, tmp_path / "a.hip", "-o", "-")


@pytest.mark.parametrize("rate", [500.5, 750, 999.9])
def test_poisson_where_rocrands_is_broken(build, rate):
    library, case = build("c++", "lfsr113"), {"seed": [1234, 5678, 9012, 3456]}
    uniforms = follow(library, "lfsr113", case, ["uniform_double"] * 1000).view("f8")
    found = follow(library, "lfsr113", case, [("poisson", rate)] * 1000)
    assert found.tolist() == stats.poisson.ppf(uniforms - 2**-33, rate).tolist()


def test_a_poisson_table_is_the_host_apis(build):
    expected = np.empty(1000, np.uint32)
    rocrand.PRNG(rocrand.PRNG.THREEFRY2_64_20, 3, is_host=True).poisson(expected, 200)
    name = "threefry2x64_20"
    assert (
        follow(build("c++", name), name, {"seed": 3}, ["discrete"] * 1000, 200).tolist()
        == expected.tolist()
    )


@pytest.mark.parametrize("weights", [[0, 0], [1, -1, 1], [1, np.nan], [np.inf], 0, -1, np.nan])
def test_bad_tables_are_out_of_range(build, weights):
    assert not follow(build("c++", "xorwow"), "xorwow", {}, ["discrete"], weights, status=104).size


@pytest.mark.parametrize("name", ["philox4x32_10", "mtgp32", "scrambled_sobol64"])
def test_hipcc_compiles_it(name):
    flags = [
        "-x",
        "hip",
        f"-DSTATE=rocrand_state_{name}",
        "--offload-arch=gfx90a",
        "--cuda-device-only",
    ]
    assert ".amdhsa_kernel" in hipcc(*flags, "-S", PROGRAM, "-o", "-")


def test_nvrtc_compiles_it():
    assert ".entry draw" in nvrtc((TESTS / "programs/rocrand_kernel.hip").read_text())
