"""Parameters of any dtype and layout, on the host or on a GPU."""

import numpy as np
import pytest
from helpers import View, assert_same_bits, refused, to_gpu

import rocrand_np as rr

RATES = np.arange(1.0, 25).reshape(4, 6)


@pytest.fixture(params=["host", pytest.param("gpu", marks=pytest.mark.gpu)])
def place(request):
    return to_gpu if request.param == "gpu" else np.asarray


@pytest.mark.parametrize("dtype", "?bBhHiIlLefd")
def test_any_dtype(device, place, dtype):
    rates = (RATES * 5).astype(dtype)
    assert_same_bits(
        rr.default_rng(1, device=device).poisson(place(rates)),
        rr.default_rng(1).poisson(rates.astype(float)),
    )
    assert_same_bits(
        rr.default_rng(1, device=device).exponential(place(rates), dtype="f4"),
        rr.default_rng(1).exponential(rates.astype(float), dtype="f4"),
    )


@pytest.mark.parametrize(
    "view",
    [
        lambda x: x.T,
        lambda x: x[::-1, ::2],
        lambda x: x[:, :1],
        lambda x: np.broadcast_to(x[1], (5, 6)),
        lambda x: x[:0],
    ],
)
def test_any_strides(device, place, view):
    rates = view(RATES)
    got = rr.default_rng(1, device=device).gamma(
        place(rates), place(np.array(2.0)), (3, *rates.shape)
    )
    assert_same_bits(got, rr.default_rng(1).gamma(rates.copy(), 2, (3, *rates.shape)))


def test_more_axes_than_a_kernel_takes(device, place):
    loc = np.arange(256.0).reshape((2,) * 8).T
    got = rr.default_rng(1, device=device).normal(place(loc), [1, 1])
    assert_same_bits(got, rr.default_rng(1).standard_normal(loc.shape) + loc)


@pytest.mark.parametrize(
    ("name", "parameters", "error", "message"),
    [
        ("poisson", ([-10.0, 10.0],), ValueError, "lam < 0"),
        ("poisson", ([1e19] + [1.0] * 5000 + [np.nan],), ValueError, "lam < 0"),
        ("gamma", ([1.0, -1.0], [-1.0, 1.0]), ValueError, "shape < 0"),
        ("uniform", ([0.0, -1e308], [1e308]), OverflowError, "range"),
        ("binomial", ([5, -1], [0.5]), ValueError, "n < 0"),
        ("binomial", ([5.5], [0.5]), TypeError, "cast"),
        ("hypergeometric", ([5], [5], [10, 11]), ValueError, "nsample"),
        ("integers", ([0, 5], [5]), ValueError, "low >= high"),
        ("normal", ([0.0, 0.0], [1.0] * 3), ValueError, "broadcast"),
        ("normal", ([1j],), TypeError, "cast"),
    ],
)
def test_the_same_errors_everywhere(device, place, name, parameters, error, message):
    generator, arrays = rr.default_rng(1, device=device), [place(np.array(x)) for x in parameters]
    with refused(generator, error, message):
        getattr(generator, name)(*arrays)


def test_parameters_must_fit_the_size(device, place):
    generator = rr.default_rng(1, device=device)
    for size in (6, (4, 5), (6, 4), ()):
        with refused(generator, ValueError, "not compatible"):
            generator.poisson(place(RATES), size)


@pytest.mark.gpu
@pytest.mark.parametrize("engine", [rr.Philox4x32_10, rr.XORWOW])
def test_a_gpu_out_may_be_its_own_parameter(engine):
    out = rr.default_rng(0, device="gpu").random(5000)
    expected = rr.Generator(engine(1)).normal(out.get()[::-1])
    rr.Generator(engine(1), "gpu").normal(View(out, 4999, strides=(-8,)), out=out)
    assert_same_bits(out, expected)


@pytest.mark.gpu
def test_a_parameter_from_another_stream():
    first, second, generator = rr.Stream(), rr.Stream(), rr.default_rng(1, device="gpu")
    got = generator.poisson(generator.gamma(2, 10, 100_000, stream=first), stream=second)
    reference = rr.default_rng(1)
    assert_same_bits(got, reference.poisson(reference.gamma(2, 10, 100_000)))
