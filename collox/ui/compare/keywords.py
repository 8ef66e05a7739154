"""Two sides, as a table or a scatterplot, with both sides' sentences."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import streamlit as st

from collox.charts.keyness import drawn_places, keyness_plot
from collox.errors import ColloxError
from collox.lookup.comparing.counted_list import count_two_corpora
from collox.lookup.comparing.keyness import Keyness, compare
from collox.lookup.comparing.vocabulary import check_comparable
from collox.lookup.headwords import attributes
from collox.store.corpus import Corpus
from collox.text.words import counted
from collox.ui import controls
from collox.ui.compare.lists import (
    ROWS,
    await_counts,
    card_html,
    choose_listing,
    describe_count_scope,
    describe_row,
    opened_place,
    row_html,
    show_cards,
)
from collox.ui.state import choose_dataset, workspace
from collox.ui.view import choose, view
from collox.ui.widgets.concordance import show_concordance
from collox.ui.widgets.downloads import download_menu
from collox.ui.widgets.figures import draw
from collox.ui.widgets.subcorpora import NO_METADATA, choose_parts
from collox.ui.widgets.text import for_page, plain, title
from collox.ui.widgets.waiting import in_background

_ANOTHER = "Another corpus"
_LINES = 5
_BURST = '<em title="One document has over half of its occurrences on this side.">mostly one document</em>'
_ENDS = "", "_against"


def show_keywords(toolbar: Any) -> None:
    with toolbar:
        dataset = choose_dataset()
        where, against, reference = _choose_sides(dataset.corpus)
    listing = choose_listing(dataset, toolbar)
    if not reference:
        await_counts(dataset)
    elif not count_two_corpora.is_done(dataset, reference):
        check_comparable(dataset, reference)
        in_background(
            ("joint", dataset, reference),
            lambda progress: count_two_corpora(dataset, reference, progress=progress),
            once=True,
        )
    found = compare(listing, where, against, reference)
    with toolbar:
        name = " against ".join(side.name for side in found.sides)
        download_menu(f"{dataset.name} {name}", found.rows.batches, len(found.rows), found.facts)
    st.caption(
        for_page(
            " ".join(
                [
                    f"{counted(len(found.rows), 'candidate')} in",
                    found.summary,
                    describe_count_scope(dataset),
                    *found.notes,
                ]
            )
        )
    )
    if not len(found.rows):
        st.info("No candidate passes these filters on either side. Loosen them.")
        return
    subject = (
        dataset.version,
        where,
        against,
        reference and reference.version,
        listing.filters,
        listing.show,
    )
    left, right = st.columns([13, 10], gap="medium")
    with left:
        views = {
            "first": f"More in {_short(found, 0)}",
            "second": f"More in {_short(found, 1)}",
            "plot": "Scatterplot",
        }
        shown = controls.buttons(
            "View",
            list(views),
            "side",
            label_visibility="collapsed",
            format_func=lambda key: plain(views[key]),
        )
        if shown == "plot":
            _show_plot(found, opened := opened_place(found.rows, (subject, shown), 0), subject)
        else:
            opened = _show_table(found, int(shown == "second"), (subject, shown))
    with right:
        _show_sentences(found, opened, subject)


def _choose_sides(corpus: Corpus) -> tuple[tuple[str, ...], tuple[str, ...], Corpus | None]:
    others = {
        one.name: one for one in workspace().corpora()[0] if one.about.tokens and one is not corpus
    }
    if not (ways := [*attributes(corpus), *[_ANOTHER] * bool(others)]):
        raise ColloxError(f"{NO_METADATA} Or add a second corpus on the Data page.")
    attribute = controls.select("Divide by", ways, "attribute", is_pinned=True, width=160)
    if attribute == _ANOTHER:
        return (
            (),
            (),
            others[controls.select("With", list(others), "reference", is_pinned=True, width=180)],
        )
    one, two = choose_parts(corpus, attribute)
    return (f"{attribute}={one}",), (f"{attribute}={two}",), None


def _short(found: Keyness, side: int) -> str:
    return found.sides[side].name.split("=", 1)[-1].replace("..", "–")


def _show_table(found: Keyness, side: int, subject: Hashable) -> int:
    """One side's own, with its figures first. Returns the place of the open row."""
    scores = found.rows.columns["log_likelihood"]
    places = np.flatnonzero(scores < 0)[::-1] if side else np.flatnonzero(scores >= 0)
    body, offset = st.container(), controls.pager(len(places), ROWS, "page", subject)
    places = places[offset : offset + ROWS]
    opened = opened_place(found.rows, (subject, offset), int(places[0]) if len(places) else 0)
    names = f"in {_short(found, 0)}, and in {_short(found, 1)}"
    headings = [
        ("Frequency", f"How often it occurs {names}"),
        ("Per million", f"The same for each million tokens {names}"),
        ("Documents", f"How many documents have it {names}"),
        (
            "Log ratio",
            "How large the difference is: each 1 is a doubling. A frequency of 0 counts as a half.",
        ),
        ("G²", "Log-likelihood: how sure the difference is. Beyond 15, p is below 0.0001."),
    ]

    def cells(row: dict[str, Any]) -> list[str]:
        pairs = (
            "".join(f"<b>{row[key + end]:{format}}</b>" for end in _ENDS)
            for key, format in (
                ("f", ","),
                (
                    "per_million",
                    ",.0f" if row["per_million"] + row["per_million_against"] > 20 else ".1f",
                ),
                ("range", ","),
            )
        )
        scores = f"{row['log_ratio']:+.1f}", f"{row['log_likelihood']:+,.0f}"
        return [
            f'<span class="figure">{cell}</span>'
            for cell in (*pairs, *(one.replace("-", "−") for one in scores))
        ]

    lines = (
        row_html(row, place == opened, cells(row), _BURST * row["mostly_one_document"])
        for place, row in zip(places.tolist(), found.rows.table(places).to_pylist(), strict=True)
    )
    with body:
        show_cards(card_html("Expression", headings, lines), "keywords")
    return opened


def _show_plot(found: Keyness, opened: int, subject: Hashable) -> None:
    places = drawn_places(found, opened)
    rows, widget = found.rows.table(places), f"keyness-{hash((subject, opened, view().visits))}"

    def on_click() -> None:
        for point in st.session_state[widget].selection.points:
            choose(expression=rows["name"][int(point["customdata"][0])].as_py())

    figure = keyness_plot(found, places, opened)
    draw(figure, "comparison", key=widget, on_select=on_click, selection_mode="points")
    st.caption(
        f"The {len(places):,} that differ most or are commonest. A frequency of 0 is drawn as a half. Click one."
    )


def _show_sentences(found: Keyness, opened: int, subject: Hashable) -> None:
    (row,) = found.rows.table(np.array([opened])).to_pylist()
    title(row["citation"], describe_row(row))
    for number, (side, end) in enumerate(zip(found.sides, _ENDS, strict=True)):
        f, colour = row[f"f{end}"], ("blue", "orange")[number]
        amount = (
            f"{counted(f, 'time')} in {counted(row[f'range{end}'], 'document')}" if f else "never"
        )
        st.markdown(f":{colour}[**{plain(_short(found, number))}**] · {amount}")
        if f:
            lines = side.concordance(int(found.rows.ids[opened]))
            show_concordance(
                lines,
                f"{row['citation']} {side.name}",
                (subject, opened),
                "ab"[number] + "_",
                _LINES,
            )
