"""Count-based measures that are in common use but not among the study's 82."""

from numpy import log1p, log2, sqrt, where

from collox.measures.conservative import conservative_log_ratio
from collox.measures.contingency import LN2, Contingency, Floats, ratio
from collox.measures.measure import Measure
from collox.measures.statistical import both_conditionals, dice, lifted


def _npmi(t: Contingency) -> Floats:
    return where(t.a == t.n, 1, ratio(t.pmi, log1p((t.n - t.a) / t.a) / LN2))


def _log_ratio(t: Contingency) -> Floats:
    # When every pair begins with this word, there is nothing to compare it with.
    return log2(where(t.g1 > 0, t.a * t.g1 / (t.f1 * lifted(t.c)), 1))


MEASURES = (
    Measure(
        number=None,
        key="log_dice",
        name="logDice",
        family="extra",
        formula=r"14 + \log_2 \frac{2a}{f_1 + f_2}",
        favours=(
            "Pairs that make up much of the use of both words: Dice, on a scale that ends at 14."
        ),
        source="Rychlý 2008",
        compute=lambda t: 14 + log2(dice(t)),
    ),
    Measure(
        number=None,
        key="mi3",
        name="Cubic mutual information",
        family="extra",
        formula=r"\log_2 \frac{a^3}{E_{11}}",
        favours="Strongly attracted pairs, with a large bonus for frequent ones.",
        source="Daille 1994",
        compute=lambda t: t.pmi + 2 * log2(t.a),
    ),
    Measure(
        number=None,
        key="npmi",
        name="Normalized pointwise mutual information",
        family="extra",
        formula=r"\frac{\log_2 (a / E_{11})}{-\log_2 (a / N)}",
        favours="Words that keep to each other, on a scale where 1 means that they never part.",
        source="Bouma 2009",
        aliases=("normalized PMI",),
        compute=_npmi,
    ),
    Measure(
        number=None,
        key="delta_p_forward",
        name="ΔP, forward",
        family="extra",
        formula=r"\frac{a}{f_1} - \frac{c}{g_1}",
        favours="Pairs whose first word is a good cue for the second.",
        source="Gries 2013",
        aliases=("delta P", "ΔP"),
        compute=lambda t: t.a / t.f1 - ratio(t.c, t.g1),
    ),
    Measure(
        number=None,
        key="delta_p_backward",
        name="ΔP, backward",
        family="extra",
        formula=r"\frac{a}{f_2} - \frac{b}{g_2}",
        favours="Pairs whose second word is a good cue for the first.",
        source="Gries 2013",
        compute=lambda t: t.a / t.f2 - ratio(t.b, t.g2),
    ),
    Measure(
        number=None,
        key="log_ratio",
        name="Log ratio",
        family="extra",
        formula=r"\log_2 \frac{a / f_1}{c' / g_1}",
        favours="Second words that are many times likelier with this first word than with others.",
        source="Hardie 2014",
        aliases=("LogRatio",),
        compute=_log_ratio,
    ),
    Measure(
        number=None,
        key="lrc",
        name="Conservative log ratio",
        family="extra",
        formula=(
            r"\log_2 \frac{a / f_1}{c / g_1} \quad \text{at the confidence limit nearer to "
            r"0,} \quad \alpha = \frac{0.001}{\text{candidates}}"
        ),
        favours=(
            "Pairs whose log ratio is high even on a cautious reading; it is 0 without "
            "clear evidence."
        ),
        source="Evert 2022",
        compute=conservative_log_ratio,
    ),
    Measure(
        number=None,
        key="local_mi",
        name="Local mutual information",
        family="extra",
        formula=r"a \log_2 \frac{a}{E_{11}}",
        favours="Frequent, attracted pairs, much as log-likelihood does.",
        source="Pecina 2004",
        aliases=("LMI",),
        compute=lambda t: t.la / LN2,
    ),
    Measure(
        number=None,
        key="simple_t",
        name="Simple t score",
        family="extra",
        formula=r"\frac{a - E_{11}}{\sqrt{a}}",
        favours=(
            "Frequent pairs that occur more often than expected, almost exactly as the t test does."
        ),
        source="Pecina 2004",
        compute=lambda t: t.excess / sqrt(t.a),
    ),
    Measure(
        number=None,
        key="simple_z",
        name="Simple z score",
        family="extra",
        formula=r"\frac{a - E_{11}}{\sqrt{E_{11}}}",
        favours="Pairs far above their expected frequency, almost exactly as the z score does.",
        source="Pecina 2004",
        compute=lambda t: t.excess / sqrt(t.e11),
    ),
    Measure(
        number=None,
        key="symmetric_conditional_probability",
        name="Symmetric conditional probability",
        family="extra",
        formula=r"\frac{a^2}{f_1 f_2}",
        favours="Words that predict each other, in the same order as mutual dependency.",
        source="Pecina 2004",
        aliases=("SCP",),
        compute=both_conditionals,
    ),
)
