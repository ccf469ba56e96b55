"""Pearson's test against a distribution's CDF, with bins that reach into the tails."""

import numpy as np
from scipy import stats

FALSE_ALARM = 1e-6  # for each fit. There are under a thousand, all with fixed seeds.
TAILS = np.array([2e-5, 1e-4, 1e-3])
LEVELS = np.concatenate([TAILS, np.arange(1, 100) / 100, 1 - TAILS[::-1]])


def pearson(counts, chances):
    """The p-value, with all bins that expect fewer than 10 taken together."""
    counts = np.ravel(counts)
    expected = np.ravel(chances) * counts.sum()
    assert not counts[expected == 0].any()
    few = expected < 10
    counts, expected = [np.append(x[~few], x[few].sum()) for x in (counts, expected)]
    if expected[-1] < 10:
        smallest = expected[:-1].argmin()
        counts[smallest] += counts[-1]
        expected[smallest] += expected[-1]
        counts, expected = counts[:-1], expected[:-1]
    assert len(counts) > 1
    return stats.chi2.sf(((counts - expected) ** 2 / expected).sum(), len(counts) - 1)


def fit(values, cdf, pilot):
    """The bins end at quantiles of `pilot`, an independent sample, so no inverse CDF is needed."""
    assert not np.isnan(values).any()
    edges = np.unique(np.sort(pilot)[(LEVELS * len(pilot)).astype(int)])
    if values.dtype.kind == "f":  # a value stands for all that round to it
        edges = edges[np.abs(edges) < np.finfo(values.dtype).max]
        edges = edges[np.abs(edges) > np.finfo(values.dtype).tiny]
        ends = (edges.astype(float) + np.nextafter(edges, np.inf)) / 2
    else:
        ends = edges
    counts = np.diff(np.sort(values).searchsorted(edges, "right"), prepend=0, append=len(values))
    return pearson(counts, np.diff(cdf(ends), prepend=0, append=1).clip(0))
