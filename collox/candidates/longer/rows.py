"""From counted runs or trees to the rows that are stored."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from collox.candidates.citation.forms import citations
from collox.candidates.description import spread
from collox.candidates.expressions import longer_expressions
from collox.candidates.finder import Build, Scan
from collox.candidates.kinds import STORED_MEASURES
from collox.candidates.longer.levels import Parts
from collox.candidates.occurrences import Matches, Occurrences, balanced_spans
from collox.candidates.typical import commonest, mixed
from collox.measures import score_counts
from collox.runtime.parallel import in_order
from collox.runtime.progress import Progress
from collox.text.tokens import Text, parked

_PIECE_OCCURRENCES = 1 << 16
_ROWS_AT_ONCE = 122_880


class Level(NamedTuple):
    """The candidates of one length."""

    length: int
    numbers: np.ndarray
    f: np.ndarray
    f1: np.ndarray
    f2: np.ndarray
    n: np.ndarray
    f_outside: np.ndarray


def weakest_cut(
    f: np.ndarray, cuts: Sequence[tuple[np.ndarray, np.ndarray]], n: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """f1, f2 and N of the first cut with the lowest Dice. One word has no cut, and no attraction."""
    margins = np.array(cuts or [(f, np.full(len(f), n))], np.int64)
    f1, f2 = np.take_along_axis(margins, margins.sum(1).argmax(0)[None, None], 0)[0]
    return f1, f2, np.maximum(n, f1 + f2 - f)


def nested_scores(
    parts: Parts, nested: Sequence[tuple[np.ndarray, list[np.ndarray]]]
) -> np.ndarray:
    """For each number, its frequency less the mean frequency of the candidates that hold it, as in
    the C-value. `nested` has those candidates' frequencies, each with the numbers of what it holds."""
    holders, total = np.zeros((2, len(parts.f)))
    for f, inner in nested:
        # A candidate that holds something twice is one holder.
        held = np.sort(np.array(inner, np.int64).reshape(len(inner), len(f)), axis=0)
        is_new = np.diff(held, axis=0, prepend=-1) > 0
        holders += np.bincount(held[is_new], minlength=len(holders))
        total += np.bincount(held[is_new], np.broadcast_to(f, held.shape)[is_new], len(holders))
    return parts.f - total / np.maximum(holders, 1)


def candidate_rows(
    text: Text,
    levels: Sequence[Level],
    unnested: np.ndarray,
    scan_for: Callable[[np.ndarray], Scan],
    own_columns: Callable[[np.ndarray], Mapping[str, Any]],
    build: Build,
    progress: Progress,
) -> Iterator[pa.Table]:
    """The scan for some numbers gives the members' positions, in an order that is the same for each occurrence.
    `own_columns` gets those of a typical occurrence of each, in the order of the text."""
    length = np.concatenate([np.full(len(level.f), level.length) for level in levels])
    numbers, f, f1, f2, n, outside = (
        parked(
            np.concatenate([getattr(level, name) for level in levels]),
            build.folder / f"level-{name}",
        )
        for name in Level._fields[1:]
    )
    # A single word keeps a little weight, where log2 of its length would leave it none.
    c_value = np.log2(np.maximum(length, 1.1)) * unnested[numbers]
    del levels, unnested
    scan = scan_for(numbers)

    def described(found: Occurrences, rows: slice) -> pa.Table:
        matches = scan.members(found)
        counts = {"f": f[rows], "f1": f1[rows], "f2": f2[rows], "n": n[rows]}
        return pa.table(
            {"id": np.arange(rows.start, rows.stop), "length": length[rows], **counts}
            | {"f_outside": outside[rows], "c_value": c_value[rows]}
            | _description(text, matches, own_columns)
            | score_counts(f[rows], f1[rows], f2[rows], n[rows], STORED_MEASURES)
        )

    for rows, found in scan.batches(f, build.batch, build.folder):
        cuts = {start for start, _ in balanced_spans(f[rows] + 10, _PIECE_OCCURRENCES)}
        cuts |= {*np.flatnonzero(np.diff(length[rows])) + 1, rows.stop - rows.start}
        pieces = [
            (
                found._replace(bounds=found.bounds[start : stop + 1]),
                slice(rows.start + start, rows.start + stop),
            )
            for start, stop in pairwise(sorted(cuts))
        ]
        held: list[pa.Table] = []
        for table, (_, own) in zip(
            in_order(lambda piece: described(*piece), pieces), pieces, strict=True
        ):
            held.append(table)
            progress(own.stop / len(f), "Describing expressions")
            if own.stop == rows.stop or sum(map(len, held)) >= _ROWS_AT_ONCE:
                yield pa.concat_tables(held, promote_options="default")
                held = []


def _description(
    text: Text, found: Matches, own_columns: Callable[[np.ndarray], Mapping[str, Any]]
) -> dict[str, Any]:
    lexicon, ordered = text.lexicon, np.sort(found.positions, axis=0)
    entries = text.tokens.entry[ordered]
    spelled, tagged = (
        ordered[:, commonest(found.bounds, mixed(values))]
        for values in (lexicon.form_of[entries], lexicon.word_of[entries])
    )
    # The tags are the commonest, and must be those of the words in this order.
    is_alike = (
        lexicon.spelling_of[text.words_at(spelled)] == lexicon.spelling_of[text.words_at(tagged)]
    ).all(0)
    columns = dict(own_columns(spelled))
    for number, (one, other) in enumerate(
        zip(spelled, np.where(is_alike, tagged, spelled), strict=True), 1
    ):
        entry, word = (
            lexicon.entries.take(text.tokens.entry[one]),
            lexicon.words.take(text.words_at(other)),
        )
        columns |= {f"word{number}": word["text"], f"pos{number}": word["pos"]}
        columns |= {f"form{number}": entry["form"], f"lemma{number}": entry["lemma"]}
    spans = Occurrences(found.bounds, ordered[0], (ordered[-1] - ordered[0]).astype(np.int32))
    expression, share = longer_expressions(text, spans, len(ordered))
    return (
        columns
        | spread(text, spans)
        | {"expression": expression, "expression_share": share, "citation": citations(text, found)}
    )
