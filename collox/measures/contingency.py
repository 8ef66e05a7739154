"""Two-by-two tables, and the quantities that several measures share."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

LN2 = math.log(2)
_SMALL_REMAINDERS = np.array(
    [0.0] + [math.lgamma(k + 1) - k * math.log(k) + k for k in range(1, 100)]
)


def ratio(top: Floats, bottom: Floats) -> Floats:
    """The quotient, or 0 where the denominator is 0."""
    if bottom.all():
        return top / bottom
    return np.divide(top, bottom, out=np.zeros_like(top), where=bottom != 0)


def stirling_remainder(k: Floats) -> Floats:
    """ln k! − k ln k + k: what is left of a log-factorial once the large terms have cancelled."""
    limit = len(_SMALL_REMAINDERS)
    large = np.maximum(k, limit)
    series = 0.5 * np.log(2 * np.pi * large) + (1 / 12 - 1 / (360 * large * large)) / large
    small = _SMALL_REMAINDERS[np.minimum(k, limit - 1).astype(np.intp)]
    return np.where(k < limit, small, series)


class Contingency:
    """One table per pair, from its frequency `f` ≥ 1, its margins and the sample size `n`.

                 y     not y
        x        a     b      f1
        not x    c     d      g1
                 f2    g2     n

    Counts are held as float64, so that products cannot overflow; they are exact up to 2⁵³.
    `family_size` is the number of pairs tested together, by default those given here.
    """

    def __init__(
        self,
        f: ArrayLike,
        f1: ArrayLike,
        f2: ArrayLike,
        n: ArrayLike,
        family_size: int | None = None,
    ) -> None:
        counts = (np.atleast_1d(np.asarray(x, dtype=np.float64)) for x in (f, f1, f2, n))
        self.a, self.f1, self.f2, self.n = np.broadcast_arrays(*counts)
        self.family_size = len(self.a) if family_size is None else family_size

    @cached_property
    def b(self) -> Floats:
        return self.f1 - self.a

    @cached_property
    def c(self) -> Floats:
        return self.f2 - self.a

    @cached_property
    def d(self) -> Floats:
        return self.g1 - self.c

    @cached_property
    def g1(self) -> Floats:
        return self.n - self.f1

    @cached_property
    def g2(self) -> Floats:
        return self.n - self.f2

    @cached_property
    def rarer(self) -> Floats:
        return np.minimum(self.f1, self.f2)

    @cached_property
    def commoner(self) -> Floats:
        return np.maximum(self.f1, self.f2)

    @cached_property
    def margin_product(self) -> Floats:
        return (self.f1 * self.g1) * (self.f2 * self.g2)

    @cached_property
    def e11(self) -> Floats:
        return self.f1 * self.f2 / self.n

    @cached_property
    def e12(self) -> Floats:
        return self.f1 * self.g2 / self.n

    @cached_property
    def e21(self) -> Floats:
        return self.g1 * self.f2 / self.n

    @cached_property
    def e22(self) -> Floats:
        return self.g1 * self.g2 / self.n

    @cached_property
    def determinant(self) -> Floats:
        """ad − bc, without the cancellation that near-independent tables suffer in floats."""
        rough = self.a * self.d - self.b * self.c
        if self.n.max(initial=0) <= 2**27:  # neither product exceeds n²/4, so both are exact
            return rough
        # Wrapping integers give the low 64 bits, and the rough value tells how often they wrapped.
        a, b, c, d = (cell.astype(np.int64) for cell in (self.a, self.b, self.c, self.d))
        low = (a * d - b * c).astype(np.float64)
        return low + np.rint((rough - low) / 2.0**64) * 2.0**64

    @cached_property
    def excess(self) -> Floats:
        """a − E11. Cell d exceeds its expectation by as much; b and c fall short by as much."""
        return self.determinant / self.n

    @cached_property
    def sign(self) -> Floats:
        """−1 for a pair seen less often than expected, otherwise 1."""
        return np.where(self.determinant < 0, -1.0, 1.0)

    @cached_property
    def pmi(self) -> Floats:
        return self.la / (self.a * LN2)

    @cached_property
    def la(self) -> Floats:
        """a ln(a/E11); `lb`, `lc` and `ld` are the same for their cells, and 0 for an empty one."""
        return self._log_term(self.a, self.e11)

    @cached_property
    def lb(self) -> Floats:
        return -self._log_term(self.b, self.e12)

    @cached_property
    def lc(self) -> Floats:
        return -self._log_term(self.c, self.e21)

    @cached_property
    def ld(self) -> Floats:
        return self._log_term(self.d, self.e22)

    @cached_property
    def deviance(self) -> Floats:
        """Σ O ln(O/E), half of G²."""
        return np.maximum((self.la + self.lb) + (self.lc + self.ld), 0)

    def _log_term(self, observed: Floats, expected: Floats) -> Floats:
        # Dividing by the smaller of the two keeps log1p accurate both near and far from O = E.
        gap = ratio(np.abs(self.excess), np.minimum(observed, expected))
        return self.sign * observed * np.log1p(gap)
