"""All that `auto` is told of a candidate. Nothing here names a word, and a signal that the data
cannot give is left out. The names are stored in the model, so they change only with it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from collox.builtin import general
from collox.builtin.auto.behaviour import ROLES, behaviour, role_of
from collox.builtin.auto.words import CLASSES, Words
from collox.builtin.source import Source
from collox.candidates.occurrences import Occurrences
from collox.runtime.parallel import in_order, spans

Signals = dict[str, np.ndarray]
_PIECE = 4096
_BATCH_OCCURRENCES = 30_000_000
_OTHER_END = {"first": "last", "last": "first"}


@dataclass(frozen=True)
class Survey:
    """A data set as a whole, against which each candidate is seen."""

    source: Source
    stored: Signals
    members: np.ndarray
    """A row for each member, with its place in `words`, or -1."""
    words: Words

    @classmethod
    def of(cls, source: Source) -> Survey:
        keys = [
            "f",
            "f1",
            "f2",
            "n",
            "log_dice",
            "pmi",
            "log_likelihood",
            "length",
            "f_outside",
            "head",
        ]
        keys += ["key", "range", "dp", "expression_share"] if source.has_text else []
        table = source.columns(keys)
        stored = {key: table[key].fill_null(0).to_numpy() for key in keys}
        if source.has_text:
            return cls(source, stored, source.finder().words(stored["key"]), Words.of_text(source))
        table = source.columns(["lemma1", "lemma2", "pos1", "pos2", "relation"])
        stored["role"] = np.array(list(map(role_of, table["relation"].to_pylist())))
        words, tags = (
            pa.chunked_array(
                [*table[f"{name}1"].chunks, *table[f"{name}2"].chunks]
            ).combine_chunks()
            for name in ("lemma", "pos")
        )
        numbers = np.asarray(
            pc.binary_join_element_wise(words, tags, "\t").dictionary_encode().indices
        )
        first = np.unique(numbers, return_index=True)[1]
        share = np.zeros(len(first))
        np.maximum.at(
            share, numbers, np.concatenate([stored[key] / stored["n"] for key in ("f1", "f2")])
        )
        return cls(
            source,
            stored,
            numbers.reshape(2, -1),
            Words.of_table(source, words.take(first), tags.take(first), share),
        )

    def mapped[Result](self, work: Callable[[Signals], Result]) -> Iterator[Result]:
        """Work on the signals of all candidates, a few at a time and in order."""
        _ = self.standing  # Made here, and not by each thread.
        return in_order(lambda piece: work(self.signals(*piece)), self._pieces())

    def _pieces(self) -> Iterator[tuple[slice, Occurrences | None]]:
        if not self.source.has_text:
            yield from ((slice(*span), None) for span in spans(self.source.size, _PIECE))
            return
        keys, f = self.stored["key"], self.stored["f"]
        for rows, found in self.source.finder().occurrences(keys, f, _BATCH_OCCURRENCES):
            for start, stop in spans(rows.stop - rows.start, _PIECE):
                own = found._replace(bounds=found.bounds[start : stop + 1])
                yield slice(rows.start + start, rows.start + stop), own

    def occurrences_of(self, id: int) -> Occurrences | None:
        if not self.source.has_text:
            return None
        hits = self.source.finder().hits(int(self.stored["key"][id]))
        gap = (hits.last - hits.first).astype(np.int32)
        return Occurrences(np.array([0, len(hits)]), np.ascontiguousarray(hits.first), gap)

    def signals(self, rows: slice, found: Occurrences | None) -> Signals:
        stored, kind = {key: values[rows] for key, values in self.stored.items()}, self.source.kind
        signals = (
            _counts(stored)
            | self._of_members(rows)
            | {key: values[rows] for key, values in self.standing.items()}
        )
        signals["general_association"] = (
            np.log10(stored["f"] / stored["n"])
            + 18
            - signals["first_general_frequency"]
            - signals["last_general_frequency"]
        )
        if found:
            signals |= behaviour(self.source.text, self.words, found) | self._spread(stored)
        else:
            dependant = np.where(stored["head"] == 2, "first", "last")
            signals |= {
                f"{end}_role_{name}": (stored["role"] == role) & (dependant == end)
                for end in _OTHER_END
                for role, name in enumerate(ROLES)
            }
        facts = {
            "has_text": self.source.has_text,
            "has_tags": (self.words.classes >= 0).any(),
            "has_general": general.is_known(self.source.language),
            "has_lengths": kind.has_lengths,
            "has_free_order": kind.has_free_order,
        }
        signals |= {name: np.full(len(stored["f"]), value) for name, value in facts.items()}
        return _head_first(signals, stored["head"] == 2) if not kind.has_lengths else signals

    @cached_property
    def ends(self) -> dict[str, np.ndarray]:
        last = np.take_along_axis(self.members, (self.members >= 0).sum(0)[None] - 1, 0)[0]
        return {"first": self.members[0], "last": last}

    @cached_property
    def standing(self) -> Signals:
        """Each candidate's place among all, and among those that share a word or its tags."""
        stored, ends, length = self.stored, self.ends, self.stored["length"].astype(np.int64)
        classes = self.words.classes
        pattern = (classes[ends["first"]] + 1) * 128 + (classes[ends["last"]] + 1) * 8 + length
        found = {
            f"rank_by_{key}": _percentiles(stored[key], length)
            for key in ("f", "log_dice", "pmi", "log_likelihood")
        }
        found["rank_in_pattern"] = _percentiles(stored["log_dice"], pattern)
        for end, word in ends.items():
            partners = np.bincount(word)
            found[f"{end}_partners"] = _percentiles(partners[word], length)
            found[f"{end}_rank_of_partner"] = _percentiles(stored["log_likelihood"], word)
        mixed = np.array([0x9E3779B97F4A7C15], np.uint64) ** np.arange(
            1, len(self.members) + 1, dtype=np.uint64
        )
        same_words = np.unique(
            mixed @ np.sort(self.members, axis=0).astype(np.uint64), return_inverse=True
        )[1]
        found["in_this_order"] = stored["f"] / np.bincount(same_words, stored["f"])[same_words]
        return {key: values.astype(np.float32) for key, values in found.items()}

    def _of_members(self, rows: slice) -> Signals:
        members, traits, classes = self.members[:, rows], self.words.traits, self.words.classes
        signals: Signals = {}
        for end, words in self.ends.items():
            signals |= {f"{end}_{name}": values[words[rows]] for name, values in traits.items()}
            signals |= {
                f"{end}_is_{name}": classes[words[rows]] == at for at, name in enumerate(CLASSES)
            }
        is_there, is_inner = members >= 0, np.roll(members >= 0, -1, 0)
        is_inner[[0, -1]] = False
        signals |= {
            f"inner_{name}": (is_inner & (classes[members] == at)).any(0)
            for at, name in enumerate(CLASSES)
        }
        for name in "general_frequency", "keyness", "function_word", "no_word":
            values = traits[name][members].astype(np.float64)
            signals[f"least_{name}"] = values.min(0, where=is_there, initial=np.inf)
            signals[f"most_{name}"] = values.max(0, where=is_there, initial=-np.inf)
        signals["content_words"] = (is_there & ~traits["function_word"][members]).sum(0)
        return signals

    def _spread(self, stored: Signals) -> Signals:
        documents = len(self.source.text.document_bounds) - 1
        signals = {
            "in_longer_expression": stored["expression_share"],
            "on_its_own": stored["f_outside"] / stored["f"],
        }
        if documents > 1:
            # Among equal documents, chance would give it this range.
            expected = documents * -np.expm1(stored["f"] * np.log1p(-1 / documents))
            signals["burstiness"] = np.log(expected / stored["range"])
        return signals


def _counts(stored: Signals) -> Signals:
    f = stored["f"]
    return {
        "length": stored["length"],
        "evidence": np.log(np.minimum(f, 100)),
        "first_loyalty": np.log(f / stored["f1"]),
        "last_loyalty": np.log(f / stored["f2"]),
        "pmi": stored["pmi"],
    }


def _head_first(signals: Signals, is_turned: np.ndarray) -> Signals:
    """A head counts as the first word, so that the order of a language does not matter."""
    turned = {"is_turned": is_turned}
    for name, values in signals.items():
        end, _, rest = name.partition("_")
        if end in _OTHER_END:
            turned[name] = np.where(is_turned, signals[f"{_OTHER_END[end]}_{rest}"], values)
    return signals | turned


def _percentiles(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The share of its group that each value exceeds, with ties counting half."""
    distinct, place = np.unique(values, return_inverse=True)
    _, key, ties = np.unique(
        groups.astype(np.int64) * len(distinct) + place, return_inverse=True, return_counts=True
    )
    sizes = np.bincount(groups)
    return ((np.cumsum(ties) - ties / 2)[key] - (np.cumsum(sizes) - sizes)[groups]) / sizes[groups]
