"""Which rows of an export are new to a list, and which were corrected in the file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from collox.labels.exchange import ExportedRow
from collox.store.votes import (
    SKIPPED,
    TYPED_QUEUE,
    WITHDRAWN,
    Entry,
    Standing,
    Vote,
    judge_key,
    standings,
    timestamp,
)

ADDED, KNOWN = "votes added", "votes that were here already"
_CORRECTED = "labels corrected"
_OVERRULED = "changed labels ignored, as a later label of the same judge overrules them"
_UNCHANGED = (
    "rows that are as exported, whose corrections stay (to undo one, type a row with no time)"
)
_CORRECTION = "correct "


def new_votes(
    history: Sequence[Vote], files: Sequence[Sequence[ExportedRow]], now: str, notes: Counter[str]
) -> list[Vote]:
    """What exported files add to a history. `notes` is told what became of each row."""
    added: list[Vote] = []
    for rows in files:
        for outcome, vote in list(_merged([*history, *added], rows, now)):
            notes[outcome] += 1
            if vote:
                added.append(vote)
    return added


def _merged(
    history: Sequence[Vote], rows: Sequence[ExportedRow], now: str
) -> Iterator[tuple[str, Vote | None]]:
    """A vote is known by its entry, judge and time. One that comes back with another label was
    corrected in the file, and is cast anew. So is a row that was typed in, with no time."""
    known: dict[tuple[Entry, str, str], set[str]] = defaultdict(set)
    for vote in history:
        known[*_key(vote), vote.time].add(vote.label)
    applied = {(*_key(vote), vote.act, vote.label) for vote in history}
    standing = standings(history)
    by_time = sorted(
        (vote for vote, _ in rows if vote.label != SKIPPED), key=lambda vote: vote.time
    )
    latest = {_key(vote): vote.time for vote in by_time}
    # Corrections come after every vote, even one from a computer whose clock was ahead.
    last = max([now, *(vote.time for vote in history), *latest.values()])
    now = timestamp(datetime.fromisoformat(last) + timedelta(microseconds=1))
    for vote, exported_label in dict.fromkeys(rows):
        key, act = _key(vote), _CORRECTION + vote.time
        labels = known[*key, vote.time]
        current = standing.get(key, Standing()).label or vote._replace(label=WITHDRAWN, act="")
        is_new = bool(vote.time) and not labels
        if is_new:
            original = vote if exported_label is None else vote._replace(label=exported_label)
            labels, current = {original.label}, original
            yield ADDED, original
        if vote.label in labels:
            if not is_new:
                yield (
                    _UNCHANGED if current.act == act and current.label != vote.label else KNOWN,
                    None,
                )
        elif vote.label == current.label:
            yield KNOWN, None
        elif (vote.time and vote.time < latest.get(key, "")) or (
            (*key, act, vote.label) in applied and not current.act.startswith(_CORRECTION)
        ):
            yield _OVERRULED, None
        elif vote.time:
            yield _CORRECTED, vote._replace(time=now, act=act)
        else:
            yield ADDED, vote._replace(queue=TYPED_QUEUE, filters="", time=now, act=act)


def _key(vote: Vote) -> tuple[Entry, str]:
    return vote.entry, judge_key(vote.judge)
