"""A word's dictionary entry, which an editor ticks, corrects and gives its examples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from itertools import groupby

import numpy as np
import streamlit as st

from collox.entries.dictionary import EXAMPLES, Collocation, Dictionary
from collox.entries.entry import AUTO, ROWS, entries, prepare, rating_sets
from collox.entries.votes import Votes, tick, vote, votes_in
from collox.entries.wording import FORM, add_examples, pick_example
from collox.errors import ColloxError
from collox.lookup.concordance import Concordance
from collox.lookup.headwords import Headword, common_words, find_headword
from collox.measures import COUNT_BASED
from collox.runtime.access import bound, is_read_only
from collox.store.corpus import Corpus
from collox.store.votes import CATEGORIES, WITHDRAWN
from collox.text.words import counted, without_accents
from collox.ui import controls
from collox.ui.state import choose_column, workspace
from collox.ui.view import choose, view
from collox.ui.widgets.concordance import marked, show_concordance
from collox.ui.widgets.downloads import format_buttons
from collox.ui.widgets.judging import choose_judge, choose_list
from collox.ui.widgets.panel import panel
from collox.ui.widgets.text import plain, title
from collox.ui.widgets.waiting import in_background
from collox.ui.word.collocates import LAYOUT, NOTHING, opened_among

_UNNAMED, _OFFERED, _USUAL_ROWS = "editor", 8, 100


@dataclass(frozen=True)
class _Editor:
    corpus: Corpus
    gold: str
    judge: str
    votes: Votes

    def do(self, change: Callable[..., None], *arguments: object) -> None:
        """A callback cannot end the page, so it reports a failure itself."""
        try:
            change(*arguments)
        except ColloxError as error:
            st.toast(plain(f"Not saved. {error}"), icon=":material/error:", duration="infinite")

    def judges(self, change: Callable[..., None], one: Collocation, value: object) -> None:
        self.do(change, workspace().labels, self.gold, self.judge, self.corpus, one, value)

    def edits(self, one: Collocation, field: str, value: object) -> None:
        self.do(workspace().labels.edit, self.corpus.name, one.key, field, value)


def show_entry(headword: Headword, min_freq: int) -> None:
    corpus, store = headword.corpus, workspace().labels
    with (toolbar := st.container(horizontal=True, vertical_alignment="bottom")):
        by = choose_column("Order by", [AUTO, "f", *COUNT_BASED], "entry_by", AUTO, width=200)
        name = choose_list(corpus)
        judge = "" if is_read_only() else choose_judge(_UNNAMED) or _UNNAMED
        is_whole = controls.toggle("Show more", "more")
    if not all(dataset.has_built_in_scores() for dataset in rating_sets(corpus)):
        in_background(("entries", corpus), partial(prepare, corpus), once=True)
    editor = _Editor(corpus, name, judge, votes_in(store, name, corpus))

    def made(words: Sequence[Headword], is_draft: bool = False) -> Dictionary:
        listed, top = name if name in store.lists() else None, 4 * ROWS if is_whole else ROWS
        return entries(store, words, by, min_freq, top, listed, is_whole, is_draft)

    if not (rows := {one.key: one for one in made([headword], is_draft=True).collocations}):
        st.info(NOTHING)
        return
    verdicts = list(map(editor.votes.verdict, rows))
    with toolbar:
        words = _with_other_headwords(headword)
        with st.popover("Download", icon=":material/download:", key="menu-entry"):
            format_buttons(
                partial(made, words),
                f"{len(words)} entries" if words[1:] else f"{headword.word} entry",
                is_possible=len(words) > 1 or any(verdict is not False for verdict in verdicts),
            )
    st.caption(
        f"This entry is printed with its {counted(verdicts.count(True), 'ticked collocation')}."
        if any(verdicts)
        else "Tick the rows to print. With no tick, all of them are."
    )
    view().ties("collocation", headword)
    opened = opened_among(list(rows), "collocation")

    def on_act(act: str) -> None:
        if act[0] == "=":
            choose(collocation=act[1:])
        elif act[1:] in rows:
            editor.judges(tick, rows[act[1:]], act[0] == "+")

    left, right = st.columns(LAYOUT, gap="medium")
    with left, st.container(height=560, border=False):
        cards = (
            f'<div class="card"><div class="row head"><span>{escape(heading)}</span></div>'
            f"{''.join(_row(one, editor, one.key == opened) for one in group)}</div>"
            for heading, group in groupby(rows.values(), lambda one: one.heading)
        )
        panel(f'<div class="entry">{"".join(cards)}</div>', "entry", on_act)
    with right:
        _show_collocation(rows[opened], editor)


def _with_other_headwords(headword: Headword) -> list[Headword]:
    """All that go into the file, in alphabetical order."""
    corpus = headword.corpus
    view().ties("also", corpus.name)
    typed = controls.select_many(
        "Download with the entries of", common_words(corpus), "also", accept_new_options=True,
        filter_mode="prefix", select_all=False, placeholder="Other headwords", width=330,
        help="Each has its ticked rows, or all if it has no tick.",
    )  # fmt: skip
    bound("collocations in a dictionary", len(typed) * _USUAL_ROWS)
    others = (find_headword(corpus, word) for word in typed if word != headword.word)
    return sorted({headword, *others}, key=lambda one: (without_accents(one.word), one.pos))


def _box(act: str, is_ticked: bool, label: str, is_open: bool = True) -> str:
    states = " checked" * is_ticked + " disabled" * (is_read_only() or not is_open)
    return f'<input type="checkbox" data-act="{escape(act)}" aria-label="{escape(label)}"{states}>'


def _row(one: Collocation, editor: _Editor, is_open: bool) -> str:
    is_ticked = editor.votes.is_ticked(one.key, editor.judge)
    style = " open" * is_open + " rejected" * (
        editor.votes.verdict(one.key) is False and not one.dispute
    )
    remark = f"<small>{escape(one.dispute)}</small>" if one.dispute else ""
    return (
        f'<div class="tick">{_box(one.key, is_ticked, one.citation)}'
        f'<button class="row{style}" data-act="={escape(one.key)}">'
        f'<span>{escape(one.citation)}{remark}</span><span class="figure">{one.f:,}</span></button></div>'
    )


def _show_collocation(one: Collocation, editor: _Editor) -> None:
    title(one.citation, " · ".join((one.heading, counted(one.f, "time"))))
    if not is_read_only():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _offer_corrections(one, editor)
    with controls.tabs(["Examples", "Concordance"], "entry_lines") as tab:
        if tab == "Examples":
            _offer_examples(one, editor)
        else:
            lines = Concordance.of_members(editor.corpus, np.asarray(one.positions))
            show_concordance(lines, one.citation, (editor.corpus.version, one.key), lines=10)


def _offer_corrections(one: Collocation, editor: _Editor) -> None:
    # The keys tie each widget to this collocation as it stands, so that a late change cannot land on another.
    form = f"form-{hash((editor.corpus.name, one.key, one.citation))}"
    st.text_input(
        "Form", one.citation, 200, form, help="Correct it, and press Enter. Empty it to get collox's own back.",
        on_change=lambda: editor.edits(one, FORM, " ".join(st.session_state[form].split()) or None),
    )  # fmt: skip
    own, labels = editor.votes.own(one.key, editor.judge), {WITHDRAWN: "Not judged", **CATEGORIES}
    place = list(labels).index(own.label) if own and own.label in labels else 0
    category = f"category-{hash((editor.gold, editor.judge, one.key, place))}"
    st.selectbox(
        "Category", labels, place, labels.__getitem__, category, width=190,
        on_change=lambda: editor.judges(vote, one, st.session_state[category]),
    )  # fmt: skip


def _offer_examples(one: Collocation, editor: _Editor) -> None:
    add_examples(editor.corpus, [more := replace(one)], _OFFERED)
    offered = list(dict.fromkeys([*more.examples, *one.examples]))
    names = {f"{one.key}\t{example.source}\t{example.text}": example for example in offered}

    def on_act(act: str) -> None:
        if example := names.get(act[1:]):
            editor.do(pick_example, workspace().labels, editor.corpus, one, example, act[0] == "+")

    lines = []
    for name, example in names.items():
        is_picked, (left, *rest) = example in one.printed_examples, map(escape, example.parts)
        box = _box(name, is_picked, example.text, is_picked or len(one.printed_examples) < EXAMPLES)
        sentence = f'<p dir="auto">{left}{marked(rest)}<small>{escape(example.source)}</small></p>'
        lines.append(f'<label class="tick">{box}{sentence}</label>')
    panel(f'<div class="examples picks">{"".join(lines)}</div>', "picks", on_act)
    st.caption(
        f"The ticked sentences are printed, up to {EXAMPLES}."
        if offered
        else "It occurs only in headings."
    )
