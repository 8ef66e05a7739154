from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest

import collox
from collox.lists.filters import FILTERS, Filters
from collox.rankers.ranking import ranked_list
from tests.corpora import build, conllu, counts, line

CASES = {
    "word": ("Bation", "word1 == 'bation' or word2 == 'bation'"),
    "min_freq": (10, "f >= 10"),
    "max_freq": (10, "f <= 10"),
    "min_score": (10.5, "log_dice >= 10.5"),
    "min_range": (5, "range >= 5"),
    "max_dp": (0.5, "dp <= 0.5"),
    "min_mean_distance": (2, "mean_distance >= 2"),
    "max_mean_distance": (1, "mean_distance <= 1"),
    "pattern": ("adj:N,ADP:*", "pos1 in ('ADJ', 'ADP')"),
    "relation": ("obl,amod", "relation in ('obl', 'amod')"),
    "words": (["bafy", "beish"], "word1 in ('bafy', 'beish') or word2 == 'bafy'"),
    "stop_words": (["on"], "word1 != 'on'"),
    "no_function_words": (True, "pos1 != 'ADP'"),
    "label": ("yes", "label == 'in bound'"),
    "fold": ([2, 7], "fold in (2, 7)"),
}


@pytest.mark.filterwarnings("ignore:.*built with")
@pytest.mark.parametrize(
    "name", sorted(FILTERS.keys() - {"no_names", "length", "fragments", "labelled_here"})
)
def test_a_filter_chooses_rows_and_changes_nothing(stocked, name):
    (value, query), gold = CASES[name], "bound" if FILTERS[name].needs_gold else None
    found = collox.open("planted/dependency")
    everything, chosen = (
        found.rank(measures="range,dp,mean_distance,lrc", gold=gold, **filters)
        for filters in ({}, {name: value})
    )
    expected = everything.query(query).drop(columns="rank").reset_index(drop=True)
    assert 0 < len(chosen) < len(everything)
    assert chosen.drop(columns="rank").equals(expected)


def test_no_names(tmp_path):
    found = build(tmp_path, conllu("red tape") + line(1, "New", upos="PROPN") + line(2, "deal"))
    assert counts(found, no_names=True) == {("red", "tape"): 1}


@pytest.mark.parametrize("word", ["'", "%", "(", "a_c"])
def test_a_search_is_taken_as_typed(tmp_path, word):
    assert counts(build(tmp_path, conllu(f"{word} x", "abc x")), word=word) == {(word, "x"): 1}


@pytest.mark.parametrize("reverse", [False, True])
def test_pages_add_up_to_the_list_despite_ties(stocked, reverse):
    listing = ranked_list(stocked, stocked.dataset("planted"), "frequency", reverse=reverse)
    pages = [
        listing.page(offset, 200).drop_columns(["id", "wording", "pattern"])
        for offset in range(0, listing.count(), 200)
    ]
    whole = pa.concat_tables(listing.batches())
    assert pa.concat_tables(pages).equals(whole)
    assert whole["f"].to_pylist() == sorted(whole["f"].to_pylist(), reverse=not reverse)


def test_ranks_under_other_measures(stocked):
    listing = ranked_list(stocked, stocked.dataset("planted"), filters=Filters(min_freq=5))
    (pair,) = listing.dataset.columns(["pmi", "f"], listing.best_ids(1, 30)).to_pylist()
    rows = collox.open("planted").rank(measures="pmi", min_freq=5)
    assert listing.ranks(pair) == [1 + (rows[key] > pair[key]).sum() for key in ("pmi", "f")]


def test_threads_get_their_own_results(stocked):
    def count(limit):
        return ranked_list(
            stocked, stocked.dataset("planted"), filters=Filters(min_freq=limit)
        ).count()

    limits = list(range(3, 23)) * 5
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count, limits)) == list(map(count, limits))


def test_a_filter_on_tags_says_that_plain_text_has_none(tmp_path):
    with pytest.raises(collox.ColloxError, match="has no parts of speech"):
        build(tmp_path, "Red tape.", suffix=".txt").rank(pattern="ADJ:NOUN")
