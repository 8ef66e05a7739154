"""The conservative log ratio (LRC): the end of a confidence interval that lies nearer to zero."""

import numpy as np
lazy from scipy.special import betainc, betaincc, expit, ndtri

from collox.measures.contingency import LN2, Contingency, Floats, stirling_remainder

ALPHA = 0.001
MAX_STEPS = 50


def conservative_log_ratio(t: Contingency) -> Floats:
    tail = ALPHA / (2 * max(t.family_size, 1))
    # The interval excludes 0 only if a binomial tail is below `tail`. That tail holds at least
    # the observed point, whose probability is at least exp(−surprise), so most pairs stop here.
    surprise = t.la + t.lc + 0.5 * np.log(np.maximum(8 * t.a * t.c / t.f2, 1))
    rows = np.flatnonzero(surprise >= -np.log(tail))
    scores = np.zeros_like(t.a)
    if rows.size:
        a, c, sign = t.a[rows], t.c[rows], t.sign[rows]
        # A repelled pair's upper bound is the lower bound of its table with the rows swapped.
        bound = _lower_log_odds(np.where(sign > 0, a, c), np.where(sign > 0, c, a), tail)
        scores[rows] = sign * np.maximum(bound + sign * np.log2(t.g1[rows] / t.f1[rows]), 0)
    return scores


def _lower_log_odds(hits: Floats, misses: Floats, tail: float) -> Floats:
    """log2 of the odds at the lower Clopper-Pearson bound."""
    # As complex numbers, the argument pairs can be made distinct in one sort.
    distinct, inverse = np.unique(hits + 1j * (misses + 1), return_inverse=True)
    return _beta_quantile_log_odds(distinct.real, distinct.imag, tail)[inverse] / LN2


def _beta_quantile_log_odds(x: Floats, y: Floats, tail: float) -> Floats:
    """Newton's method on the log of the beta CDF, which is concave in the log odds.

    SciPy's own inverse is not used: in 1.17 it is out by a factor of two for x = 1000, y = 10⁹.
    """
    r = stirling_remainder
    ln_peak = np.log(x * y / (x + y)) + r(x + y) - r(x) - r(y)
    spread = -ndtri(tail) * np.sqrt(1 / x + 1 / y)
    log_odds = np.log(x / y) - np.log1p(spread + spread**2 / 2)
    rows = np.arange(len(x))
    for _ in range(MAX_STEPS):
        p, q = expit(log_odds[rows]), expit(-log_odds[rows])
        # Pass the smaller of p and 1 − p, which is the one that keeps its digits.
        low = p <= q
        cdf = np.empty_like(p)
        cdf[low] = betainc(x[low], y[low], p[low])
        cdf[~low] = betaincc(y[~low], x[~low], q[~low])
        gap = p * y - q * x
        density = np.exp(ln_peak + x * np.log1p(gap / x) + y * np.log1p(-gap / y))
        step = np.log(cdf / tail) * cdf / density
        log_odds[rows] -= step
        moving = np.abs(step) > 1e-9
        if not moving.any():
            break
        rows, x, y, ln_peak = rows[moving], x[moving], y[moving], ln_peak[moving]
    return log_odds
