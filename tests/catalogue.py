"""A call of every method that fills elements, on both sides of each switch of algorithm."""

import numpy as np
from helpers import FLOATS, Method

import rocrand_np as rr

WEIGHTS = np.arange(1000.0) % 7
CLOSED_FORMS = [
    ("standard_exponential", ()),
    ("exponential", (2.5,)),
    ("rayleigh", (1.5,)),
    ("weibull", (1.7,)),
    ("pareto", (3.0,)),
    ("power", (2.2,)),
    ("gumbel", (1.0, 2.0)),
    ("laplace", (1.0, 2.0)),
    ("logistic", (1.0, 2.0)),
    ("standard_cauchy", ()),
    ("triangular", (-1.0, 0.5, 3.0)),
]
SAMPLERS = [
    ("standard_gamma", (2.5,)),
    ("gamma", (0.3, 2.0)),
    ("beta", (2.0, 3.0)),
    ("beta", (0.2, 0.4)),
    ("chisquare", (5.0,)),
    ("noncentral_chisquare", (3.0, 2.0)),
    ("noncentral_chisquare", (0.5, 30.0)),
    ("f", (5.0, 8.0)),
    ("noncentral_f", (5.0, 8.0, 2.0)),
    ("standard_t", (4.0,)),
    ("standard_t", (0.8,)),
    ("wald", (1.0, 2.0)),
    ("vonmises", (0.5, 2.0)),
    ("truncated_normal", (-2.0, 2.0)),
    ("truncated_normal", (-0.5, 1.0)),
    ("truncated_normal", (5.0, 9.0, 1.0, 0.5)),
]
COUNTS = [
    ("poisson", (10.0,)),
    ("poisson", (1e10,)),
    ("binomial", (100, 0.3)),
    ("binomial", (10**9, 0.7)),
    ("hypergeometric", (300, 500, 100)),
    ("hypergeometric", (10**7, 10**8, 10**6)),
    ("negative_binomial", (5.0, 0.3)),
    ("geometric", (0.2,)),
    ("logseries", (0.8,)),
    ("zipf", (2.5,)),
    ("integers", (-5, 1000)),
    ("discrete", (rr.Discrete(WEIGHTS, -3),)),
    ("discrete", (rr.Discrete(WEIGHTS, 0, "cdf"),)),
    ("discrete", (rr.Discrete(np.arange(5000)),)),
]
HALVES = [("random", ()), ("uniform", (-1.7, 3.1)), ("standard_normal", ()), ("normal", (0.3, 2.7))]

ELEMENTWISE = [
    *(Method(name, dtype, p) for name, p in CLOSED_FORMS for dtype in FLOATS),
    *(Method(name, np.float64, p) for name, p in SAMPLERS),
    *(Method(name, np.int64, p) for name, p in COUNTS),
    *(Method(name, np.float16, p, 1) for name, p in HALVES),
    Method("gamma", np.float32, (2.5, 3.0), 2),
    Method("poisson", np.int32, (10.0,), 2),
    Method("binomial", np.uint32, (10**6, 0.5), 2),
    Method("integers", np.int8, (-100, 100), 2),
    Method("integers", np.uint16, (0, 2**16), 2),
    Method("integers", np.bool_, (0, 2), 2),
    Method("integers", np.int64, (-(2**62), 2**62 + 12345), 3),
]

COV = [[2.0, 0.5, -1.0], [0.5, 1.0, 0.2], [-1.0, 0.2, 3.0]]
ROWS = [
    Method("dirichlet", np.float64, ([1.0, 2.5, 0.3],), 6),
    Method("dirichlet", np.float32, ([0.01, 0.5],), 4),
    Method("multivariate_normal", np.float64, ([1.0, 2.0, 3.0], COV), 6),
    Method("multivariate_normal", np.float32, ([0.0] * 11, (np.eye(11) + 1).tolist()), 22),
    Method("multinomial", np.int64, (100, [0.05, 0.6, 0.0, 0.35]), 2),
    Method("multinomial", np.uint8, (200, [1 / 40] * 40), 2),
    Method("multivariate_hypergeometric", np.int64, ([100, 7, 0, 300], 150), 2),
]
