"""A kind is one module and one declaration. This module is such a kind, with three members."""

import sys
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pytest

import collox
from collox.candidates.candidate import Funnel
from collox.candidates.kinds import KINDS, STORED_MEASURES, Kind
from collox.candidates.occurrences import Hits, Occurrences
from collox.labels.judging import Judging
from collox.labels.queues import next_cards
from collox.lookup.concordance import concordance
from collox.measures import score_counts
from collox.store.workspace import Workspace
from tests.corpora import planted


class Triples:
    def __init__(self, text, counting):
        self.text, found = text, defaultdict(list)
        words = text.words_at(np.arange(len(text))).tolist()
        for start, stop in zip(text.sentence_bounds, text.sentence_bounds[1:], strict=False):
            for at in range(start, stop - 3):
                found[tuple(words[at : at + 3])].append(at)
        self.total = sum(map(len, found.values()))
        self.types = sorted(
            key for key, starts in found.items() if len(starts) >= counting.min_freq
        )
        self.starts = [np.array(found[key]) for key in self.types]

    def count(self, build):
        keys, lexicon = np.arange(len(self.types)), self.text.lexicon
        f, columns = np.array(list(map(len, self.starts))), {"id": keys, "key": keys}
        for number, words in enumerate(self.words(keys), 1):
            columns |= {
                f"{name}{number}": lexicon.words["text"].take(words)
                for name in ("word", "lemma", "form")
            }
            columns[f"pos{number}"] = lexicon.words["pos"].take(words)
        f1, f2 = lexicon.frequency[self.words(keys)[[0, 2]]]
        counts = {"f": f, "f1": f1, "f2": f2, "n": np.full(len(f), self.total)}
        columns |= {
            "mean_distance": f * 0 + 2.0,
            "length": f * 0 + 3,
            "f_outside": f,
            "c_value": f * 1.0,
        }
        table = pa.table(
            columns
            | counts
            | score_counts(**counts, keys=STORED_MEASURES)
            | {"range": f * 0 + 1, "dp": f * 0.0}
        )
        return Funnel(self.total, len(f), len(f), len(f)), iter([table])

    def hits(self, key):
        return Hits(self.starts[key] + np.arange(3)[:, None])

    def occurrences(self, keys, f, batch=0):
        first = np.concatenate([self.starts[key] for key in keys])
        yield (
            slice(0, len(keys)),
            Occurrences(np.r_[0, f.cumsum()], first, np.full(len(first), 2, np.int32)),
        )

    def members(self, keys, f):
        return (self.hits(key).positions for key in keys)

    def words(self, keys):
        return np.array(self.types)[keys].T

    def reordered_frequencies(self, keys):
        return np.zeros(len(keys))


finder = Triples


@pytest.fixture
def triples(monkeypatch, planted_folder):
    monkeypatch.setitem(sys.modules, "collox.candidates.triple", sys.modules[__name__])
    monkeypatch.setitem(
        KINDS, "triple", Kind("triple", "three words", members=3, has_contexts=False)
    )
    return collox.build(
        planted_folder / "planted.conllu", "planted", expressions="triple", patterns="all"
    )


def test_its_candidates_are_listed_shown_and_judged(triples):
    rows = triples.rank(pattern="DET:ADJ:NOUN", words="bation", min_freq=4)
    assert rows.words.str.endswith(" bation").all() and len(rows) > 3
    best = rows.iloc[0]
    assert triples.rank(word=best.form).f.tolist() == [best.f]
    entry = triples.dictionary(word=best.form).iloc[0]
    assert (entry.headword, entry.collocate) == ("bation", best.words.removesuffix(" bation"))

    workspace = Workspace()
    judging = Judging(workspace.labels, "ours", "Ann", workspace.dataset("planted"))
    [(card, _)] = next_cards(judging, "random")
    (candidate,) = judging.dataset.candidates(card)
    lines = concordance(judging.dataset, candidate.key)
    assert len(lines.table(np.arange(candidate.f))["node"][0].as_py().split()) == 3
    judging.record(card, "5", "random")
    assert triples.rank(gold="ours", label="yes").form.tolist() == [candidate.wording]


@pytest.mark.slow
def test_its_candidates_are_evaluated_and_learned_from(triples, tmp_path):
    entries = [f"the {adjective} {noun}" for adjective, noun in planted()[1]]
    (tmp_path / "long.txt").write_text("\n".join(["red tape", *entries]))
    collox.add_gold(tmp_path / "long.txt", "long")
    assert set(triples.rank(gold="long", label="yes").form) == set(entries) & set(
        triples.rank().form
    )
    result = triples.combine("long", folds=3, held_out=0).evaluation
    assert result.map["best"] > 3 * result.baseline
    assert "Which word 3 is" in triples.train("long", "mine", folds=2).drivers
