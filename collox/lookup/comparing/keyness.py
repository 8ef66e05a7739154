"""What marks one part of a corpus against another, or against another corpus."""

from dataclasses import dataclass, replace

import numpy as np

from collox.errors import ColloxError
from collox.lists.listing import Listing
from collox.lookup.comparing.counted_list import (
    CorpusCounts,
    CountedList,
    count_one_corpus,
    count_two_corpora,
)
from collox.lookup.comparing.counts import in_documents
from collox.lookup.comparing.rows import Rows, listing_facts
from collox.lookup.concordance import Concordance
from collox.lookup.headwords import documents_in
from collox.measures import score_counts
from collox.runtime.progress import Progress, silent
from collox.store.corpus import Corpus
from collox.store.dataset import Dataset
from collox.text.words import counted

_REST = "the rest"


@dataclass(frozen=True)
class Side:
    name: str
    source: CorpusCounts
    is_chosen: np.ndarray
    """For each document."""

    @property
    def tokens(self) -> int:
        return int(np.diff(self.source.corpus.text.document_bounds)[self.is_chosen].sum())

    @property
    def size(self) -> str:
        return (
            f"{counted(self.tokens, 'token')} in {counted(int(self.is_chosen.sum()), 'document')}"
        )

    def concordance(self, row: int) -> Concordance:
        return self.source.get_concordance(row).in_documents(self.is_chosen)


@dataclass(frozen=True)
class Keyness:
    counted_list: CountedList
    sides: tuple[Side, Side]
    rows: Rows
    """The first side's own come first, and the other's last."""
    notes: list[str]
    facts: dict[str, str]

    @property
    def summary(self) -> str:
        return " against ".join(f"{side.name} ({side.size})" for side in self.sides) + "."


def compare(
    listing: Listing,
    where: tuple[str, ...] = (),
    against: tuple[str, ...] = (),
    reference: Corpus | None = None,
    progress: Progress = silent,
) -> Keyness:
    """Within one corpus, a side with no conditions is the rest. With a `reference`, `against` chooses in that."""
    if reference:
        counted_list, sides = _two_corpora(listing.dataset, where, against, reference, progress)
        ids, notes = _select_rows_of_both(counted_list, listing, reference)
    else:
        counted_list, sides, notes = _two_parts(listing.dataset, where, against, progress)
        ids = counted_list.select_rows(listing)
    counts = np.array([in_documents(side.source.counts, ids, side.is_chosen) for side in sides])
    occurs = counts[:, 0].any(0)
    columns = _scores(sides, *counts[..., occurs].swapaxes(0, 1))
    rows = Rows.by("log_likelihood", counted_list.descriptions, ids[occurs], columns)
    facts = dict(
        zip(("Side", "Against"), (f"{side.name}: {side.size}" for side in sides), strict=True)
    )
    return Keyness(
        counted_list,
        sides,
        rows,
        notes,
        facts
        | {f"Note {number}": note for number, note in enumerate(notes, 1)}
        | listing_facts(listing),
    )


def _two_parts(
    dataset: Dataset, where: tuple[str, ...], against: tuple[str, ...], progress: Progress
) -> tuple[CountedList, tuple[Side, Side], list[str]]:
    corpus = dataset.corpus
    if not (where or against):
        raise ColloxError(
            "Choose what to compare: --where and --against name parts, and --reference another corpus."
        )
    ours = documents_in(corpus, where) if where else ~documents_in(corpus, against)
    theirs = documents_in(corpus, against) if against else ~ours
    if not (ours.any() and theirs.any()):
        raise ColloxError("That part has all the documents, so none are left to compare it with.")
    if (ours == theirs).all():
        raise ColloxError("Both sides have the same documents. Choose two different parts.")
    counted_list = count_one_corpus(dataset, progress=progress)
    (source,) = counted_list.corpora
    sides = (
        Side(", ".join(where) or _REST, source, ours),
        Side(", ".join(against) or _REST, source, theirs),
    )
    notes = []
    if shared_count := int((ours & theirs).sum()):
        notes.append(
            f"The sides share {counted(shared_count, 'document')}, which makes them look more alike."
        )
    return counted_list, sides, notes


def _two_corpora(
    dataset: Dataset,
    where: tuple[str, ...],
    against: tuple[str, ...],
    reference: Corpus,
    progress: Progress,
) -> tuple[CountedList, tuple[Side, Side]]:
    documents = documents_in(dataset.corpus, where)
    reference_documents = documents_in(reference, against)
    counted_list = count_two_corpora(dataset, reference, progress=progress)
    source, reference_source = counted_list.corpora
    return counted_list, (
        Side(", ".join([dataset.corpus.name, *where]), source, documents),
        Side(", ".join([reference.name, *against]), reference_source, reference_documents),
    )


def _select_rows_of_both(
    counted_list: CountedList, listing: Listing, reference: Corpus
) -> tuple[np.ndarray, list[str]]:
    """Apply the filters of `listing` to the candidates of both corpora. Return the rows and notes."""
    rows = counted_list.select_rows(listing)
    notes = list(counted_list.notes)
    try:
        reference_listing = replace(listing, dataset=Dataset(reference, listing.dataset.kind.name))
        rows = np.union1d(rows, counted_list.select_rows(reference_listing))
    except ColloxError as error:
        notes.append(f"Only the candidates of {listing.dataset.corpus.name} are listed. {error}")
    return rows, notes


def _scores(
    sides: tuple[Side, Side], f: np.ndarray, ranges: np.ndarray, most: np.ndarray
) -> dict[str, np.ndarray]:
    """Each argument has a row for each side."""
    tokens = np.array([[side.tokens] for side in sides])
    rates, marked = 1e6 * f / tokens, (f[0] * tokens[1] < f[1] * tokens[0]).astype(np.int64)
    own = marked, np.arange(f.shape[1])
    # Distance pairs of one repeated word can outnumber the tokens.
    capped = np.minimum(f, tokens)
    g2 = score_counts(
        capped[own], capped.sum(0), tokens[marked, 0], tokens.sum(), ["log_likelihood"]
    )["log_likelihood"]
    log_rates = np.log2(np.maximum(f, 0.5) / tokens)
    has_several = np.array([side.is_chosen.sum() > 1 for side in sides])
    return {
        **{"f": f[0], "f_against": f[1], "per_million": rates[0], "per_million_against": rates[1]},
        "log_ratio": log_rates[0] - log_rates[1],
        "log_likelihood": np.abs(g2) * (1 - 2 * marked) + 0.0,
        **{"range": ranges[0], "range_against": ranges[1]},
        "mostly_one_document": (2 * most[own] > f[own]) & has_several[marked],
    }
