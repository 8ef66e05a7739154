"""Taking in the answers that a judge's browser holds. It happens on every page, so that none is
left behind when the judge moves on."""

from pathlib import Path
from typing import Any

import streamlit as st

from collox.errors import ColloxError
from collox.store.votes import vote_of
from collox.ui.state import workspace
lazy from collox.labels.judging import cast

_RECEIPTS = 200


def with_outbox(script: Path) -> str:
    """A component's JavaScript, after the code that it shares with the others."""
    return Path(__file__).with_suffix(".js").read_text("utf-8") + script.read_text("utf-8")


_courier = st.components.v2.component(
    "collox_courier", js=with_outbox(Path(__file__).with_name("courier.js")), isolate_styles=False
)


def receipts() -> dict[str, str]:
    """For each act that has arrived, why it was not saved, or nothing if it was."""
    return st.session_state.get("receipts", {})


def carry_outbox() -> None:
    _courier(key="courier", data={"receipts": receipts()}, on_acts_change=_take_acts)


def _take_acts() -> None:
    acts, known = (st.session_state["courier"].acts or {}).get("acts", []), dict(receipts())
    for act in acts:
        if act["id"] not in known:
            known[act["id"]] = _store(act)
    st.session_state["receipts"] = dict(list(known.items())[-_RECEIPTS - len(acts) :])


def _store(act: dict[str, Any]) -> str:
    store = workspace().labels
    try:
        if act.get("undoes"):
            store.undo(act["undoes"])
        else:
            votes = map(vote_of, act["votes"])
            cast(store, act["list"], votes, act["label"], act["id"], act["list_id"])
    except ColloxError as error:
        return str(error)
    return ""
