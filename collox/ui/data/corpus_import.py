"""From uploaded texts or counts to a corpus."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import streamlit as st

from collox.building import pipeline
from collox.building.preview import Preview, preview
from collox.building.settings import Settings
from collox.building.taggers import with_located_model
from collox.candidates.kinds import KINDS, PAIRS
from collox.candidates.settings import UNITS
from collox.errors import ColloxError
from collox.lists.filters import FILTERS
from collox.rankers.ranking import first_list
from collox.readers.folders import find_sources
from collox.readers.formats import FORMATS
from collox.readers.settings import LINES
from collox.readers.tables import WORKBOOKS, workbook_sheets
from collox.runtime import jobs
from collox.runtime.progress import Progress, part
from collox.store.about import in_words
from collox.store.workspace import Workspace
from collox.text.languages import LANGUAGES
from collox.text.words import counted
from collox.ui import controls
from collox.ui.data.tagging import choose_tagger
from collox.ui.frame import errors_shown
from collox.ui.state import workspace
from collox.ui.widgets.job_bar import Outcome, follow
from collox.ui.widgets.text import for_page, plain
from collox.ui.widgets.uploads import (
    Upload,
    choose_column_names,
    choose_encoding,
    take_pasted,
    take_upload,
)

_WHAT_CAN_BE_READ = (
    "Plain text, PDF, Word, web pages, e-books, subtitles, a spreadsheet with a column of texts, "
    "CoNLL-U, vertical files, TEI, or a table of counts. Archives are read too."
)
_LANGUAGES = dict(
    sorted(
        (LANGUAGES | {"zh": "Chinese", "ja": "Japanese", "ko": "Korean"}).items(),
        key=lambda item: item[1],
    )
)

_AFRESH = dict.fromkeys([*FILTERS, "show", "by"])
"""A new corpus opens on its first list, whatever was chosen for another."""


def offer_corpus_import() -> None:
    job = jobs.find(key := st.session_state.get("building"))
    if is_building := bool(job and not job.wait(0)):
        follow(key)
    if not (upload := _take_texts()):
        return
    left, right = st.columns(2, gap="large")
    with left:
        options = _choose_reading()
        tagger = choose_tagger(options["language"]) if options["language"] else {}
        with st.expander("More about reading"):
            options |= _choose_details(upload)
        with st.expander("What to count"):
            options |= _choose_counting()
    found = None
    with right, errors_shown():
        settings = Settings.among(options | (tagger or {}))
        found = _preview(
            upload, replace(settings, reading=with_located_model(workspace(), settings.reading))
        )
        _show_preview(found, settings)
    with left, st.container(horizontal=True, vertical_alignment="bottom"):
        home = workspace()
        name = st.text_input(
            "Name", upload.suggested_name, key=f"name-{upload.ids[0]}", width=240
        ).strip()
        name = re.sub(r"\s+", "-", name)
        is_taken = name in home.names()
        may_replace = is_taken and st.checkbox("Replace the corpus of this name")
        is_asked = st.button(
            "Build",
            type="primary",
            disabled=not found or tagger is None or is_taken != may_replace or is_building,
        )
    if is_asked:
        home.check_free(name, may_replace)
        key = st.session_state["building"] = "build", home.folder, name
        jobs.start(
            key, partial(_build, home, upload, name, settings, may_replace), f"Building {name}"
        )
        follow(key)
        st.rerun()


def _take_texts() -> Upload | None:
    source = controls.buttons(
        "Texts from", ["Files", "A folder", "Pasted text"], "source", label_visibility="collapsed"
    )
    if source == "Pasted text":
        return take_pasted("Your text", "pasted")
    st.caption(_WHAT_CAN_BE_READ)
    return take_upload(
        "Texts, a treebank or a table of counts",
        f"corpus-{source}",
        _WHAT_CAN_BE_READ,
        source == "A folder",
    )


def _build(
    home: Workspace,
    upload: Upload,
    name: str,
    settings: Settings,
    may_replace: bool,
    progress: Progress,
) -> Outcome:
    building = part(progress, 0, 0.9)
    corpus = pipeline.build(home, [upload.whole], name, settings, may_replace, progress=building)
    dataset = first_list(home, corpus, part(progress, 0.9, 1)).dataset
    message = " ".join([f"Built {name}.", *dataset.about.report()])
    return Outcome(message, "Show its candidates", {"data": dataset.name} | _AFRESH)


def _choose_reading() -> dict[str, Any]:
    cells = st.grid(2)
    with cells.container():
        language = st.selectbox(
            "Language", list(_LANGUAGES), None, _LANGUAGES.__getitem__, key="language", placeholder="Choose one",
            help="With a language, plain text is lemmatised, so that the forms of a word count together.",
        )  # fmt: skip
    with cells.container():
        format = st.selectbox(
            "Format",
            list(FORMATS),
            None,
            lambda key: FORMATS[key].name,
            key="format",
            placeholder="Told from the files",
        )
    with cells.container():
        encoding = choose_encoding("corpus")
    with cells.container():
        lines = st.selectbox(
            "A line break is",
            list(LINES),
            None,
            LINES.__getitem__,
            placeholder="Told from the files",
        )
    return {"language": language, "format": format, "encoding": encoding, "lines": lines}


def _choose_details(upload: Upload) -> dict[str, Any]:
    return {
        "text_column": st.text_input("The column of a table that holds the texts") or None,
        "sheet": st.multiselect("Sheets of a workbook", names)
        if (names := _sheets(upload))
        else None,
        "columns": choose_column_names("corpus", "word, tag, lemma"),
        "where": st.text_input("Only documents with", placeholder="genre=news; year=1990..1999"),
        "tokenised": st.toggle("Already tokenised, with a sentence on each line"),
        "skip_bad_sentences": st.toggle("Leave out malformed sentences, and count them"),
    }


@lru_cache(maxsize=2)
def _sheets(upload: Upload) -> list[str]:
    with suppress(ColloxError):
        workbooks = (one for one in find_sources(upload.paths) if one.suffix in WORKBOOKS)
        return list(dict.fromkeys(name for one in workbooks for name in workbook_sheets(one)))
    return []


def _choose_counting() -> dict[str, Any]:
    kinds = st.multiselect(
        "Kinds of candidate",
        list(KINDS),
        format_func=lambda kind: f"{kind}: {KINDS[kind].description}",
        placeholder="All that the text allows, but distance",
    )
    return {
        "pairs": [kind for kind in kinds if kind in PAIRS],
        "expressions": [kind for kind in kinds if kind not in PAIRS],
        "unit": st.selectbox("A word is its", list(UNITS), format_func=UNITS.__getitem__),
        "min_freq": st.number_input(
            "Keep what is seen at least this often",
            1,
            value=None,
            placeholder="3, or less for the terms of a small corpus",
        ),
        "patterns": "all" if st.toggle("Keep all patterns of parts of speech") else "default",
        "keep_case": st.toggle("Keep capitals"),
        "context": st.toggle("Compute the 27 context measures", True),
    }


@lru_cache(maxsize=2)
def _preview(upload: Upload, settings: Settings) -> Preview:
    return preview([upload.whole], settings)


def _show_preview(found: Preview, settings: Settings) -> None:
    formats = ", ".join(dict.fromkeys(format.name for _, format in found.inputs))
    st.markdown(
        f"**{counted(len(found.inputs), 'file')}: {plain(formats)}.** The start, as it is read:"
    )
    if found.inputs[0][1].yields == "text" and not (
        settings.reading.language or settings.reading.parser
    ):
        st.info(
            "Choose the language, so that the forms of a word count together.",
            icon=":material/translate:",
        )
    for note in in_words(found.notes):
        st.caption(for_page(note))
    if found.metadata:
        st.caption(
            plain(
                "Metadata: "
                + "; ".join(f"{key} = {value[:40]}" for key, value in found.metadata.items())
            )
        )
    st.dataframe(found.rows, hide_index=True, row_height=28, height=380, alt="Preview")
