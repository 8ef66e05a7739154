"""The steps of a build, in order."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from collox.building.assembly import Assembled, assemble
from collox.building.count_table import write_table
from collox.building.resources import Resources
from collox.building.settings import Settings
from collox.building.spool import Task
from collox.building.taggers import with_located_model
from collox.candidates.contexts import Windows, default_context_words
from collox.candidates.finder import Build
from collox.candidates.kinds import KINDS, Kind
from collox.errors import ColloxError, NoTextError
from collox.readers.folders import find_sources
from collox.readers.reading import no_text_note, read_all
from collox.readers.selection import Inputs, choose_formats
from collox.readers.settings import Reading
from collox.runtime.parallel import Workers
from collox.runtime.progress import Progress, part, silent
from collox.store.about import FORMAT_VERSION, About
from collox.store.corpus import Corpus
from collox.store.workspace import Workspace
from collox.store.writer import CorpusWriter
from collox.text.chunk import ChunkTask, Document, TokenChunk, chunked
from collox.text.tokens import Text, Tokens, write_columns
lazy from collox.lookup.profiling import prepare_profiles

PREPARED_TOKENS = 50_000_000
"""From this size on, a first word profile would take too long unprepared."""
_PREPARING_BYTES = 16
"""The memory that preparing takes, for each token."""


def build(
    workspace: Workspace,
    paths: Sequence[str | Path],
    name: str,
    settings: Settings,
    replace: bool = False,
    resources: Resources | None = None,
    progress: Progress = silent,
    in_memory: Inputs | None = None,
) -> Corpus:
    """Build the corpus `name` from files and folders, or from texts `in_memory`. It appears whole
    or not at all."""
    about, resources = About(settings.reading, settings.counting), resources or Resources()
    reading = with_located_model(workspace, settings.reading)
    with workspace.publishing(name, replace, resources.memory) as writer:
        inputs = in_memory or choose_formats(
            find_sources(paths, writer.scratch), reading, about.notes
        )
        source, format = inputs[0]
        if reading.parser and format.yields != "text":
            raise ColloxError(f"A parser is for plain text, and {source.name} is {format.name}.")
        if reading.where and format.yields == "counts":
            raise ColloxError("--where chooses documents, and a table of counts has none.")
        about.sources = [(source.label, format.name) for source, format in inputs]
        if format.yields == "counts":
            write_table(writer, about, inputs, progress)
        else:
            read = _for_cluster if resources.cluster else _chunks
            tasks = read(inputs, reading, resources.memory, part(progress, 0, 0.3))
            write_corpus(writer, about, tasks, resources, part(progress, 0.3, 1))
    if PREPARED_TOKENS <= about.tokens <= resources.memory / _PREPARING_BYTES and about.is_parsed:
        prepare_profiles(workspace.corpus(name), progress)
    return workspace.corpus(name)


def _chunks(
    inputs: Inputs, reading: Reading, memory: int, progress: Progress
) -> Iterator[TokenChunk | ChunkTask]:
    return chunked(read_all(inputs, reading, memory, progress))


def _for_cluster(
    inputs: Inputs, reading: Reading, memory: int, progress: Progress
) -> Iterator[Task]:
    """A file that cannot be read from the middle is one worker's task."""
    for index, (source, format) in enumerate(inputs):
        step = part(progress, index / len(inputs), (index + 1) / len(inputs))
        if format.is_read_in_blocks and not source.is_packed:
            yield from _chunks([(source, format)], reading, memory, step)
        else:
            step(0, f"Reading {source.name}")
            read = _chunks if len(inputs) == 1 else _chunks_or_note
            yield partial(read, [(source, format)], reading, memory, silent)


def _chunks_or_note(*arguments: Any) -> Iterator[TokenChunk | ChunkTask]:
    try:
        yield from _chunks(*arguments)
    except NoTextError as error:
        yield from chunked([no_text_note([error])])


def write_corpus(
    writer: CorpusWriter,
    about: About,
    tasks: Iterable[Task],
    resources: Resources,
    progress: Progress,
) -> None:
    scratch = writer.scratch
    with resources.workers(scratch) as workers:
        settings = Settings(about.reading, about.counting)
        corpus = assemble(tasks, settings, scratch, workers, part(progress, 0, 0.1))
        _record_sizes(about, corpus)
        # Arrow would keep what reading used, where numpy cannot have it.
        pa.default_memory_pool().release_unused()
        _write_kinds(writer, about, corpus, resources, workers, part(progress, 0.1, 1))


def extend(
    workspace: Workspace, name: str, expressions: Sequence[str], progress: Progress = silent
) -> None:
    """Add kinds to a corpus from its stored text. Its pairs, and so all that was judged, cached or
    learned from them, stay just as they are."""
    old, resources = workspace.corpus(name), Resources()
    counting = dataclasses.replace(
        old.about.counting, pairs=tuple(old.about.kinds), expressions=tuple(expressions)
    )
    about = dataclasses.replace(
        old.about, counting=counting, kinds={}, format_version=FORMAT_VERSION
    )
    with (
        workspace.publishing(name, replace=True) as writer,
        resources.workers(writer.scratch) as workers,
    ):
        write_columns(writer.scratch, [old.text.tokens])
        text = Text(
            Tokens.open(writer.scratch),
            old.text.lexicon,
            old.text.relations,
            old.text.document_bounds,
        )
        corpus = Assembled(
            text, [Document(*document) for document in old.documents], Counter(), about.is_parsed
        )
        _write_kinds(writer, about, corpus, resources, workers, progress)


def _write_kinds(
    writer: CorpusWriter,
    about: About,
    corpus: Assembled,
    resources: Resources,
    workers: Workers,
    progress: Progress,
) -> None:
    counting, text = about.counting, corpus.text
    kinds, windows = _kinds(corpus, (*counting.pairs, *counting.expressions)), None
    writer.write_text(text, corpus.documents)
    if counting.context and any(kind.has_contexts for kind in kinds):
        about.context_words = counting.context_words or default_context_words(len(text))
        windows = Windows.of(text, about.context_words)
    for index, kind in enumerate(kinds):
        step = part(progress, index / len(kinds), (index + 1) / len(kinds), kind.name)
        (folder := writer.scratch / kind.name).mkdir()
        least, contexts = (
            counting.min_freq_of(kind, len(text)),
            windows if kind.has_contexts else None,
        )
        build = Build(
            least, about.patterns, folder, workers, resources.batch_occurrences, contexts, step
        )
        about.kinds[kind.name], rows = kind.finder(text, counting).count(build)
        writer.write_candidates(kind, rows, has_context=bool(contexts))
    # Single words alone make no corpus, unless only terms were asked for.
    telling = [kind for kind in kinds if kind.fewest_members > 1] or kinds
    if counting.count_only:
        telling = [kind for kind in kinds if not kind.has_lengths] or telling
    if not any(about.kinds[kind.name].pair_tokens for kind in telling):
        ending = " that match --count-only." if counting.count_only else "."
        raise ColloxError(f"There are no pairs of words in these files{ending}")
    progress(1, "Saving")
    writer.write_about(about)


def _record_sizes(about: About, corpus: Assembled) -> None:
    text = corpus.text
    about.notes += corpus.notes
    about.documents, about.sentences = len(corpus.documents), len(text.sentence_bounds) - 1
    about.tokens, about.word_types = len(text), len(text.lexicon.words)
    about.has_universal_tags, about.is_parsed = text.lexicon.is_universal, corpus.is_parsed


def _kinds(corpus: Assembled, asked: tuple[str, ...]) -> list[Kind]:
    possible = {
        name: kind for name, kind in KINDS.items() if corpus.is_parsed or not kind.needs_parse
    }
    for name in asked:
        if name not in possible:
            raise ColloxError(
                f"The kind {name} needs a parse, and there is no parse in these files: no word has "
                f"a head. Ask for {' or '.join(possible)} instead."
            )
    default = [name for name, kind in possible.items() if kind.is_default]
    return [possible[name] for name in dict.fromkeys(asked or default)]
