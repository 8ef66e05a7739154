"""What surrounds every page: first-use set-up, the heading, and errors shown as messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from collox.building.demo import NAME, ensure_demo, lacks_kinds, set_up
from collox.errors import ColloxError
from collox.rankers.ranking import first_list
from collox.runtime import jobs
from collox.runtime.access import is_read_only
from collox.runtime.progress import Progress, part
from collox.store.workspace import Workspace
from collox.ui.state import workspace
from collox.ui.view import end_page, viewing
from collox.ui.widgets.errors import show_error
from collox.ui.widgets.job_bar import Outcome, show_jobs
from collox.ui.widgets.outbox import carry_outbox
from collox.ui.widgets.text import plain
from collox.ui.widgets.waiting import in_background

_HERE = Path(__file__).parent
_demo_checked = set[Path]()


def run_page(page: Any) -> None:
    st.set_page_config(page_title=f"{page.title} · collox")
    st.logo(_HERE / "logo.svg")
    st.html(_HERE / "style.css")
    with viewing(page.url_path) as view:
        if not is_read_only():
            carry_outbox()
        # Always there, so that the page below keeps its place and its state.
        notices = st.container(key="notices")
        if not is_read_only():
            with notices:
                _bring_demo_up_to_date()
                show_jobs()
        try:
            _run(page)
        except ColloxError as error:
            show_error(error)
            end_page(is_whole=False)
        finally:
            if view.missing:
                missing = ", ".join(dict.fromkeys(view.missing))
                notices.warning(
                    plain(
                        f"Not available here, so this is not quite what the link showed: {missing}."
                    ),
                    icon=":material/link_off:",
                )


def _bring_demo_up_to_date() -> None:
    """Once each time that collox starts, so that it stays cancelled."""
    home = workspace()
    if home.folder not in _demo_checked and not home.is_new:
        _demo_checked.add(home.folder)
        if lacks_kinds(home):
            title = "Adding phrases and terms to the demo"
            jobs.start(("add", home.folder, NAME), partial(_finish_demo, home), title)


def _finish_demo(home: Workspace, progress: Progress) -> Outcome:
    ensure_demo(home, part(progress, 0, 0.95))
    first_list(home, home.corpus(NAME), part(progress, 0.95, 1))
    return Outcome("The demo now has phrases and terms.")


def _run(page: Any) -> None:
    home = workspace()
    if home.is_new and page.title != "Data":
        heading("Welcome", "collox is building its demo corpus. This happens once.")
        in_background(("demo", home.folder), partial(set_up, home), once=True)
        st.rerun()
    page.run()


def heading(title: str, line: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title(title, anchor=False, width="content")
        st.caption(line)


@contextmanager
def errors_shown() -> Iterator[None]:
    try:
        yield
    except ColloxError as error:
        show_error(error)
