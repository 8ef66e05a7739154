"""Judging one pair at a time, by keyboard. `deck.js` is the browser's half."""

import json
import time
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from collox.errors import ColloxError
from collox.labels.judging import Card, Judging
from collox.labels.queues import next_cards
from collox.labels.tally import Tally, compute_tally
from collox.lookup.concordance import concordance
from collox.rankers.active import get_training_error, latest_suggestions
from collox.store.corpus import kept
from collox.store.dataset import Dataset
from collox.store.votes import CATEGORIES, SKIPPED, judge_key, row_of
from collox.ui.widgets.concordance import examples_html
from collox.ui.widgets.errors import show_error
from collox.ui.widgets.judging import MEANINGS
from collox.ui.widgets.outbox import receipts, with_outbox

_component = st.components.v2.component(
    "collox_deck", js=with_outbox(Path(__file__).with_suffix(".js")), isolate_styles=False
)
_FEWEST_AHEAD, _CARDS_AHEAD = 3, 12
_SECONDS_FOR_CARDS = 0.25
"""In a large corpus examples are slow to find, and fewer cards are sent ahead."""
_EXAMPLES = 5
_KEYS = (
    "".join(
        f'<button data-key="{key}" data-label="{label}" data-name="{said}" '
        f'title="{MEANINGS.get(key, "")}"><kbd>{key.upper()}</kbd>{name}</button>'
        for key, label, name, said in (
            *((label, label, name, name.lower()) for label, name in CATEGORIES.items()),
            ("s", SKIPPED, "Skip", SKIPPED),
        )
    )
    + '<button data-key="u"><kbd>U</kbd>Undo</button>'
)


def show_deck(judging: Judging, queue: str, by: str) -> None:
    """The pair, its examples and the keys. No score and no other judge's label is shown."""
    labels, place = judging.labels, repr((judge_key(judging.judge), judging.dataset.name))
    data = {
        "cards": list(_cards(judging, queue, by)),
        "keys": _KEYS,
        "when_done": "Nothing is left in this queue. Choose another, or loosen the filters.",
        **{"judge": judging.judge, "list": judging.name, "list_id": labels.gold.id, "place": place},
        "subject": repr((judging.name, place, judging.dataset.version, judging.filters, queue, by)),
        "receipts": receipts(),
    }
    with st.container(border=True):
        _component(key="deck", data=data)
    st.caption(_format_tally(compute_tally(judging)))
    if error := get_training_error(judging):
        show_error(ColloxError(f"The ranker cannot learn from this list. {error}"))


def _format_tally(tally: Tally) -> str:
    sentences = [f"You have labelled {tally.labelled:,} here, and accepted {tally.accepted:,}."]
    if tally.labelled_on_other_corpora:
        sentences.append(
            f"Another {tally.labelled_on_other_corpora:,} have your labels from other corpora."
        )
    # This count does not change as the annotator goes on, so it reveals no other's answer.
    if tally.accepted_by_others:
        sentences.append(f"The list has {tally.accepted_by_others:,} that others accepted.")
    if tally.unmatched:
        sentences.append(f"The list has {tally.unmatched:,} more that match no candidate here.")
    return " ".join(sentences)


def _cards(judging: Judging, queue: str, by: str) -> Iterator[dict[str, Any]]:
    """A card carries its own votes, so an answer to it needs nothing that the server remembers."""
    cards = next_cards(judging, queue, by, _CARDS_AHEAD, latest_suggestions(judging))
    yield from (_card(judging, *card) for card in cards[:_FEWEST_AHEAD])
    # The clock starts here, as the first examples also wait for the text to load.
    deadline = time.monotonic() + _SECONDS_FOR_CARDS
    for card in cards[_FEWEST_AHEAD:]:
        if time.monotonic() < deadline:
            yield _card(judging, *card)


@kept(128)
def _card(judging: Judging, card: Card, queue: str) -> dict[str, Any]:
    votes = judging.blank_votes(card, queue)
    return {
        "key": json.dumps([judge_key(judging.judge), votes[0].entry]),
        "votes": list(map(row_of, votes)),
        **_face(judging.dataset, card),
    }


def _face(dataset: Dataset, card: Card) -> dict[str, str]:
    first, *others = taggings = sorted(dataset.candidates(card), key=lambda candidate: -candidate.f)
    words = " or ".join(" + ".join(member.tagged for member in one.members) for one in taggings)
    title = f"{escape(first.wording)}<small>{escape(words)}</small>"
    if first.relation:
        head = f", with “{first.head.word}” as the head" if first.head else ""
        title += (
            f'<div class="relation">Relation: <b>{escape(first.relation)}</b>{escape(head)}</div>'
        )
    examples = "A table of counts has no examples."
    if dataset.has_text:
        examples = examples_html(concordance(dataset, first.key), max(1, _EXAMPLES - len(others)))
        examples += "".join(examples_html(concordance(dataset, other.key), 1) for other in others)
    return {"name": first.wording, "title": title, "examples": examples}
