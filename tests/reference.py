"""Slow, plain versions of every measure, written from the definitions and not from collox."""

import math
from collections import Counter, defaultdict
from fractions import Fraction

from mpmath import mp, mpf

OPEN_CLASSES = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}
PIECE = 250
HALF = Fraction(1, 2)


def quotient(top, bottom):
    return top / bottom if bottom else 0


def real(x):
    return mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else mpf(x)


def ln(x):
    return mp.log(real(x))


def lg(x):
    return ln(x) / mp.ln2


def root(x):
    return mp.sqrt(real(x))


def ln_factorial(x):
    return mp.loggamma(real(x) + 1)


@mp.workdps(50)
def count_scores(a, b, c, d, m=1):
    """The 66 count-based measures of one table; `m` is the family size of `lrc`."""
    a, b, c, d = (Fraction(int(cell)) for cell in (a, b, c, d))
    n, f1, f2, g1, g2 = a + b + c + d, a + b, a + c, c + d, b + d
    e11, e12, e21, e22 = f1 * f2 / n, f1 * g2 / n, g1 * f2 / n, g1 * g2 / n
    cells = [(a, e11), (b, e12), (c, e21), (d, e22)]
    px, py, pxy = f1 / n, f2 / n, a / n
    sign = -1 if a < e11 else 1
    b_, c_, d_, apart = (max(count, HALF) for count in (b, c, d, b + c))
    margins = root(f1 * f2 * g1 * g2)
    pmi = lg(pxy / (px * py))
    dice = 2 * a / (f1 + f2)
    chance = px * py + (1 - px) * (1 - py)
    added_value = max(a / f1 - py, a / f2 - px)
    u_cost = lg(1 + (min(b, c) + a) / (max(b, c) + a))
    s_cost = 1 / root(lg(2 + min(b, c) / (a + 1)))
    r_cost = lg(1 + a / (a + b)) * lg(1 + a / (a + c))
    b1, c1, d1 = (cell or Fraction(1) for cell in (b, c, d))

    def j_measure(alone, other):
        """For the rule 'this word, so the other', which fails `alone` times."""
        outcomes = [(a, other), (alone, 1 - other)]
        return sum(real(k / n) * lg(k / (a + alone) / prior) for k, prior in outcomes if k)

    def gini(rows, other):
        purity = sum(quotient(yes**2 + no**2, (yes + no) * n) for yes, no in rows)
        return purity - other**2 - (1 - other) ** 2

    scores = {
        "joint_probability": pxy,
        "conditional_probability": pxy / px,
        "reverse_conditional_probability": pxy / py,
        "pmi": pmi,
        "mutual_dependency": lg(pxy**2 / (px * py)),
        "log_frequency_biased_md": lg(pxy**2 / (px * py)) + lg(pxy),
        "normalized_expectation": dice,
        "mutual_expectation": dice * pxy,
        "salience": pmi * lg(a),
        "chi_squared": sign * sum(quotient((o - e) ** 2, e) for o, e in cells),
        "fisher_exact": -sign
        * (sum(map(ln_factorial, (f1, f2, g1, g2))) - sum(map(ln_factorial, (n, a, b, c, d)))),
        "t_test": quotient(real(a - e11), root(a * (1 - a / n))),
        "z_score": quotient(real(a - e11), root(e11 * (1 - e11 / n))),
        "poisson_significance": sign
        * quotient(real(e11) - real(a) * ln(e11) + ln_factorial(a), ln(n)),
        "log_likelihood": 2 * sign * sum(real(o) * ln(o / e) for o, e in cells if o),
        "squared_log_likelihood": 2 * sum(ln(o**2) / real(e) for o, e in cells if o),
        "russell_rao": a / (a + b + c + d),
        "sokal_michener": (a + d) / (a + b + c + d),
        "rogers_tanimoto": (a + d) / (a + 2 * b + 2 * c + d),
        "hamann": ((a + d) - (b + c)) / (a + b + c + d),
        "third_sokal_sneath": (a + d) / apart,
        "jaccard": a / (a + b + c),
        "first_kulczynski": a / apart,
        "second_sokal_sneath": a / (a + 2 * (b + c)),
        "second_kulczynski": (a / f1 + a / f2) / 2,
        "fourth_sokal_sneath": (a / f1 + a / f2 + quotient(d, g1) + quotient(d, g2)) / 4,
        "odds_ratio": a * d_ / (b_ * c_),
        "yule_omega": (root(a * d_) - root(b_ * c_)) / (root(a * d_) + root(b_ * c_)),
        "yule_q": (a * d_ - b_ * c_) / (a * d_ + b_ * c_),
        "driver_kroeber": real(a) / root(f1 * f2),
        "fifth_sokal_sneath": quotient(real(a * d), margins),
        "pearson": quotient(real(a * d - b * c), margins),
        "baroni_urbani": (real(a) + root(a * d)) / (real(a + b + c) + root(a * d)),
        "braun_blanquet": a / max(f1, f2),
        "simpson": a / min(f1, f2),
        "michael": 4 * (a * d - b * c) / ((a + d) ** 2 + (b + c) ** 2),
        "mountford": 2 * a / (2 * b * c + a * apart),
        "fager": real(a) / root(f1 * f2) - 1 / (2 * root(max(f1, f2))),
        "unigram_subtuples": ln(a * d1 / (b1 * c1))
        - mpf("3.29") * root(1 / a + 1 / b1 + 1 / c1 + 1 / d1),
        "u_cost": u_cost,
        "s_cost": s_cost,
        "r_cost": r_cost,
        "t_combined_cost": root(u_cost * s_cost * r_cost),
        "phi": quotient(real(pxy - px * py), root(px * py * (1 - px) * (1 - py))),
        "kappa": quotient((a + d) / n - chance, 1 - chance),
        "j_measure": sign * max(j_measure(b, py), j_measure(c, px)),
        "gini_index": sign * max(gini([(a, b), (c, d)], py), gini([(a, c), (b, d)], px)),
        "confidence": max(a / f1, a / f2),
        "laplace": max((a + 1) / (f1 + 2), (a + 1) / (f2 + 2)),
        "conviction": max(px * (1 - py) / (b_ / n), py * (1 - px) / (c_ / n)),
        "piatetsky_shapiro": pxy - px * py,
        "certainty_factor": max(quotient(a / f1 - py, 1 - py), quotient(a / f2 - px, 1 - px)),
        "added_value": added_value,
        "collective_strength": (a + d) / n / chance * (1 - chance) / (apart / n),
        "klosgen": root(pxy) * real(added_value),
        "log_dice": 14 + lg(dice),
        "mi3": lg(a**3 / e11),
        "npmi": 1 if a == n else pmi / -lg(pxy),
        "delta_p_forward": a / f1 - quotient(c, g1),
        "delta_p_backward": a / f2 - quotient(b, g2),
        "log_ratio": lg((a / f1) / (c_ / g1)) if g1 else 0,
        "lrc": conservative_log_ratio(a, c, f1, g1, m),
        "local_mi": real(a) * pmi,
        "simple_t": real(a - e11) / root(a),
        "simple_z": real(a - e11) / root(e11),
        "symmetric_conditional_probability": pxy**2 / (px * py),
    }
    return {key: float(value) for key, value in scores.items()}


def conservative_log_ratio(a, c, f1, g1, m):
    if not g1:
        return 0
    tail = mpf("0.001") / (2 * m)
    if a / f1 >= c / g1:
        p = beta_quantile(tail, real(a), real(c + 1))
        return max(0, lg(real(g1 / f1) * p / (1 - p)))
    p = 1 - beta_quantile(tail, real(c), real(a + 1))
    return min(0, lg(real(g1 / f1) * p / (1 - p)))


def beta_quantile(tail, x, y):
    """For a small `tail`. Newton's method cannot stray: the log CDF is concave in the log odds."""
    ln_beta = mp.loggamma(x) + mp.loggamma(y) - mp.loggamma(x + y)
    log_odds = mp.log(x / y) - 4 * mp.sqrt(1 / x + 1 / y)
    while True:
        p = 1 / (1 + mp.exp(-log_odds))
        slope = x * beta_fraction(p, x, y)
        ln_cdf = x * mp.log(p) + y * mp.log(1 - p) - ln_beta - mp.log(slope)
        step = (ln_cdf - mp.log(tail)) / slope
        if abs(step) < 1e-14:
            return p
        log_odds -= step


def beta_fraction(p, x, y):
    """The continued fraction of the incomplete beta function; mpmath's series is too slow."""
    value, upper, lower, index = mpf(1), mpf(1), mpf(0), 0
    while True:
        before = value
        k = index + 1
        for term in (
            -(x + index) * (x + y + index) * p / ((x + 2 * index) * (x + 2 * index + 1)),
            k * (y - k) * p / ((x + 2 * k - 1) * (x + 2 * k)),
        ):
            upper, lower = 1 + term / upper, 1 / (1 + term * lower)
            value *= upper * lower
        if abs(value / before - 1) < 1e-16:
            return value
        index += 1


def context_scores(documents, kind, max_distance=4):
    """The counts and the 27 context measures of each candidate `(word1, word2, relation, head)`.

    A document is a list of sentences, a sentence a list of `(lemma, upos, head, relation)` with
    heads counted from 1, and a word is `(lemma, upos)`.
    """
    word_contexts, pair_contexts = defaultdict(Counter), defaultdict(Counter)
    left, right = defaultdict(Counter), defaultdict(Counter)
    pairs, firsts, seconds, pieces_with = Counter(), Counter(), Counter(), Counter()
    piece_count = 0
    for document in documents:
        words = {
            (s, i): tuple(token[:2])
            for s, sentence in enumerate(document)
            for i, token in enumerate(sentence)
        }
        pieces = [
            [(s, i) for i in range(start, min(start + PIECE, len(sentence)))]
            for s, sentence in enumerate(document)
            for start in range(0, len(sentence), PIECE)
        ]
        piece_count += len(pieces)
        windows = {}
        for k, piece in enumerate(pieces):
            pieces_with.update({words[place] for place in piece})
            nearby = [place for other in pieces[max(k - 1, 0) : k + 2] for place in other]
            window = [place for place in nearby if words[place][1] in OPEN_CLASSES]
            for own in piece:
                windows[own] = window
                word_contexts[words[own]].update(words[place] for place in window if place != own)
        for s, sentence in enumerate(document):
            for i, j, relation, head in pair_tokens(sentence, kind, max_distance):
                key = words[s, i], words[s, j], relation, head
                first, second = members(*key)
                pairs[key] += 1
                firsts[first] += 1
                seconds[second] += 1
                pair_contexts[key].update(
                    words[place] for place in windows[s, i] if place not in ((s, i), (s, j))
                )
                left[key][words.get((s, i - 1))] += 1  # None is the sentence edge
                right[key][words.get((s, j + 1))] += 1

    around = Counter()
    for context in word_contexts.values():
        around.update(context)
    idf = {z: math.log2(piece_count / count) for z, count in pieces_with.items()}
    n = pairs.total()
    results = {}
    for key, f in pairs.items():
        x, y = key[:2]
        first, second = members(*key)
        f1, f2 = firsts[first], seconds[second]
        cx, cy, cxy = word_contexts[x], word_contexts[y], pair_contexts[key]
        results[key] = {
            "f": f,
            "f1": f1,
            "f2": f2,
            "n": n,
            "context_entropy": entropy(cxy),
            "left_context_entropy": entropy(left[key]),
            "right_context_entropy": entropy(right[key]),
            "left_context_divergence": entropy(left[key]) + f1 / n * math.log2(f1 / n),
            "right_context_divergence": entropy(right[key]) + f2 / n * math.log2(f2 / n),
            **compare_words(cx, cy, around),
            "phrase_word_cooccurrence": (cxy[x] / f + cxy[y] / f) / 2,
            "word_association": ((cy[x] - f) / f + (cx[y] - f) / f) / 2,
            **compare_with_pair(cx, cy, cxy, idf),
        }
    return results


def pair_tokens(sentence, kind, max_distance):
    if kind == "dependency":
        found = [
            (min(i, head - 1), max(i, head - 1), relation, 1 if head - 1 < i else 2)
            for i, (_, _, head, relation) in enumerate(sentence)
            if head and head - 1 != i
        ]
    else:
        reach = {"surface": 1, "distance": max_distance}[kind]
        found = [
            (i, j, None, None)
            for i in range(len(sentence))
            for j in range(i + 1, min(i + reach + 1, len(sentence)))
        ]
    return [pair for pair in found if "PUNCT" not in (sentence[pair[0]][1], sentence[pair[1]][1])]


def members(word1, word2, relation, head):
    """The two words in their roles, as the margins count them."""
    return [
        (word, "head") if position == head else (word, "modifier", relation)
        for position, word in ((1, word1), (2, word2))
    ]


def proportions(counts):
    total = counts.total()
    return Counter({z: count / total for z, count in counts.items()})


def entropy(counts):
    return -math.fsum(p * math.log2(p) for p in proportions(counts).values())


def divergence(p, q):
    return math.fsum(p[z] * math.log2(p[z] / q[z]) for z in p)


def mixture(p, q, share_of_q):
    return {z: (1 - share_of_q) * p[z] + share_of_q * q[z] for z in p.keys() | q.keys()}


def dot(u, v):
    return math.fsum(u[z] * v.get(z, 0) for z in u)


def cosine(u, v):
    return quotient(dot(u, v), math.sqrt(dot(u, u) * dot(v, v)))


def dice_similarity(u, v):
    return quotient(2 * dot(u, v), dot(u, u) + dot(v, v))


def compare_words(cx, cy, around):
    """Measures 61 to 74; `around` is the sum of all words' contexts."""
    p, q, g = proportions(cx), proportions(cy), proportions(around)
    either = p.keys() | q.keys()
    middle = mixture(p, q, 0.5)
    smooth_p, smooth_q = mixture(p, g, 0.1), mixture(q, g, 0.1)
    together = math.fsum(cx[z] / around[z] * cy[z] / around[z] * g[z] for z in either)
    scores = {
        "cross_entropy": -math.fsum(p[z] * math.log2(smooth_q[z]) for z in p),
        "reverse_cross_entropy": -math.fsum(q[z] * math.log2(smooth_p[z]) for z in q),
        "intersection_measure": quotient(2 * len(p.keys() & q.keys()), len(p) + len(q)),
        "euclidean_norm": math.sqrt(math.fsum((p[z] - q[z]) ** 2 for z in either)),
        "cosine_norm": cosine(p, q),
        "l1_norm": math.fsum(abs(p[z] - q[z]) for z in either),
        "confusion_probability": quotient(together * around.total(), cx.total()),
        "reverse_confusion_probability": quotient(together * around.total(), cy.total()),
        "jensen_shannon_divergence": (divergence(p, middle) + divergence(q, middle)) / 2,
        "cosine_pmi": cosine(
            {z: math.log2(p[z] / g[z]) for z in p}, {z: math.log2(q[z] / g[z]) for z in q}
        ),
        "kl_divergence": divergence(p, smooth_q),
        "reverse_kl_divergence": divergence(q, smooth_p),
        "skew_divergence": divergence(p, mixture(p, q, 0.99)),
        "reverse_skew_divergence": divergence(q, mixture(q, p, 0.99)),
    }
    return scores if cx and cy else dict.fromkeys(scores, 0.0)


def compare_with_pair(cx, cy, cxy, idf):
    """Measures 77 to 82."""
    weightings = {
        "boolean": lambda counts: dict.fromkeys(counts, 1),
        "tf": proportions,
        "tfidf": lambda counts: {z: p * idf[z] for z, p in proportions(counts).items()},
    }
    return {
        f"{name}_{weighting}": (similar(weigh(cx), weigh(cxy)) + similar(weigh(cy), weigh(cxy))) / 2
        for name, similar in (("cosine", cosine), ("dice", dice_similarity))
        for weighting, weigh in weightings.items()
    }
