"""The methods whose elements are rows."""

import numpy as np
import pytest
from fit import FALSE_ALARM, fit, pearson
from helpers import FLOATS, assert_same_bits, host, refused, to_gpu
from scipy import stats

import rocrand_np as rr


def fits(values, law):
    return fit(values[50_000:], law.cdf, values[:50_000]) > FALSE_ALARM


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("alpha", [[1, 2.5, 0.3], [0.2, 0.99, 0.5], [0.05, -0.0, 0.3], [1e3] * 50])
def test_dirichlet(alpha, dtype):
    rows = rr.default_rng(1).dirichlet(alpha, 300_000, dtype=dtype)
    np.testing.assert_allclose(rows.sum(1, float), 1, 10 * np.finfo(dtype).eps)
    assert fits(rows[:, 0], stats.beta(alpha[0], sum(alpha[1:])))
    if alpha[1]:  # the rest, given the first
        assert fits(rows[:, 1] / rows[:, 1:].sum(1, float), stats.beta(alpha[1], sum(alpha[2:])))
    else:
        assert not rows[:, 1].any()


@pytest.mark.parametrize("dtype", FLOATS)
def test_dirichlet_at_extreme_parameters(device, dtype):
    rng = rr.default_rng(1, device=device)
    for tiny in (1e-9, 1e-320):
        rows = host(rng.dirichlet([tiny, 3 * tiny], 20_000, dtype=dtype))
        assert (rows.sum(1) == 1).all()
        assert pearson(rows.sum(0), [0.25, 0.75]) > FALSE_ALARM
    np.testing.assert_allclose(host(rng.dirichlet([1e300, 3e300], dtype=dtype)), [0.25, 0.75], 1e-6)


def test_dirichlet_refuses_nan():
    with pytest.raises(ValueError, match="NaN"):
        rr.default_rng(1).dirichlet([1, np.nan])


def covariances():
    source = np.random.default_rng(0)
    full, thin, x = source.normal(size=(19, 30)), source.normal(size=(12, 3)), np.linspace(0, 1, 60)
    units = np.array([1e-12, 1, 1e12])
    return {
        "full": full @ full.T,
        "singular": thin @ thin.T,
        "smooth kernel": np.exp(-((x - x[:, None]) ** 2) / 0.1),
        "units": (np.eye(3) + 1) * units * units[:, None],
        "constant": np.diag([0.0, 2.0, 0.0]),
    }


@pytest.mark.parametrize("name", covariances())
def test_multivariate_normal_is_a_factor_times_normals(backend, name):
    cov = covariances()[name]
    size = len(cov)
    rows = host(backend(rr.Philox4x32_10(1)).multivariate_normal([0] * size, cov, 1203, "raise"))
    normals = rr.default_rng(1).standard_normal(rows.shape)
    factor = np.linalg.lstsq(normals, rows)[0]
    scales = np.sqrt(np.outer(cov.diagonal(), cov.diagonal()))
    assert (np.abs(factor.T @ factor - cov) <= 1e-11 * scales).all()
    mean = np.arange(size)
    assert_same_bits(
        rr.default_rng(1).multivariate_normal(mean, cov, 1203, method="eigh"), rows + mean
    )


def noisy_covariances():
    yield from ([[1e-34, 1e-16], [1e-16, 1]], [[1e-30, 1e-12, 1e-12], [1e-12, 1, 1], [1e-12, 1, 1]])
    x = np.linspace(0, 10, 100)
    prior = np.exp(-((x - x[:, None]) ** 2) / 2)
    for seed in range(20):  # Gaussian processes, given some of their values
        known = np.arange(3, 100, 8) + np.random.default_rng(seed).integers(-3, 1, 13)
        yield prior - prior[:, known] @ np.linalg.solve(prior[known][:, known], prior[known])


@pytest.mark.parametrize("cov", list(noisy_covariances()))
def test_rounding_noise_in_a_covariance_is_not_magnified(cov):
    rows = rr.default_rng(1).multivariate_normal([0] * len(cov), cov, 300, "raise")
    factor = np.linalg.lstsq(rr.default_rng(1).standard_normal(rows.shape), rows)[0]
    np.testing.assert_allclose(factor.T @ factor, cov, atol=1e-8)


@pytest.mark.parametrize(
    "cov", [[[1, 2], [2, 1]], [[1, 0.5], [0, 1]], [[-1, 0], [0, 1]], [[0, 1], [1, 0]]]
)
def test_invalid_covariances(device, cov):
    rng = rr.default_rng(1, device=device)
    with refused(rng, ValueError, "positive-semidefinite"):
        rng.multivariate_normal([0, 0], cov, check_valid="raise")
    with pytest.warns(RuntimeWarning, match="positive-semidefinite"):
        rng.multivariate_normal([0, 0], cov)
    assert rng.multivariate_normal([0, 0], cov, check_valid="ignore").shape == (2,)


def joint_fit(rows, law):
    found, counts = np.unique(rows, axis=0, return_counts=True)
    chances = law.pmf(found)
    likely = chances * len(rows) > 20
    return pearson(
        [*counts[likely], counts[~likely].sum()],
        [*chances[likely], max(0, 1 - chances[likely].sum())],
    )


@pytest.mark.parametrize(
    ("n", "p"), [(6, [0.1, 0.2, 0.7]), (70, [0.6, 0, 0.25, 0.15]), (9, [0.3, 0.7, 0])]
)
def test_multinomial(n, p):
    assert (
        joint_fit(rr.default_rng(1).multinomial(n, p, 200_000), stats.multinomial(n, p))
        > FALSE_ALARM
    )


@pytest.mark.parametrize(("colors", "n"), [([3, 0, 5, 2], 4), ([60, 50, 70], 100)])
def test_multivariate_hypergeometric(colors, n):
    rows = rr.default_rng(1).multivariate_hypergeometric(colors, n, 200_000, "count")
    assert joint_fit(rows, stats.multivariate_hypergeom(colors, n)) > FALSE_ALARM


def test_multinomial_broadcasts(device):
    n, p = np.array([[0], [10], [10**18]]), np.array([[0.1] * 10 + [0], [0.5] + [0] * 9 + [0.1]])
    got = host(
        rr.default_rng(1, device=device).multinomial(
            to_gpu(n) if device == "gpu" else n, p, (4, 3, 2)
        )
    )
    one = rr.default_rng(1).multinomial
    assert got.tolist() == [[[one(k, row).tolist() for row in p] for (k,) in n] for _ in range(4)]
    assert (got.sum(-1) == n).all()
    assert not got[..., 0, -1].any()  # rounding does not revive it
    np.testing.assert_allclose(got[:, 2, 1, -1], 5e17, 1e-7)  # but it takes what is left


@pytest.mark.parametrize("n", [20, 10**6])
def test_a_lone_row_equals_a_row_among_many(backend, n):
    weights = np.arange(30) ** 3 * n // 50_000
    for draw in (
        lambda g, size: g.multinomial(n, weights / weights.sum(), size),
        lambda g, size: g.multivariate_hypergeometric(weights, n, size),
    ):
        alone = backend(rr.Philox4x32_10(1))
        rows = np.stack([host(draw(alone, None)) for _ in range(50)])
        assert_same_bits(rows, host(draw(backend(rr.Philox4x32_10(1)), 50)))


def test_a_long_row(device):
    counts = host(rr.default_rng(1, device=device).multinomial(10**6, np.full(10**4, 1e-4)))
    assert pearson(counts, np.full(10**4, 1e-4)) > FALSE_ALARM


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("dirichlet", ([],)),
        ("dirichlet", ([0, 0], 2)),
        ("dirichlet", ([1, 2], (2, 0))),
        ("dirichlet", ([1, -1],)),
        ("dirichlet", ([[1, 2]],)),
        ("dirichlet", (1,)),
        ("dirichlet", ([1], -1)),
        ("multinomial", (3, [1])),
        ("multinomial", ([3, 4], [0.5, 0.5])),
        ("multinomial", (3, [0.5, 0.5], 0)),
        ("multinomial", (-1, [0.5, 0.5])),
        ("multinomial", (3, [0.7, 0.7, 0])),
        ("multinomial", (3, [0.7, 0.7])),
        ("multinomial", (3, [-0.1, 1])),
        ("multinomial", (3, [])),
        ("multinomial", (3, 0.5)),
        ("multinomial", ([3, 4], [0.5, 0.5], 3)),
        ("multivariate_hypergeometric", ([], 0)),
        ("multivariate_hypergeometric", ([0, 0], 0, 3)),
        ("multivariate_hypergeometric", ([1, 2], 4)),
        ("multivariate_hypergeometric", ([1, 2], -1)),
        ("multivariate_hypergeometric", ([1, 2], 1.5)),
        ("multivariate_hypergeometric", ([1.5, 2], 1)),
        ("multivariate_hypergeometric", ([-1, 2], 1)),
        ("multivariate_hypergeometric", ([10**9], 1)),
        ("multivariate_hypergeometric", ([1], 1, 1, "other")),
        ("multivariate_normal", ([0], [[1]], (2, 0))),
        ("multivariate_normal", (0, [[1]])),
        ("multivariate_normal", ([0, 0], [[1]])),
        ("multivariate_normal", ([0], [1])),
        ("multivariate_normal", ([0j], [[1]])),
        ("multivariate_normal", ([0], [[np.nan]])),
        ("multivariate_normal", ([0], [[1]], 1, "other")),
    ],
)
def test_numpys_shapes_and_errors(device, name, arguments):
    rng = rr.default_rng(1, device=device)
    try:
        expected = getattr(np.random.default_rng(), name)(*arguments)
    except (ValueError, TypeError) as error:
        with refused(rng, type(error)):
            getattr(rng, name)(*arguments)
    else:
        got = getattr(rng, name)(*arguments)
        assert (got.shape, got.dtype) == (expected.shape, expected.dtype)


def test_the_cholesky_method_needs_full_rank():
    with pytest.raises(np.linalg.LinAlgError):
        rr.default_rng(1).multivariate_normal([0, 0], np.ones((2, 2)), method="cholesky")
