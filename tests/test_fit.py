"""Goodness of fit against SciPy, across each parameter's range and each switch of algorithm.

The CPU is enough: test_methods.py holds every backend to the same bits.
"""

import mpmath as mp
import numpy as np
import pytest
from fit import FALSE_ALARM, fit
from helpers import METHODS, ROOT, TESTS, host, run
from scipy import special, stats

import rocrand_np as rr

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # from SciPy's extremes
COUNT = 2_000_000


def hypergeometric_cdf(good, bad, sample):
    law = stats.hypergeom(good + bad, good, sample)
    if good + bad < 10**5:
        return law.cdf
    # SciPy would take minutes, so sum the ratios of successive probabilities.
    reach = int(9 * law.std()) + 40
    ks = np.arange(
        max(0, sample - bad, int(law.mean()) - reach),
        min(good, sample, int(law.mean()) + reach) + 1,
    )
    steps = np.log((good - ks[:-1]) / (ks[:-1] + 1) * (sample - ks[:-1]) / (bad - sample + ks[1:]))
    logs = np.append(0, steps.cumsum())
    sums = np.exp(logs - logs.max()).cumsum()
    return lambda k: sums[k - ks[0]] / sums[-1]


def zipf_cdf(a):
    cut = special.zeta(a, 2.0**63)
    return lambda k: (special.zeta(a) - special.zeta(a, k + 1.0)) / (special.zeta(a) - cut)


def logseries_cdf(p):
    if p < 0.99:
        return stats.logser(p).cdf
    # SciPy's sum would be too long, so integrate the tail.
    tail = lambda k: mp.quad(lambda t: (1 - mp.exp(t)) ** k, mp.linspace(mp.log1p(-p), 0, 8))  # noqa: E731
    return lambda ks: [1 + float(tail(int(k))) / np.log1p(-p) for k in ks]


def von_mises_cdf(mu, kappa):
    law = stats.vonmises(kappa, mu) if kappa else stats.uniform(-np.pi, 2 * np.pi)
    return lambda x: law.cdf(x) - law.cdf(-np.pi)


INF = np.inf
# Each method's CDF, and the parameters to try.
CLOSED_FORMS = {
    "exponential": (lambda s: stats.expon(scale=s).cdf, [(1,), (1e-20,)]),
    "rayleigh": (lambda s: stats.rayleigh(scale=s).cdf, [(3,)]),
    "weibull": (lambda a: stats.weibull_min(a).cdf, [(0.2,), (1,), (50,)]),
    "pareto": (lambda a: stats.lomax(a).cdf, [(0.3,), (3,), (1e9,)]),
    "power": (lambda a: stats.powerlaw(a).cdf, [(0.2,), (1,), (30,)]),
    "gumbel": (lambda *p: stats.gumbel_r(*p).cdf, [(1, 2)]),
    "laplace": (lambda *p: stats.laplace(*p).cdf, [(1, 2)]),
    "logistic": (lambda *p: stats.logistic(*p).cdf, [(1, 2)]),
    "standard_cauchy": (lambda: stats.cauchy.cdf, [()]),
    "triangular": (
        lambda a, m, b: stats.triang((m - a) / (b - a), a, b - a).cdf,
        [(-1, 0.5, 3), (0, 0, 1), (0, 1, 1)],
    ),
}
SAMPLERS = {
    "gamma": (
        lambda a, s: stats.gamma(a, scale=s).cdf,
        [(a, 2) for a in (0.002, 0.3, 0.999, 1, 1.001, 2.5, 100, 1e5)],
    ),
    "beta": (
        lambda *p: stats.beta(*p).cdf,
        [(2, 3), (0.5, 0.5), (1, 1), (0.3, 5), (5, 0.7), (0.002, 0.5), (1e6, 3e6)],
    ),
    "chisquare": (lambda df: stats.chi2(df).cdf, [(0.1,), (1,), (2,), (300,)]),
    "noncentral_chisquare": (
        lambda df, nonc: (stats.ncx2(df, nonc) if nonc else stats.chi2(df)).cdf,
        [(0.3, 0), (0.3, 2), (1, 19), (1, 21), (0.5, 5000), (1.01, 3), (3, 0), (50, 1e4)],
    ),
    "f": (lambda *p: stats.f(*p).cdf, [(5, 8), (0.5, 0.7), (1, 300), (1e4, 1)]),
    "noncentral_f": (lambda *p: stats.ncf(*p).cdf, [(5, 8, 2), (0.7, 1.5, 30)]),
    "standard_t": (lambda df: stats.t(df).cdf, [(0.1,), (1,), (2,), (30,), (INF,)]),
    "wald": (lambda m, s: stats.invgauss(m / s, scale=s).cdf, [(1, 2), (1e6, 1e-3), (1, 1e4)]),
    "vonmises": (
        von_mises_cdf,
        [(0, 0), (0, 1e-9), (1, 0.5), (3, 4), (-20, 30), (0, 1e7), (0, 1e20)],
    ),
    "truncated_normal": (
        lambda a, b, m=0, s=1: stats.truncnorm((a - m) / s, (b - m) / s, m, s).cdf,
        [
            (-INF, INF),
            (-0.1, 2.39),
            (-0.1, 2.41),
            (-2.3, 0.1),
            (0, INF),
            (-1e-9, 1e-9),
            (0, 1e-5),
            (0.1, 0.9),
            (-INF, -3),
            (40, 41),
            (1000, INF),
            (-1000.001, -1000),
            (3, 9, 5, 0.5),
        ],
    ),
    "negative_binomial": (
        lambda *p: stats.nbinom(*p).cdf,
        [(5, 0.3), (0.1, 0.01), (1e4, 0.999), (1e6, 1e-6)],
    ),
    "geometric": (lambda p: stats.geom(p).cdf, [(0.999,), (0.34,), (0.01,), (1e-15,)]),
    "logseries": (logseries_cdf, [(0.01,), (0.5,), (0.9,), (1 - 1e-9,)]),
    "zipf": (zipf_cdf, [(1.0001,), (1.01,), (1.2,), (2,), (8,)]),
}
# Scalars of these use a table while the variance is at most 10,000. Arrays never do.
TABULATED = {
    "poisson": (
        lambda lam: stats.poisson(lam).cdf,
        [(x,) for x in (1e-3, 1, 9.99, 10, 14.06, 30.86, 500, 10_000, 10_001, 1e5)],
    ),
    "binomial": (
        lambda *p: stats.binom(*p).cdf,
        [
            (1, 0.5),
            (19, 0.5),
            (20, 0.5),
            (21, 0.52),
            (100, 0.3),
            (100, 0.91),
            (1000, 0.0101),
            (40_000, 0.5),
            (40_010, 0.5),
            (10**15, 1e-15),
            (10**15, 2e-14),
            (10**9, 0.99),
        ],
    ),
    "hypergeometric": (
        hypergeometric_cdf,
        [
            (5, 7, 4),
            (16, 16, 16),
            (17, 17, 17),
            (40, 100, 16),
            (40, 100, 17),
            (900, 100, 950),
            (20, 9000, 17),
            (300, 500, 400),
            (10**5, 10**5, 10**5),
            (10**9 - 1, 10**9 - 1, 10**9),
            (10**8, 10**9 - 1, 12),
        ],
    ),
}


def cases(*tables):
    return [
        pytest.param(name, cdf, p, id=f"{name}{p}".replace(" ", ""))
        for table in tables
        for name, (cdf, parameters) in table.items()
        for p in parameters
    ]


def p_value(draw, cdf):
    return fit(draw(COUNT), cdf, draw(COUNT // 4))


@pytest.mark.parametrize(("name", "cdf", "parameters"), cases(CLOSED_FORMS, SAMPLERS, TABULATED))
def test_scalar_parameters(name, cdf, parameters):
    method = getattr(rr.default_rng(1), name)
    assert p_value(lambda n: method(*parameters, size=n), cdf(*parameters)) > FALSE_ALARM


@pytest.mark.parametrize(("name", "cdf", "parameters"), cases(TABULATED))
def test_array_parameters(name, cdf, parameters):
    method, arrays = getattr(rr.default_rng(2), name), [[x] for x in parameters]
    assert p_value(lambda n: method(*arrays, size=n), cdf(*parameters)) > FALSE_ALARM


@pytest.mark.parametrize(("name", "cdf", "parameters"), cases(CLOSED_FORMS))
def test_float32(name, cdf, parameters):
    method = getattr(rr.default_rng(3), name)
    assert p_value(lambda n: method(*parameters, n, dtype="f4"), cdf(*parameters)) > FALSE_ALARM


def test_float16_normals():
    draw = lambda n: rr.default_rng(n).normal(1, 3, n, dtype="f2")  # noqa: E731
    assert p_value(draw, stats.norm(1, 3).cdf) > FALSE_ALARM


BASIC = {
    ("random", ()): stats.uniform(),
    ("uniform", (-1.7, 3.1)): stats.uniform(-1.7, 4.8),
    ("standard_normal", ()): stats.norm(),
    ("normal", (0.3, 2.7)): stats.norm(0.3, 2.7),
    ("lognormal", (0.1, 0.9)): stats.lognorm(0.9, scale=np.exp(0.1)),
}


@pytest.mark.parametrize("method", [x for x in METHODS if (x.name, x.parameters) in BASIC], ids=str)
def test_every_engine(engine, method):
    generator = rr.Generator(engine(11))
    cdf = BASIC[method.name, method.parameters].cdf
    assert p_value(lambda n: method(generator, n), cdf) > FALSE_ALARM


def test_the_fit_rejects_slightly_wrong_samplers():
    rng = rr.default_rng(11)
    for draw, law in [
        (lambda n: rng.normal(0, 1.007, n), stats.norm()),
        (lambda n: rng.standard_normal(n).clip(-3.7, 3.7), stats.norm()),
        (lambda n: rng.gamma(2.52, 1, n), stats.gamma(2.5)),
        (lambda n: rng.poisson(10.03, n), stats.poisson(10)),
        (lambda n: rng.normal(1000, 1000**0.5, n).round().astype(int), stats.poisson(1000)),
    ]:
        assert p_value(draw, law.cdf) < FALSE_ALARM


def test_the_hats_cover_their_laws(tmp_path):
    # A gap of under 1% is too small for a fit to see.
    run(
        "c++",
        "-std=c++17",
        "-O2",
        f"-I{ROOT}/src/include",
        TESTS / "programs/hats.cpp",
        "-o",
        tmp_path / "hats",
    )
    most_under_hat, least_over_squeeze = map(float, run(tmp_path / "hats").split())
    assert 0.99 < most_under_hat <= 1 <= least_over_squeeze < 1.02


@pytest.mark.parametrize(
    ("name", "parameters", "mean", "variance"),
    [
        ("poisson", (1e10,), 10**10, 1e10),
        ("poisson", (9e18,), 9 * 10**18, 9e18),
        ("binomial", (2**63 - 1, 0.75), 3 * 2**61, 3 * 2.0**59),
    ],
)
def test_huge_counts(device, name, parameters, mean, variance):
    values = host(getattr(rr.default_rng(4, device=device), name)(*parameters, COUNT))
    scores = (values - mean) / variance**0.5
    assert abs(scores.mean()) < 5 / COUNT**0.5
    assert abs(scores.var() - 1) < 5 * (2 / COUNT) ** 0.5
    assert fit(scores[COUNT // 4 :], stats.norm.cdf, scores[: COUNT // 4]) > FALSE_ALARM
    assert stats.chisquare(np.bincount(values % 64)).pvalue > FALSE_ALARM  # no digit is lost


def test_huge_gamma_shapes():
    draw = lambda n: (rr.default_rng(n).gamma(1e20, 1, n) - 1e20) / 1e10  # noqa: E731
    assert p_value(draw, stats.norm.cdf) > FALSE_ALARM


def test_beta_where_both_gammas_underflow():
    values = rr.default_rng(1).beta(1e-320, 3e-320, 100_000)
    assert set(values) == {0, 1}
    assert stats.binomtest(int(values.sum()), 100_000, 0.25).pvalue > FALSE_ALARM


def test_each_of_a_million_rising_rates_is_followed(device):
    rates = np.geomspace(0.01, 1e5, 1_000_000)
    counts = host(rr.default_rng(5, device=device).poisson(rates))
    jitter = np.random.default_rng(5).random(len(rates))
    levels = stats.poisson.cdf(counts - 1, rates) + jitter * stats.poisson.pmf(counts, rates)
    assert min(stats.kstest(x, "uniform").pvalue for x in np.split(levels, 10)) > FALSE_ALARM
