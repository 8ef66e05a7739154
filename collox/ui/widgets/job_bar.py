"""Jobs that change the workspace, such as a build. They show on every page and outlive a reload."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import streamlit as st

from collox.errors import ColloxError
from collox.runtime import jobs
from collox.ui.view import go_to
from collox.ui.widgets.text import for_page
from collox.ui.widgets.waiting import show_progress


class Outcome(NamedTuple):
    """What such a job returns: a message, and the choices on Candidates that show its result."""

    message: str
    button: str = ""
    """Without one, the message passes by itself."""
    choices: Mapping[str, Any] = {}


def follow(key: Hashable) -> None:
    """Go on to the job's result when it ends, if the user is still in the view that calls this."""
    st.session_state["_followed"] = key


def show_jobs() -> None:
    followed = st.session_state.pop("_followed", None)
    if message := st.session_state.pop("_outcome", None):
        st.success(for_page(message), icon=":material/check:")
    for key, job in jobs.with_titles().items():
        if not job.wait(0):
            show_progress(job)
        elif key == followed and not job.has_failed:
            _open(key, job.result())
        elif not job.has_failed and not job.result().button:
            jobs.forget(key)
            st.toast(for_page(job.result().message), icon=":material/check:")
        else:
            with st.container(border=True, horizontal=True, vertical_alignment="center"):
                _show_ended(key, job)


def _show_ended(key: Hashable, job: jobs.Job[Outcome]) -> None:
    try:
        outcome = job.result()
    except ColloxError as error:
        st.markdown(f":material/info: {for_page(f'{job.title}: {error}')}", width="stretch")
    else:
        st.markdown(f":material/check: {for_page(outcome.message)}", width="stretch")
        if st.button(outcome.button, f"open-{id(job)}"):
            _open(key, outcome)
    st.button("Dismiss", f"dismiss-{id(job)}", on_click=jobs.forget, args=(key,), type="tertiary")


def _open(key: Hashable, outcome: Outcome) -> None:
    jobs.forget(key)
    st.session_state["_outcome"] = outcome.message
    go_to("Candidates", **outcome.choices)
