import pytest

import collox
from collox.store.workspace import Workspace
from tests.corpora import build_pairs, conllu

JUDGED = {"red tape": "yes", "red car": "no", "hot dog": "yes", "hot day": None}


@pytest.fixture
def labels(tmp_path):
    """Import a gold file, and give the label of each candidate."""
    build_pairs(tmp_path, conllu("red tape", "red car", "hot dog", "hot day"))

    def labels(content, suffix=".csv", dataset="test", **options):
        (tmp_path / f"gold{suffix}").write_bytes(content.encode(options.get("encoding", "utf-8")))
        collox.add_gold(tmp_path / f"gold{suffix}", "gold", replace=True, **options)
        rows = collox.open(dataset).rank(gold="gold")
        return {
            row.form: row.label if isinstance(row.label, str) else None for row in rows.itertuples()
        }

    return labels


@pytest.fixture
def stored():
    """The words, judge and label of each vote of a list."""

    def stored(name):
        store = Workspace().labels
        votes = store.history(store.get(name)).itertuples()
        return {(vote.words.replace("\t", " "), vote.judge, vote.label) for vote in votes}

    return stored
