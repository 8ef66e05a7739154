"""The candidates of one kind in a corpus, and the questions that can be asked of them."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
lazy import pandas as pd

from collox.builtin import BUILT_IN
from collox.candidates.candidate import FROM_TEXT, Candidate, Member
from collox.candidates.kinds import KINDS, stored_kind
from collox.errors import ColloxError, UnknownNameError
from collox.measures import MEASURES, find_measure, score_counts
from collox.measures.registry import STUDY_THIRTEEN
from collox.runtime.progress import Progress, silent
from collox.store.corpus import Corpus, kept
from collox.store.sql import identifier
from collox.text.function_words import language_of
lazy from collox.candidates.finder import Finder
lazy from collox.candidates.occurrences import Occurrences
lazy from collox.store.cache import cached_frame, is_cached
lazy from collox.text.tokens import Text

_COUNTS = ("f", "f1", "f2", "n")
_FEW_IDS = 20
"""Up to so many are quicker to look up one by one than to join."""


class Dataset:
    """Beside its stored columns, each candidate has a `form`, a `wording`, `words` and a `pattern`."""

    def __init__(self, corpus: Corpus, kind: str | None = None) -> None:
        self.corpus, self.about = corpus, corpus.about
        kind = kind or next(iter(self.about.kinds))
        self.name = f"{corpus.name}/{kind}"
        if kind not in self.about.kinds:
            known = [f"{corpus.name}/{kind}" for kind in self.about.kinds]
            if kind in KINDS and self.about.tokens:
                raise ColloxError(
                    f"{corpus.name} was built without the kind {kind}. Build it again to add that, "
                    f"or choose from: {', '.join(known)}."
                )
            raise UnknownNameError("data set", self.name, known)
        self.kind, self.funnel = stored_kind(kind), self.about.kinds[kind]
        self.version = f"{corpus.version}-{kind}"
        self.size, self.has_text = self.funnel.candidates, self.kind.has_text
        self.unit = self.about.counting.unit if self.has_text else "lemma"
        stored = corpus.columns_of(f"{kind}_candidates")
        self.measures = [key for key, item in MEASURES.items() if item.compute or key in stored]
        self.unstored = {*self.measures, *(["mean_distance"] if self.has_text else [])} - stored
        """The columns that are made on request."""
        self.unstored.add(self.kind.built_in)
        self.has_context = any(not MEASURES[key].compute for key in self.measures)
        self.measures += ["c_value"] if self.kind.has_lengths else []
        self.min_freq = self.funnel.min_freq or self.about.counting.min_freq
        self.has_citations = "citation" in stored
        form = f"nullif({self._joined('form', ' ')}, '')"
        plain = f"coalesce({form}, {self._joined('word', ' ')})"
        # What older files and kinds of one length do not store.
        derived = {"citation": plain, "length": self.kind.members, "f_outside": "f"}
        derived |= dict.fromkeys(self.kind.each("link"), 0)
        added = "".join(f"{sql} AS {name}, " for name, sql in derived.items() if name not in stored)
        wording = f"coalesce(citation, {plain})" if self.has_citations else plain
        self.source = f"""(
            SELECT *, {added}{form} AS form, {wording} AS wording, {self._joined("word", " ")} AS words,
                trim({self._joined("pos", " ")}) AS pattern, pattern AS pos
            FROM corpus.{kind}_candidates
        )"""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and (self.corpus, self.kind) == (other.corpus, other.kind)

    def __hash__(self) -> int:
        return hash((self.corpus.path, self.version))

    @property
    def fingerprint(self) -> str:
        """The same for every build of this kind from the same texts, whatever its name."""
        return f"{self.kind.name} {self.about.tokens or self.size} {self.funnel.pair_tokens}"

    @property
    def text(self) -> Text:
        return self.corpus.text

    @property
    @kept(4)
    def language(self) -> str | None:
        """As the build was told, or else as the commonest words show."""
        if self.has_text or self.about.reading.language:
            return self.about.reading.language or self.text.lexicon.language
        rows = self.columns(self.kind.each("lemma"))
        tally = Counter(word.lower() for column in rows.columns for word in column.to_pylist())
        return language_of(dict(tally.most_common(300)), tally.total() // 4)

    @kept(4)
    def derived[Result](self, make: Callable[[Any], Result]) -> Result:
        return make(self)

    @kept(8)
    def finder(self) -> Finder:
        return self.kind.finder(self.corpus.text, self.about.counting)

    def expand(self, names: Sequence[str]) -> list[str]:
        """The names, with "all" and "study13" replaced by the measures that they stand for."""
        presets = {
            "all": self.measures,
            "study13": [find_measure(number).key for number in STUDY_THIRTEEN],
        }
        return [found for name in names for found in presets.get(name, [name])]

    def column_key(self, name: str) -> str:
        """The key of a measure or other column that this data set has, by any of its names."""
        if name in ("f", "f1", "f2", "frequency"):
            return name.replace("frequency", "f")
        if name in ("citation", "length"):
            return name
        if (own := name.lower().replace("-", "_")) in ("c_value", "f_outside"):
            if not self.kind.has_lengths:
                raise ColloxError(
                    f"'{name}' compares a candidate with longer ones, and {self.name} has only pairs."
                )
            return own
        if own in BUILT_IN:
            if own != self.kind.built_in:
                raise ColloxError(
                    f"'{own}' does not rank {self.kind.noun}s. For {self.name}, use {self.kind.built_in}."
                )
            return own
        if name in FROM_TEXT:
            if not self.has_text:
                raise ColloxError(f"'{name}' needs the text, and {self.name} is a table of counts.")
            return name
        if (key := find_measure(name).key) in self.measures:
            return key
        if self.kind.has_lengths:
            reason = "has no pairs. Only pairs have context measures"
        elif self.has_context:
            reason = "was built before it existed. Build it again to get it"
        else:
            reason = "was built with --no-context" if self.has_text else "is a table of counts"
        raise ColloxError(f"'{key}' is a context measure, and {self.name} {reason}.")

    @kept(8)
    def patterns(self) -> list[tuple[tuple[str, ...], int]]:
        """The members' parts of speech with their number of candidates, commonest first."""
        rows = self._tally(", ".join(self.kind.each("pos")))
        return [(tuple(tag for tag in tags if tag is not None), count) for *tags, count in rows]

    def tags(self) -> set[str]:
        return {tag for pattern, _ in self.patterns() for tag in pattern}

    def relations(self) -> list[str]:
        return [relation for relation, _ in self._tally("relation") if relation]

    def columns(self, keys: Sequence[str], ids: Any = None) -> pa.Table:
        """Columns of all candidates, or of those with these ids, in the order of their ids."""
        stored = [key for key in keys if key not in self.unstored]
        table = self._select(", ".join(map(identifier, dict.fromkeys(["id", *stored]))), ids)
        for key in self.unstored.intersection(keys):
            table = table.append_column(key, pa.array(self.computed(key)).take(table["id"]))
        return table.select(list(keys))

    @kept(32)
    def computed(self, key: str) -> np.ndarray:
        """An unstored column for each candidate, just as a build would have stored it."""
        if key in BUILT_IN:
            return self.built_in_scores()
        if key == "mean_distance":
            return self.observed(key, lambda found: found.mean_distances)
        f, f1, f2, n = (column.to_numpy() for column in self.columns(_COUNTS).columns)
        return score_counts(f, f1, f2, n, [key])[key]

    def built_in_scores(self, progress: Progress = silent, **settings: Dataset) -> np.ndarray:
        """They take a pass over the text, and are then cached. Termhood may have a `reference`."""

        def make() -> pd.DataFrame:
            ranker = BUILT_IN[self.kind.built_in].code
            return pd.DataFrame({"value": ranker.scores(self, progress, **settings)})

        if not self.size:
            return np.zeros(0)
        return cached_frame(self, self._built_in_key(settings), make)["value"].to_numpy()

    def has_built_in_scores(self, **settings: Dataset) -> bool:
        return not self.size or is_cached(self, self._built_in_key(settings))

    def _built_in_key(self, settings: dict[str, Dataset]) -> object:
        others = {name: other.corpus.version for name, other in settings.items()}
        return self.kind.built_in, BUILT_IN[self.kind.built_in].version, others

    def observed(self, key: object, observe: Callable[[Occurrences], np.ndarray]) -> np.ndarray:
        """A value for each candidate, from one pass over the text. It is cached under `key`."""

        def make() -> pd.DataFrame:
            keys, f = (column.to_numpy() for column in self.columns(["key", "f"]).columns)
            batches = self.finder().occurrences(keys, f)
            values = [observe(piece) for _, found in batches for piece in found.pieces()]
            return pd.DataFrame({"value": np.concatenate(values)})

        return cached_frame(self, key, make)["value"].to_numpy() if self.size else np.zeros(0)

    def candidates(self, ids: Any) -> list[Candidate]:
        """In the order of their ids."""
        parts = [self.kind.each(name) for name in ("word", "pos", "features", "link")]
        own = ["id", "key", "relation", "wording", *_COUNTS, "expression", "expression_share"]
        rows = self.columns([*own, "head", *(name for part in parts for name in part)], ids)
        return [
            Candidate(
                **{name: row[name] for name in own},
                members=tuple(
                    Member(row[word], row[pos], row[features], row["head"] == number, row[link])
                    for number, (word, pos, features, link) in enumerate(
                        zip(*parts, strict=True), 1
                    )
                    if row[word] is not None
                ),
            )
            for row in rows.to_pylist()
        ]

    @kept(32)
    def named(self, name: str) -> Candidate | None:
        has_words = " AND ".join(
            f"coalesce(contains($1, {word}), true)" for word in self.kind.each("word")
        )
        ids = self.corpus.rows(f"SELECT id FROM {self.source} WHERE {has_words}", [name])
        return next(
            (one for one in self.candidates([id for (id,) in ids]) if one.name == name), None
        )

    def as_entries(self, spellings: Sequence[str] = ("word",), ids: Any = None) -> pa.Table:
        """Candidates as gold lists name them: their members' words, lemmas or forms, and their
        tags, features, relation and head."""
        texts = {name: self._joined(name, "\t") for name in (*spellings, "pos", "features")}
        if not self.has_text and "form" in texts:
            texts["form"] = self._joined("lemma", "\t")
        columns = [
            f"if(trim({text}, '\t') = '', '', {text}) AS {name}" for name, text in texts.items()
        ]
        columns += [f"coalesce({name}::TEXT, '') AS {name}" for name in ("relation", "head")]
        return self._select(", ".join(columns), ids)

    def hashed_places(self) -> np.ndarray:
        """Each candidate's rank by a hash of how it is written and linked."""
        hashed = "md5_number(concat(coalesce(lower(form), words), '\t', relation, '\t', head))"
        return self._select(f"dense_rank() OVER (ORDER BY {hashed})", None)[0].to_numpy()

    def _joined(self, column: str, separator: str) -> str:
        return f"concat_ws('{separator}', {', '.join(self.kind.each(column))})"

    def _select(self, wanted: str, ids: Any) -> pa.Table:
        if ids is None or len(ids) == self.size:
            return self.corpus.table(f"SELECT {wanted} FROM {self.source} ORDER BY id")
        if len(ids) <= _FEW_IDS:
            listed = ", ".join(str(int(id)) for id in ids) or "NULL"
            return self.corpus.table(
                f"SELECT {wanted} FROM {self.source} WHERE id IN ({listed}) ORDER BY id"
            )
        return self.corpus.table(
            f"SELECT {wanted} FROM {self.source} SEMI JOIN chosen USING (id) ORDER BY id",
            tables={"chosen": pa.table({"id": pa.array(ids, pa.int64())})},
        )

    @kept(16)
    def _tally(self, columns: str) -> list[tuple[Any, ...]]:
        return self.corpus.rows(
            f"SELECT {columns}, count(*) FROM {self.source} GROUP BY ALL ORDER BY count(*) DESC, {columns}"
        )
