"""Measures 56 to 82 of Pecina (2008), which look at the words around a pair.

They share their passes over the corpus, so they are computed together and only described here.
"""

from collox.measures.measure import Measure

MEASURES = (
    Measure(
        number=56,
        key="context_entropy",
        name="Context entropy",
        family="context",
        formula="H(C_{xy})",
        favours="Pairs that turn up amid a varied vocabulary.",
        source="Krenn 2000",
    ),
    Measure(
        number=57,
        key="left_context_entropy",
        name="Left context entropy",
        family="context",
        formula="H(C^l_{xy})",
        favours="Pairs that follow many different words, as the start of a unit does.",
        source="Shimohata et al. 1997",
    ),
    Measure(
        number=58,
        key="right_context_entropy",
        name="Right context entropy",
        family="context",
        formula="H(C^r_{xy})",
        favours="Pairs that precede many different words, as the end of a unit does.",
        source="Shimohata et al. 1997",
    ),
    Measure(
        number=59,
        key="left_context_divergence",
        name="Left context divergence",
        family="context",
        formula=r"H(C^l_{xy}) + \frac{f_1}{N} \log_2 \frac{f_1}{N}",
        favours=(
            "Pairs that follow many different words, with a small penalty for a common first word."
        ),
        source="Pecina 2008",
    ),
    Measure(
        number=60,
        key="right_context_divergence",
        name="Right context divergence",
        family="context",
        formula=r"H(C^r_{xy}) + \frac{f_2}{N} \log_2 \frac{f_2}{N}",
        favours=(
            "Pairs that precede many different words, with a small penalty for a common "
            "second word."
        ),
        source="Pecina 2008",
    ),
    Measure(
        number=61,
        key="cross_entropy",
        name="Cross entropy",
        family="context",
        formula=r"-\sum_z p(z) \log_2 \tilde q(z)",
        favours=(
            "Pairs whose first word has contexts that are hard to predict from those of the second."
        ),
        source="Cover & Thomas 1991",
    ),
    Measure(
        number=62,
        key="reverse_cross_entropy",
        name="Reverse cross entropy",
        family="context",
        formula=r"-\sum_z q(z) \log_2 \tilde p(z)",
        favours=(
            "Pairs whose second word has contexts that are hard to predict from those of the first."
        ),
        source="Cover & Thomas 1991",
    ),
    Measure(
        number=63,
        key="intersection_measure",
        name="Intersection measure",
        family="context",
        formula=r"\frac{2\,|C_x \cap C_y|}{|C_x| + |C_y|} \quad \text{(as sets)}",
        favours="Words that share much of their context vocabulary.",
        source="Lin 1998",
    ),
    Measure(
        number=64,
        key="euclidean_norm",
        name="Euclidean norm",
        family="context",
        formula=r"\sqrt{\sum_z (p(z) - q(z))^2}",
        favours="Words that differ sharply in their commonest context words.",
        source="Lee 2001",
        aliases=("L2 norm",),
    ),
    Measure(
        number=65,
        key="cosine_norm",
        name="Cosine norm",
        family="context",
        formula=r"\frac{\sum_z p(z)\, q(z)}{\sqrt{\sum_z p(z)^2} \sqrt{\sum_z q(z)^2}}",
        favours="Words that are used in similar contexts.",
        source="Lee 2001",
        departure="The thesis leaves out the square roots, without which this is not a cosine.",
    ),
    Measure(
        number=66,
        key="l1_norm",
        name="L1 norm",
        family="context",
        formula=r"\sum_z |p(z) - q(z)|",
        favours="Words whose contexts overlap little.",
        source="Dagan et al. 1999",
    ),
    Measure(
        number=67,
        key="confusion_probability",
        name="Confusion probability",
        family="context",
        formula=r"\sum_z \frac{P(x \mid C_z)\, P(y \mid C_z)\, g(z)}{P(x)}",
        favours="Pairs whose second word could readily stand in the contexts of the first.",
        source="Dagan et al. 1999",
        departure=(
            "The thesis takes P(x) from the pair counts. Here it comes from the context "
            "counts, like the other terms, so that the result is a probability."
        ),
    ),
    Measure(
        number=68,
        key="reverse_confusion_probability",
        name="Reverse confusion probability",
        family="context",
        formula=r"\sum_z \frac{P(y \mid C_z)\, P(x \mid C_z)\, g(z)}{P(y)}",
        favours="Pairs whose first word could readily stand in the contexts of the second.",
        source="Dagan et al. 1999",
        departure=(
            "The thesis takes P(y) from the pair counts. Here it comes from the context "
            "counts, like the other terms, so that the result is a probability."
        ),
    ),
    Measure(
        number=69,
        key="jensen_shannon_divergence",
        name="Jensen-Shannon divergence",
        family="context",
        formula=(
            r"\frac{1}{2} D\left( p \,\Big\|\, \frac{p + q}{2} \right) + \frac{1}{2} D\left( "
            r"q \,\Big\|\, \frac{p + q}{2} \right)"
        ),
        favours="Words that are used in different contexts.",
        source="Dagan et al. 1999",
        aliases=("JSD",),
    ),
    Measure(
        number=70,
        key="cosine_pmi",
        name="Cosine of pointwise mutual information",
        family="context",
        formula=(
            r"\cos \left( \log_2 \frac{p}{g},\ \log_2 \frac{q}{g} \right) \quad \text{(0 for "
            r"an unseen word)}"
        ),
        favours="Words that attract and avoid the same context words.",
        source="Pecina 2008",
    ),
    Measure(
        number=71,
        key="kl_divergence",
        name="Kullback-Leibler divergence",
        family="context",
        formula=r"\sum_z p(z) \log_2 \frac{p(z)}{\tilde q(z)}",
        favours="Pairs whose first word is used in contexts that are unusual for the second.",
        source="Dagan et al. 1999",
        aliases=("KL", "KLD"),
    ),
    Measure(
        number=72,
        key="reverse_kl_divergence",
        name="Reverse Kullback-Leibler divergence",
        family="context",
        formula=r"\sum_z q(z) \log_2 \frac{q(z)}{\tilde p(z)}",
        favours="Pairs whose second word is used in contexts that are unusual for the first.",
        source="Dagan et al. 1999",
    ),
    Measure(
        number=73,
        key="skew_divergence",
        name="Skew divergence",
        family="context",
        formula=r"D(p \,\|\, 0.99\,q + 0.01\,p)",
        favours="Pairs whose first word has many context words that the second lacks.",
        source="Lee 2001",
    ),
    Measure(
        number=74,
        key="reverse_skew_divergence",
        name="Reverse skew divergence",
        family="context",
        formula=r"D(q \,\|\, 0.99\,p + 0.01\,q)",
        favours="Pairs whose second word has many context words that the first lacks.",
        source="Lee 2001",
    ),
    Measure(
        number=75,
        key="phrase_word_cooccurrence",
        name="Phrase-word co-occurrence",
        family="context",
        formula=r"\frac{C_{xy}(x) + C_{xy}(y)}{2a}",
        favours="Pairs whose words come up again nearby, as they do in literal, topical use.",
        source="Zhai 1997",
    ),
    Measure(
        number=76,
        key="word_association",
        name="Word association",
        family="context",
        formula=r"\frac{(C_y(x) - a) + (C_x(y) - a)}{2a}",
        favours="Words that are often near each other without forming this pair.",
        source="Zhai 1997",
    ),
    Measure(
        number=77,
        key="cosine_boolean",
        name="Cosine context similarity, boolean",
        family="context",
        formula=r"\frac{\cos(w_x, w_{xy}) + \cos(w_y, w_{xy})}{2}, \quad w(z) = [C(z) > 0]",
        favours="Pairs that are surrounded by the same vocabulary as their words.",
        source="Frakes & Baeza-Yates 1992",
    ),
    Measure(
        number=78,
        key="cosine_tf",
        name="Cosine context similarity, TF",
        family="context",
        formula=(
            r"\frac{\cos(w_x, w_{xy}) + \cos(w_y, w_{xy})}{2}, \quad w(z) = \frac{C(z)}{\sum "
            r"C}"
        ),
        favours="Pairs whose commonest context words are also those of their words.",
        source="Frakes & Baeza-Yates 1992",
    ),
    Measure(
        number=79,
        key="cosine_tfidf",
        name="Cosine context similarity, TF-IDF",
        family="context",
        formula=(
            r"\frac{\cos(w_x, w_{xy}) + \cos(w_y, w_{xy})}{2}, \quad w(z) = \frac{C(z)}{\sum "
            r"C} \operatorname{idf}(z)"
        ),
        favours="Pairs whose distinctive context words are also those of their words.",
        source="Frakes & Baeza-Yates 1992",
    ),
    Measure(
        number=80,
        key="dice_boolean",
        name="Dice context similarity, boolean",
        family="context",
        formula=(
            r"\frac{\operatorname{dice}(w_x, w_{xy}) + \operatorname{dice}(w_y, w_{xy})}{2}, "
            r"\quad w(z) = [C(z) > 0]"
        ),
        favours="Pairs whose contexts cover most of the vocabulary around their words.",
        source="Frakes & Baeza-Yates 1992",
    ),
    Measure(
        number=81,
        key="dice_tf",
        name="Dice context similarity, TF",
        family="context",
        formula=(
            r"\frac{\operatorname{dice}(w_x, w_{xy}) + \operatorname{dice}(w_y, w_{xy})}{2}, "
            r"\quad w(z) = \frac{C(z)}{\sum C}"
        ),
        favours="Pairs that have the same context words as their words, in the same proportions.",
        source="Frakes & Baeza-Yates 1992",
    ),
    Measure(
        number=82,
        key="dice_tfidf",
        name="Dice context similarity, TF-IDF",
        family="context",
        formula=(
            r"\frac{\operatorname{dice}(w_x, w_{xy}) + \operatorname{dice}(w_y, w_{xy})}{2}, "
            r"\quad w(z) = \frac{C(z)}{\sum C} \operatorname{idf}(z)"
        ),
        favours=(
            "Pairs that have the same distinctive context words as their words, in the same "
            "proportions."
        ),
        source="Frakes & Baeza-Yates 1992",
    ),
)
