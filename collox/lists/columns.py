"""The columns of a ranked list that are not measures, with their names for people."""

from typing import NamedTuple

from collox.builtin import BUILT_IN
from collox.measures import MEASURES


class Column(NamedTuple):
    label: str
    help: str


COLUMNS = {
    "rank": Column("Rank", "Place in this list."),
    "word1": Column("Word 1", "The word that comes first in the text."),
    "word2": Column("Word 2", "The word that comes second in the text."),
    "pos1": Column("Tag 1", "Part of speech of word 1."),
    "pos2": Column("Tag 2", "Part of speech of word 2."),
    "pair": Column("Candidate", "As a dictionary would print it."),
    "counted_as": Column(
        "Counted as",
        "The frequency covers all forms of this lemma, not only the one shown. In a corpus of "
        "word forms, it covers this form alone.",
    ),
    "pattern": Column(
        "Pattern",
        "The parts of speech of its words. A pair is counted only where it is tagged so, and a "
        "phrase, term or subtree with any tags.",
    ),
    "relation": Column("Relation", "The grammatical relation of the dependent word to its head."),
    "head": Column("Head", "Which word is the syntactic head."),
    "form": Column("Written as", "The commonest way its words are written."),
    "citation": Column("Citation form", "As a dictionary would print it."),
    "words": Column("Words", "The words as they are counted."),
    "pos": Column("Tags", "Their commonest parts of speech."),
    "length": Column("Length", "How many words it has."),
    "f_outside": Column("On its own", "How often it stands outside any major longer candidate."),
    **{key: Column(item.name, item.favours) for key, item in BUILT_IN.items()},
    "c_value": Column(
        "C-value", "Long and frequent expressions that are seldom part of longer ones."
    ),
    "f": Column("Frequency", "How often the pair occurs."),
    "f1": Column("Pairs with word 1", "How many pair tokens have this first member."),
    "f2": Column("Pairs with word 2", "How many pair tokens have this second member."),
    "n": Column("All pairs", "How many pair tokens were counted."),
    "label": Column("Label", "What the gold list says of the pair."),
    "category": Column("Category", "The kind of collocation that most of its judges chose."),
    "fold": Column("Fold", "The part of the labelled pairs that this one is evaluated in."),
    "frequency": Column("Raw frequency", "How often the pair occurs, with no regard to chance."),
    "baseline": Column("Chance", "The share of collocations among all pairs."),
    "best_measure": Column("Best single measure", "The measure with the highest MAP."),
    "learner": Column("The ranker that learns from this list", ""),
    "random": Column("Random order", "What a shuffled list scores in folds as small as these."),
    "range": Column("Documents", "Range: how many documents have the pair."),
    "dp": Column("Dispersion (DP)", "Gries's DP: 0 is evenly spread, 1 is all in one place."),
    "mean_distance": Column(
        "Mean distance", "How many positions apart the words are, on average: 1 is side by side."
    ),
    "expression": Column(
        "Part of", "A longer expression that holds most of the pair's occurrences."
    ),
    "expression_share": Column("Share", "The share of occurrences in that longer expression."),
}
FAMILIAR = ("log_dice", "pmi", "log_likelihood", "t_test")
"""The measures that are drawn unless others are chosen."""


def column(key: str) -> Column:
    if key in MEASURES:
        return Column(MEASURES[key].name, MEASURES[key].favours)
    return COLUMNS.get(key) or Column(key, "")


def short_label(key: str) -> str:
    """A name that fits a table's header."""
    return _SHORT_LABELS.get(key) or column(key).label


_SHORT_LABELS = {
    "f": "Freq.",
    "pmi": "PMI",
    "log_likelihood": "G²",
    "chi_squared": "χ²",
    "normalized_expectation": "Dice",
    "lrc": "LRC",
    "mi3": "MI³",
    "npmi": "NPMI",
    "delta_p_forward": "ΔP →",
    "delta_p_backward": "ΔP ←",
    "local_mi": "Local MI",
    "simple_t": "Simple t",
    "simple_z": "Simple z",
    "symmetric_conditional_probability": "SCP",
    "frequency": "Freq.",
    "dp": "DP",
    "mean_distance": "Distance",
}
