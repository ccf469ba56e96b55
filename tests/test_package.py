"""The headers, the command line, the example and the documentation's code."""

import doctest
import importlib.metadata
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, TESTS, run

import rocrand_np as rr
from rocrand_np import _bit_generator, _devices, _engines, _generator, _runtime, _sobol, _tables


@pytest.mark.parametrize(
    ("compiler", "fused", "switches"),
    [
        (
            ["c++", "-O2", "-march=native", "-S"],
            r"\bv?fn?m(?:add|sub)",
            ["-ffp-contract=off", "-ffp-contract=fast"],
        ),
        (["nvcc", "-x", "cu", "-ptx"], r"\bfma\.", ["-fmad=false", "-fmad=true"]),
    ],
    ids=["c++", "nvcc"],
)
def test_a_compiler_finds_no_product_to_fuse(tmp_path, compiler, fused, switches):
    if not shutil.which(compiler[0]):
        pytest.skip(f"no {compiler[0]}")
    source, code, counts = TESTS / "programs/every_distribution.cpp", tmp_path / "code", []
    for switch in switches:
        run(*compiler, "-std=c++17", switch, f"-I{rr.get_include()}", source, "-o", code)
        counts.append(len(re.findall(fused, code.read_text())))
    assert counts[0] == counts[1] > 1000


def test_info_from_the_checkout():
    output = run(sys.executable, "-m", "rocrand_np", "info", cwd=ROOT)
    assert f"cpu: {_bit_generator.instruction_sets()[0]}" in output
    assert ("gpu:0" if rr.devices() else "no GPU") in output


@pytest.mark.parametrize("kind", [_runtime.HipRuntime, _runtime.CudaRuntime])
def test_a_missing_gpu_says_what_to_install(kind, monkeypatch, tmp_path):
    for module in ("hip", "cuda.bindings"):
        monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr(_devices, "library_path", lambda _: tmp_path / "absent.so")
    monkeypatch.setattr(_devices, "survey", _devices._survey.__wrapped__)
    with pytest.raises(rr.GpuError, match=rf"\[{kind.prefix}\] extra.*without {kind.compiler}"):
        rr.default_rng(device="gpu")


def test_the_install_has_its_headers_stubs_and_notices():
    package = Path(_bit_generator.__file__).parent
    for folder, to, pattern in [
        ("src/include", rr.get_include(), "*.h"),
        ("rocrand_np", package, "*.py*"),
    ]:
        wanted = {x.relative_to(ROOT / folder) for x in (ROOT / folder).rglob(pattern)}
        missing = {x.suffix for x in wanted if not (to / x).exists()}
        assert missing <= {".pyx", ".pyc"}
    assert (package / "py.typed").exists()
    assert {"LICENSE", "NOTICE"} <= {x.name for x in importlib.metadata.files("rocrand_np")}


def test_import_loads_no_gpu_software():
    code = "import sys, rocrand_np; print(*sys.modules)"
    assert not {"hip", "cuda", "rocm", "scipy"} & set(run(sys.executable, "-c", code).split())


def test_the_example_prices_its_option():
    output = run(sys.executable, "examples/option_price.py", "--paths", "2000000", cwd=ROOT)
    assert (rr.devices()[0].name if rr.devices() else "cpu") in output
    price, error = re.search(r"Monte Carlo +([\d.]+) ± ([\d.]+)", output).groups()
    assert abs(float(price) - 10.450584) < 4 * float(error) < 0.05


@pytest.mark.parametrize("module", [_engines, _generator, _sobol, _tables])
def test_docstring_examples(module):
    runner = doctest.DocTestRunner()
    for name, item in vars(module).items():
        if name in rr.__all__ and ">>>" in item.__doc__:
            names = {"rr": rr, "np": np}
            runner.run(doctest.DocTestParser().get_doctest(item.__doc__, names, name, None, 0))
    assert runner.tries > 0
    assert runner.failures == 0


def documentation_code():
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        for i, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)):
            marks = [pytest.mark.hardware] if '"gpu' in code else []
            yield pytest.param(code, id=f"{page.stem}-{i}", marks=marks)


@pytest.mark.parametrize("code", list(documentation_code()))
def test_documentation_code_runs(code):
    for library in re.findall(r"import (?:rocrand_np.)?(cupy|torch|dask)", code):
        pytest.importorskip(library)
    exec(code, {"np": np, "rr": rr})
