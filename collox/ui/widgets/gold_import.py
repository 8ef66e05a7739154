"""From an uploaded list or spreadsheet to a gold list. Whatever is in question has a control."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import pandas as pd
import streamlit as st

from collox.errors import ColloxError
from collox.labels.importing.choices import BLANKS, GoldChoices, QuestionError
from collox.labels.importing.draft import Draft, Imported
from collox.labels.importing.files import as_table, chosen_sheets, gold_files, is_corpus, role_name
from collox.labels.importing.roles import IGNORED, OWN, ROLES, Table
from collox.labels.importing.sheets import Sheet, read_sheets
from collox.readers.folders import find_sources
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.runtime.collector import collector_paused
from collox.store.votes import RULES
from collox.ui.state import workspace
from collox.ui.widgets.text import for_page, plain
from collox.ui.widgets.uploads import Upload, choose_encoding, take_upload

_WHAT_CAN_BE_READ = (
    "A list with one collocation on each line, a table with a column of labels for each judge, "
    "or a CUPT corpus with marked expressions."
)
_ROWS = 200


@collector_paused()
def offer_gold_import() -> None:
    """Once a list is added, the session has its account as `imported`."""
    st.caption(_WHAT_CAN_BE_READ)
    if not (upload := take_upload("A gold list", "gold_list", _WHAT_CAN_BE_READ)):
        return
    try:
        draft = review(upload, "gold")
        if not draft.is_merge:
            draft = _with_meanings(draft, "-".join(upload.ids))
            show_account(draft.outcome()[0])
    except QuestionError as question:
        st.info(plain(f"{question.doubt} Choose above."), icon=":material/help:")
        return
    store = workspace().labels
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(
            "Name", upload.suggested_name, key=f"name-{upload.ids[0]}", width=240
        ).strip()
        is_taken = name in store.lists()
        may_replace = (
            is_taken and not draft.is_merge and st.checkbox("Replace the list of this name")
        )
        st.button(
            "Merge into the list" if is_taken and draft.is_merge else "Add the list",
            on_click=_save,
            args=(draft, f"name-{upload.ids[0]}", may_replace),
            type="primary",
            disabled=is_taken and not (may_replace or draft.is_merge),
        )


@collector_paused()
def _save(draft: Draft, named_in: str, may_replace: bool) -> None:
    # A callback, which a second click cannot cut short.
    if "imported" not in st.session_state:
        try:
            name = st.session_state[named_in].strip()
            st.session_state["imported"] = draft.save(workspace().labels, name, may_replace)
        except ColloxError as error:
            st.toast(for_page(str(error)), icon=":material/error:", duration="long")


def review(upload: Upload, key: str) -> Draft:
    """Show each table as it is read, with its controls."""
    with st.container(width=280):
        reading = Reading(encoding=choose_encoding(key))
    sources, tables, left_out = find_sources(upload.paths), [], []
    questions: list[QuestionError] = []
    for number, source in enumerate(sources):
        if is_corpus(source):
            continue
        own = f"{hash((*upload.ids, reading))}-{number}"
        book = read_sheets(source, reading, GoldChoices())
        try:
            chosen = _choose_sheets(book, own)
        except QuestionError as question:
            questions.append(question)
            continue
        left_out += [sheet.name for sheet in book if sheet.tab not in {s.tab for s in chosen}]
        tables += [_choose_roles(source, reading, sheet, f"{own}-{sheet.tab}") for sheet in chosen]
    if questions:
        raise questions[0]
    return Draft(gold_files(tables, sources, reading), GoldChoices(), tables, left_out)


def _choose_sheets(book: list[Sheet], key: str) -> list[Sheet]:
    if len(book) == 1:
        return book
    likely: Sequence[Sheet] = ()
    with suppress(QuestionError):
        likely = chosen_sheets(book, ())
    names = st.multiselect(
        "Sheets with the list",
        [sheet.tab for sheet in book],
        [sheet.tab for sheet in likely],
        key=f"sheets-{key}",
        width=420,
    )
    return chosen_sheets(book, names)


def _choose_roles(source: Source, reading: Reading, sheet: Sheet, key: str) -> Table:
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{plain(sheet.name)}**", width="content")
            likely = None if sheet.question else any(sheet.header)
            header = st.segmented_control(
                "Header",
                [True, False],
                default=likely,
                required=likely is not None,
                format_func={True: "Has a header", False: "No header"}.__getitem__,
                key=f"header-{key}",
                label_visibility="collapsed",
            )
        if header != likely:
            book = read_sheets(source, reading, GoldChoices(header=header))
            sheet = next(other for other in book if other.tab == sheet.tab)
        table, roles = as_table(sheet, GoldChoices()), []
        options = [
            role for role in ROLES if not role[-1].isdecimal() or int(role[-1]) <= len(sheet.header)
        ]
        with st.container(horizontal=True):
            for column, role in zip(sheet.columns, table.roles, strict=True):
                offered = [IGNORED] if OWN in table.roles else list(dict.fromkeys([*options, role]))
                offered = list(filter(None, offered))
                if role != OWN:
                    role = st.selectbox(
                        plain(column.name or f"Column {column.title}"),
                        offered,
                        offered.index(role) if role else None,
                        role_name,
                        key=f"role-{key}-{header}-{column.index}",
                        placeholder="Choose a role",
                        width=180,
                    )
                roles.append(role)
        _show_rows(sheet, roles)
    doubt = f"{sheet.name}: each column needs a role."
    question = (table.question or QuestionError(doubt, "")) if None in roles else None
    return Table(sheet, roles, question)


def _show_rows(sheet: Sheet, roles: Sequence[str | None]) -> None:
    rows = sheet.rows[:_ROWS]
    frame = pd.DataFrame(
        [cells for _, cells in rows], [line for line, _ in rows], range(len(roles))
    )
    st.dataframe(
        frame.rename(columns=str).rename_axis("Line"),
        column_config={
            str(column.index): column.title
            if role == OWN
            else f"{column.title} · {role_name(role)}"
            for column, role in zip(sheet.columns, roles, strict=True)
        },
        row_height=28,
        height=min(len(rows), 6) * 28 + 38,
        alt="The table as it is read",
    )


def _with_meanings(draft: Draft, upload: str) -> Draft:
    """Ask what the labels, the blanks and a disagreement mean."""
    key = hash((upload, *draft.labels))
    positive, blank, rule = [], None, None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if not draft.is_lexicon or len(draft.labels) > 1:
            likely = [label for label in draft.plain_positive or () if label in draft.labels]
            chosen = st.multiselect(
                "Labels that mark a collocation",
                draft.labels,
                likely,
                key=f"positive-{key}",
                width=360,
            )
            if not chosen and likely:
                raise QuestionError("No label marks a collocation.", "")
            positive = [] if chosen == likely else chosen
        draft = replace(draft, choices=GoldChoices(positive=tuple(positive)))
        meant = draft.positive()
        if draft.has_blanks:
            with suppress(QuestionError):
                blank = draft.blank(meant)
            blank = _choose("An empty label cell means", BLANKS, blank, f"blank-{key}")
        if len(draft.judges) > 1:
            with suppress(QuestionError):
                rule = draft.rule()
            rule = _choose("A pair is a collocation if", RULES, rule, f"rule-{key}")
    return replace(draft, choices=replace(draft.choices, blank=blank, rule=rule))


def _choose(label: str, options: dict[str, str], likely: str | None, key: str) -> str | None:
    index = list(options).index(likely) if likely else None
    return st.selectbox(label, list(options), index, options.__getitem__, key=key, width=300)


def show_account(imported: Imported) -> None:
    first, *rest = imported.account()
    st.markdown(plain(first))
    if rest:
        st.caption("  \n".join(map(plain, rest)))
