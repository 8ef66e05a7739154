"""What a corpus file records about itself."""

import json
import uuid
from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

from collox import __version__
from collox.candidates.candidate import Funnel
from collox.candidates.kinds import KINDS, TABLE
from collox.candidates.settings import Counting
from collox.errors import ColloxError
from collox.readers.settings import Reading
from collox.text.words import Normaliser, counted, first_few

FORMAT_VERSION = 2


@dataclass
class About:
    reading: Reading
    counting: Counting
    sources: list[tuple[str, str]] = field(default_factory=list)
    """The name and the format of each file."""
    description: str = ""
    documents: int = 0
    sentences: int = 0
    tokens: int = 0
    word_types: int = 0
    has_universal_tags: bool = False
    is_parsed: bool = False
    context_words: int | None = None
    """The limit on the vocabulary of contexts, if there was one."""
    kinds: dict[str, Funnel] = field(default_factory=dict)
    notes: Counter[str] = field(default_factory=Counter)
    build_id: str = field(default_factory=lambda: uuid.uuid4().hex)
    built: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    collox_version: str = __version__
    format_version: int = FORMAT_VERSION

    @property
    def patterns(self) -> tuple[str, ...]:
        """The patterns that were kept. The default ones mean nothing without universal tags."""
        patterns = self.counting.patterns
        return ("all",) if "default" in patterns and not self.has_universal_tags else patterns

    @property
    def normaliser(self) -> Normaliser:
        normaliser = (
            Normaliser(keep_case=True)
            if TABLE.name in self.kinds
            else Normaliser(self.counting.keep_case, self.reading.language)
        )
        # Format 1 kept U+02BC in its words.
        return replace(normaliser, apostrophes="’") if self.format_version == 1 else normaliser

    def report(self) -> list[str]:
        """What was read, as which format, and what was skipped and substituted."""
        parts = f"{counted(self.sentences, 'sentence')} and {counted(self.documents, 'document')}"
        sizes = [f"Read {self.tokens:,} tokens in {parts}."] if self.tokens else []
        formats = [f"{format}: {first_few(names)}." for format, names in self.by_format().items()]
        return [*sizes, *formats, *in_words(self.notes)]

    def by_format(self) -> dict[str, list[str]]:
        """The names of the files that were taken for each format."""
        names: dict[str, list[str]] = {}
        for name, format in self.sources:
            names.setdefault(format, []).append(name)
        return names

    def summary(self) -> dict[str, str]:
        """The settings in words."""
        facts = {"Built": f"{self.built[:10]} with collox {self.collox_version}"}
        if TABLE.name in self.kinds:
            return facts | {"Counts": "imported as they are"}
        counting = self.counting
        has_distance = any(KINDS[name].uses_max_distance for name in self.kinds)
        context = (
            f"{self.context_words:,} most frequent words" if self.context_words else "all words"
        )
        facts |= {
            "Word unit": counting.unit,
            "Letter case": "kept" if counting.keep_case else "lower",
            "Minimum frequency": str(counting.min_freq),
            "Patterns": ", ".join(self.patterns),
            "Counted only": ", ".join(counting.count_only),
            "Maximum distance": str(counting.max_distance) if has_distance else "",
            "Context measures": f"over {context} of open classes" if counting.context else "none",
            "Only documents with": ", ".join(self.reading.where),
            "Tagged and parsed by": PurePath(self.reading.parser or "").name,
            "Language": self.reading.language or "",
        }
        return {name: value for name, value in facts.items() if value}

    def to_json(self) -> str:
        record = asdict(replace(self, notes=Counter())) | {"notes": dict(self.notes)}
        record["settings"] = {name: record.pop(name) for name in ("reading", "counting")}
        return json.dumps(record, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> About:
        record = json.loads(text)
        if (version := record["format_version"]) > FORMAT_VERSION:
            raise ColloxError(
                f"it was made by a newer collox (format {version}, and this one reads up to "
                f"{FORMAT_VERSION}). Upgrade collox to open it."
            )
        settings = record.pop("settings")
        record["reading"] = Reading(**_tupled(settings["reading"]))
        record["counting"] = Counting(**_tupled(settings["counting"]))
        record["kinds"] = {kind: Funnel(**funnel) for kind, funnel in record["kinds"].items()}
        if not record["kinds"] or not record["kinds"].keys() <= {*KINDS, TABLE.name}:
            raise ValueError("unknown kind of pair")
        return cls(**record | {"notes": Counter(record["notes"])})


def in_words(notes: Counter[str]) -> list[str]:
    return [f"{what[:1].upper()}{what[1:]}: {count:,}." for what, count in notes.items()]


def _tupled(record: dict[str, Any]) -> dict[str, Any]:
    return {
        key: tuple(value) if isinstance(value, list) else value for key, value in record.items()
    }
