"""Measures 1 to 55 of Pecina (2008), which need only a pair's contingency table.

A formula is shown as it is defined. Its function may be an equivalent form that loses fewer digits.
"""

import numpy as np
from numpy import log, log1p, log2, maximum, sqrt

from collox.measures.contingency import LN2, Contingency, Floats, ratio, stirling_remainder
from collox.measures.measure import Measure


def lifted(count: Floats) -> Floats:
    """A zero becomes ½: it still beats a 1, and other tables keep their textbook scores."""
    return maximum(count, 0.5)


def dice(t: Contingency) -> Floats:
    return 2 * t.a / (t.f1 + t.f2)


def both_conditionals(t: Contingency) -> Floats:
    return t.a * t.a / (t.f1 * t.f2)


def _fisher(t: Contingency) -> Floats:
    r = stirling_remainder
    cells = r(t.a) + r(t.b) + r(t.c) + r(t.d)
    margins = r(t.f1) + r(t.f2) + r(t.g1) + r(t.g2)
    return t.sign * maximum(t.deviance + cells + r(t.n) - margins, 0)


def _squared_log_likelihood(t: Contingency) -> Floats:
    cells = (t.a, t.e11), (t.b, t.e12), (t.c, t.e21), (t.d, t.e22)
    return 4 * np.sum([ratio(log(maximum(o, 1)), e) for o, e in cells], axis=0)


def _odds_ratio(t: Contingency) -> Floats:
    return t.a * lifted(t.d) / (lifted(t.b) * lifted(t.c))


def _yule(odds: Floats) -> Floats:
    return (odds - 1) / (odds + 1)


def _phi(t: Contingency) -> Floats:
    return ratio(t.determinant, sqrt(t.margin_product))


def _baroni_urbani(t: Contingency) -> Floats:
    agreement = t.a + sqrt(t.a * t.d)
    return agreement / (agreement + t.b + t.c)


def _unigram_subtuples(t: Contingency) -> Floats:
    # With ½ for a zero, the error term would rank b = c = 0 below b = c = 1.
    a, b, c, d = t.a, maximum(t.b, 1), maximum(t.c, 1), maximum(t.d, 1)
    return log(a * d / (b * c)) - 3.29 * sqrt(1 / a + 1 / b + 1 / c + 1 / d)


def _u_cost(t: Contingency) -> Floats:
    return log1p(t.rarer / t.commoner) / LN2


def _s_cost(t: Contingency) -> Floats:
    return 1 / sqrt(log2(2 + np.minimum(t.b, t.c) / (t.a + 1)))


def _r_cost(t: Contingency) -> Floats:
    return log1p(t.a / t.f1) * log1p(t.a / t.f2) / LN2**2


def _added_value(t: Contingency) -> Floats:
    return maximum(t.excess / t.f1, t.excess / t.f2)


MEASURES = (
    Measure(
        number=1,
        key="joint_probability",
        name="Joint probability",
        family="statistical",
        formula=r"\frac{a}{N}",
        favours="Frequent pairs, however common their words are.",
        source="Giuliano 1964",
        aliases=("frequency", "relative frequency"),
        compute=lambda t: t.a / t.n,
    ),
    Measure(
        number=2,
        key="conditional_probability",
        name="Conditional probability",
        family="statistical",
        formula=r"\frac{a}{f_1}",
        favours="Pairs whose first word seldom takes another partner.",
        source="Gregory et al. 1999",
        compute=lambda t: t.a / t.f1,
    ),
    Measure(
        number=3,
        key="reverse_conditional_probability",
        name="Reverse conditional probability",
        family="statistical",
        formula=r"\frac{a}{f_2}",
        favours="Pairs whose second word seldom takes another partner.",
        source="Gregory et al. 1999",
        compute=lambda t: t.a / t.f2,
    ),
    Measure(
        number=4,
        key="pmi",
        name="Pointwise mutual information",
        family="statistical",
        formula=r"\log_2 \frac{a}{E_{11}}",
        favours="Rare words that keep to each other, even on very little evidence.",
        source="Church & Hanks 1990",
        aliases=("MI", "mutual information"),
        compute=lambda t: t.pmi,
    ),
    Measure(
        number=5,
        key="mutual_dependency",
        name="Mutual dependency",
        family="statistical",
        formula=r"\log_2 \frac{a^2}{f_1 f_2}",
        favours="Words that keep to each other, whether rare or frequent.",
        source="Thanopoulos et al. 2002",
        aliases=("MD", "MI2"),
        compute=lambda t: log2(both_conditionals(t)),
    ),
    Measure(
        number=6,
        key="log_frequency_biased_md",
        name="Log-frequency biased mutual dependency",
        family="statistical",
        formula=r"\log_2 \frac{a^2}{f_1 f_2} + \log_2 \frac{a}{N}",
        favours="Words that keep to each other, with a bonus for frequent pairs.",
        source="Thanopoulos et al. 2002",
        aliases=("LFMD",),
        compute=lambda t: log2(both_conditionals(t) * t.a / t.n),
    ),
    Measure(
        number=7,
        key="normalized_expectation",
        name="Normalized expectation (Dice)",
        family="statistical",
        formula=r"\frac{2a}{f_1 + f_2}",
        favours="Pairs that account for much of the use of both words.",
        source="Smadja & McKeown 1990",
        aliases=("Dice", "normalized expectation"),
        compute=dice,
    ),
    Measure(
        number=8,
        key="mutual_expectation",
        name="Mutual expectation",
        family="statistical",
        formula=r"\frac{2a}{f_1 + f_2} \cdot \frac{a}{N}",
        favours="Frequent pairs that account for much of the use of both words.",
        source="Dias et al. 2000",
        compute=lambda t: dice(t) * t.a / t.n,
    ),
    Measure(
        number=9,
        key="salience",
        name="Salience",
        family="statistical",
        formula=r"\log_2 \frac{a}{E_{11}} \cdot \log_2 a",
        favours="Strongly attracted pairs that also recur; a pair seen once scores 0.",
        source="Kilgarriff & Tugwell 2001",
        departure=(
            "The thesis multiplies mutual dependency by log a. That product is never "
            "positive, so pairs seen once would lead the list; pointwise mutual information "
            "is used instead."
        ),
        aliases=("MI.log-f",),
        compute=lambda t: t.pmi * log2(t.a),
    ),
    Measure(
        number=10,
        key="chi_squared",
        name="Pearson's χ² test",
        family="statistical",
        formula=r"\sigma \sum_{i,j} \frac{(O_{ij} - E_{ij})^2}{E_{ij}}",
        favours="Pairs far above their expected frequency, those of rare words especially.",
        source="Pearson 1900",
        aliases=("chi-squared", "chi-square", "chi2", "X2", "χ²"),
        compute=lambda t: t.sign * ratio(t.n * t.determinant**2, t.margin_product),
    ),
    Measure(
        number=11,
        key="fisher_exact",
        name="Fisher's exact test",
        family="statistical",
        formula=r"-\sigma \ln \frac{f_1!\, f_2!\, g_1!\, g_2!}{N!\, a!\, b!\, c!\, d!}",
        favours=(
            "Pairs whose counts would be very unlikely by chance, which are mostly frequent ones."
        ),
        source="Pedersen 1996",
        departure=(
            "The thesis gives the table's probability, which is too small to store for most "
            "collocations, so its negative logarithm is used. It concerns this one table "
            "and is not a p-value."
        ),
        aliases=("Fisher",),
        compute=_fisher,
    ),
    Measure(
        number=12,
        key="t_test",
        name="t test",
        family="statistical",
        formula=r"\frac{a - E_{11}}{\sqrt{a\,(1 - a/N)}}",
        favours="Frequent pairs that occur more often than expected, even if only moderately so.",
        source="Church & Hanks 1990",
        aliases=("t-score", "t"),
        compute=lambda t: ratio(t.excess, sqrt(t.a * (t.n - t.a) / t.n)),
    ),
    Measure(
        number=13,
        key="z_score",
        name="z score",
        family="statistical",
        formula=r"\frac{a - E_{11}}{\sqrt{E_{11}\,(1 - E_{11}/N)}}",
        favours="Pairs far above their expected frequency, above all when that is tiny.",
        source="Berry-Rogghe 1973",
        aliases=("z",),
        compute=lambda t: ratio(t.excess, sqrt(t.e11 * (t.e12 + t.e21 + t.e22) / t.n)),
    ),
    Measure(
        number=14,
        key="poisson_significance",
        name="Poisson significance",
        family="statistical",
        formula=r"\sigma\, \frac{E_{11} - a \ln E_{11} + \ln a!}{\ln N}",
        favours="Pairs seen too often to be a run of chance meetings.",
        source="Quasthoff & Wolff 2002",
        aliases=("Poisson",),
        compute=lambda t: t.sign * ratio(t.la - t.excess + stirling_remainder(t.a), log(t.n)),
    ),
    Measure(
        number=15,
        key="log_likelihood",
        name="Log-likelihood ratio",
        family="statistical",
        formula=r"2\sigma \sum_{i,j} O_{ij} \ln \frac{O_{ij}}{E_{ij}}",
        favours="Pairs with much evidence of attraction, which are mostly frequent ones.",
        source="Dunning 1993",
        departure=(
            "The thesis prints the factor as −2. With +2 this is the usual G², and stronger "
            "attraction scores higher."
        ),
        aliases=("G2", "LL", "LLR"),
        compute=lambda t: 2 * t.sign * t.deviance,
    ),
    Measure(
        number=16,
        key="squared_log_likelihood",
        name="Squared log-likelihood ratio",
        family="statistical",
        formula=r"2 \sum_{i,j} \frac{\ln O_{ij}^2}{E_{ij}}",
        favours=(
            "Recurring pairs of very rare words; despite the name, it is not the square of G²."
        ),
        source="Inkpen & Hirst 2002",
        departure="The thesis prints the factor as −2; with +2, stronger attraction scores higher.",
        compute=_squared_log_likelihood,
    ),
    Measure(
        number=17,
        key="russell_rao",
        name="Russell-Rao",
        family="statistical",
        formula=r"\frac{a}{a + b + c + d}",
        favours="Frequent pairs, exactly as joint probability does.",
        source="Russell & Rao 1940",
        compute=lambda t: t.a / t.n,
    ),
    Measure(
        number=18,
        key="sokal_michener",
        name="Sokal-Michener",
        family="statistical",
        formula=r"\frac{a + d}{a + b + c + d}",
        favours="Words that are seldom seen apart, which mostly means rare words.",
        source="Sokal & Michener 1958",
        aliases=("simple matching",),
        compute=lambda t: (t.a + t.d) / t.n,
    ),
    Measure(
        number=19,
        key="rogers_tanimoto",
        name="Rogers-Tanimoto",
        family="statistical",
        formula=r"\frac{a + d}{a + 2b + 2c + d}",
        favours="Words that are seldom seen apart, in the same order as Sokal-Michener.",
        source="Rogers & Tanimoto 1960",
        compute=lambda t: (t.a + t.d) / (t.n + t.b + t.c),
    ),
    Measure(
        number=20,
        key="hamann",
        name="Hamann",
        family="statistical",
        formula=r"\frac{(a + d) - (b + c)}{a + b + c + d}",
        favours="Words that are seldom seen apart, in the same order as Sokal-Michener.",
        source="Hamann 1961",
        compute=lambda t: (t.a + t.d - t.b - t.c) / t.n,
    ),
    Measure(
        number=21,
        key="third_sokal_sneath",
        name="Third Sokal-Sneath",
        family="statistical",
        formula=r"\frac{a + d}{(b + c)'}",
        favours="Words that are seldom seen apart, in the same order as Sokal-Michener.",
        source="Sokal & Sneath 1963",
        departure=(
            "The thesis has this fraction upside down, which would put the weakest pairs first."
        ),
        compute=lambda t: (t.a + t.d) / lifted(t.b + t.c),
    ),
    Measure(
        number=22,
        key="jaccard",
        name="Jaccard",
        family="statistical",
        formula=r"\frac{a}{a + b + c}",
        favours="Pairs that account for much of the use of both words, in the same order as Dice.",
        source="Jaccard 1912",
        compute=lambda t: t.a / (t.f1 + t.c),
    ),
    Measure(
        number=23,
        key="first_kulczynski",
        name="First Kulczynski",
        family="statistical",
        formula=r"\frac{a}{(b + c)'}",
        favours="Words that are seen together more often than apart.",
        source="Kulczynski 1927",
        compute=lambda t: t.a / lifted(t.b + t.c),
    ),
    Measure(
        number=24,
        key="second_sokal_sneath",
        name="Second Sokal-Sneath",
        family="statistical",
        formula=r"\frac{a}{a + 2(b + c)}",
        favours="Pairs that account for much of the use of both words, in the same order as Dice.",
        source="Sokal & Sneath 1963",
        compute=lambda t: t.a / (t.a + 2 * (t.b + t.c)),
    ),
    Measure(
        number=25,
        key="second_kulczynski",
        name="Second Kulczynski",
        family="statistical",
        formula=r"\frac{1}{2} \left( \frac{a}{f_1} + \frac{a}{f_2} \right)",
        favours=(
            "Pairs in which one word predicts the other, and most of all those in which both do."
        ),
        source="Kulczynski 1927",
        compute=lambda t: (t.a / t.f1 + t.a / t.f2) / 2,
    ),
    Measure(
        number=26,
        key="fourth_sokal_sneath",
        name="Fourth Sokal-Sneath",
        family="statistical",
        formula=(
            r"\frac{1}{4} \left( \frac{a}{f_1} + \frac{a}{f_2} + \frac{d}{g_1} + "
            r"\frac{d}{g_2} \right)"
        ),
        favours="Words that predict each other's presence and absence alike.",
        source="Sokal & Sneath 1963",
        compute=lambda t: (t.a / t.f1 + t.a / t.f2 + ratio(t.d, t.g1) + ratio(t.d, t.g2)) / 4,
    ),
    Measure(
        number=27,
        key="odds_ratio",
        name="Odds ratio",
        family="statistical",
        formula=r"\frac{a\,d'}{b'\,c'}",
        favours="Pairs in which a word hardly occurs without the other, however rare they are.",
        source="Tan et al. 2002",
        compute=_odds_ratio,
    ),
    Measure(
        number=28,
        key="yule_omega",
        name="Yule's ω",
        family="statistical",
        formula=r"\frac{\sqrt{a\,d'} - \sqrt{b'\,c'}}{\sqrt{a\,d'} + \sqrt{b'\,c'}}",
        favours="The same pairs as the odds ratio, on a scale from −1 to 1.",
        source="Yule 1912",
        aliases=("Yule's omega", "Yule's Y"),
        compute=lambda t: _yule(sqrt(_odds_ratio(t))),
    ),
    Measure(
        number=29,
        key="yule_q",
        name="Yule's Q",
        family="statistical",
        formula=r"\frac{a\,d' - b'\,c'}{a\,d' + b'\,c'}",
        favours="The same pairs as the odds ratio, on a scale that comes close to 1 early.",
        source="Yule 1900",
        compute=lambda t: _yule(_odds_ratio(t)),
    ),
    Measure(
        number=30,
        key="driver_kroeber",
        name="Driver-Kroeber",
        family="statistical",
        formula=r"\frac{a}{\sqrt{f_1 f_2}}",
        favours="Words that keep to each other, in the same order as mutual dependency.",
        source="Driver & Kroeber 1932",
        aliases=("Ochiai", "geometric mean"),
        compute=lambda t: sqrt(both_conditionals(t)),
    ),
    Measure(
        number=31,
        key="fifth_sokal_sneath",
        name="Fifth Sokal-Sneath",
        family="statistical",
        formula=r"\frac{ad}{\sqrt{f_1 f_2\, g_1 g_2}}",
        favours="Words that keep to each other, with a slight penalty for very common ones.",
        source="Sokal & Sneath 1963",
        compute=lambda t: ratio(t.a * t.d, sqrt(t.margin_product)),
    ),
    Measure(
        number=32,
        key="pearson",
        name="Pearson correlation",
        family="statistical",
        formula=r"\frac{ad - bc}{\sqrt{f_1 f_2\, g_1 g_2}}",
        favours="Words whose occurrences go hand in hand, in the same order as χ².",
        source="Pearson 1900",
        compute=_phi,
    ),
    Measure(
        number=33,
        key="baroni_urbani",
        name="Baroni-Urbani & Buser",
        family="statistical",
        formula=r"\frac{a + \sqrt{ad}}{a + b + c + \sqrt{ad}}",
        favours="Words that are seldom seen apart, with some credit for being seen together.",
        source="Baroni-Urbani & Buser 1976",
        compute=_baroni_urbani,
    ),
    Measure(
        number=34,
        key="braun_blanquet",
        name="Braun-Blanquet",
        family="statistical",
        formula=r"\frac{a}{\max(f_1, f_2)}",
        favours="Pairs in which even the commoner word predicts the other.",
        source="Braun-Blanquet 1932",
        aliases=("minimum sensitivity", "MS"),
        compute=lambda t: t.a / t.commoner,
    ),
    Measure(
        number=35,
        key="simpson",
        name="Simpson",
        family="statistical",
        formula=r"\frac{a}{\min(f_1, f_2)}",
        favours="Pairs whose rarer word is bound to the other, however free that one is.",
        source="Simpson 1943",
        aliases=("overlap",),
        compute=lambda t: t.a / t.rarer,
    ),
    Measure(
        number=36,
        key="michael",
        name="Michael",
        family="statistical",
        formula=r"\frac{4\,(ad - bc)}{(a + d)^2 + (b + c)^2}",
        favours="Pairs with many more occurrences than expected, which are frequent ones.",
        source="Michael 1920",
        compute=lambda t: 4 * t.determinant / ((t.a + t.d) ** 2 + (t.b + t.c) ** 2),
    ),
    Measure(
        number=37,
        key="mountford",
        name="Mountford",
        family="statistical",
        formula=r"\frac{2a}{2bc + a\,(b + c)'}",
        favours="Pairs whose words have very few other uses, and so mostly rare words.",
        source="Mountford 1962",
        compute=lambda t: 2 * t.a / (2 * t.b * t.c + t.a * lifted(t.b + t.c)),
    ),
    Measure(
        number=38,
        key="fager",
        name="Fager & McGowan",
        family="statistical",
        formula=r"\frac{a}{\sqrt{f_1 f_2}} - \frac{1}{2 \sqrt{\max(f_1, f_2)}}",
        favours="Words that keep to each other, with a penalty when both are rare.",
        source="Fager & McGowan 1963",
        departure=(
            "The thesis subtracts max(b, c)/2, which outweighs the first term entirely. The "
            "usual small correction is subtracted instead."
        ),
        compute=lambda t: sqrt(both_conditionals(t)) - 0.5 / sqrt(t.commoner),
    ),
    Measure(
        number=39,
        key="unigram_subtuples",
        name="Unigram subtuples",
        family="statistical",
        formula=(
            r"\ln \frac{ad}{bc} - 3.29 \sqrt{\frac{1}{a} + \frac{1}{b} + \frac{1}{c} + "
            r"\frac{1}{d}} \quad \text{(a zero counts as 1)}"
        ),
        favours="Pairs whose odds ratio stays high after allowing for scant evidence.",
        source="Blaheta & Johnson 2001",
        compute=_unigram_subtuples,
    ),
    Measure(
        number=40,
        key="u_cost",
        name="U cost",
        family="statistical",
        formula=r"\log_2 \left( 1 + \frac{\min(f_1, f_2)}{\max(f_1, f_2)} \right)",
        favours="Words of similar frequency, whether or not they attract each other.",
        source="Tulloss 1997",
        compute=_u_cost,
    ),
    Measure(
        number=41,
        key="s_cost",
        name="S cost",
        family="statistical",
        formula=r"\left( \log_2 \left( 2 + \frac{\min(b, c)}{a + 1} \right) \right)^{-1/2}",
        favours="Pairs whose rarer word has few other uses.",
        source="Tulloss 1997",
        departure=(
            "The thesis has 1 in place of 2, which makes the score infinite once a word "
            "occurs only in the pair."
        ),
        compute=_s_cost,
    ),
    Measure(
        number=42,
        key="r_cost",
        name="R cost",
        family="statistical",
        formula=(
            r"\log_2 \left( 1 + \frac{a}{f_1} \right) \cdot \log_2 \left( 1 + \frac{a}{f_2} "
            r"\right)"
        ),
        favours="Pairs that take a large share of each word's occurrences.",
        source="Tulloss 1997",
        departure=(
            "The thesis divides by the first word's frequency in both factors; here each "
            "word has its own."
        ),
        compute=_r_cost,
    ),
    Measure(
        number=43,
        key="t_combined_cost",
        name="T combined cost",
        family="statistical",
        formula=r"\sqrt{\text{U cost} \cdot \text{S cost} \cdot \text{R cost}}",
        favours="Words of similar frequency that keep to each other.",
        source="Tulloss 1997",
        compute=lambda t: sqrt(_u_cost(t) * _s_cost(t) * _r_cost(t)),
    ),
    Measure(
        number=44,
        key="phi",
        name="Phi coefficient",
        family="statistical",
        formula=r"\frac{N\,(a - E_{11})}{\sqrt{f_1 f_2\, g_1 g_2}}",
        favours="Words whose occurrences go hand in hand; it equals the Pearson correlation.",
        source="Tan et al. 2002",
        aliases=("φ",),
        compute=_phi,
    ),
    Measure(
        number=45,
        key="kappa",
        name="Cohen's kappa",
        family="statistical",
        formula=r"\frac{(a + d) - (E_{11} + E_{22})}{N - (E_{11} + E_{22})}",
        favours="Words that are present and absent together more than chance would have it.",
        source="Cohen 1960",
        aliases=("κ",),
        compute=lambda t: ratio(2 * t.determinant, t.f1 * t.g2 + t.f2 * t.g1),
    ),
    Measure(
        number=46,
        key="j_measure",
        name="J-measure",
        family="statistical",
        formula=(
            r"\frac{\sigma}{N} \left( a \log_2 \frac{a}{E_{11}} + \max \left( b \log_2 "
            r"\frac{b}{E_{12}},\ c \log_2 \frac{c}{E_{21}} \right) \right)"
        ),
        favours="Frequent pairs in which one word says much about the other.",
        source="Smyth & Goodman 1992",
        compute=lambda t: t.sign * maximum(t.la + maximum(t.lb, t.lc), 0) / (t.n * LN2),
    ),
    Measure(
        number=47,
        key="gini_index",
        name="Gini index",
        family="statistical",
        formula=r"\frac{2\sigma\,(a - E_{11})^2}{\min(f_1 g_1,\ f_2 g_2)}",
        favours="Frequent pairs in which one word makes the other much easier to guess.",
        source="Tan et al. 2002",
        aliases=("Gini",),
        compute=lambda t: 2 * t.sign * ratio(t.excess**2, np.minimum(t.f1 * t.g1, t.f2 * t.g2)),
    ),
    Measure(
        number=48,
        key="confidence",
        name="Confidence",
        family="statistical",
        formula=r"\max \left( \frac{a}{f_1},\ \frac{a}{f_2} \right)",
        favours="Pairs in which at least one word predicts the other; it equals Simpson.",
        source="Tan et al. 2002",
        compute=lambda t: t.a / t.rarer,
    ),
    Measure(
        number=49,
        key="laplace",
        name="Laplace",
        family="statistical",
        formula=r"\max \left( \frac{a + 1}{f_1 + 2},\ \frac{a + 1}{f_2 + 2} \right)",
        favours="Pairs in which one word predicts the other, with less trust in small counts.",
        source="Tan et al. 2002",
        compute=lambda t: (t.a + 1) / (t.rarer + 2),
    ),
    Measure(
        number=50,
        key="conviction",
        name="Conviction",
        family="statistical",
        formula=r"\max \left( \frac{E_{12}}{b'},\ \frac{E_{21}}{c'} \right)",
        favours="Pairs in which one word is found without the other far less often than expected.",
        source="Brin et al. 1997",
        departure=(
            "The printed formula lacks the bars that mark a word's absence; they are put back."
        ),
        compute=lambda t: maximum(t.e12 / lifted(t.b), t.e21 / lifted(t.c)),
    ),
    Measure(
        number=51,
        key="piatetsky_shapiro",
        name="Piatetsky-Shapiro",
        family="statistical",
        formula=r"\frac{a - E_{11}}{N}",
        favours="Pairs with the largest surplus of occurrences, which are frequent ones.",
        source="Piatetsky-Shapiro 1991",
        aliases=("leverage",),
        compute=lambda t: t.excess / t.n,
    ),
    Measure(
        number=52,
        key="certainty_factor",
        name="Certainty factor",
        family="statistical",
        formula=r"\max \left( \frac{a - E_{11}}{E_{12}},\ \frac{a - E_{11}}{E_{21}} \right)",
        favours="Pairs in which one word makes the other nearly certain.",
        source="Tan et al. 2002",
        compute=lambda t: maximum(ratio(t.excess, t.e12), ratio(t.excess, t.e21)),
    ),
    Measure(
        number=53,
        key="added_value",
        name="Added value",
        family="statistical",
        formula=(
            r"\max \left( \frac{a}{f_1} - \frac{f_2}{N},\ \frac{a}{f_2} - \frac{f_1}{N} "
            r"\right)"
        ),
        favours="Pairs in which one word adds most to the probability of the other.",
        source="Tan et al. 2002",
        compute=_added_value,
    ),
    Measure(
        number=54,
        key="collective_strength",
        name="Collective strength",
        family="statistical",
        formula=r"\frac{a + d}{E_{11} + E_{22}} \cdot \frac{E_{12} + E_{21}}{(b + c)'}",
        favours="Words that are seen apart much less often than expected.",
        source="Aggarwal & Yu 1998",
        departure=(
            "The printed formula lacks the bars that mark a word's absence; they are put back."
        ),
        compute=lambda t: (t.a + t.d) * (t.e12 + t.e21) / ((t.e11 + t.e22) * lifted(t.b + t.c)),
    ),
    Measure(
        number=55,
        key="klosgen",
        name="Klösgen",
        family="statistical",
        formula=(
            r"\sqrt{\frac{a}{N}} \cdot \max \left( \frac{a}{f_1} - \frac{f_2}{N},\ "
            r"\frac{a}{f_2} - \frac{f_1}{N} \right)"
        ),
        favours="Pairs in which one word predicts the other, with a bonus for frequent pairs.",
        source="Klösgen 1992",
        compute=lambda t: sqrt(t.a / t.n) * _added_value(t),
    ),
)
